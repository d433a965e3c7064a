// Registers are filled and compared as they are, so the results also prove which lane holds what.
#include "matrices.hpp"

#include <algorithm>
#include <cstdio>
#include <sstream>

namespace fidelity {
namespace {

// Each of the warps has three areas of input and one of output. A register takes 8 bytes a lane.
constexpr int warps = 16;
constexpr int area_words = 512;
constexpr int area_bytes = area_words * 8;

const std::vector<std::string> products = {
    "mma.m16n8k<8,16>.row.col.<f32.f16.f16.f32,f16.f16.f16.f16,f32.bf16.bf16.f32>",
    "mma.m16n8k<4,8>.row.col.f32.tf32.tf32.f32",
    "mma.<m8n8k4,m16n8k4,m16n8k8,m16n8k16>.row.col.f64.f64.f64.f64",
    "mma.m8n8k4.row.col.<rz,rm,rp>.f64.f64.f64.f64",
    "mma.<m8n8k16,m16n8k16,m16n8k32>.row.col<,.satfinite>.s32.<s8,u8>.<s8,u8>.s32",
    "mma.<m8n8k32,m16n8k32,m16n8k64>.row.col.s32.<s4,u4>.<s4,u4>.s32",
    "mma.<m8n8k128,m16n8k128,m16n8k256>.row.col.s32.b1.b1.s32.<and,xor>.popc",
    "mma.m16n8k<16,32>.row.col.f32.<e4m3,e5m2>.<e4m3,e5m2>.f32",
    "mma.m16n8k<16,32>.row.col.f16.<e4m3.e4m3,e5m2.e4m3>.f16",
    "wmma.mma.<row,col>.<row,col>.<m16n16k16,m32n8k16,m8n32k16>.<f16,f32>.<f16,f32>",
    "wmma.mma.<row,col>.<row,col>.<m16n16k16,m32n8k16,m8n32k16>.f32.bf16.bf16.f32",
    "wmma.mma.<row,col>.<row,col>.<m16n16k16,m32n8k16,m8n32k16>.s32.<s8.s8,u8.u8>.s32",
    "wmma.mma.row.col.m16n16k16.s32.<s8.s8,u8.u8>.s32.satfinite",
    "wmma.mma.<row,col>.<row,col>.<m16n16k8.f32.tf32.tf32.f32,m8n8k4.f64.f64.f64.f64>",
    "wmma.mma.row.col.m8n8k32.s32.<s4.s4,u4.u4>.s32",
    "wmma.mma.<and,xor>.popc.row.col.m8n8k128.s32.b1.b1.s32"};

// With factors between -1 and 1 that fill their types, whose sums are not exact.
const std::vector<std::string> rounded_products = {
    "mma.m16n8k16.row.col.f32.<f16.f16,bf16.bf16>.f32", "mma.m16n8k8.row.col.f32.tf32.tf32.f32",
    "mma.m16n8k16.row.col.f16.f16.f16.f16"};

const std::vector<std::string> moves = {
    "<ldmatrix,stmatrix>.m8n8.<x1,x2,x4><,.trans>.shared.b16",
    "movmatrix.m8n8.trans.b16",
    "wmma.load.<a,b>.<row,col>.<m16n16k16,m32n8k16,m8n32k16>.<f16,bf16,s8,u8>",
    "wmma.<load.c,store.d>.<row,col>.<m16n16k16,m32n8k16,m8n32k16>.<f16,f32,s32>",
    "wmma.load.<a,b>.<row,col>.<m16n16k8.tf32,m8n8k4.f64>",
    "wmma.<load.c,store.d>.<row,col>.<m16n16k8.f32,m8n8k4.f64,m8n8k32.s32,m8n8k128.s32>",
    "wmma.load.<a.row,b.col>.<m8n8k32.s4,m8n8k32.u4,m8n8k128.b1>"};

int width_of(const std::string& type) {
    if (type[0] == 'e') return 8;
    return std::stoi(type.substr(type.find_first_of("0123456789")));
}

struct Matrix {
    std::string type;
    int registers = 0;

    std::string register_type() const { return type == "f64" || type == "f32" ? type : "b32"; }
};

struct Probe {
    std::string name;
    bool is_exact = true;
    std::vector<Matrix> inputs{};  // one for each area
    Matrix output{};               // with no registers: the area is written by the instruction
    std::string statements{};
};

struct Spelling {
    explicit Spelling(const std::string& text) : name(text) {
        std::istringstream parts(text);
        for (std::string part; std::getline(parts, part, '.');) {
            std::sscanf(part.c_str(), "m%dn%dk%d", &m, &n, &k);
            if (part.find_first_of("bsufet") == 0 && part.find_first_of("0123456789") < 3)
                types.push_back(part);
        }
    }

    bool has(const std::string& part) const { return name.find(part) != std::string::npos; }

    std::string opcode() const {
        std::size_t at = name.find('.');
        if (has("wmma")) at = std::min(name.find(".row"), name.find(".col"));
        return name.substr(0, at) + ".sync.aligned" + name.substr(at);
    }

    // `role` is 'a', 'b' or 'c'.
    Matrix matrix(char role, const std::string& type) const {
        if (has("wmma") && type == "f16" && role != 'c') return {type, 8};
        const int elements = (role == 'a' ? m * k : role == 'b' ? k * n : m * n) / 32;
        return {type, type == "f64" ? elements : elements * width_of(type) / 32};
    }

    std::string name;
    std::vector<std::string> types;
    int m = 0;
    int n = 0;
    int k = 0;
};

std::string list_of(char name, const Matrix& matrix) {
    std::string list;
    for (int i = 0; i < matrix.registers; ++i)
        list += (i == 0 ? "{%" : ", %") + (name + std::to_string(i));
    return list + "}";
}

Probe product_probe(const Spelling& form, bool is_exact) {
    std::vector<std::string> types = form.types;
    if (types.size() == 2) types.insert(types.begin() + 1, 2, "f16");
    Probe probe{form.name + (is_exact ? "" : ", rounded"), is_exact};
    probe.inputs = {form.matrix('a', types[1]), form.matrix('b', types[2]),
                    form.matrix('c', types[3])};
    probe.output = form.matrix('c', types[0]);
    probe.statements = form.opcode() + ' ' + list_of('d', probe.output);
    for (int i = 0; i < 3; ++i) probe.statements += ", " + list_of("abc"[i], probe.inputs[i]);
    return probe;
}

// The rows lie in another order than the lanes.
constexpr const char* shared_rows = R"(.shared .align 16 .b8 rows[512];
mov.u32 %own, rows;
mul.lo.u32 %row, %lane, 13;
and.b32 %row, %row, 31;
mad.lo.u32 %row, %row, 16, %own;
mad.lo.u32 %own, %lane, 16, %own;
ld.global.b64 %x, [%lane_in+4096];
ld.global.b64 %y, [%lane_in+4352];
st.shared.v2.b64 [%own], {%x, %y};
bar.warp.sync -1;
)";

Probe move_probe(const Spelling& form) {
    Probe probe{form.name};
    const std::string opcode = form.opcode() + ' ';
    if (form.has("movmatrix")) {
        probe.inputs = {probe.output = {"b16", 1}};
        probe.statements = opcode + "%d0, %a0";
        return probe;
    }
    const bool moves_rows = form.has("matrix");
    const char role = form.has(".a.") ? 'a' : form.has(".b.") ? 'b' : 'c';
    Matrix matrix = moves_rows ? Matrix{"b16", form.name[form.name.find(".x") + 2] - '0'}
                               : form.matrix(role, form.types[0]);
    const bool loads = form.has("ldmatrix") || form.has("load");
    // With room between the rows, except for the longest.
    const int row_bytes = std::max(form.m, form.n) == 32 && role == 'c' ? 128 : 96;
    const std::string stride = std::to_string(row_bytes * 8 / width_of(matrix.type));
    if (moves_rows) probe.statements = shared_rows;
    if (loads) {
        probe.output = matrix;
        probe.statements +=
            opcode + list_of('d', matrix) + (moves_rows ? ", [%row]" : ", [%in], " + stride);
        return probe;
    }
    matrix.type = matrix.type == "f32" || matrix.type == "f64" ? matrix.type : "b32";
    probe.inputs = {matrix};
    probe.statements += opcode + (moves_rows ? "[%row], " : "[%out], ") + list_of('a', matrix);
    probe.statements += !moves_rows ? ", " + stride
                                    : ";\nbar.warp.sync -1;\nld.shared.v2.b64 {%x, %y}, [%own];\n"
                                      "st.global.b64 [%lane_out], %x;\n"
                                      "st.global.b64 [%lane_out+256], %y";
    return probe;
}

std::vector<Probe> all_probes() {
    std::vector<Probe> probes;
    for (const auto* list : {&products, &rounded_products, &moves}) {
        for (const std::string& pattern : *list) {
            for (const std::string& name : expand(pattern)) {
                probes.push_back(list == &moves ? move_probe(Spelling(name))
                                                : product_probe(Spelling(name), list == &products));
            }
        }
    }
    return probes;
}

constexpr const char* matrix_kernel_head = R"((.param .u64 sources, .param .u64 results) {
.reg .b64 %in, %out, %lane_in, %lane_out, %x, %y;
.reg .b32 %lane, %warp, %own, %row;
mov.u32 %lane, %tid.x;
mov.u32 %warp, %ctaid.x;
ld.param.u64 %in, [sources];
ld.param.u64 %out, [results];
mad.wide.u32 %in, %warp, 12288, %in;
mad.wide.u32 %out, %warp, 4096, %out;
mad.wide.u32 %lane_in, %lane, 8, %in;
mad.wide.u32 %lane_out, %lane, 8, %out;
)";

void write_matrix_kernel(std::ostream& ptx, const Probe& probe) {
    for (std::size_t area = 0; area < probe.inputs.size(); ++area) {
        const Matrix& input = probe.inputs[area];
        const std::string type = input.register_type();
        ptx << ".reg ." << type << " %"
            << "abc"[area] << "<8>;\n";
        for (int i = 0; i < input.registers; ++i) {
            ptx << "ld.global." << type << " %"
                << "abc"[area] << i << ", [%lane_in+" << area * area_bytes + i * 256 << "];\n";
        }
    }
    const std::string type = probe.output.register_type();
    ptx << ".reg ." << type << " %d<8>;\n" << probe.statements << ";\n";
    for (int i = 0; i < probe.output.registers; ++i)
        ptx << "st.global." << type << " [%lane_out+" << i * 256 << "], %d" << i << ";\n";
    ptx << "ret;\n}\n";
}

std::uint64_t random_element(const std::string& type, bool is_exact, Random& random) {
    const int width = width_of(type);
    if (type == "s32") return random.below(2) * 0x7FFF0000U + random.below(1 << 17);
    const int fraction = type == "f64"    ? 52
                         : width == 32    ? 23
                         : type == "f16"  ? 10
                         : type == "bf16" ? 7
                         : type[0] == 'e' ? type[3] - '0'
                                          : 0;
    const std::uint64_t bits = random.bits() >> (64 - width);
    if (fraction == 0) return bits;
    // An exact one is from 1 to 3, in halves. Doubles are added in order, so any will do.
    const int kept = is_exact && type != "f64" ? 1 : fraction;
    const std::uint64_t bias = (std::uint64_t{1} << (width - fraction - 2)) - 1;
    const std::uint64_t exponent = is_exact ? bias + random.below(2) : bias - 1 - random.below(6);
    const std::uint64_t sign = bits >> (width - 1) << (width - 1);
    return sign | exponent << fraction | (bits % (std::uint64_t{1} << kept)) << (fraction - kept);
}

Column inputs_of(const Probe& probe) {
    Random random(1);
    Column words(std::size_t{warps} * 3 * area_words);
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::size_t area = i / area_words % 3;
        if (probe.inputs.size() < 3) {
            words[i] = random.bits();
            continue;
        }
        const std::string& type = probe.inputs[area].type;
        for (int shift = 0; shift < 32; shift += width_of(type))
            words[i] |= random_element(type, probe.is_exact, random) << shift;
    }
    return words;
}

Column run_probe(const Probe& probe, const void* kernel) {
    static const DeviceBytes in = device_bytes(std::size_t{warps} * 3 * area_bytes);
    static const DeviceBytes out = device_bytes(std::size_t{warps} * area_bytes);
    const Column inputs = inputs_of(probe);
    check(cudaMemcpy(in.get(), inputs.data(), inputs.size() * 8, cudaMemcpyHostToDevice));
    check(cudaMemset(out.get(), 0, std::size_t{warps} * area_bytes));
    std::array<char*, 2> pointers = {in.get(), out.get()};
    std::array<void*, 2> arguments = {&pointers[0], &pointers[1]};
    check(cudaLaunchKernel(kernel, warps, 32, arguments.data(), 0, nullptr));
    const int words = probe.output.registers > 0 ? probe.output.registers * 32 : area_words;
    Column results(std::size_t{warps} * words);
    check(cudaMemcpy2D(results.data(), words * std::size_t{8}, out.get(), area_bytes,
                       words * std::size_t{8}, warps, cudaMemcpyDeviceToHost));
    return results;
}

}  // namespace

std::string matrices_ptx() {
    std::ostringstream ptx;
    ptx << ".version 8.7\n.target sm_90\n.address_size 64\n";
    std::size_t index = 0;
    for (const Probe& probe : all_probes()) {
        ptx << ".visible .entry " << kernel_name(index++) << matrix_kernel_head;
        write_matrix_kernel(ptx, probe);
    }
    return ptx.str();
}

void probe_matrices(Recorder& recorder) {
    const std::vector<Probe> probes = all_probes();
    std::vector<std::string> names(probes.size());
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = kernel_name(i);
    const std::vector<const void*> kernels = load_ptx(matrices_ptx(), names);
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const Probe& probe = probes[i];
        const bool in_halves = probe.output.type == "f16";
        const char* const bound = in_halves ? "either -10" : "either -22";
        recorder.add({probe.name, in_halves ? "f16x2" : "f32", probe.is_exact ? "" : bound,
                      run_probe(probe, kernels[i])},
                     {});
    }
}

}  // namespace fidelity
