#include "product.hpp"

#include "cuda/check.hpp"
#include "cuda/grid.hpp"

constexpr int tile_size = 16;

// A block makes one tile of c. It walks along a and down b, a pair of tiles at a time.
// TODO: This spends its time on reading shared memory, and little of it on arithmetic.
__global__ void multiply_tiles(ImageView<const float> a, ImageView<const float> b,
                               ImageView<float> c) {
    __shared__ float a_tile[tile_size][tile_size];
    __shared__ float b_tile[tile_size][tile_size];
    const int column = threadIdx.x;
    const int row = threadIdx.y;
    const int x = blockIdx.x * tile_size + column;
    const int y = blockIdx.y * tile_size + row;

    float sum = 0;
    for (int start = 0; start < a.width; start += tile_size) {
        a_tile[row][column] = at_or_zero(a, start + column, y);
        b_tile[row][column] = at_or_zero(b, x, start + row);
        __syncthreads();  // the tiles are full
#pragma unroll
        for (int k = 0; k < tile_size; ++k) sum += a_tile[row][k] * b_tile[k][column];
        __syncthreads();  // nobody needs them any more
    }
    if (c.contains(x, y)) c.row(y)[x] = sum;
}

void multiply(ImageView<const float> a, ImageView<const float> b, ImageView<float> c) {
    const dim3 block(tile_size, tile_size);
    multiply_tiles<<<grid_for(c.width, c.height, block), block>>>(a, b, c);
    CUDA_CHECK(cudaGetLastError());
}
