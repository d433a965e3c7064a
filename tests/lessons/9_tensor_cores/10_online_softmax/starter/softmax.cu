// Turns each row of scores into weights that add up to 1. A warp takes a row.
#include <cfloat>

#include "cuda/check.hpp"
#include "cuda/grid.hpp"

constexpr int warp_size = 32;
constexpr int block_warps = 4;

// TODO: In a row with a large score, every weight is NaN or 0.
__global__ void softmax_rows(const float* __restrict__ scores, int rows, int length,
                             float* __restrict__ weights) {
    const int row = blockIdx.x * block_warps + threadIdx.y;
    if (row >= rows) return;  // the whole warp
    const float* in = scores + std::size_t(row) * length;
    float* out = weights + std::size_t(row) * length;

    float total = 0;
    for (int i = threadIdx.x; i < length; i += warp_size) total += expf(in[i]);
    for (int apart = warp_size / 2; apart > 0; apart /= 2)
        total += __shfl_xor_sync(0xffffffff, total, apart);

    for (int i = threadIdx.x; i < length; i += warp_size) out[i] = expf(in[i]) / total;
}

// Both arrays are in device memory, with one row after another.
void softmax(const float* scores, int rows, int length, float* weights) {
    if (rows == 0) return;
    const dim3 block(warp_size, block_warps);
    softmax_rows<<<blocks_for(rows, block_warps), block>>>(scores, rows, length, weights);
    CUDA_CHECK(cudaGetLastError());
}
