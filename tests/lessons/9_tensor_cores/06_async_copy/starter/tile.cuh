// A part of a matrix in shared memory, which arrives by cp.async.
#pragma once

#include "cuda/async_copy.cuh"
#include "cuda/fragment_layout.hpp"
#include "product.hpp"

template <int rows, int columns>
class Tile {
public:
    // Starts this thread's share of the copies, and neither commits them nor waits. The tile's
    // corner is (left, top), and what hangs over an edge becomes zeros.
    __device__ void start_loading(Halves matrix, int left, int top) {
        constexpr int chunk = 8;  // the halves in one copy
        for (unsigned n = threadIdx.x * chunk; n < rows * columns; n += blockDim.x * chunk) {
            const int x = left + n % columns;
            const int y = top + n / columns;
            const int present = matrix.contains(x, y) ? min(chunk, matrix.width - x) : 0;
            const __half* const from = present > 0 ? matrix.row(y) + x : matrix.data;
            start_copy(&values_[n / columns][n % columns], from, present * sizeof(__half));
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
