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
    float recent[Weights::count] = {};  // the column's last 17 pixels, blurred along their rows
    for (int y = 0; y < tile_height + 2 * halo; ++y) {
        float across = 0;
#pragma unroll
        for (int i = 0; i < Weights::count; ++i) across += weights.at[i] * tiles.in[y][x + i];

        float down = 0;
#pragma unroll
        for (int i = 0; i < Weights::count; ++i) {
            recent[i] = i + 1 < Weights::count ? recent[i + 1] : across;
            down += weights.at[i] * recent[i];
        }
        if (y >= 2 * halo) tiles.out[y - 2 * halo][x] = to_byte(down);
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
