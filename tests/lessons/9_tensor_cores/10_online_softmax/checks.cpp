#include <array>
#include <limits>

#include "image/convert.hpp"
#include "judge/judge.hpp"
#include "reference/attention.hpp"

static Request request_for(const ImageF& scores) {
    return Request("softmax").set("scores", scores);
}

static Reply expect_weights(const Reply& reply, const ImageF& scores) {
    return reply.expect(
        "weights", reference::softmax_rows(scores),
        within(1e-12, "a float's exponential is as inexact as its argument").plus_relative(1e-3));
}

static void check(const ImageF& scores) { expect_weights(request_for(scores).run(), scores); }

TEST_CASE("a photograph's levels as scores") {
    check(to_float(photo_crop("camera", {96, 48}), 255));
}

TEST_CASE("scores that are all large, or all far below zero") {
    check(float_noise({150, 5}, 1, 995, 1005));
    check(float_noise({150, 5}, 1, -1005, -995));
}

TEST_CASE("scores near ten million, where a float has no bits left for a fraction") {
    check(float_noise({70, 3}, 1, 9'999'995, 10'000'005));
}

TEST_CASE("scores near the lowest float") { check(float_noise({70, 3}, 1, -3e38F, -2e38F)); }

TEST_CASE("scores that rise all along the row, or fall") {
    check(make_image<float>(500, 4, 1, [](int x, int y, int) {
        const std::array<float, 4> slopes = {0.01F, -0.01F, 2, -2};
        return slopes[y] * static_cast<float>(x);
    }));
}

TEST_CASE("rows that are shorter than a warp, and other awkward sizes") {
    for (const Size size : awkward_sizes(32)) check(float_noise(size, 1, -5, 5));
}

TEST_CASE("scores of minus infinity") {
    ImageF scores = float_noise({100, 6}, 1, -3, 3);
    for (int y = 0; y < scores.height(); ++y) {
        for (int x = 0; x < scores.width(); ++x) {
            if (std::abs(x - 19 * y) > 20) scores(x, y) = -std::numeric_limits<float>::infinity();
        }
    }
    check(scores);
}

TEST_CASE("many long rows") {
    gpu_only();
    check(float_noise({8191, 1001}, 1, 90, 110));
}

TEST_CASE("the budget") {
    const ImageF scores = float_noise({4096, 32}, 1, -10, 10);
    expect_weights(request_for(scores).measure(), scores)
        .expect_budgets({{"score", scores.pixel_count()}});
}
