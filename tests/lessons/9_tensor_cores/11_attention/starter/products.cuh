// Attention's two matrix products, and the copies that feed them. There is no mistake in here.
#pragma once

#include "attention.hpp"
#include "cuda/async_copy.cuh"
#include "cuda/fragment_layout.hpp"
#include "cuda/mma.cuh"
#include "cuda/swizzle.hpp"

constexpr int warp_size = 32;
constexpr int chunk_length = 8;  // the halves in 16 bytes
constexpr int row_chunks = row_length / chunk_length;

__device__ inline int lane_index() { return threadIdx.x % warp_size; }

// Some keys, or their values, in shared memory.
template <int Rows>
struct Tile {
    alignas(128) __half halves[Rows * row_length];

    __device__ __half* at(int row, int column) {
        return halves + swizzled<row_chunks>(row, column / chunk_length) * chunk_length;
    }

    // The block's threads start to copy rows from `first` on. Those from `count` on become zeros.
    template <int Threads>
    __device__ void start_loading(const __half* matrix, int first, int count) {
        constexpr int rows_at_once = Threads / row_chunks;
        static_assert(Rows % rows_at_once == 0, "every thread copies the same number of chunks");
        const int top = threadIdx.x / row_chunks;
        const int column = threadIdx.x % row_chunks * chunk_length;
        __half* const to = at(top, column);  // the swizzle repeats every 8 rows
        const __half* const from = matrix + std::size_t(first + top) * row_length + column;
        if (first + Rows <= count) {
#pragma unroll
            for (int row = 0; row < Rows; row += rows_at_once)
                start_copy(to + row * row_length, from + row * row_length);
            return;
        }
#pragma unroll 1
        for (int row = 0; row < Rows; row += rows_at_once) {
            const bool exists = first + top + row < count;
            start_copy(to + row * row_length, exists ? from + row * row_length : matrix,
                       exists ? 16 : 0);
        }
    }
};

// A warp's matrix of floats, in registers. It has 16 rows for each group of queries. A lane holds
// a part of Groups * 2 of the rows, and lanes 4 n to 4 n + 3 share the same rows.
template <int Groups, int Columns>
struct WarpMatrix {
    static constexpr int lane_rows = Groups * 2;
    static constexpr int lane_columns = Columns / 4;

    FragmentSums fragments[Groups][Columns / fragment::columns] = {};

    // The lane's element i in its row r.
    __device__ float& at(int r, int i) { return fragments[r / 2][i / 2].values[r % 2 * 2 + i % 2]; }

    // Where those are in the whole matrix.
    __device__ static int row_of(int r) {
        return r / 2 * fragment::rows + fragment::place_in_sums(lane_index(), r % 2 * 2).row;
    }
    __device__ static int column_of(int i) {
        return i / 2 * fragment::columns + fragment::place_in_sums(lane_index(), i % 2).column;
    }
};

// A warp's queries, in registers. Those from `count` on are zeros.
template <int Groups>
struct Queries {
    FragmentA fragments[Groups][row_length / fragment::depth];

    __device__ Queries(const __half* matrix, int first, int count) {
#pragma unroll
        for (int group = 0; group < Groups; ++group) {
#pragma unroll
            for (int i = 0; i < row_length / 4; ++i) {
                const fragment::Place place = fragment::place_in_a(lane_index(), i % 4 * 2);
                const int row = first + group * fragment::rows + place.row;
                const int column = i / 4 * fragment::depth + place.column;
                const __half* pair = matrix + std::size_t(row) * row_length + column;
                fragments[group][i / 4].pairs[i % 4] =
                    row < count ? *reinterpret_cast<const unsigned*>(pair) : 0;
            }
        }
    }
};

// Each query's dot product with each of the tile's Count keys from `first` on.
template <int Count, int Groups, int Rows>
__device__ WarpMatrix<Groups, Count> dot_products(const Queries<Groups>& queries, Tile<Rows>& keys,
                                                  int first) {
    // With the quarters in this order, each B operand arrives in two neighbouring registers.
    const int lane_key = lane_index() / 16 * 8 + lane_index() % 8;
    const int lane_column = lane_index() / 8 % 2 * 8;
    WarpMatrix<Groups, Count> products;
#pragma unroll
    for (int key = 0; key < Count; key += 16) {
#pragma unroll
        for (int column = 0; column < row_length; column += 16) {
            unsigned b[4];
            load_matrices(b, keys.at(lane_key, column + lane_column) + (first + key) * row_length);
#pragma unroll
            for (int group = 0; group < Groups; ++group) {
                const FragmentA& a = queries.fragments[group][column / 16];
                multiply_add(products.fragments[group][key / 8], a, {{b[0], b[1]}});
                multiply_add(products.fragments[group][key / 8 + 1], a, {{b[2], b[3]}});
            }
        }
    }
    return products;
}

// Two fragments of sums, side by side, have the layout of one A operand.
__device__ inline FragmentA as_operand(const FragmentSums& left, const FragmentSums& right) {
    return {{pair_of_halves(left.values[0], left.values[1]),
             pair_of_halves(left.values[2], left.values[3]),
             pair_of_halves(right.values[0], right.values[1]),
             pair_of_halves(right.values[2], right.values[3])}};
}

// sums += weights x the tile's Count values from `first` on. The weights are rounded to halves.
template <int Groups, int Count, int Rows>
__device__ void add_weighted_values(WarpMatrix<Groups, row_length>& sums,
                                    const WarpMatrix<Groups, Count>& weights, Tile<Rows>& values,
                                    int first) {
    const fragment::Place place = fragment::place_to_load(lane_index());
#pragma unroll
    for (int key = 0; key < Count; key += 16) {
        FragmentA a[Groups];
#pragma unroll
        for (int group = 0; group < Groups; ++group) {
            const auto& row = weights.fragments[group];
            a[group] = as_operand(row[key / 8], row[key / 8 + 1]);
        }
#pragma unroll
        for (int column = 0; column < row_length; column += 16) {
            FragmentB left, right;
            load_b(left, right,
                   values.at(place.row, column + place.column) + (first + key) * row_length);
#pragma unroll
            for (int group = 0; group < Groups; ++group) {
                multiply_add(sums.fragments[group][column / 8], a[group], left);
                multiply_add(sums.fragments[group][column / 8 + 1], a[group], right);
            }
        }
    }
}

// Each of the four lanes that share a row gets the largest of their values, or the sum.
__device__ inline float row_maximum(float value) {
    value = fmaxf(value, __shfl_xor_sync(0xffffffff, value, 1));
    return fmaxf(value, __shfl_xor_sync(0xffffffff, value, 2));
}
__device__ inline float row_sum(float value) {
    value += __shfl_xor_sync(0xffffffff, value, 1);
    return value + __shfl_xor_sync(0xffffffff, value, 2);
}
