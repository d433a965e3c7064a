#include "product.hpp"

#include "cuda/check.hpp"
#include "cuda/grid.hpp"
#include "cuda/warp_tile.hpp"

constexpr int each = 8;  // a thread makes each x each results
constexpr int warp_rows = warp_tile::lanes_down * each;
constexpr int warp_columns = warp_tile::lanes_across * each;
constexpr int warps_down = 4;
constexpr int warps_across = 2;
constexpr int threads = 32 * warps_down * warps_across;
constexpr int tile_rows = warps_down * warp_rows;
constexpr int tile_columns = warps_across * warp_columns;
constexpr int depth = 8;  // of one instalment

// Where this thread's row i and its column j are in the block's tile of c.
__device__ int my_row(int i) {
    return threadIdx.x / 32 / warps_across * warp_rows + warp_tile::row_of(threadIdx.x % 32, i);
}

__device__ int my_column(int j) {
    return threadIdx.x / 32 % warps_across * warp_columns +
           warp_tile::column_of(threadIdx.x % 32, j);
}

// One load of 16 bytes, whose address must be a multiple of 16.
__device__ void read_four(float* to, const float* from) {
    const float4 four = *reinterpret_cast<const float4*>(from);
    to[0] = four.x;
    to[1] = four.y;
    to[2] = four.z;
    to[3] = four.w;
}

__global__ void __launch_bounds__(threads, 2)
    multiply_tiles(ImageView<const float> a, ImageView<const float> b, ImageView<float> c) {
    // The tile of a is turned, so that a thread's rows are neighbours in it. The spare columns keep
    // the stores that turn it in different banks.
    __shared__ __align__(16) float a_tile[depth][tile_rows + 4];
    __shared__ __align__(16) float b_tile[depth][tile_columns];
    const int left = blockIdx.x * tile_columns;
    const int top = blockIdx.y * tile_rows;

    float sums[each][each] = {};
    for (int start = 0; start < a.width; start += depth) {
#pragma unroll
        for (int turn = 0; turn < tile_rows * depth / threads; ++turn) {
            const unsigned n = turn * threads + threadIdx.x;
            a_tile[n % depth][n / depth] = at_or_zero(a, start + n % depth, top + n / depth);
        }
#pragma unroll
        for (int turn = 0; turn < depth * tile_columns / threads; ++turn) {
            const unsigned n = turn * threads + threadIdx.x;
            b_tile[n / tile_columns][n % tile_columns] =
                at_or_zero(b, left + n % tile_columns, start + n / tile_columns);
        }
        __syncthreads();  // the tiles are full
#pragma unroll
        for (int k = 0; k < depth; ++k) {
            float from_a[each];
            float from_b[each];
            for (int i = 0; i < each; i += 4) read_four(&from_a[i], &a_tile[k][my_row(i)]);
            for (int j = 0; j < each; j += 4) read_four(&from_b[j], &b_tile[k][my_column(j)]);
            for (int i = 0; i < each; ++i) {
                for (int j = 0; j < each; ++j) sums[i][j] += from_a[i] * from_b[j];
            }
        }
        __syncthreads();  // nobody needs them any more
    }

#pragma unroll
    for (int i = 0; i < each; ++i) {
#pragma unroll
        for (int j = 0; j < each; ++j) {
            const int x = left + my_column(j);
            const int y = top + my_row(i);
            if (c.contains(x, y)) c.row(y)[x] = sums[i][j];
        }
    }
}

void multiply(ImageView<const float> a, ImageView<const float> b, ImageView<float> c) {
    const dim3 grid = grid_for(c.width, c.height, dim3(tile_columns, tile_rows));
    multiply_tiles<<<grid, threads>>>(a, b, c);
    CUDA_CHECK(cudaGetLastError());
}
