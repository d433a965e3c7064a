// A warp's part of a product: several fragments of sums each way, so that each fragment that it
// loads is used several times.
#pragma once

#include "cuda/fragment_layout.hpp"
#include "cuda/mma.cuh"
#include "product.hpp"

template <int rows, int columns>
class WarpSums {
    static constexpr int down = rows / fragment::rows;
    static constexpr int across = columns / fragment::columns;

public:
    // The fragments for 16 values of k.
    struct Operands {
        FragmentA a[down];
        FragmentB b[across];
    };

    // The warp's corner in its block's tile of c.
    __device__ WarpSums(int left, int top) : left_(left), top_(top) {}

    template <typename TileA, typename TileB>
    __device__ Operands load(const TileA& a, const TileB& b, int k) const {
        Operands operands;
#pragma unroll
        for (int i = 0; i < down; ++i) {
            operands.a[i] = load_a(a.lane_start(k, top_ + i * fragment::rows));
        }
#pragma unroll
        for (int j = 0; j < across; j += 2) {
            load_b(operands.b[j], operands.b[j + 1],
                   b.lane_start(left_ + j * fragment::columns, k));
        }
        return operands;
    }

    __device__ void add(const Operands& operands) {
#pragma unroll
        for (int i = 0; i < down; ++i) {
#pragma unroll
            for (int j = 0; j < across; ++j)
                multiply_add(sums_[i][j], operands.a[i], operands.b[j]);
        }
    }

    // The block's tile has its corner at (left, top). With `whole`, it lies wholly in c.
    template <bool whole = false>
    __device__ void store(ImageView<float> c, int left, int top) const {
#pragma unroll
        for (int i = 0; i < down; ++i) {
#pragma unroll
            for (int j = 0; j < across; ++j) {
                store_fragment<whole>(sums_[i][j], c, left + left_ + j * fragment::columns,
                                      top + top_ + i * fragment::rows);
            }
        }
    }

private:
    // A lane's elements are pairs of neighbours, and one store can move a pair.
    template <bool whole>
    __device__ static void store_fragment(const FragmentSums& sums, ImageView<float> c, int left,
                                          int top) {
#pragma unroll
        for (int element = 0; element < fragment::sum_elements; element += 2) {
            const fragment::Place place = fragment::place_in_sums(threadIdx.x % 32, element);
            const int x = left + place.column;
            const int y = top + place.row;
            const float2 pair = {sums.values[element], sums.values[element + 1]};
            if (whole || c.contains(x + 1, y)) {
                *reinterpret_cast<float2*>(c.row(y) + x) = pair;
            } else if (c.contains(x, y)) {
                c.row(y)[x] = pair.x;
            }
        }
    }

    int left_;
    int top_;
    FragmentSums sums_[down][across] = {};
};
