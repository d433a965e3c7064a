// The last lesson's pipeline, with larger tiles. It also loads each warp's fragments one turn
// before it multiplies them.
#include "cuda/check.hpp"
#include "cuda/grid.hpp"
#include "tile.cuh"
#include "warp_sums.cuh"

constexpr int warp_rows = 64;
constexpr int warp_columns = 64;
constexpr int tile_rows = 128;
constexpr int tile_columns = 256;
constexpr int depth = 64;  // of one instalment
constexpr int stage_count = 2;
constexpr int warps_across = tile_columns / warp_columns;
constexpr int threads = 32 * warps_across * tile_rows / warp_rows;

struct Stage {
    Tile<tile_rows, depth, threads> a;
    Tile<depth, tile_columns, threads> b;
};

constexpr int shared_bytes = stage_count * sizeof(Stage);
static_assert(shared_bytes <= 99 * 1024, "sm_86 and sm_89 give a block 99 KB of shared memory");

// With `whole`, no tile hangs over an edge.
template <bool whole>
__global__ void __launch_bounds__(threads, 1)
    multiply_tiles(Halves a, Halves b, ImageView<float> c) {
    extern __shared__ Stage stages[];
    const int left = blockIdx.x * tile_columns;
    const int top = blockIdx.y * tile_rows;
    const int warp = threadIdx.x / 32;

    // Past the end the group is empty, so that a wait always leaves the same number.
    const auto start_loading = [&](int stage, int start) {
        if (start < a.width) {
            stages[stage].a.start_loading<whole>(a, start, top);
            stages[stage].b.start_loading<whole>(b, left, start);
        }
        commit_copies();
    };

    WarpSums<warp_rows, warp_columns> sums(warp % warps_across * warp_columns,
                                           warp / warps_across * warp_rows);
    for (int stage = 0; stage < stage_count; ++stage) start_loading(stage, stage * depth);
    wait_for_copies<stage_count - 1>();
    __syncthreads();
    int current = 0;
    auto operands = sums.load(stages[current].a, stages[current].b, 0);
    for (int start = 0; start < a.width; start += depth) {
#pragma unroll
        for (int k = fragment::depth; k < depth; k += fragment::depth) {
            const auto next = sums.load(stages[current].a, stages[current].b, k);
            sums.add(operands);
            operands = next;
        }
        if (start + depth >= a.width) break;

        // The stage's last fragments are in registers, so it can be filled again.
        wait_for_copies<stage_count - 2>();
        __syncthreads();
        start_loading(current, start + stage_count * depth);
        current = current + 1 < stage_count ? current + 1 : 0;
        const auto next = sums.load(stages[current].a, stages[current].b, 0);
        sums.add(operands);
        operands = next;
    }
    sums.add(operands);
    sums.store<whole>(c, left, top);
}

void multiply(Halves a, Halves b, ImageView<float> c) {
    const bool whole =
        c.width % tile_columns == 0 && c.height % tile_rows == 0 && a.width % depth == 0;
    const auto kernel = whole ? multiply_tiles<true> : multiply_tiles<false>;
    // A block gets more than 48 KB only if its kernel has asked for it.
    CUDA_CHECK(
        cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
    const dim3 grid = grid_for(c.width, c.height, dim3(tile_columns, tile_rows));
    kernel<<<grid, threads, shared_bytes>>>(a, b, c);
    CUDA_CHECK(cudaGetLastError());
}
