#pragma once

#include <cuda_fp16.h>

constexpr int row_length = 64;  // the halves in a query, a key, a value or a result

// Each matrix is in device memory, starts at a multiple of 16 bytes, and holds the rows of one
// head after those of another.
struct Attention {
    const __half* queries;  // query_count rows for each head
    const __half* keys;     // key_count rows
    const __half* values;   // key_count rows
    __half* results;        // query_count rows
    int heads;              // at most 65535
    int query_count;
    int key_count;
    int reach;  // query i sees key j if |i - j| <= reach. It is at most 2^30.
};

// A query's result is the mean of the values of the keys that it sees, weighted by the softmax of
// the scores query . key / 8. The result of a query that sees no key is all zeros.
void attention(const Attention& problem);
