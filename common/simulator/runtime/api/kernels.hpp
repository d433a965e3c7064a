// What a launch asks about its kernel.
#pragma once

#include "simulator/runtime/api/call.hpp"

namespace clinic::sim {

struct KernelCall {
    const Kernel* kernel = nullptr;
    Shape shape;
    std::uint64_t shared_bytes = 0;
    std::vector<std::uint8_t> parameters;
    bool is_cooperative = false;
    // For cudaGraphKernelNodeGetParams.
    const void* function = nullptr;
    std::vector<void*> arguments{};
};

const Kernel& kernel_of(Device& device, const void* function);
std::vector<std::uint8_t> parameters_from(const Kernel& kernel, void** arguments);
void apply_attribute(KernelCall& call, const cudaLaunchAttributeID& id,
                     const cudaLaunchAttributeValue& value);
// Checks the launch against the limits below.
Command kernel_command(Device& device, KernelCall call);

inline Shape shape_of(dim3 grid, dim3 block) {
    return {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}};
}

// Takes the cluster from the kernel if it names one, and refuses one that the grid or the GPU
// cannot have.
void settle_cluster(Device& device, const Kernel& kernel, Shape& shape);
// Refuses a launch that breaks a limit of the GPU or of the kernel.
void check_launch(Device& device, const Kernel& kernel, const Shape& shape,
                  std::uint64_t dynamic_shared_bytes);
// The same for a cooperative one, all of whose blocks must be resident at once.
void check_cooperative_launch(Device& device, const Kernel& kernel, const Shape& shape,
                              std::uint64_t dynamic_shared_bytes);

}  // namespace clinic::sim
