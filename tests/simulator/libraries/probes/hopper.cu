// Tensor maps, bulk copies and wgmma. It needs sm_90a.
#include <cuda.h>
#include <cuda_fp8.h>

#include <array>
#include <climits>
#include <cstring>

#include "cuda/bulk_copy.cuh"
#include "cuda/wgmma.cuh"
#include "probe.cuh"

namespace {

using Bytes = std::vector<unsigned char>;

constexpr int memory_bytes = 1 << 16;
constexpr int box_bytes = 1 << 13;
constexpr int factor_bytes = 36 << 10;

unsigned char* memory;
unsigned char* results;

Bytes noise(std::uint32_t seed, std::size_t count) {
    Bytes bytes(count);
    for (unsigned char& byte : bytes) byte = (seed = seed * 1664525 + 1013904223) >> 24;
    return bytes;
}

void upload(unsigned char* to, const Bytes& bytes) {
    cudaMemcpy(to, bytes.data(), bytes.size(), cudaMemcpyHostToDevice);
}

// The kernel's status, and a digest of the bytes.
std::string outcome(const unsigned char* from, std::size_t count) {
    Bytes bytes(count);
    const cudaError_t status = cudaMemcpy(bytes.data(), from, count, cudaMemcpyDeviceToHost);
    std::uint32_t digest = 0;
    for (const unsigned char byte : bytes) digest = digest * 16777619 ^ byte;
    return std::to_string(status) + ' ' + std::to_string(digest);
}

// Tensor maps

struct Tensor {
    int type;
    std::vector<cuuint64_t> sizes;
    std::vector<cuuint64_t> strides;
    std::vector<cuuint32_t> box;
    int swizzle = 0;
    std::vector<cuuint32_t> steps = {1, 1, 1, 1, 1, 1};
    int fill = 0;
    int offset = 0;
    int promotion = 0;
    int interleave = 0;
};

constexpr int u8 = CU_TENSOR_MAP_DATA_TYPE_UINT8, f16 = CU_TENSOR_MAP_DATA_TYPE_FLOAT16,
              f32 = CU_TENSOR_MAP_DATA_TYPE_FLOAT32, f64 = CU_TENSOR_MAP_DATA_TYPE_FLOAT64,
              tf32 = CU_TENSOR_MAP_DATA_TYPE_TFLOAT32, ftz = CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ;

CUtensorMap map;

CUresult encode(Tensor tensor, decltype(&cuTensorMapEncodeTiled) encoder = cuTensorMapEncodeTiled) {
    tensor.strides.push_back(0);
    return encoder(&map, CUtensorMapDataType(tensor.type), tensor.sizes.size(),
                   memory + tensor.offset, tensor.sizes.data(), tensor.strides.data(),
                   tensor.box.data(), tensor.steps.data(), CUtensorMapInterleave(tensor.interleave),
                   CUtensorMapSwizzle(tensor.swizzle), CUtensorMapL2promotion(tensor.promotion),
                   CUtensorMapFloatOOBfill(tensor.fill));
}

struct Corner {
    int at[5];
};

#define TENSOR_COPY(rank, coordinates)                                                             \
    if (dimensions == rank && loads) {                                                             \
        asm volatile("cp.async.bulk.prefetch.tensor." #rank "d.L2.global [%1, " coordinates        \
                     "];"                                                                          \
                     "cp.async.bulk.tensor." #rank                                                 \
                     "d.shared::cluster.global.tile"                                               \
                     ".mbarrier::complete_tx::bytes [%0], [%1, " coordinates "], [%2];" OPERANDS); \
    } else if (dimensions == rank) {                                                               \
        asm volatile("cp.async.bulk.tensor." #rank                                                 \
                     "d.global.shared::cta.bulk_group"                                             \
                     " [%1, " coordinates "], [%0];" OPERANDS);                                    \
    }
#define OPERANDS                                                                      \
    ::"r"(box), "l"(&tensor), "r"(barrier), "r"(c.at[0]), "r"(c.at[1]), "r"(c.at[2]), \
        "r"(c.at[3]), "r"(c.at[4]) : "memory"

// With no dimensions it copies `bytes` from or to `run`. Shared memory starts as `out`, and ends
// there, with whether the barrier's phase ended in its last byte.
__global__ void copy(const __grid_constant__ CUtensorMap tensor, int dimensions, bool loads,
                     Corner c, int bytes, int offset, unsigned char* run, uint4* out) {
    __shared__ __align__(1024) uint4 shared[box_bytes / 16];
    __shared__ Mbarrier arrived;
    for (int i = threadIdx.x; i < box_bytes / 16; i += blockDim.x) shared[i] = out[i];
    if (threadIdx.x == 0) arrived.init(1);
    fence_proxy();
    __syncthreads();
    int has_ended = 0;
    if (threadIdx.x == 0) {
        const unsigned box = shared_address(shared) + offset;
        const unsigned barrier = shared_address(&arrived);
        asm volatile("prefetch.tensormap [%0];" ::"l"(&tensor));
        TENSOR_COPY(1, "{%3}")
        TENSOR_COPY(2, "{%3, %4}")
        TENSOR_COPY(3, "{%3, %4, %5}")
        TENSOR_COPY(4, "{%3, %4, %5, %6}")
        TENSOR_COPY(5, "{%3, %4, %5, %6, %7}")
        if (dimensions == 0 && loads) {
            asm volatile(
                "cp.async.bulk.prefetch.L2.global [%1], %2;"
                "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
                " [%0], [%1], %2, [%3];" ::"r"(box),
                "l"(run), "r"(bytes), "r"(barrier)
                : "memory");
        } else if (dimensions == 0) {
            asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%1], [%0], %2;" ::"r"(box),
                         "l"(run), "r"(bytes)
                         : "memory");
        }
        asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::: "memory");
        arrived.arrive_expecting(loads ? bytes : 0);
        for (int tries = 0; tries < 200 && has_ended == 0; ++tries) {
            asm volatile(
                "{ .reg .pred p; nanosleep.u32 2000;"
                "mbarrier.test_wait.parity.shared.b64 p, [%1], 0; selp.s32 %0, 1, 0, p; }"
                : "=r"(has_ended)
                : "r"(barrier)
                : "memory");
        }
    }
    __syncthreads();
    for (int i = threadIdx.x; i < box_bytes / 16; i += blockDim.x) out[i] = shared[i];
    __syncthreads();
    if (threadIdx.x == 0) out[box_bytes / 16 - 1].w = has_ended;
}

std::string transfer(int dimensions, bool loads, Corner corner, int bytes, int offset) {
    upload(memory, noise(1, memory_bytes));
    upload(results, noise(2, box_bytes));
    copy<<<1, 64>>>(map, dimensions, loads, corner, bytes, offset, memory + corner.at[0],
                    reinterpret_cast<uint4*>(results));
    return loads ? outcome(results, box_bytes) : outcome(memory, memory_bytes);
}

std::string load(const Tensor& tensor, Corner corner, int bytes, int offset = 0) {
    if (encode(tensor) != CUDA_SUCCESS) return "refused";
    return transfer(tensor.sizes.size(), true, corner, bytes, offset);
}

std::string store(const Tensor& tensor, Corner corner, int offset = 0) {
    if (encode(tensor) != CUDA_SUCCESS) return "refused";
    return transfer(tensor.sizes.size(), false, corner, 0, offset);
}

// Whether phases have ended, a bit after each step.
__global__ void count_bytes(unsigned* out) {
    __shared__ std::uint64_t state;
    const unsigned barrier = shared_address(&state);
    unsigned bits = 0;
#define STEP(instruction)                                                                  \
    asm volatile("{ .reg .pred p; .reg .b32 bit; mbarrier." instruction                    \
                 ";"                                                                       \
                 "mbarrier.test_wait.parity.shared.b64 p, [%1], 0; selp.u32 bit, 1, 0, p;" \
                 "mad.lo.u32 %0, %0, 2, bit; }"                                            \
                 : "+r"(bits)                                                              \
                 : "r"(barrier)                                                            \
                 : "memory")
    STEP("init.shared.b64 [%1], 2");
    STEP("expect_tx.relaxed.cta.shared.b64 [%1], 48");
    STEP("arrive.expect_tx.shared.b64 _, [%1], 16");
    STEP("arrive.shared.b64 _, [%1]");
    STEP("complete_tx.relaxed.cta.shared.b64 [%1], 32");
    STEP("complete_tx.relaxed.cta.shared.b64 [%1], 32");
    STEP("arrive_drop.expect_tx.shared.b64 _, [%1], 16");
    STEP("complete_tx.relaxed.cta.shared.b64 [%1], 16");
    STEP("arrive.shared.b64 _, [%1]");
    STEP("arrive.shared.b64 _, [%1]");
    *out = bits;
}

std::string counted_bytes() {
    count_bytes<<<1, 1>>>(reinterpret_cast<unsigned*>(results));
    return outcome(results, 4);
}

// wgmma

// In bytes, as a descriptor has them.
struct Layout {
    std::uint64_t start, leading, stride, swizzle = 0, base = 0;
};

__device__ std::uint64_t describe(const void* shared, Layout layout) {
    return ((shared_address(shared) + layout.start) & 0x3FFFF) >> 4 | layout.leading >> 4 << 16 |
           layout.stride >> 4 << 32 | layout.base << 49 | layout.swizzle << 62;
}

#define EIGHT "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define FOUR "{%0, %1, %2, %3}"
#define SHARED "%8"
#define REGISTERS "{%10, %11, %12, %13}"
#define FORM(name, shape, sums, first, options)                                                   \
    struct name {                                                                                 \
        __device__ static void run(unsigned* d, std::uint64_t a, std::uint64_t b,                 \
                                   const unsigned* own, int adds) {                               \
            asm volatile(                                                                         \
                "{ .reg .pred p; setp.ne.s32 p, %14, 0; wgmma.fence.sync.aligned;"                \
                "wgmma.mma_async.sync.aligned.m64n16" shape " " sums ", " first ", %9, p" options \
                "; wgmma.commit_group.sync.aligned;"                                              \
                "wgmma.wait_group.sync.aligned 0; }"                                              \
                : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3]), "+r"(d[4]), "+r"(d[5]),         \
                  "+r"(d[6]), "+r"(d[7])                                                          \
                : "l"(a), "l"(b), "r"(own[0]), "r"(own[1]), "r"(own[2]), "r"(own[3]), "r"(adds)   \
                : "memory");                                                                      \
        }                                                                                         \
    }

FORM(Halves, "k16.f32.f16.f16", EIGHT, SHARED, ", 1, 1, 0, 0");
FORM(TransposedA, "k16.f32.f16.f16", EIGHT, SHARED, ", -1, 1, 1, 0");
FORM(TransposedB, "k16.f32.f16.f16", EIGHT, SHARED, ", 1, -1, 0, 1");
FORM(OwnHalves, "k16.f32.f16.f16", EIGHT, REGISTERS, ", -1, -1, 1");
FORM(HalfSums, "k16.f16.f16.f16", FOUR, SHARED, ", 1, 1, 0, 0");
FORM(Brains, "k16.f32.bf16.bf16", EIGHT, SHARED, ", 1, 1, 1, 1");
FORM(OwnBrains, "k16.f32.bf16.bf16", EIGHT, REGISTERS, ", 1, 1, 0");
FORM(Tf32, "k8.f32.tf32.tf32", EIGHT, SHARED, ", 1, -1");
FORM(OwnTf32, "k8.f32.tf32.tf32", EIGHT, REGISTERS, ", 1, 1");
FORM(E4m3, "k32.f32.e4m3.e4m3", EIGHT, SHARED, ", 1, 1");
FORM(OwnE5m2, "k32.f32.e5m2.e5m2", EIGHT, REGISTERS, ", -1, 1");
FORM(MixedFp8, "k32.f16.e4m3.e5m2", FOUR, SHARED, ", 1, 1");
FORM(Signed, "k32.s32.s8.s8", EIGHT, SHARED, "");
FORM(OwnMixed, "k32.s32.u8.s8", EIGHT, REGISTERS, "");
FORM(Saturated, "k32.satfinite.s32.s8.u8", EIGHT, SHARED, "");
FORM(Unsigned, "k32.s32.u8.u8", EIGHT, SHARED, "");

struct Wide {
    __device__ static void run(unsigned* d, std::uint64_t a, std::uint64_t b, const unsigned*,
                               int) {
        wgmma::Sums sums;
        wgmma::fence();
        wgmma::start_product(sums, a, b, false);
        wgmma::commit();
        wgmma::wait<0>();
#pragma unroll
        for (int i = 0; i < 128; ++i)
            d[i % 8] = d[i % 8] * 31 + __float2int_rn(sums.fragments[i / 4][i % 4]);
    }
};

template <class Form>
__global__ void __launch_bounds__(128, 1)
    multiply(const uint4* in, Layout a, Layout b, int adds, unsigned* out) {
    extern __shared__ __align__(1024) uint4 factors[];
    for (int i = threadIdx.x; i < factor_bytes / 16; i += blockDim.x) factors[i] = in[i];
    fence_proxy();
    __syncthreads();
    const uint4 own = in[threadIdx.x];
    const unsigned registers[] = {own.x, own.y, own.z, own.w};
    unsigned d[8];
    for (int i = 0; i < 8; ++i) d[i] = out[threadIdx.x * 8 + i];
    Form::run(d, describe(factors, a), describe(factors, b), registers, adds);
    for (int i = 0; i < 8; ++i) out[threadIdx.x * 8 + i] = d[i];
}

template <class T>
Bytes numbers(std::size_t bytes) {
    const std::vector<T> values = small_numbers<T>(5, bytes / sizeof(T));
    const auto* first = reinterpret_cast<const unsigned char*>(values.data());
    return Bytes(first, first + bytes);
}

// A product must ignore a TF32 number's low bits.
struct Untidy {
    Untidy(int whole = 0) : value(whole == 0 ? 1.0007F : whole * 1.0004F) {}
    float value;
};
// Sums near both ends of the range.
struct Extreme {
    Extreme(int whole = 0) : value(whole < 0 ? INT_MIN - whole : INT_MAX - whole) {}
    int value;
};
// A byte that is a small number in both kinds of FP8.
struct Either {
    Either(int whole = 0) : bits(whole < 0 ? 0xB8 - 4 * whole : 0x38 + 4 * whole) {}
    unsigned char bits;
};

constexpr Layout plain_a{0, 128, 256}, plain_b{4096, 256, 128};

template <class Form, class Factor, class Sum = float>
std::string product(Layout a = plain_a, Layout b = plain_b, int adds = 1) {
    constexpr int sum_bytes = 128 * 8 * 4;
    upload(memory,
           std::is_same_v<Factor, char> ? noise(3, factor_bytes) : numbers<Factor>(factor_bytes));
    upload(results, numbers<Sum>(sum_bytes));
    multiply<Form><<<1, 128, factor_bytes>>>(reinterpret_cast<const uint4*>(memory), a, b, adds,
                                             reinterpret_cast<unsigned*>(results));
    return outcome(results, sum_bytes);
}

void probe_encoder() {
    CASE(encode({f32, {40, 30}, {160}, {8, 4}}),
         encode({f32, {40, 30}, {160}, {8, 4}}, find_tensor_map_encoder()));
    CASE(encode({f32, {40, 30}, {164}, {8, 4}}),
         encode({f32, {40, 30}, {164}, {8, 4}}, find_tensor_map_encoder()));
    CASE(encode({f32, {40, 30}, {16}, {8, 4}}), encode({f32, {40, 30}, {0}, {8, 4}}));
    CASE(encode({f32, {4, 2}, {1ULL << 40}, {4, 1}}), encode({f32, {4, 2}, {1ULL << 39}, {4, 1}}));
    CASE(encode({f32, {0}, {}, {4}}), encode({u8, {1ULL << 32}, {}, {16}}),
         encode({u8, {(1ULL << 32) + 1}, {}, {16}}));
    CASE(encode({f32, {9}, {}, {0}}), encode({f32, {9}, {}, {256}}), encode({f32, {9}, {}, {260}}),
         encode({f32, {9}, {}, {6}}));
    CASE(encode({f32, {}, {}, {4}}),
         encode({u8, {16, 1, 1, 1, 1, 1}, {16, 16, 16, 16, 16}, {16, 1, 1, 1, 1, 1}}));
    CASE(encode({f32, {64}, {}, {8}, 1}), encode({f32, {64}, {}, {12}, 1}),
         encode({f32, {64}, {}, {20}, 2}), encode({f32, {64}, {}, {36}, 3}));
    CASE(encode({f32, {64}, {}, {4}, 3}), encode({f32, {64}, {}, {4}, 9}),
         encode({99, {64}, {}, {16}}));
    CASE(encode({f32, {64}, {}, {8}, 0, {0}}), encode({f32, {64}, {}, {8}, 0, {8}}),
         encode({f32, {64}, {}, {8}, 0, {9}}));
    CASE(encode({f32, {64}, {}, {16}, 0, {1}, 1}), encode({u8, {64}, {}, {16}, 0, {1}, 1}),
         encode({f32, {64}, {}, {16}, 0, {1}, 2}));
    CASE(encode({f32, {64}, {}, {8}, 0, {1}, 0, 8}), encode({f32, {64}, {}, {8}, 0, {1}, 0, 16}));
    CASE(encode({f32, {64}, {}, {8}, 0, {1}, 0, 0, 3}),
         encode({f32, {64}, {}, {8}, 0, {1}, 0, 0, 4}),
         encode({f32, {64}, {}, {8}, 0, {1}, 0, 0, 0, 1}));
    CASE(encode({f32, {256, 256}, {1024}, {256, 200}}),
         encode({f32, {256, 256}, {1024}, {256, 228}}),
         encode({f32, {256, 256}, {1024}, {256, 229}}));
    CASE(encode({f32, {64}, {}, {8}}), cuTensorMapReplaceAddress(&map, memory + 8),
         cuTensorMapReplaceAddress(&map, memory + 32), transfer(1, true, {4}, 32, 0));
}

void probe_copies() {
    CASE(counted_bytes());
    CASE(transfer(0, true, {48}, 1040, 16));
    CASE(transfer(0, false, {48}, 1040, 16));
    CASE(load({u8, {100}, {}, {64}}, {48}, 64));
    CASE(load({f32, {37, 20}, {160}, {12, 7}}, {8, 3}, 336));
    CASE(load({f32, {37, 20}, {160}, {12, 7}}, {-4, -2}, 336));
    CASE(load({f32, {37, 20}, {160}, {12, 7}}, {32, 17}, 336, 128));
    CASE(load({f32, {37, 20}, {160}, {12, 7}}, {400, 17}, 336));
    CASE(load({f16, {21, 5, 6}, {48, 256}, {16, 3, 4}}, {8, 3, -1}, 384));
    CASE(load({f64, {5, 4, 3, 6}, {48, 256, 1024}, {4, 2, 3, 2}}, {2, 1, 1, 4}, 384));
    CASE(load({u8, {40, 3, 3, 3, 3}, {48, 160, 512, 2048}, {32, 2, 2, 2, 2}}, {16, 0, 1, 2, -1},
              512));
    CASE(load({f16, {70, 30}, {160}, {16, 20}, 1}, {8, 2}, 640));
    CASE(load({f16, {70, 30}, {160}, {32, 20}, 2}, {48, 2}, 1280));
    CASE(load({f16, {70, 30}, {160}, {64, 20}, 3}, {8, 15}, 2560));
    CASE(load({f16, {70, 30}, {160}, {64, 20}, 3}, {0, 0}, 2560, 384));
    CASE(load({f32, {37, 20}, {160}, {12, 7}, 0, {1, 1}, 1}, {32, 17}, 336));
    CASE(load({f16, {37, 20}, {160}, {16, 7}, 0, {1, 1}, 1}, {32, 17}, 224));
    CASE(load({f64, {17, 20}, {160}, {4, 7}, 0, {1, 1}, 1}, {14, 17}, 224));
    CASE(load({tf32, {64, 32}, {256}, {64, 30}}, {0, 0}, 7680));
    CASE(load({ftz, {64, 32}, {256}, {64, 30}}, {0, 0}, 7680));
    CASE(store({u8, {100}, {}, {64}}, {48}));
    CASE(store({f32, {37, 20}, {160}, {12, 7}}, {32, 17}));
    CASE(store({f16, {21, 5, 6}, {48, 256}, {16, 3, 4}}, {8, 3, 4}));
    CASE(store({f64, {5, 4, 3, 6}, {48, 256, 1024}, {4, 2, 3, 2}}, {2, 1, 1, 4}));
    CASE(store({u8, {41, 3, 3, 3, 3}, {48, 160, 512, 2048}, {32, 2, 2, 2, 2}}, {16, 0, 1, 2, 1}));
    CASE(store({f16, {70, 30}, {160}, {16, 20}, 1}, {8, 2}));
    CASE(store({f16, {70, 30}, {160}, {32, 20}, 2}, {48, 2}, 128));
    CASE(store({f16, {70, 30}, {160}, {64, 20}, 3}, {8, 15}));
    CASE(store({tf32, {64, 32}, {256}, {64, 30}}, {0, 0}));
    CASE(load({f16, {70, 30}, {160}, {32, 20}, 3}, {0, 0}, 1280));
    CASE(load({f16, {70, 30}, {160}, {8, 20}, 2}, {0, 0}, 320));
    CASE(load({f32, {37, 20}, {160}, {12, 7}, 0, {1, 3}}, {8, 15}, 144));
    CASE(load({f32, {37, 20}, {160}, {16, 4}, 0, {2, 1}}, {8, 3}, 256));
    CASE(store({f32, {37, 20}, {160}, {12, 7}, 0, {1, 3}}, {8, 15}));
}

void probe_products() {
    CASE(product<Halves, __half>());
    CASE(product<Halves, __half>(plain_a, plain_b, 0));
    CASE(product<Halves, __half>({48, 2048, 144}, {16, 0, 512}));
    CASE(product<Halves, __half>({0, 16, 256, 3}, {4096, 0, 512, 3}));
    CASE(product<Halves, __half>({32, 16, 512, 2}, {4096, 0, 1024, 2}));
    CASE(product<Halves, __half>({96, 16, 1024, 1}, {8192 + 32, 0, 2048, 1}));
    CASE(product<Halves, __half>({384, 16, 1024, 1}, {8192 + 128, 0, 512, 2}));
    CASE(product<Halves, __half>({384, 16, 1024, 1, 3}, {8192 + 128, 0, 1024, 1, 1}));
    CASE(product<TransposedA, __half>({0, 128, 512}));
    CASE(product<TransposedA, __half>({0, 1024, 256, 3}));
    CASE(product<TransposedA, __half>({0, 2048, 512, 2}));
    CASE(product<TransposedA, __half>({2048, 0, 1024, 1}));
    CASE(product<TransposedB, __half>(plain_a, {4096, 512, 128}));
    CASE(product<TransposedB, __half>(plain_a, {4096, 0, 512, 3}));
    CASE(product<TransposedB, __half>(plain_a, {4096 + 32, 0, 512, 2}));
    CASE(product<TransposedB, __half>(plain_a, {4096 + 64, 0, 2048, 1}));
    CASE(product<Wide, __half>({32, 0, 1024, 1}, {2048, 8192, 1024, 1}));
    CASE(product<Wide, __half>(plain_a, {0, 128, 256}));
    CASE(product<OwnHalves, __half>());
    CASE(product<HalfSums, __half, __half>());
    CASE(product<Brains, __nv_bfloat16>());
    CASE(product<OwnBrains, __nv_bfloat16>());
    CASE(product<Tf32, float>({64, 0, 1024, 1}));
    CASE(product<OwnTf32, Untidy>());
    CASE(product<E4m3, __nv_fp8_e4m3>({32, 0, 512, 2}));
    CASE(product<OwnE5m2, __nv_fp8_e5m2>());
    CASE(product<MixedFp8, Either, __half>());
    CASE(product<Signed, char, Extreme>({0, 0, 256, 3}));
    CASE(product<OwnMixed, char, int>());
    CASE(product<Saturated, char, Extreme>());
    CASE(product<Unsigned, char, int>());
}

}  // namespace

int main() {
    cudaMalloc(&memory, memory_bytes);
    cudaMalloc(&results, box_bytes);
    probe_encoder();
    probe_products();
    probe_copies();
    cudaFree(memory);
    cudaFree(results);
}
