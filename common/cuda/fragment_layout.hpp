// Which lane holds which element in the instruction mma.m16n8k16, which adds the product of a
// (16 x 16 halves) and b (16 x 8 halves) to 16 x 8 sums. Taught in fragment_layout.
#pragma once

// Plain C++ can include this file too.
#ifdef __CUDACC__
#define FRAGMENT_FUNCTION __host__ __device__ constexpr
#else
#define FRAGMENT_FUNCTION constexpr
#endif

namespace fragment {

constexpr int rows = 16;    // of a and of the sums
constexpr int columns = 8;  // of b and of the sums
constexpr int depth = 16;   // the columns of a, and the rows of b

// How many elements each lane holds.
constexpr int a_elements = 8;
constexpr int b_elements = 4;
constexpr int sum_elements = 4;

struct Place {
    int row;
    int column;
};

// Four lanes share a row, and each has two neighbours in it. Elements 2 and 3 are 8 rows down.
FRAGMENT_FUNCTION Place place_in_sums(int lane, int element) {
    return {lane / 4 + element / 2 * 8, lane % 4 * 2 + element % 2};
}

// Two matrices of sums, side by side.
FRAGMENT_FUNCTION Place place_in_a(int lane, int element) {
    const Place place = place_in_sums(lane, element % 4);
    return {place.row, place.column + element / 4 * 8};
}

// Four lanes share a column, and each has two neighbours in it. Elements 2 and 3 are 8 rows down.
FRAGMENT_FUNCTION Place place_in_b(int lane, int element) {
    return {lane % 4 * 2 + element % 2 + element / 2 * 8, lane / 4};
}

// Where the eight halves begin whose address a lane gives to ldmatrix, in a square of 16 x 16.
// The four matrices are then the top left, bottom left, top right and bottom right quarters.
FRAGMENT_FUNCTION Place place_to_load(int lane) { return {lane % 16, lane / 16 * 8}; }

// In mma.m16n8k32, a and b are bytes, and twice as deep. A register holds four neighbours where it
// held two, so a lane has 16 elements of a and 8 of b. The sums lie as above.
FRAGMENT_FUNCTION Place place_in_byte_a(int lane, int element) {
    const Place pair = place_in_a(lane, element / 2);
    return {pair.row, pair.column * 2 + element % 2};
}

FRAGMENT_FUNCTION Place place_in_byte_b(int lane, int element) {
    const Place pair = place_in_b(lane, element / 2);
    return {pair.row * 2 + element % 2, pair.column};
}

}  // namespace fragment

#undef FRAGMENT_FUNCTION
