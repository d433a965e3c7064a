// Which results a lane makes, when a warp shares out a tile of a matrix product. The lanes stand in
// 4 rows and 8 columns. Each makes squares of 4 x 4 results, and the lanes' squares lie side by
// side. Taught in register_tiles.
#pragma once

// Plain C++ can include this file too.
#ifdef __CUDACC__
#define WARP_TILE_FUNCTION __host__ __device__ constexpr
#else
#define WARP_TILE_FUNCTION constexpr
#endif

namespace warp_tile {

constexpr int lanes_down = 4;
constexpr int lanes_across = 8;
constexpr int square = 4;

// Where a lane's row i and its column j are, counted from the corner of the warp's tile.
WARP_TILE_FUNCTION int row_of(int lane, int i) {
    return (i / square * lanes_down + lane / lanes_across) * square + i % square;
}

WARP_TILE_FUNCTION int column_of(int lane, int j) {
    return (j / square * lanes_across + lane % lanes_across) * square + j % square;
}

}  // namespace warp_tile

#undef WARP_TILE_FUNCTION
