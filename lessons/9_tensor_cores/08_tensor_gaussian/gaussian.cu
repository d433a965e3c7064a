// A Gaussian blur of bytes. A block of four warps makes a tile of 128 x 64 pixels.
#include "cuda/check.hpp"
#include "cuda/fragment_layout.hpp"
#include "cuda/mma.cuh"
#include "cuda/to_byte.cuh"
#include "tiles.cuh"

// Makes tiles.out from tiles.in. Each thread walks down one column.
// TODO: This takes an instruction for every multiply-add, while the tensor cores are idle.
__device__ void blur_tile(Tiles& tiles, const Weights& weights) {
    const int x = threadIdx.x;
    float rows[tile_height + 2 * halo];  // the column, blurred along the rows
#pragma unroll
    for (int y = 0; y < tile_height + 2 * halo; ++y) {
        rows[y] = 0;
#pragma unroll
        for (int i = 0; i < Weights::count; ++i) rows[y] += weights.at[i] * tiles.in[y][x + i];
    }
#pragma unroll
    for (int y = 0; y < tile_height; ++y) {
        float sum = 0;
#pragma unroll
        for (int i = 0; i < Weights::count; ++i) sum += weights.at[i] * rows[y + i];
        tiles.out[y][x] = to_byte(sum);
    }
}

__global__ void __launch_bounds__(block_threads)
    blur(ImageView<const unsigned char> source, ImageView<unsigned char> target,
         const __grid_constant__ Weights weights) {
    __shared__ Tiles tiles;
    start_loading(tiles, source);
    wait_for_copies();
    __syncthreads();
    blur_tile(tiles, weights);
    __syncthreads();
    store(tiles, target);
}

void gaussian(ImageView<const unsigned char> source, ImageView<unsigned char> target,
              const float* weights, int radius) {
    if (source.empty()) return;
    blur<<<grid_of_tiles(source), block_threads>>>(source, target, Weights(weights, radius));
    CUDA_CHECK(cudaGetLastError());
}
