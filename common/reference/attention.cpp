#include "reference/attention.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "reference/require.hpp"

namespace clinic::reference {
namespace {

std::vector<double> softmax(std::vector<double> scores) {
    if (scores.empty()) return scores;
    const double largest = *std::max_element(scores.begin(), scores.end());
    require(std::isfinite(largest), "the largest score must be finite");
    for (double& score : scores) score = std::exp(score - largest);
    const double total = std::accumulate(scores.begin(), scores.end(), 0.0);
    for (double& score : scores) score /= total;
    return scores;
}

}  // namespace

ImageF softmax_rows(const ImageF& scores) {
    ImageF result(scores.width(), scores.height(), 1);
    for (int y = 0; y < scores.height(); ++y) {
        const float* row = &scores(0, y);
        const std::vector<double> weights = softmax({row, row + scores.width()});
        for (int x = 0; x < scores.width(); ++x) result(x, y) = static_cast<float>(weights[x]);
    }
    return result;
}

ImageF attention(const ImageF& queries, const ImageF& keys, const ImageF& values, int heads,
                 int reach) {
    require(heads > 0 && queries.height() % heads == 0 && keys.height() % heads == 0,
            "every head needs as many queries as the others, and as many keys");
    require(keys.width() == queries.width() && values.height() == keys.height(),
            "a key must be as long as a query, and each needs a value");
    require(reach >= 0 && reach <= unlimited_reach, "the reach must be from 0 to 2^30");
    const int query_count = queries.height() / heads;
    const int key_count = keys.height() / heads;
    ImageF results(values.width(), queries.height(), 1);
    for (int y = 0; y < queries.height(); ++y) {
        const int head_start = y / query_count * key_count;
        const int first = head_start + std::max(y % query_count - reach, 0);
        const int last = head_start + std::min(y % query_count + reach, key_count - 1);
        std::vector<double> scores;
        for (int k = first; k <= last; ++k) {
            const float* query = &queries(0, y);
            scores.push_back(std::inner_product(query, query + keys.width(), &keys(0, k), 0.0) /
                             std::sqrt(keys.width()));
        }
        const std::vector<double> weights = softmax(scores);
        std::vector<double> sums(values.width());
        for (int k = first; k <= last; ++k) {
            const float* value = &values(0, k);
            for (std::size_t x = 0; x < sums.size(); ++x) sums[x] += weights[k - first] * value[x];
        }
        for (int x = 0; x < values.width(); ++x) results(x, y) = static_cast<float>(sums[x]);
    }
    return results;
}

}  // namespace clinic::reference
