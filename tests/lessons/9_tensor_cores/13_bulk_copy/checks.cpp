#include "judge/cases/placements.hpp"

// The inputs are multiples of a 256th, so every sum is exact.
static Reply check(const Image8& levels, bool measures = false) {
    const ImageF image =
        make_image_like<float>(levels, [&](int x, int y, int) { return levels(x, y) / 256.0; });
    const auto at = [&](int x, int y) {
        return x >= 0 && x < image.width() && y >= 0 && y < image.height() ? image(x, y) : 0;
    };
    const ImageF sharp = make_image_like<float>(image, [&](int x, int y, int) {
        return 5 * at(x, y) - at(x - 1, y) - at(x + 1, y) - at(x, y - 1) - at(x, y + 1);
    });
    const Request request = Request("sharpen").set("image", image);
    return expect_pitched(measures ? request.measure() : request.run(), sharp);
}

TEST_CASE("a photograph") { check(photo_crop("camera", {64, 48})); }

TEST_CASE("from one tile in a strip to nine") {
    for (const int height : {8, 9, 24, 33, 67}) check(noise({37, height}, 1));
}

TEST_CASE("awkward sizes") {
    for (const Size size : awkward_sizes()) check(noise(size, 1));
}

TEST_CASE("a large picture") {
    gpu_only();
    check(photo_crop("camera", {1921, 1083}));
}

TEST_CASE("the budget") {
    const Image8 levels = noise({64, 48}, 1);
    check(levels, true).expect_budgets({{"pixel", levels.pixel_count()}});
}
