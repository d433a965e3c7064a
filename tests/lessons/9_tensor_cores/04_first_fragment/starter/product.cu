#include <mma.h>

#include "cuda/check.hpp"
#include "cuda/grid.hpp"
#include "load_tile.cuh"

namespace wmma = nvcuda::wmma;

constexpr int side = 16;             // of a fragment
constexpr int tile_size = 2 * side;  // each of a block's four warps makes a quarter of its tile
constexpr int threads = 4 * 32;

__global__ void multiply_tiles(Halves a, Halves b, ImageView<float> c) {
    __shared__ __align__(32) __half a_tile[tile_size][tile_size];
    __shared__ __align__(32) __half b_tile[tile_size][tile_size];
    const int left = blockIdx.x * tile_size;
    const int top = blockIdx.y * tile_size;
    const int warp = threadIdx.x / 32;
    const int warp_left = warp % 2 * side;
    const int warp_top = warp / 2 * side;

    wmma::fragment<wmma::matrix_a, side, side, side, __half, wmma::row_major> from_a;
    wmma::fragment<wmma::matrix_b, side, side, side, __half, wmma::row_major> from_b;
    wmma::fragment<wmma::accumulator, side, side, side, float> sums;
    wmma::fill_fragment(sums, 0.0f);
    for (int start = 0; start < a.width; start += tile_size) {
        load_tile(a_tile, a, start, top);
        load_tile(b_tile, b, left, start);
        __syncthreads();  // the tiles are full
        for (int k = 0; k < tile_size; k += side) {
            wmma::load_matrix_sync(from_a, &a_tile[warp_top][k], tile_size);
            wmma::load_matrix_sync(from_b, &b_tile[k][warp_left], tile_size);
            wmma::mma_sync(sums, from_a, from_b, sums);
        }
        __syncthreads();  // nobody needs them any more
    }

    // TODO: This goes wrong at the edges of a product whose sizes are not multiples of 16.
    const int x = left + warp_left;
    const int y = top + warp_top;
    const int lane = threadIdx.x % 32;
    if (c.contains(x + lane % side, y + lane / side)) {
        wmma::store_matrix_sync(c.row(y) + x, sums, c.pitch / sizeof(float), wmma::mem_row_major);
    }
}

void multiply(Halves a, Halves b, ImageView<float> c) {
    const dim3 grid = grid_for(c.width, c.height, dim3(tile_size, tile_size));
    multiply_tiles<<<grid, threads>>>(a, b, c);
    CUDA_CHECK(cudaGetLastError());
}
