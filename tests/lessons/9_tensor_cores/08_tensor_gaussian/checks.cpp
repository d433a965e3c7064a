#include <cmath>

#include "image/convert.hpp"
#include "judge/cases/placements.hpp"
#include "reference/gaussian.hpp"

constexpr double radius_7 = 2.25;  // as a sigma
constexpr double radius_8 = 2.6;

static Request request(const Image8& image, double sigma) {
    return Request("gaussian").set("image", image).set("sigma", sigma);
}

// Each pass's weights may cost 255 / 2^11, the halves between them 1 / 16, and the sums the rest.
static Reply expect(const Reply& reply, const Image8& image, double sigma) {
    std::vector<double> bounds;
    for (const float exact : reference::gaussian_blur(to_float(image, 255), sigma))
        bounds.push_back(std::abs(exact - std::floor(exact) - 0.5) < 0.4 ? 1 : 0);
    return expect_pitched(
        reply, reference::gaussian(image, sigma),
        within_each(bounds, "half precision may move a sum by 0.4 before it is rounded"));
}

static void check(const Image8& image, double sigma) {
    expect(request(image, sigma).run(), image, sigma);
}

TEST_CASE("a photograph") { check(photo_crop("camera", {96, 64}), 2); }

TEST_CASE("a radius of 0, and black and white") {
    check(noise({40, 20}), 0);
    check(make_image<std::uint8_t>(60, 40, 1, [](int x, int y, int) { return x > y ? 255 : 0; }),
          radius_8);
}

// The first pass then gives almost exactly half a level, which a byte would lose.
TEST_CASE("faint stripes, whose fractions must survive between the passes") {
    const Image8 rows = noise({1, 64});
    const auto stripes = [&](int x, int y, int) { return rows(0, y) / 2 * 2 + x % 2; };
    check(make_image<std::uint8_t>(24, 64, 1, stripes), 1);
}

TEST_CASE("awkward sizes") {
    check(noise({1, 1}), 1);
    check(noise({131, 67}), radius_8);
}

// Only the optimiser makes one wide access of an aligned struct.
TEST_CASE("other pitches and starting addresses") {
    const Image8 image = noise({50, 64});
    for (const Request& moved : misaligned(request(image, 1))) expect(moved.measure(), image, 1);
}

TEST_CASE("a large picture") {
    gpu_only();
    check(photo_crop("camera", {1921, 1083}), 2);
    check(noise({1024, 512}), radius_8);
}

TEST_CASE("the budget") {
    const Image8 image = noise({768, 128});
    expect(request(image, radius_7).measure(), image, radius_7)
        .expect_budgets({{"pixel", image.pixel_count()}});
}
