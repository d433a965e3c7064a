#pragma once

#include "product.hpp"

// Fills a tile in shared memory with the part of a matrix whose corner is (left, top), and with
// zeros where it hangs over an edge. The whole block, of one dimension, must call it. The tile must
// start at a multiple of 16 bytes, and `left` must be a multiple of 8.
template <int rows, int columns>
__device__ void load_tile(__half (&tile)[rows][columns], Halves matrix, int left, int top) {
    constexpr int chunk = sizeof(uint4) / sizeof(__half);  // what one load can move
    static_assert(columns % chunk == 0, "a tile's rows must be multiples of 16 bytes");
    for (unsigned n = threadIdx.x * chunk; n < rows * columns; n += blockDim.x * chunk) {
        __half* const to = &tile[n / columns][n % columns];
        const int x = left + n % columns;
        const int y = top + n / columns;
        if (matrix.contains(x + chunk - 1, y)) {
            *reinterpret_cast<uint4*>(to) = *reinterpret_cast<const uint4*>(matrix.row(y) + x);
        } else {
            *reinterpret_cast<uint4*>(to) = {};
            for (int i = 0; matrix.contains(x + i, y); ++i) to[i] = matrix.row(y)[x + i];
        }
    }
}
