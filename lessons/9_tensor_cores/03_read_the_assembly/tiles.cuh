// How a block shares out its tile of c, and how values get from global memory to its registers.
#pragma once

#include "cuda/warp_tile.hpp"
#include "product.hpp"

constexpr int rows_each = 8;  // a thread makes rows_each x columns_each results
constexpr int columns_each = 16;
constexpr int warp_rows = warp_tile::lanes_down * rows_each;
constexpr int warp_columns = warp_tile::lanes_across * columns_each;
constexpr int side = 128;  // of a block's tile of c
constexpr int depth = 8;   // of one instalment
constexpr int warps_across = side / warp_columns;
constexpr int threads = 32 * warps_across * side / warp_rows;

// Where this thread's row i and its column j are in the block's tile. Both rise with i and j.
__device__ inline int my_row(int i) {
    return threadIdx.x / 32 / warps_across * warp_rows + warp_tile::row_of(threadIdx.x % 32, i);
}

__device__ inline int my_column(int j) {
    return threadIdx.x / 32 % warps_across * warp_columns +
           warp_tile::column_of(threadIdx.x % 32, j);
}

// With `whole`, no tile hangs over an edge, and every row starts at a multiple of 16 bytes.
template <bool whole>
__device__ float4 fetch_four(ImageView<const float> matrix, int x, int y) {
    if (whole) return *reinterpret_cast<const float4*>(matrix.row(y) + x);
    return {at_or_zero(matrix, x, y), at_or_zero(matrix, x + 1, y), at_or_zero(matrix, x + 2, y),
            at_or_zero(matrix, x + 3, y)};
}

// Where the four floats begin that this thread fetches in each turn, in a tile of this width.
template <int width>
__device__ int2 place_to_fetch(int turn) {
    constexpr int in_row = width / 4;
    return make_int2(threadIdx.x % in_row * 4, threadIdx.x / in_row + turn * (threads / in_row));
}

// This thread's share of an instalment, on its way to shared memory.
struct Fetched {
    static constexpr int turns = side * depth / 4 / threads;
    float4 a[turns];
    float4 b[turns];
};

template <bool whole>
__device__ Fetched fetch(ImageView<const float> a, ImageView<const float> b, int start) {
    Fetched fetched;
#pragma unroll
    for (int turn = 0; turn < Fetched::turns; ++turn) {
        const int2 in_a = place_to_fetch<depth>(turn);
        const int2 in_b = place_to_fetch<side>(turn);
        fetched.a[turn] = fetch_four<whole>(a, start + in_a.x, blockIdx.y * side + in_a.y);
        fetched.b[turn] = fetch_four<whole>(b, blockIdx.x * side + in_b.x, start + in_b.y);
    }
    return fetched;
}

// What this thread needs for one k.
struct Operands {
    float a[rows_each];
    float b[columns_each];
};

// One instalment in shared memory, laid out as in the last lesson.
class Tiles {
public:
    __device__ void put(const Fetched& fetched) {
#pragma unroll
        for (int turn = 0; turn < Fetched::turns; ++turn) {
            const int2 in_a = place_to_fetch<depth>(turn);
            const int2 in_b = place_to_fetch<side>(turn);
            a_[in_a.x][in_a.y] = fetched.a[turn].x;
            a_[in_a.x + 1][in_a.y] = fetched.a[turn].y;
            a_[in_a.x + 2][in_a.y] = fetched.a[turn].z;
            a_[in_a.x + 3][in_a.y] = fetched.a[turn].w;
            *reinterpret_cast<float4*>(&b_[in_b.y][in_b.x]) = fetched.b[turn];
        }
    }

    __device__ Operands read(int k) const {
        Operands operands;
#pragma unroll
        for (int i = 0; i < rows_each; i += 4) read_four(&operands.a[i], &a_[k][my_row(i)]);
#pragma unroll
        for (int j = 0; j < columns_each; j += 4) read_four(&operands.b[j], &b_[k][my_column(j)]);
        return operands;
    }

private:
    __device__ static void read_four(float* to, const float* from) {
        const float4 four = *reinterpret_cast<const float4*>(from);
        to[0] = four.x;
        to[1] = four.y;
        to[2] = four.z;
        to[3] = four.w;
    }

    alignas(16) float a_[depth][side + 4];
    alignas(16) float b_[depth][side];
};
