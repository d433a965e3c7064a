#include <algorithm>

#include "judge/judge.hpp"

// Each frame is the scene with noise of its own. Its levels are quarters, times a gain that is a
// power of two, so a half can hold them.
static void check(const Image8& scene, int frame_count, int noise_levels, float gain = 1) {
    std::vector<float> frames;
    std::vector<double> sums(scene.size());
    for (int frame = 0; frame < frame_count; ++frame) {
        for (std::size_t i = 0; i < scene.size(); ++i) {
            const auto quarters = random_integer(-4 * noise_levels, 4 * noise_levels);
            const float level = static_cast<float>(4 * scene.data()[i] + quarters) / 4;
            frames.push_back(gain * std::clamp(level, 0.0F, 255.0F));
            sums[i] += frames.back();
        }
    }
    const auto at = [&](int x, int y) { return y * scene.width() + x; };
    const ImageF first =
        make_image_like<float>(scene, [&](int x, int y, int) { return frames[at(x, y)]; });
    const ImageF mean = make_image_like<float>(
        scene, [&](int x, int y, int) { return sums[at(x, y)] / frame_count; });
    Request("average")
        .set("first_frame", first)
        .set("frames", frames)
        .described_as(std::to_string(frame_count) + " frames")
        .run()
        .expect("image", mean,
                within(0, "the mean is rounded to a half, which has 11 bits").plus_relative(1e-3));
}

TEST_CASE("a noisy photograph") { check(photo_crop("coffee", {32, 24}, 1), 500, 60); }

TEST_CASE("a long exposure of a dim scene") { check(Image8(3, 1, 1, 1), 3000, 0); }

TEST_CASE("a scene so faint that one frame's share of the mean is under 0.00006") {
    check(Image8(3, 1, 1, 1), 3000, 0, 1.0F / 256);
}

TEST_CASE("awkward sizes") {
    for (const int count : awkward_counts()) check(noise({count, 1}), 3, 20);
    check(noise({33, 17}), 1, 20);
}

TEST_CASE("large frames") {
    gpu_only();
    check(photo_crop("camera", {320, 240}), 300, 60);
}
