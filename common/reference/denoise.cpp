#include "reference/denoise.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "image/convert.hpp"
#include "reference/require.hpp"
#include "reference/sampling.hpp"

namespace clinic::reference {
namespace {

constexpr int patch_length = 27;
using Patch = std::array<std::uint8_t, patch_length>;

// In raster order. A grey counts as three equal colours.
std::vector<Patch> patches_of(const Image8& image) {
    std::vector<Patch> patches;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            Patch& patch = patches.emplace_back();
            for (int i = 0; i < patch_length; ++i) {
                const int channel = i % 3 % image.channels();
                patch[i] = at_clamped(image, x + i / 3 % 3 - 1, y + i / 9 - 1, channel);
            }
        }
    }
    return patches;
}

int patch_distance(const Patch& a, const Patch& b) {
    int sum = 0;
    for (int i = 0; i < patch_length; ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}

}  // namespace

Image8 denoise(const Image8& image, double strength) {
    require(strength >= least_denoise_strength && strength <= largest_denoise_strength,
            "the strength must be from 0.1 to 1000");
    const std::vector<Patch> patches = patches_of(image);
    const auto patch_at = [&](int x, int y) -> const Patch& {
        return patches[static_cast<std::size_t>(y) * image.width() + x];
    };
    const int colours = std::min(image.channels(), 3);
    Image8 result = image;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            std::array<double, 3> sums = {};
            double total = 0;
            const int right = std::min(x + denoise_reach, image.width() - 1);
            const int bottom = std::min(y + denoise_reach, image.height() - 1);
            for (int v = std::max(y - denoise_reach, 0); v <= bottom; ++v) {
                for (int u = std::max(x - denoise_reach, 0); u <= right; ++u) {
                    const double weight = std::exp(-patch_distance(patch_at(x, y), patch_at(u, v)) /
                                                   (patch_length * strength * strength));
                    for (int c = 0; c < colours; ++c) sums[c] += weight * image(u, v, c);
                    total += weight;
                }
            }
            for (int c = 0; c < colours; ++c) result(x, y, c) = to_byte(sums[c] / total);
        }
    }
    return result;
}

}  // namespace clinic::reference
