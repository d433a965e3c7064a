// How the product is cut into tiles, and what a block keeps in shared memory.
#pragma once

#include "cuda/bulk_copy.cuh"
#include "cuda/fragment_layout.hpp"
#include "cuda/grid.hpp"
#include "cuda/swizzle.hpp"
#include "cuda/wgmma.cuh"
#include "product.hpp"

// Two warpgroups multiply, each for 64 rows of a tile. One more warp copies.
constexpr int consumer_warps = 8;
constexpr int block_size = (consumer_warps + 1) * 32;
constexpr int tile_rows = 2 * wgmma::rows;
constexpr int tile_columns = wgmma::columns;

// A box's rows have 128 bytes, which is the most that the swizzle allows.
constexpr int box_halves = 64;
constexpr int boxes_of_b = tile_columns / box_halves;
constexpr int stage_count = 4;

// What one step along the inner dimension needs.
struct Stage {
    __half a[tile_rows][box_halves];
    __half b[boxes_of_b][box_halves][box_halves];
};

// 16 x 32 of a warp's sums, on their way to global memory.
struct Slice {
    static constexpr int rows = fragment::rows;
    static constexpr int columns = 32;
    static constexpr int fragments = columns / fragment::columns;

    // Puts this lane's share of the slice with the given number where a swizzled copy expects it.
    __device__ void fill(const wgmma::Sums& sums, int number) {
#pragma unroll
        for (int i = 0; i < fragments * fragment::sum_elements; i += 2) {
            const int own = i / fragment::sum_elements;
            const int element = i % fragment::sum_elements;
            const fragment::Place place = fragment::place_in_sums(threadIdx.x % 32, element);
            const int column = own * fragment::columns + place.column;
            const float* const pair = &sums.fragments[number * fragments + own][element];
            *reinterpret_cast<float2*>(&values[index_of(place.row, column)]) = {pair[0], pair[1]};
        }
    }

    __device__ static int index_of(int row, int column) {
        return swizzled<columns / 4>(row, column / 4) * 4 + column % 4;
    }

    alignas(16) float values[rows * columns];
};

struct Shared {
    Stage stages[stage_count];
    Slice slices[consumer_warps][2];
    Mbarrier full[stage_count];   // the stage's copies have arrived
    Mbarrier empty[stage_count];  // its products have ended
};

// A bulk store writes whole chunks of 16 bytes, even past the end of a row. So the map for c covers
// only the columns that fill such chunks.
__host__ __device__ inline int whole_columns(int width) { return width / 4 * 4; }

struct Job {
    Job(ImageView<const __half> left, ImageView<const __half> right, ImageView<float> sums)
        : a(tensor_map_of(left, box_halves, tile_rows, CU_TENSOR_MAP_SWIZZLE_128B)),
          b(tensor_map_of(right, box_halves, box_halves, CU_TENSOR_MAP_SWIZZLE_128B)),
          result(sums),
          tiles_down(blocks_for(result.height, tile_rows)),
          tiles_across(blocks_for(result.width, tile_columns)),
          steps(blocks_for(left.width, box_halves)) {
        sums.width = whole_columns(sums.width);
        if (sums.width > 0)
            c = tensor_map_of(sums, Slice::columns, Slice::rows, CU_TENSOR_MAP_SWIZZLE_128B);
    }

    __host__ __device__ int tiles() const { return tiles_down * tiles_across; }

    // The x and y of a tile's first element. Tiles are numbered down the columns of a band, so that
    // those in progress at one time share their factors, and find them in the L2 cache.
    __device__ int2 corner_of(int tile) const {
        constexpr int band = 16;
        const int top = tile / (band * tiles_across) * band;
        const int height = min(band, tiles_down - top);
        const int within = tile - top * tiles_across;
        return {within / height * tile_columns, (top + within % height) * tile_rows};
    }

    CUtensorMap a, b, c{};
    ImageView<float> result;
    int tiles_down, tiles_across;
    int steps;  // for each tile
};

// Starts the copies for one step of the tile at `corner`. They bring sizeof(Stage) bytes.
__device__ inline void load_stage(Stage& stage, const Job& job, int2 corner, int step,
                                  Mbarrier& barrier) {
    load_box(stage.a, job.a, step * box_halves, corner.y, barrier);
    for (int i = 0; i < boxes_of_b; ++i)
        load_box(stage.b[i], job.b, corner.x + i * box_halves, step * box_halves, barrier);
}

// Starts this warpgroup's four products for a stage. Unless it `adds`, the sums start from zero.
__device__ __forceinline__ void start_products(wgmma::Sums& sums, const Stage& stage, bool adds) {
    const int first_row = threadIdx.x / wgmma::threads * wgmma::rows;
#pragma unroll
    for (int k = 0; k < box_halves; k += wgmma::depth) {
        wgmma::start_product(sums, wgmma::describe(&stage.a[first_row][k]),
                             wgmma::describe(stage.b[0][k], sizeof stage.b[0]), adds || k > 0);
    }
}

// One thread calls this. It starts to copy the slice to (x, y), as a group for wait_for_stores.
__device__ inline void store_slice(const Job& job, const Slice& slice, int x, int y) {
    const int whole = whole_columns(job.result.width);
    if (whole > 0) store_box(job.c, x, y, &slice);
    if (whole < x || whole >= x + Slice::columns) return;
#pragma unroll 1
    for (int i = 0; i < Slice::rows * 3; ++i) {
        const int row = i / 3;
        const int column = whole + i % 3;
        if (job.result.contains(column, y + row))
            job.result.row(y + row)[column] = slice.values[Slice::index_of(row, column - x)];
    }
}
