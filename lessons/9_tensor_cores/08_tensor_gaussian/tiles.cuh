// Moves a block's tile between global and shared memory, at any size and alignment.
#pragma once

#include <stdexcept>

#include "cuda/async_copy.cuh"
#include "cuda/tall_grid.cuh"
#include "gaussian.hpp"

constexpr int warp_size = 32;
constexpr int block_warps = 4;
constexpr int block_threads = block_warps * warp_size;
constexpr int tile_width = 128;
constexpr int tile_height = 64;
constexpr int halo = largest_radius;

constexpr int chunk = 16;  // the bytes that a thread moves at once
constexpr int row_chunks = tile_width / chunk;
constexpr int rows_at_once = block_threads / row_chunks;

// With an odd number of 16-byte chunks in a row, eight rows in a run begin in different banks.
struct Tiles {
    alignas(16) unsigned char gap[16 - halo];  // so that what follows the halo is aligned to 16
    // in[halo + y][halo + x] is the source's pixel that out[y][x] replaces.
    unsigned char in[tile_height + 2 * halo][tile_width + 2 * halo];
    alignas(16) unsigned char out[tile_height][tile_width + 16];
};

// Result i is the sum of at[tap] * input[i + tap], where the inputs begin with the halo. A kernel
// takes these as __grid_constant__, which lets it index them at run time with no local copy.
struct Weights {
    static constexpr int count = 2 * halo + 1;
    float at[count] = {};

    Weights(const float* weights, int radius) {
        if (radius > halo) throw std::invalid_argument("the radius is above largest_radius");
        for (int i = 0; i <= 2 * radius; ++i) at[halo - radius + i] = weights[i];
    }

    // Zero for a tap that does not exist.
    __device__ float of(int tap) const { return tap >= 0 && tap < count ? at[tap] : 0; }
};

inline dim3 grid_of_tiles(ImageView<const unsigned char> image) {
    return tall_grid_for(image.width, image.height, dim3(tile_width, tile_height));
}

__device__ inline int tile_left() { return blockIdx.x * tile_width; }
__device__ inline int tile_top() { return block_y() * tile_height; }

template <typename T>
__device__ bool is_aligned(ImageView<T> image, int bytes) {
    return (reinterpret_cast<std::uintptr_t>(image.data) | image.pitch) % bytes == 0;
}

// Fetches Size pixels of the picture's row y, from x on.
template <int Size>
__device__ void start_loading_chunk(unsigned char* to, ImageView<const unsigned char> source, int x,
                                    int y) {
    const unsigned char* row = source.clamped_row(y);
    if (x >= 0 && x + Size <= source.width && is_aligned(source, Size))
        return start_copy<Size>(to, row + x);
#pragma unroll 8
    for (int i = 0; i < Size; ++i) to[i] = __ldg(row + clamp_index(x + i, source.width));
}

// The whole block calls this. `in` is ready after wait_for_copies() and a barrier.
__device__ inline void start_loading(Tiles& tiles, ImageView<const unsigned char> source) {
    constexpr int rows = tile_height + 2 * halo;
    static_assert(rows % rows_at_once == 0, "every thread copies the same number of chunks");
    const int top = tile_top() - halo;
    const int x = threadIdx.x % row_chunks * chunk;
#pragma unroll
    for (int i = 0; i < rows; i += rows_at_once) {
        const int y = i + threadIdx.x / row_chunks;
        start_loading_chunk<chunk>(&tiles.in[y][halo + x], source, tile_left() + x, top + y);
    }
    const int side = threadIdx.x % 2 * (halo + tile_width);  // the left halo, or the right one
    for (int y = threadIdx.x / 2; y < rows; y += block_threads / 2)
        start_loading_chunk<halo>(&tiles.in[y][side], source, tile_left() - halo + side, top + y);
    commit_copies();
}

// The whole block calls this, once `out` is ready.
__device__ inline void store(const Tiles& tiles, ImageView<unsigned char> target) {
    const int first = threadIdx.x / row_chunks;
    const int column = threadIdx.x % row_chunks * chunk;
    const int x = tile_left() + column;
    const int rows = min(tile_height, target.height - tile_top());
    if (rows == tile_height && x + chunk <= target.width && is_aligned(target, chunk)) {
        unsigned char* to = target.row(tile_top() + first) + x;
#pragma unroll
        for (int y = 0; y < tile_height; y += rows_at_once) {
            *reinterpret_cast<uint4*>(to) =
                *reinterpret_cast<const uint4*>(&tiles.out[first + y][column]);
            to += std::ptrdiff_t{rows_at_once} * target.pitch;
        }
    } else {
        for (int y = first; y < rows; y += rows_at_once) {
            for (int i = 0; i < min(chunk, target.width - x); ++i)
                target.row(tile_top() + y)[x + i] = tiles.out[y][column + i];
        }
    }
}
