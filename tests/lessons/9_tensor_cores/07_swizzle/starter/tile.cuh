// A part of a matrix in shared memory, which a block of `threads` fills by cp.async.
#pragma once

#include "chunk.cuh"
#include "cuda/fragment_layout.hpp"

// TODO: Each ldmatrix takes eight times as many passes as it needs.
template <int rows, int columns, int threads>
class Tile {
    static constexpr int chunks_in_row = columns / chunk_size;
    static constexpr int rows_at_once = threads / chunks_in_row;

public:
    // Starts this thread's share of the copies. The tile's corner is (left, top), and what hangs
    // over an edge becomes zeros. With `whole`, nothing does.
    template <bool whole>
    __device__ void start_loading(Halves matrix, int left, int top) {
        const int first_row = threadIdx.x / chunks_in_row;
        const int chunk = threadIdx.x % chunks_in_row;
        const int x = left + chunk * chunk_size;
#pragma unroll
        for (int turn = 0; turn < rows / rows_at_once; ++turn) {
            const int row = first_row + turn * rows_at_once;
            uint4* const to = &chunks_[row * chunks_in_row + chunk];
            if (whole) {
                start_copy(to, matrix.row(top + row) + x);
            } else {
                start_chunk(to, matrix, x, top + row);
            }
        }
    }

    // The address that this lane gives to ldmatrix, for the 16 x 16 whose corner is (left, top).
    __device__ const __half* lane_start(unsigned left, unsigned top) const {
        const fragment::Place place = fragment::place_to_load(threadIdx.x % 32);
        const int row = top + place.row;
        const int chunk = (left + place.column) / chunk_size;
        return reinterpret_cast<const __half*>(&chunks_[row * chunks_in_row + chunk]);
    }

private:
    uint4 chunks_[rows * chunks_in_row];
};
