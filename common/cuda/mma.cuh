// The tensor cores' instruction mma.m16n8k16, which needs sm_80, and ldmatrix, which loads its
// operands. The whole warp must call each function together. Taught in fragment_layout.
#pragma once

#include <cuda_fp16.h>

// One lane's share of each matrix. A register holds two halves: element 2 i is the low half of
// pairs[i], and element 2 i + 1 is its high half.
struct FragmentA {
    unsigned pairs[4];
};
struct FragmentB {
    unsigned pairs[2];
};
struct FragmentSums {
    float values[4];
};

// Rounds two floats to halves, and puts them in one register.
__device__ inline unsigned pair_of_halves(float low, float high) {
    const __half2_raw pair = __floats2half2_rn(low, high);
    return pair.x | static_cast<unsigned>(pair.y) << 16;
}

// sums += a b
__device__ inline void multiply_add(FragmentSums& sums, const FragmentA& a, const FragmentB& b) {
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums.values[0]), "+f"(sums.values[1]), "+f"(sums.values[2]), "+f"(sums.values[3])
        : "r"(a.pairs[0]), "r"(a.pairs[1]), "r"(a.pairs[2]), "r"(a.pairs[3]), "r"(b.pairs[0]),
          "r"(b.pairs[1]));
}

// Loads four matrices of 8 x 8 halves from shared memory. Lane l gives the address of row l % 8 of
// matrix l / 8, which must be a multiple of 16 bytes. From each matrix, it gets the halves in
// row l / 4 and columns 2 (l % 4) and 2 (l % 4) + 1.
__device__ inline void load_matrices(unsigned (&pairs)[4], const void* row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(pairs[0]), "=r"(pairs[1]), "=r"(pairs[2]), "=r"(pairs[3])
                 : "r"(static_cast<unsigned>(__cvta_generic_to_shared(row)))
                 : "memory");
}

// The same, but lane l gets column l / 4 and rows 2 (l % 4) and 2 (l % 4) + 1.
__device__ inline void load_matrices_transposed(unsigned (&pairs)[4], const void* row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(pairs[0]), "=r"(pairs[1]), "=r"(pairs[2]), "=r"(pairs[3])
                 : "r"(static_cast<unsigned>(__cvta_generic_to_shared(row)))
                 : "memory");
}

// The next three read a square of 16 x 16 halves in shared memory. Each lane gives the address of
// the square's row lane % 16, at column 0 for the first 16 lanes and at column 8 for the others.

__device__ inline FragmentA load_a(const __half* start) {
    FragmentA a;
    load_matrices(a.pairs, start);
    return a;
}

// The square's first eight columns become `left`, and the others `right`.
__device__ inline void load_b(FragmentB& left, FragmentB& right, const __half* start) {
    unsigned pairs[4];
    load_matrices_transposed(pairs, start);
    left = {{pairs[0], pairs[1]}};
    right = {{pairs[2], pairs[3]}};
}

// For a b that is stored transposed. The square's first eight rows become the columns of `left`.
__device__ inline void load_transposed_b(FragmentB& left, FragmentB& right, const __half* start) {
    unsigned pairs[4];
    load_matrices(pairs, start);
    left = {{pairs[0], pairs[2]}};
    right = {{pairs[1], pairs[3]}};
}
