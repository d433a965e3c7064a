// A tile in shared memory whose rows and columns can both be read without bank conflicts, 16
// bytes at a time. Taught in swizzle.
#pragma once

// Counts in chunks of 16 bytes, and returns how far from the tile's start a row's chunk is kept.
// The 32 banks are 8 chunks wide, and the same chunk of 8 rows in a run lands in 8 different ones.
template <int chunks_in_row>
#ifdef __CUDACC__
__host__ __device__
#endif
    constexpr int
    swizzled(int row, int chunk) {
    static_assert(chunks_in_row == 2 || chunks_in_row == 4 || chunks_in_row % 8 == 0,
                  "a row must have 32 bytes, 64 bytes, or a multiple of 128");
    constexpr int patterns = chunks_in_row % 8 == 0 ? 8 : chunks_in_row % 8;
    constexpr int rows_alike = 8 / patterns;  // short rows lie side by side in the banks
    const auto pattern = static_cast<unsigned>(row) / rows_alike % patterns;
    return row * chunks_in_row + (chunk ^ static_cast<int>(pattern));
}
