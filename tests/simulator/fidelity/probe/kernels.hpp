// Makes a kernel of each form, and runs it with one thread for each case.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "forms.hpp"
#include "operands.hpp"

namespace fidelity {

using Sources = std::array<Column, most_sources>;

void check(cudaError_t error);

using DeviceBytes = std::unique_ptr<char, decltype(&cudaFree)>;
DeviceBytes device_bytes(std::size_t count);

std::string kernel_name(std::size_t index);
std::string ptx_of(const std::vector<Form>& forms);
// One handle for each name. There is a definition for a GPU, and one for the simulator.
std::vector<const void*> load_ptx(const std::string& ptx, const std::vector<std::string>& names);

struct Kernel {
    Form form;
    const void* handle;

    // The columns of the results that the form has, one after another.
    Column run(const Sources& sources, std::uint64_t object = 0) const;
};

std::vector<Kernel> load_kernels(const std::vector<Form>& forms);

}  // namespace fidelity
