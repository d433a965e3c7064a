#include "reference/attention.hpp"

#include <cmath>
#include <limits>

#include "image/convert.hpp"
#include "judge/catch.hpp"
#include "judge/photos.hpp"
#include "reference/denoise.hpp"
#include "samples.hpp"

namespace clinic::reference {
namespace {

double decibels(const Image8& clean, const Image8& other) {
    double squares = 0;
    for (std::size_t i = 0; i < clean.size(); ++i)
        squares += std::pow(clean.values()[i] - other.values()[i], 2);
    return 10 * std::log10(255.0 * 255 * static_cast<double>(clean.size()) / squares);
}

TEST_CASE("a softmax depends only on the differences between its scores") {
    const float hidden = -std::numeric_limits<float>::infinity();
    const ImageF weights = softmax_rows(ImageF(3, 2, 1, {0, 1, hidden, 5000, 5001, hidden}));
    CHECK_THAT(weights(0, 0), WithinAbs(0.268941, 1e-6));
    CHECK_THAT(weights(1, 0), WithinAbs(0.731059, 1e-6));
    CHECK(weights(2, 0) == 0);
    CHECK(crop(weights, 0, 1, 3, 1) == crop(weights, 0, 0, 3, 1));
}

TEST_CASE("attention weighs the values that a query sees, in its own head") {
    const ImageF queries(4, 3, 1, 1);
    const ImageF keys(4, 2, 1, {0, 0, 0, 0, 1, 1, 0, 0});  // the scores are 0 and 1
    const ImageF values(1, 2, 1, {10, 20});
    CHECK_THAT(attention(queries, keys, values)(0, 2), WithinAbs(17.31059, 1e-5));
    CHECK(attention(queries, keys, values, 1, 0) == ImageF(1, 3, 1, {10, 20, 0}));
    CHECK(attention(ImageF(4, 4, 1, 1), keys, values, 2) == ImageF(1, 4, 1, {10, 10, 20, 20}));
    CHECK_THROWS_WITH(attention(queries, keys, values, 2), ContainsSubstring("every head"));
}

TEST_CASE("denoise gives its known values") {
    const Image8& cat = photo("chelsea");
    constexpr int margin = denoise_reach + 1;
    const Image8 around = crop(cat, 225 - margin, 150 - margin, 2 * margin + 1, 2 * margin + 1);
    CHECK(crop(denoise(around), margin, margin, 1, 1) == Image8(1, 1, 3, {190, 149, 120}));

    std::mt19937 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same noise in every run
    std::normal_distribution<double> error(0, 20);
    Image8 noisy = cat;
    for (std::uint8_t& value : noisy) value = to_byte(value + error(random));
    CHECK_THAT(decibels(cat, noisy), WithinAbs(22.2, 0.1));
    CHECK_THAT(decibels(cat, denoise(noisy)), WithinAbs(31.0, 0.1));
}

TEST_CASE("denoise clips its window, copies alpha, and takes grey as three equal colours") {
    Image8 row(20, 1, 4, 0);
    row(0, 0, 0) = row(0, 0, 3) = 90;
    const Image8 mean = denoise(row, largest_denoise_strength);
    CHECK(crop(mean, 0, 0, 1, 1) == Image8(1, 1, 4, {10, 0, 0, 90}));
    CHECK(mean(8, 0) == 5);
    CHECK(mean(9, 0) == 0);

    const Image8 grey = noise(21, 19, 1, 1);
    CHECK(with_channels(denoise(grey, 60), 3) == denoise(with_channels(grey, 3), 60));
    CHECK(denoise(grey, least_denoise_strength) == grey);
    CHECK_THROWS_WITH(denoise(grey, 0), ContainsSubstring("from 0.1 to 1000"));
}

}  // namespace
}  // namespace clinic::reference
