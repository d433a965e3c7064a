#include "judge/cases/placements.hpp"

// The inputs are multiples of a 256th, so every sum is exact.
static void check(const Image8& levels) {
    const ImageF image =
        make_image_like<float>(levels, [&](int x, int y, int) { return levels(x, y) / 256.0; });
    const auto at = [&](int x, int y) {
        return x >= 0 && x < image.width() && y >= 0 && y < image.height() ? image(x, y) : 0;
    };
    const ImageF sharp = make_image_like<float>(image, [&](int x, int y, int) {
        return 5 * at(x, y) - at(x - 1, y) - at(x + 1, y) - at(x, y - 1) - at(x, y + 1);
    });
    expect_pitched(Request("sharpen").set("image", image).run(), sharp);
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
