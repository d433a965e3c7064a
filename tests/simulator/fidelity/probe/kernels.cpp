#include "kernels.hpp"

#include <sstream>
#include <stdexcept>

namespace fidelity {
namespace {

constexpr std::size_t column_bytes = case_count * sizeof(std::uint64_t);
constexpr std::size_t cell_bytes = 16;

constexpr const char* module_head = R"(
.address_size 64
.const .align 16 .u32 table[4] = {0x80FF7F01, 0x3F800000, 7, 0xFFFFFFFE};
.func (.param .b32 result) triple(.param .b32 value) {
.reg .b32 %v;
ld.param.b32 %v, [value];
mul.lo.u32 %v, %v, 3;
st.param.b32 [result], %v;
ret;
}
)";

// The grid is 4 x 2 x 2 blocks of 8 x 4 x 4 threads.
constexpr const char* kernel_head = R"((.param .u64 sources, .param .u64 results, .param .u64 cells,
.param .u64 object) {
.reg .b64 %source0, %in, %out, %cell, %own, %object, %y, %z;
.reg .b32 %thread, %case, %x;
.reg .pred %p;
ld.param.u64 %source0, [sources];
ld.param.u64 %out, [results];
ld.param.u64 %object, [object];
mov.u32 %thread, %tid.z;
mov.u32 %x, %tid.y;
mad.lo.u32 %thread, %thread, 4, %x;
mov.u32 %x, %tid.x;
mad.lo.u32 %thread, %thread, 8, %x;
mov.u32 %case, %ctaid.z;
mov.u32 %x, %ctaid.y;
mad.lo.u32 %case, %case, 2, %x;
mov.u32 %x, %ctaid.x;
mad.lo.u32 %case, %case, 4, %x;
mad.lo.u32 %case, %case, 128, %thread;
mad.wide.u32 %in, %case, 8, %source0;
mad.wide.u32 %out, %case, 8, %out;
)";

std::string register_type(const std::string& type) {
    return register_bits(type) == 1 ? "pred" : "b" + std::to_string(register_bits(type));
}

// The cell starts with source 0 and its complement.
void write_cell(std::ostream& ptx, const Form& form) {
    const std::string& space = form.cell_space;
    if (space == "global") {
        ptx << "ld.param.u64 %own, [cells];\nmad.wide.u32 %own, %case, 16, %own;\n";
    } else if (space == "shared") {
        ptx << ".shared .align 16 .b8 memory[2048];\nmov.u64 %own, memory;\n"
               "mad.wide.u32 %own, %thread, 16, %own;\n";
    } else {
        ptx << ".local .align 16 .b8 memory[16];\nmov.u64 %own, memory;\n";
    }
    ptx << (form.cell_is_generic ? "cvta." + space : "mov") << ".u64 %cell, %own;\n"
        << "ld.global.b64 %y, [%in];\nnot.b64 %z, %y;\nst." << space
        << ".v2.b64 [%own], {%y, %z};\n";
}

void write_kernel(std::ostream& ptx, const Form& form) {
    for (std::size_t i = 0; i < most_sources; ++i) {
        if (form.source_types[i].empty()) continue;
        const std::string type = register_type(form.source_types[i]);
        const std::string name = {'%', static_cast<char>('a' + i)};
        const std::string place = ", [%in+" + std::to_string(i * column_bytes) + "];\n";
        ptx << ".reg ." << type << ' ' << name << ";\n"
            << (type == "pred" ? "ld.global.b32 %x" + place + "setp.ne.b32 " + name + ", %x, 0;\n"
                               : "ld.global." + type + ' ' + name + place);
    }
    std::string stores;
    for (std::size_t i = 0, used = 0; i < most_results; ++i) {
        if (form.result_types[i].empty()) continue;
        const std::string type = register_type(form.result_types[i]);
        const std::string name = {'%', static_cast<char>('r' + i)};
        const std::string place = " [%out+" + std::to_string(used++ * column_bytes) + "], ";
        ptx << ".reg ." << type << ' ' << name << ";\nmov." << type << ' ' << name << ", 0;\n";
        stores += type == "pred"
                      ? "selp.b32 %x, 1, 0, " + name + ";\nst.global.b32" + place + "%x;\n"
                      : "st.global." + type + place + name + ";\n";
    }
    if (!form.cell_space.empty()) write_cell(ptx, form);
    ptx << "{\n" << form.statements << "}\n";
    if (!form.cell_space.empty()) ptx << "ld." << form.cell_space << ".v2.b64 {%v, %w}, [%own];\n";
    ptx << stores << "ret;\n}\n";
}

}  // namespace

std::string kernel_name(std::size_t index) { return "form" + std::to_string(index); }

DeviceBytes device_bytes(std::size_t count) {
    void* memory = nullptr;
    check(cudaMalloc(&memory, count));
    return {static_cast<char*>(memory), cudaFree};
}

void check(cudaError_t error) {
    if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorName(error));
}

std::string ptx_of(const std::vector<Form>& forms) {
    std::ostringstream ptx;
    ptx << ".version 8.1\n.target " << forms.at(0).target << module_head;
    for (std::size_t i = 0; i < forms.size(); ++i) {
        ptx << ".visible .entry " << kernel_name(i) << kernel_head;
        write_kernel(ptx, forms[i]);
    }
    return ptx.str();
}

std::vector<Kernel> load_kernels(const std::vector<Form>& forms) {
    std::vector<std::string> names(forms.size());
    for (std::size_t i = 0; i < forms.size(); ++i) names[i] = kernel_name(i);
    const std::vector<const void*> handles = load_ptx(ptx_of(forms), names);
    std::vector<Kernel> kernels(forms.size());
    for (std::size_t i = 0; i < forms.size(); ++i) kernels[i] = {forms[i], handles[i]};
    return kernels;
}

Column Kernel::run(const Sources& sources, std::uint64_t object) const {
    static const DeviceBytes owners[] = {device_bytes(most_sources * column_bytes),
                                         device_bytes(most_results * column_bytes),
                                         device_bytes(case_count * cell_bytes)};
    char* in = owners[0].get();
    char* out = owners[1].get();
    char* cells = owners[2].get();
    for (std::size_t i = 0; i < most_sources; ++i) {
        if (sources[i].empty()) continue;
        check(cudaMemcpy(in + i * column_bytes, sources[i].data(), column_bytes,
                         cudaMemcpyHostToDevice));
    }
    std::size_t columns = 0;
    for (const std::string& type : form.result_types) columns += type.empty() ? 0 : 1;
    check(cudaMemset(out, 0, columns * column_bytes));
    std::array<void*, 4> arguments = {&in, &out, &cells, &object};
    constexpr std::size_t dynamic_shared_bytes = 48;
    check(cudaLaunchKernel(handle, {4, 2, 2}, {8, 4, 4}, arguments.data(), dynamic_shared_bytes,
                           nullptr));
    Column results(columns * case_count);
    check(cudaMemcpy(results.data(), out, columns * column_bytes, cudaMemcpyDeviceToHost));
    return results;
}

}  // namespace fidelity
