// For the adapters of lessons that are given the weights of a blur.
#pragma once

#include <cmath>
#include <vector>

namespace clinic::worker {

// Those of the filter, whose radius is 3 sigma, rounded up.
inline std::vector<float> gaussian_weights(double sigma) {
    if (sigma <= 0) return {1};
    const int radius = static_cast<int>(std::ceil(3 * sigma));
    const auto bell = [&](int i) { return std::exp(-0.5 * (i / sigma) * (i / sigma)); };
    double total = 0;
    for (int i = -radius; i <= radius; ++i) total += bell(i);
    std::vector<float> weights;
    for (int i = -radius; i <= radius; ++i) weights.push_back(static_cast<float>(bell(i) / total));
    return weights;
}

}  // namespace clinic::worker
