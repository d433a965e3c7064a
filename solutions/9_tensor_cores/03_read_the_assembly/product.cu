#include "cuda/check.hpp"
#include "cuda/grid.hpp"
#include "tiles.cuh"

using Sums = float[rows_each][columns_each];

__device__ void add_products(Sums& sums, const Operands& operands) {
#pragma unroll
    for (int j = 0; j < columns_each; ++j) {
#pragma unroll
        for (int i = 0; i < rows_each; ++i) sums[i][j] += operands.a[i] * operands.b[j];
    }
}

// Both loops have fixed lengths, so every index into `sums` is a constant once they are unrolled.
__device__ void store(const Sums& sums, ImageView<float> c) {
    const int left = blockIdx.x * side;
    const int top = blockIdx.y * side;
#pragma unroll
    for (int i = 0; i < rows_each; ++i) {
        const int y = top + my_row(i);
#pragma unroll
        for (int j = 0; j < columns_each; ++j) {
            const int x = left + my_column(j);
            if (x < c.width && y < c.height) c.row(y)[x] = sums[i][j];
        }
    }
}

// The next instalment is on its way from global memory while this one is multiplied.
template <bool whole>
__global__ void __launch_bounds__(threads, 2)
    multiply_tiles(ImageView<const float> a, ImageView<const float> b, ImageView<float> c) {
    __shared__ Tiles tiles[2];
    int current = 0;
    tiles[current].put(fetch<whole>(a, b, 0));
    __syncthreads();

    Sums sums = {};
    for (int start = 0; start < a.width; start += depth) {
        // After the last instalment, the first is fetched again and not used.
        const Fetched fetched = fetch<whole>(a, b, start + depth < a.width ? start + depth : 0);
#pragma unroll
        for (int k = 0; k < depth; ++k) add_products(sums, tiles[current].read(k));
        current ^= 1;
        tiles[current].put(fetched);
        __syncthreads();
    }
    store(sums, c);
}

void multiply(ImageView<const float> a, ImageView<const float> b, ImageView<float> c) {
    const bool whole = c.width % side == 0 && c.height % side == 0 && a.width % depth == 0 &&
                       a.aligned_to(16) && b.aligned_to(16);
    const auto kernel = whole ? multiply_tiles<true> : multiply_tiles<false>;
    kernel<<<grid_for(c.width, c.height, dim3(side, side)), threads>>>(a, b, c);
    CUDA_CHECK(cudaGetLastError());
}
