#pragma once

#include "cuda/async_copy.cuh"
#include "product.hpp"

constexpr int chunk_size = 8;  // the halves in 16 bytes

// Starts copying the eight halves from (x, y) on to shared memory. A chunk that hangs over an edge
// is written at once instead, with zeros for what is missing.
__device__ inline void start_chunk(void* to, Halves matrix, int x, int y) {
    if (matrix.contains(x + chunk_size - 1, y)) {
        start_copy(to, matrix.row(y) + x);
        return;
    }
    *static_cast<uint4*>(to) = {};
#pragma unroll 1
    for (int i = 0; matrix.contains(x + i, y); ++i) {
        static_cast<__half*>(to)[i] = matrix.row(y)[x + i];
    }
}
