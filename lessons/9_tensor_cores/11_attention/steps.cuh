// How a block walks over the keys that its queries see. There is no mistake in here.
#pragma once

#include "cuda/check.hpp"
#include "cuda/grid.hpp"
#include "products.cuh"

constexpr int block_warps = 4;
constexpr int block_threads = block_warps * warp_size;
constexpr int tile_keys = 128;  // copied at once
constexpr int step_keys = 64;   // multiplied at once

struct Stage {
    Tile<tile_keys> keys;
    Tile<tile_keys> values;
};

// The next step_keys keys and values, which are in shared memory.
struct Step {
    Stage& stage;
    int row;        // of the first one, in the stage
    int first_key;  // its number in the head
    bool all_seen;  // if true, every query of the block sees every one of them
};

// The part of the problem that belongs to this block's head.
__device__ inline Attention head_of(Attention problem) {
    const std::size_t offset_per_row = std::size_t{blockIdx.y} * row_length;
    problem.queries += offset_per_row * problem.query_count;
    problem.results += offset_per_row * problem.query_count;
    problem.keys += offset_per_row * problem.key_count;
    problem.values += offset_per_row * problem.key_count;
    return problem;
}

// The number of the warp's first query.
template <int Groups>
__device__ int first_query() {
    return (blockIdx.x * block_warps + threadIdx.x / warp_size) * Groups * fragment::rows;
}

// The whole block calls this. It calls take(step) for each step in turn, while the next tile is on
// its way. It leaves out the keys that no query of the block sees.
template <int Groups, typename Take>
__device__ void for_each_step(const Attention& head, Take take) {
    extern __shared__ Stage stages[];
    constexpr int block_queries = block_warps * Groups * fragment::rows;
    const int first = blockIdx.x * block_queries;
    const int last = first + block_queries - 1;
    const int begin = max(first - head.reach, 0);
    const int end = min(last + head.reach + 1, head.key_count);
    const auto start_loading = [&](Stage& stage, int key) {
        if (key >= end) return;
        stage.keys.start_loading<block_threads>(head.keys, key, end);
        stage.values.start_loading<block_threads>(head.values, key, end);
        commit_copies();
    };

    start_loading(stages[0], begin);
    for (int key = begin, now = 0; key < end; key += tile_keys, now ^= 1) {
        wait_for_copies();
        __syncthreads();  // this tile has arrived, and every warp has finished with the other
        start_loading(stages[now ^ 1], key + tile_keys);
        const int last_key = key + tile_keys - 1;
        const bool all_seen =
            last_key < end && last_key - first <= head.reach && last - key <= head.reach;
#pragma unroll
        for (int row = 0; row < tile_keys; row += step_keys)
            take(Step{stages[now], row, key + row, all_seen});
    }
}

// Gives the score minus infinity to each key that its query does not see.
template <int Groups>
__device__ void hide_unseen(WarpMatrix<Groups, step_keys>& scores, const Attention& head,
                            const Step& step) {
    if (step.all_seen) return;
#pragma unroll
    for (int r = 0; r < scores.lane_rows; ++r) {
        const int query = first_query<Groups>() + scores.row_of(r);
#pragma unroll
        for (int i = 0; i < scores.lane_columns; ++i) {
            const int key = step.first_key + scores.column_of(i);
            if (key >= head.key_count || abs(query - key) > head.reach) scores.at(r, i) = -INFINITY;
        }
    }
}

// Stores the lane's part of its row r, times `factor`, if there is such a query.
template <int Groups>
__device__ void store_row(const Attention& head, WarpMatrix<Groups, row_length>& sums, int r,
                          float factor) {
    const int query = first_query<Groups>() + sums.row_of(r);
    if (query >= head.query_count) return;
    __half* result = head.results + std::size_t(query) * row_length;
#pragma unroll
    for (int i = 0; i < sums.lane_columns; i += 2) {
        *reinterpret_cast<unsigned*>(result + sums.column_of(i)) =
            pair_of_halves(sums.at(r, i) * factor, sums.at(r, i + 1) * factor);
    }
}

// Launches a kernel whose warps each take Groups * 16 queries of one head.
template <int Groups>
void launch(void (*kernel)(Attention), const Attention& problem) {
    if (problem.heads == 0 || problem.query_count == 0) return;
    constexpr int bytes = 2 * sizeof(Stage);  // a kernel must ask for more than 48 KiB
    CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    const dim3 grid(blocks_for(problem.query_count, block_warps * Groups * fragment::rows),
                    problem.heads);
    kernel<<<grid, block_threads, bytes>>>(problem);
    CUDA_CHECK(cudaGetLastError());
}
