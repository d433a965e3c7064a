#include "cuda/check.hpp"
#include "cuda/grid.hpp"
#include "cuda/mma.cuh"
#include "load_tile.cuh"

constexpr int side = 16;             // of a warp's square, which is two fragments of sums
constexpr int tile_size = 2 * side;  // each of a block's four warps makes a quarter of its tile
constexpr int threads = 4 * 32;

// Stores this lane's share of the 16 x 8 sums whose corner is (left, top).
// TODO: All the right numbers come out, but the rows are shuffled.
__device__ void store(const FragmentSums& sums, ImageView<float> c, int left, int top) {
    const int lane = threadIdx.x % 32;
#pragma unroll
    for (int element = 0; element < 4; ++element) {
        const int row = lane / 4 * 2 + element / 2;
        const int column = lane % 4 * 2 + element % 2;
        const int x = left + column;
        const int y = top + row;
        if (c.contains(x, y)) c.row(y)[x] = sums.values[element];
    }
}

__global__ void multiply_tiles(Halves a, Halves b, ImageView<float> c) {
    __shared__ __align__(16) __half a_tile[tile_size][tile_size];
    __shared__ __align__(16) __half b_tile[tile_size][tile_size];
    const int left = blockIdx.x * tile_size;
    const int top = blockIdx.y * tile_size;
    const int warp = threadIdx.x / 32;
    const int warp_left = warp % 2 * side;
    const int warp_top = warp / 2 * side;
    const int lane = threadIdx.x % 32;
    const int row = lane % 16;  // where the eight halves begin that this lane names to ldmatrix
    const int column = lane / 16 * 8;

    FragmentSums sums[2] = {};
    for (int start = 0; start < a.width; start += tile_size) {
        load_tile(a_tile, a, start, top);
        load_tile(b_tile, b, left, start);
        __syncthreads();  // the tiles are full
        for (int k = 0; k < tile_size; k += side) {
            const FragmentA from_a = load_a(&a_tile[warp_top + row][k + column]);
            FragmentB from_b[2];
            load_b(from_b[0], from_b[1], &b_tile[k + row][warp_left + column]);
            multiply_add(sums[0], from_a, from_b[0]);
            multiply_add(sums[1], from_a, from_b[1]);
        }
        __syncthreads();  // nobody needs them any more
    }
    store(sums[0], c, left + warp_left, top + warp_top);
    store(sums[1], c, left + warp_left + 8, top + warp_top);
}

void multiply(Halves a, Halves b, ImageView<float> c) {
    const dim3 grid = grid_for(c.width, c.height, dim3(tile_size, tile_size));
    multiply_tiles<<<grid, threads>>>(a, b, c);
    CUDA_CHECK(cudaGetLastError());
}
