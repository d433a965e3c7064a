#include "cuda/check.hpp"
#include "cuda/grid.hpp"
#include "tile.cuh"
#include "warp_sums.cuh"

constexpr int side = 32;             // of a warp's square
constexpr int tile_size = 2 * side;  // each of a block's four warps makes a quarter of its tile
constexpr int depth = 32;            // of one instalment
constexpr int threads = 4 * 32;

struct Stage {
    Tile<tile_size, depth> a;
    Tile<depth, tile_size> b;
};

// TODO: The tensor cores get tiles that have not yet arrived.
__global__ void multiply_tiles(Halves a, Halves b, ImageView<float> c) {
    __shared__ Stage stages[2];
    const int left = blockIdx.x * tile_size;
    const int top = blockIdx.y * tile_size;
    const int warp = threadIdx.x / 32;
    const int steps = (a.width + depth - 1) / depth;

    const auto start_loading = [&](int step) {
        if (step >= steps) return;
        stages[step % 2].a.start_loading(a, step * depth, top);
        stages[step % 2].b.start_loading(b, left, step * depth);
        commit_copies();
    };

    WarpSums<side, side> sums(warp % 2 * side, warp / 2 * side);
    start_loading(0);
    for (int step = 0; step < steps; ++step) {
        start_loading(step + 1);
        __syncthreads();
        const Stage& stage = stages[step % 2];
        for (int k = 0; k < depth; k += 16) sums.add(sums.load(stage.a, stage.b, k));
    }
    sums.store(c, left, top);
}

void multiply(Halves a, Halves b, ImageView<float> c) {
    const dim3 grid = grid_for(c.width, c.height, dim3(tile_size, tile_size));
    multiply_tiles<<<grid, threads>>>(a, b, c);
    CUDA_CHECK(cudaGetLastError());
}
