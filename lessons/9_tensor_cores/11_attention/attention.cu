// Attention in one kernel. A warp keeps 32 queries in its registers, and meets the keys 64 at a
// time.
#include <cfloat>

#include "cuda/power_of_two.cuh"
#include "steps.cuh"

constexpr int groups = 2;            // of 16 queries, in each warp
constexpr float scale = log2_e / 8;  // from a dot product to a score in powers of two

using Scores = WarpMatrix<groups, step_keys>;
using Sums = WarpMatrix<groups, row_length>;
constexpr int lane_rows = Sums::lane_rows;

// What a lane knows of the keys so far, for each of its rows.
struct Running {
    float maximum[lane_rows];
    float total[lane_rows] = {};  // of this lane's weights
    Sums sums;                    // of weight x value
};

// Turns row r's dot products into weights, and returns the sum of this lane's.
__device__ float make_weights(Scores& scores, int r, float maximum) {
    float total = 0;
#pragma unroll
    for (int i = 0; i < Scores::lane_columns; ++i) {
        scores.at(r, i) = power_of_two(scores.at(r, i) * scale - maximum);
        total += scores.at(r, i);
    }
    return total;
}

// TODO: With more than 64 keys the results are wrong, and with a mask some are NaN.
__device__ void take_keys(Running& seen, const Queries<groups>& queries, const Attention& head,
                          const Step& step) {
    Scores scores = dot_products<step_keys>(queries, step.stage.keys, step.row);
    hide_unseen(scores, head, step);
#pragma unroll
    for (int r = 0; r < lane_rows; ++r) {
        float largest = -INFINITY;
#pragma unroll
        for (int i = 0; i < Scores::lane_columns; ++i) largest = fmaxf(largest, scores.at(r, i));
        const float maximum = fmaxf(seen.maximum[r], row_maximum(largest) * scale);
        const float shrink = power_of_two(seen.maximum[r] - maximum);
        seen.maximum[r] = maximum;
        seen.total[r] = seen.total[r] * shrink + make_weights(scores, r, maximum);
    }
    add_weighted_values(seen.sums, scores, step.stage.values, step.row);
}

__global__ void __launch_bounds__(block_threads) attend(Attention problem) {
    const Attention head = head_of(problem);
    const Queries<groups> queries(head.queries, first_query<groups>(), head.query_count);
    Running seen;
    for (float& maximum : seen.maximum) maximum = -FLT_MAX;

    for_each_step<groups>(head, [&](const Step& step) { take_keys(seen, queries, head, step); });

#pragma unroll
    for (int r = 0; r < lane_rows; ++r) {
        const float total = row_sum(seen.total[r]);
        store_row(head, seen.sums, r, 1 / total);
    }
}

void attention(const Attention& problem) { launch<groups>(attend, problem); }
