// A part of a matrix in shared memory, which arrives by cp.async.
#pragma once

#include "chunk.cuh"
#include "cuda/fragment_layout.hpp"

template <int rows, int columns>
class Tile {
public:
    // Starts this thread's share of the copies, and neither commits them nor waits. The tile's
    // corner is (left, top), and what hangs over an edge becomes zeros.
    __device__ void start_loading(Halves matrix, int left, int top) {
        for (unsigned n = threadIdx.x; n < rows * columns / chunk_size; n += blockDim.x) {
            const int column = n * chunk_size % columns;
            const int row = n * chunk_size / columns;
            start_chunk(&values_[row][column], matrix, left + column, top + row);
        }
    }

    // The address that this lane gives to ldmatrix, for the 16 x 16 whose corner is (left, top).
    __device__ const __half* lane_start(int left, int top) const {
        const fragment::Place place = fragment::place_to_load(threadIdx.x % 32);
        return &values_[top + place.row][left + place.column];
    }

private:
    alignas(16) __half values_[rows][columns];
};
