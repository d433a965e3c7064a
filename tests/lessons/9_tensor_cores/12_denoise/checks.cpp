#include "image/convert.hpp"
#include "judge/cases/placements.hpp"
#include "reference/denoise.hpp"

static Request request(const Image8& image, double strength) {
    return Request("denoise").set("image", image).set("strength", strength);
}

static Reply expect(const Reply& reply, const Image8& image, double strength) {
    return expect_pitched(reply, reference::denoise(image, strength),
                          within(1, "the weights may be rounded to halves"));
}

static void check(const Image8& image, double strength) {
    expect(request(image, strength).run(), image, strength);
}

static Image8 with_noise(Image8 image, int amount) {
    for (std::uint8_t& value : image) value = to_byte(value + random_integer(-amount, amount));
    return image;
}

TEST_CASE("a noisy photograph") { check(with_noise(photo_crop("chelsea", {40, 24}), 30), 17); }

// Each key then counts as much as any other, so one too many or too few shows.
TEST_CASE("so strong that the result is the window's plain mean") {
    const auto frame = [](int x, int y, int c) { return (c == 0 ? x : y) % 17 < 4 ? 255 : 0; };
    check(make_image<std::uint8_t>(21, 21, 3, frame), 1000);
}

TEST_CASE("so weak that only equal patches count") { check(noise({9, 7}, 3), 0.1); }

// The patches' squared lengths are then over a million, and their differences still matter.
TEST_CASE("faint specks on white") {
    const auto speck = [](int, int, int) { return random_integer(0, 20) == 0 ? 235 : 255; };
    check(make_image<std::uint8_t>(16, 10, 3, speck), 3);
}

TEST_CASE("awkward sizes, with alpha") {
    for (const Size size : {Size{1, 1}, Size{35, 1}, Size{3, 35}}) check(noise(size, 4), 60);
}

TEST_CASE("other pitches and starting addresses") {
    const Image8 image = noise({11, 5}, 4);
    for (const Request& moved : misaligned(request(image, 60), {"source", "target"}, {4}))
        expect(moved.measure(), image, 60);
}

TEST_CASE("a large picture") {
    gpu_only();
    check(with_noise(photo_crop("coffee", {641, 483}), 30), 17);
}

TEST_CASE("the budget") {
    const Image8 image = with_noise(photo_crop("coffee", {64, 64}), 30);
    expect(request(image, 17).measure(), image, 17)
        .expect_budgets({{"pixel", image.pixel_count()}});
}
