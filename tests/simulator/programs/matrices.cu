// Tensor cores: wmma, mma and ldmatrix, and halves that overflow. It needs sm_80.
#include <cuda_fp16.h>
#include <mma.h>

#include "cases.cuh"

using namespace nvcuda;
using Left = wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major>;
using Right = wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::row_major>;
using Sums = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;

constexpr int pitch = 24;

struct Factors {
    Factors() {
        __half values[17 * pitch];
        for (int i = 0; i < 17 * pitch; ++i) values[i] = static_cast<float>(i % 7 - 3);
        cudaMemcpy(halves, values, sizeof values, cudaMemcpyHostToDevice);
    }

    operator const __half*() const {
        return reinterpret_cast<__half*>(static_cast<short*>(halves));
    }

    Buffer<short> halves{17 * pitch};
};

static void expect_square(Buffer<float>& out, int rows = 16) {
    const float* sums = out.fetch();
    for (int i = 0; i < rows * 16; ++i) {
        int sum = 0;
        for (int k = 0; k < 16; ++k)
            sum += ((i / 16 * pitch + k) % 7 - 3) * ((k * pitch + i % 16) % 7 - 3);
        EXPECT(sums[i] == sum);
    }
}

__device__ __noinline__ void square_tile(const __half* in, int stride, float* out) {
    Left left;
    Right right;
    Sums sums;
    wmma::fill_fragment(sums, 0.0f);
    // clang-format off
    wmma::load_matrix_sync(left, in, stride);  // <- half_returns <- half_goes_by <- short_block <- own_addresses <- odd_stride <- odd_start <- local_tile
    // clang-format on
    wmma::load_matrix_sync(right, in, stride);
    wmma::mma_sync(sums, left, right, sums);
    wmma::store_matrix_sync(out, sums, 16, wmma::mem_row_major);  // <- short_output
}

__global__ void square(const __half* in, int stride, int step, unsigned lanes, float* out) {
    if (threadIdx.x >= lanes) return;
    square_tile(in + step * threadIdx.x, stride, out);
}

__global__ void square_in_branch(const __half* in, float* out) {
    if (threadIdx.x < 16) square_tile(in, pitch, out);
    __syncthreads();
}

__global__ void square_local(float* out) {
    __align__(32) __half own[256] = {};
    square_tile(own, 16, out);
}

FAULT(half_returns, "warp-mask", "lanes 16-31 had returned") {
    square<<<1, 32>>>(Factors(), pitch, 0, 16, Buffer<float>(256));
}
FAULT(half_goes_by, "warp-mask", "lanes 16-31 went another way") {
    square_in_branch<<<1, 32>>>(Factors(), Buffer<float>(256));
}
FAULT(short_block, "warp-mask", "a block of 16 threads does not fill it") {
    square<<<1, 16>>>(Factors(), pitch, 0, 32, Buffer<float>(256));
}
FAULT(own_addresses, "warp-mask", "different addresses") {
    square<<<1, 32>>>(Factors(), pitch, 1, 32, Buffer<float>(256));
}
FAULT(odd_stride, "misaligned", "rows start 36 bytes apart") {
    square<<<1, 32>>>(Factors(), 18, 0, 32, Buffer<float>(256));
}
FAULT(odd_start, "misaligned", "4 bytes past one") {
    square<<<1, 32>>>(Factors() + 2, pitch, 0, 32, Buffer<float>(256));
}
FAULT(short_output, "out-of-bounds", "past the end") {
    square<<<1, 32>>>(Factors(), pitch, 0, 32, Buffer<float>(15 * 16));
}
FAULT(local_tile, "out-of-bounds", "not in shared or global memory") {
    square_local<<<1, 32>>>(Buffer<float>(256));
}

CORRECT(whole_warp) {
    Buffer<float> out(256);
    square<<<1, 32>>>(Factors(), pitch, 0, 32, out);
    expect_square(out);
}

// The other lanes get to the matrix instructions while lane 0 waits for the second warp.
__global__ void square_after_signal(const __half* in, float* out, volatile int* signal) {
    if (threadIdx.x == 32) *signal = 1;
    if (threadIdx.x >= 32) return;
    while (threadIdx.x == 0 && *signal == 0) continue;
    square_tile(in, pitch, out);
}

CORRECT(one_lane_comes_late) {
    Buffer<float> out(256);
    square_after_signal<<<1, 64>>>(Factors(), out, Buffer<>(1));
    expect_square(out);
}

// Only the first `rows` rows of the left factor are written, and `kept` rows of the result used.
__global__ void square_ragged(const __half* in, int rows, int kept, bool meets, float* out) {
    __shared__ __align__(32) __half tile[16][16];
    __shared__ __align__(32) float product[16][16];
    for (int i = threadIdx.x; i < rows * 16; i += 32)
        tile[i / 16][i % 16] = in[i / 16 * pitch + i % 16];
    Left left;
    Right right;
    Sums sums;
    wmma::fill_fragment(sums, 0.0f);
    wmma::load_matrix_sync(left, tile[0], 16);  // <- unwritten_row
    wmma::load_matrix_sync(right, in, pitch);
    wmma::mma_sync(sums, left, right, sums);
    wmma::store_matrix_sync(product[0], sums, 16, wmma::mem_row_major);  // .. stored_not_met
    if (meets) __syncwarp();
    for (int i = threadIdx.x; i < kept * 16; i += 32)
        out[i] = product[i / 16][i % 16];  // <- stored_not_met
}

FAULT(unwritten_row, "uninitialised", "nothing has written") {
    Buffer<float> out(256);
    square_ragged<<<1, 32>>>(Factors(), 5, 6, true, out);
    out.fetch();
}
FAULT(stored_not_met, "race", "inside store_matrix_sync") {
    square_ragged<<<1, 32>>>(Factors(), 16, 16, false, Buffer<float>(256));
}

CORRECT(unwritten_rows_are_thrown_away) {
    Buffer<float> out(256);
    square_ragged<<<1, 32>>>(Factors(), 5, 5, true, out);
    expect_square(out, 5);
}

template <int padded>
__global__ void square_by_mma(const __half* in, bool from_shared, bool meets, float* out) {
    __shared__ __align__(16) __half tile[16][padded];
    for (int i = threadIdx.x; i < 256; i += 64)
        tile[i / 16][i % 16] = in[i / 16 * pitch + i % 16];  // .. other_warp_is_late
    if (meets) __syncthreads();
    if (threadIdx.x < 32) return;
    const int lane = threadIdx.x % 32;
    const __half* row = from_shared ? &tile[lane % 16][lane / 16 * 8] : in;
    unsigned a[4];
    unsigned b[4];
    // clang-format off
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.b16 {%0,%1,%2,%3}, [%4];" : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3]) : "l"(row) : "memory");  // <- padded_by_two <- global_rows <- other_warp_is_late
    // clang-format on
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3])
                 : "l"(row)
                 : "memory");
    for (int half = 0; half < 2; ++half) {
        float d[4] = {};
        asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7},"
            "{%8,%9}, {%0,%1,%2,%3};"
            : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
            : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[2 * half]), "r"(b[2 * half + 1]));
        for (int i = 0; i < 4; ++i)
            out[(lane / 4 + i / 2 * 8) * 16 + half * 8 + lane % 4 * 2 + i % 2] = d[i];
    }
}

FAULT(padded_by_two, "misaligned", "a row of 16 bytes") {
    square_by_mma<18><<<1, 64>>>(Factors(), true, true, Buffer<float>(256));
}
FAULT(global_rows, "out-of-bounds", "not in shared memory") {
    square_by_mma<24><<<1, 64>>>(Factors(), false, true, Buffer<float>(256));
}
FAULT(other_warp_is_late, "race", "nothing ordering them") {
    square_by_mma<24><<<1, 64>>>(Factors(), true, false, Buffer<float>(256));
}

CORRECT(rows_by_ldmatrix) {
    Buffer<float> out(256);
    square_by_mma<24><<<1, 64>>>(Factors(), true, true, out);
    expect_square(out);
}

__global__ void add_halves(float first, float second, float* out) {
    const __half narrow = first;                  // <- narrowed
    *out = __hadd(narrow, __float2half(second));  // <- added
}

CORRECT(narrowed) {
    Buffer<float> out(1);
    add_halves<<<1, 1>>>(70000, 1, out);
    EXPECT(out.fetch()[0] > 1e38f);
}

CORRECT(added) {
    Buffer<float> out(1);
    add_halves<<<1, 1>>>(60000, 6000, out);
    EXPECT(out.fetch()[0] > 1e38f);
}

CORRECT(infinite_already) { add_halves<<<1, 1>>>(-INFINITY, 65519, Buffer<float>(1)); }
