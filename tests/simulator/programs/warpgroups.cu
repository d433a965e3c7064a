// Warpgroup products. It needs sm_90a.
#include <cuda_fp16.h>

#include "cases.cuh"
#include "cuda/async_copy.cuh"
#include "cuda/bulk_copy.cuh"
#include "cuda/wgmma.cuh"

enum class Slip {
    none,
    no_proxy_fence,
    no_barrier,
    no_fence,
    no_commit,
    no_wait,
    cleared,
    overwritten,
    half_a_group,
    unfilled,
    early_release,
    no_full_wait,
    other_swizzle,
};

// 64 x 8 sums, from factors that both have K along their rows.
#define START(d, a, b)                                      \
    asm volatile(                                           \
        "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16" \
        " {%0, %1, %2, %3}, %4, %5, 1, 1, 1, 0, 0;"         \
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])    \
        : "l"(a), "l"(b)                                    \
        : "memory")

// With no swizzle: the halves of K lie 128 bytes apart, and groups of eight rows `stride`.
__device__ std::uint64_t describe(const void* tile, std::uint64_t stride = 256) {
    return (shared_address(tile) & 0x3FFFF) >> 4 | 8 << 16 | stride >> 4 << 32;
}

__global__ void one_product(float* out, Slip slip) {
    __shared__ __align__(128) __half a[64 * 16], b[8 * 16];
    const int t = threadIdx.x;
    for (int i = t; i < 64 * 16; i += 128) a[i] = 2.0F;  // .. no_proxy_fence
    if (slip != Slip::unfilled || t != 5) b[t] = 3.0F;
    if (slip != Slip::no_proxy_fence) fence_proxy();
    if (slip != Slip::no_barrier) __syncthreads();
    if (slip == Slip::half_a_group && t >= 64) return;
    const std::uint64_t x = describe(a), y = describe(b);
    float d[4] = {1, 1, 1, 1};
    if (slip != Slip::no_fence) wgmma::fence();  // <- half_a_group
    START(d, x, y);  // <- no_proxy_fence <- no_barrier <- no_fence <- unfilled .. no_wait
    if (slip != Slip::no_commit) wgmma::commit();
    if (slip == Slip::cleared) d[1] = 0;  // <- cleared
    if (slip == Slip::overwritten) __syncthreads();
    if (slip == Slip::overwritten) b[t] = 0.0F;  // <- overwritten
    if (slip != Slip::no_wait) wgmma::wait<0>();
    out[t] = d[0] + d[1] + d[2] + d[3];  // <- no_wait <- no_commit
}

static float multiply_with(Slip slip) {
    Buffer<float> out(128);
    one_product<<<1, 128>>>(out, slip);
    return slip == Slip::none || slip == Slip::unfilled ? out.fetch()[127] : 0;
}

CORRECT(static_operands) { EXPECT(multiply_with(Slip::none) == 4 * 97); }
FAULT(no_proxy_fence, "race", "no proxy fence") { multiply_with(Slip::no_proxy_fence); }
FAULT(no_barrier, "race", "nothing ordering them") { multiply_with(Slip::no_barrier); }
FAULT(no_fence, "race", "no wgmma.fence") { multiply_with(Slip::no_fence); }
FAULT(no_commit, "race", "not even been committed") { multiply_with(Slip::no_commit); }
FAULT(no_wait, "race", "reads an accumulator") { multiply_with(Slip::no_wait); }
FAULT(cleared, "race", "overwrites an accumulator") { multiply_with(Slip::cleared); }
FAULT(overwritten, "race", "wgmma.wait_group") { multiply_with(Slip::overwritten); }
FAULT(half_a_group, "warp-mask", "only 64 of") { multiply_with(Slip::half_a_group); }
FAULT(unfilled, "uninitialised", "'b'") { multiply_with(Slip::unfilled); }

__global__ void described(int start, int step, int stride) {
    __shared__ __align__(128) __half tile[64 * 16];
    const std::uint64_t a = describe(tile + start + threadIdx.x / 32 * step, stride);
    float d[4] = {};
    wgmma::fence();
    START(d, a, describe(tile));  // <- own_descriptors <- long_stride <- nowhere
    wgmma::commit();
    wgmma::wait<0>();
}

FAULT(own_descriptors, "warp-mask", "different descriptors") { described<<<1, 128>>>(0, 8, 128); }
FAULT(long_stride, "out-of-bounds", "a stride of 512") { described<<<1, 128>>>(0, 0, 512); }
FAULT(nowhere, "out-of-bounds", "no shared variable") { described<<<1, 128>>>(1 << 15, 0, 256); }

// As attention does, it uses one product's sums while the next product runs.
template <int running>
__global__ void two_in_flight(const uint4* ones, float* out, bool awaits_copies) {
    __shared__ __align__(128) uint4 tile[128];
    start_copy(&tile[threadIdx.x], ones + threadIdx.x);  // .. copy_unawaited
    commit_copies();
    if (awaits_copies) wait_for_copies();
    __syncthreads();
    float d[2][4] = {};
    wgmma::fence();
    for (int i = 0; i < 2; ++i) {
        START(d[i], describe(tile), describe(tile));  // <- copy_unawaited
        wgmma::commit();
    }
    wgmma::wait<running>();
    out[threadIdx.x] = d[0][0] * 2;  // <- one_too_many
    wgmma::wait<0>();
    out[threadIdx.x] += d[1][0];
}

constexpr unsigned two_ones = 0x3C003C00;

template <int running>
static float overlap(bool awaits_copies) {
    Buffer<unsigned> ones(512);
    Buffer<float> out(128);
    unsigned host[512];
    for (unsigned& pair : host) pair = two_ones;
    cudaMemcpy(ones, host, sizeof host, cudaMemcpyHostToDevice);
    two_in_flight<running><<<1, 128>>>(reinterpret_cast<uint4*>(+ones), out, awaits_copies);
    return out.fetch()[127];
}

CORRECT(older_group_is_done) { EXPECT(overlap<1>(true) == 48); }
FAULT(one_too_many, "race", "leaves the latest N") { overlap<2>(true); }
FAULT(copy_unawaited, "race", "still pending") { overlap<1>(false); }

constexpr int steps = 5;

// A producer warpgroup and two consumers, in each of which one thread hands a stage back.
__global__ void __launch_bounds__(384, 1)
    pipeline(const __grid_constant__ CUtensorMap in, float* out, Slip slip) {
    __shared__ __align__(1024) __half stages[2][64 * 64];
    __shared__ Mbarrier full[2], empty[2];
    if (threadIdx.x < 2) full[threadIdx.x].init(1);
    if (threadIdx.x < 2) empty[threadIdx.x].init(2);
    __syncthreads();
    if (threadIdx.x < 128) {
        asm volatile("setmaxnreg.dec.sync.aligned.u32 24;");
        for (int i = 0; i < steps && threadIdx.x == 0; ++i) {
            empty[i % 2].wait(1 - i / 2 % 2);
            full[i % 2].arrive_expecting(sizeof stages[0]);
            load_box(stages[i % 2], in, 0, 0, full[i % 2]);  // <- early_release .. other_swizzle
        }
    } else {
        asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
        float d[4] = {};
        for (int i = 0; i < steps; ++i) {
            if (slip != Slip::no_full_wait) full[i % 2].wait(i / 2 % 2);
            const std::uint64_t tile = wgmma::describe(stages[i % 2]);
            const std::uint64_t a = slip == Slip::other_swizzle ? tile ^ 3ULL << 62 : tile;
            wgmma::fence();
            START(d, a, tile);  // <- no_full_wait <- other_swizzle .. early_release
            wgmma::commit();
            if (slip == Slip::early_release && threadIdx.x % 128 == 0) empty[i % 2].arrive();
            wgmma::wait<0>();
            if (slip != Slip::early_release && threadIdx.x % 128 == 0) empty[i % 2].arrive();
        }
        out[threadIdx.x - 128] = d[3];
    }
}

static void pipe_with(Slip slip) {
    static __half host[64 * 64];
    for (__half& value : host) value = 1.0F;
    Buffer<short> ones(64 * 64);
    Buffer<float> out(256);
    cudaMemcpy(ones, host, sizeof host, cudaMemcpyHostToDevice);
    const ImageView<short> view{ones, 64, 64, 128};
    pipeline<<<1, 384>>>(tensor_map_of(view, 64, 64, CU_TENSOR_MAP_SWIZZLE_128B), out, slip);
    if (slip == Slip::none) EXPECT(out.fetch()[255] == 16 * steps);
}

CORRECT(specialised_warpgroups) { pipe_with(Slip::none); }
FAULT(early_release, "race", "only after the wait") { pipe_with(Slip::early_release); }
FAULT(no_full_wait, "race", "without waiting for the bulk copy") { pipe_with(Slip::no_full_wait); }
WARNING(other_swizzle, "misaligned", "64-byte swizzle") { pipe_with(Slip::other_swizzle); }
