#include <algorithm>
#include <cmath>

#include "judge/cases/placements.hpp"

constexpr int mask_count = 16;
constexpr int side = 5;
constexpr int taps = 32;

struct Bank {
    std::vector<std::int8_t> weights = std::vector<std::int8_t>(std::size_t{mask_count} * taps);
    std::vector<float> scales;
};

// Edge detectors in 16 directions. The weights of each add up to 0.
static Bank edges() {
    Bank bank;
    for (int mask = 0; mask < mask_count; ++mask) {
        const double angle = 2 * std::acos(-1.0) * mask / mask_count;
        for (int tap = 0; tap < side * side; ++tap) {
            const int dx = tap % side - side / 2;
            const int dy = tap / side - side / 2;
            const double slope = dx * std::cos(angle) + dy * std::sin(angle);
            bank.weights[mask * taps + tap] = static_cast<std::int8_t>(std::lround(44 * slope));
        }
        bank.scales.push_back(1.0F / 880);
    }
    return bank;
}

static Bank random_bank() {
    Bank bank;
    for (int i = 0; i < mask_count * taps; ++i) {
        if (i % taps >= side * side) continue;
        bank.weights[i] = static_cast<std::int8_t>(random_integer(-128, 127));
    }
    bank.scales = random_values<float>(mask_count, 0.001F, 0.01F);
    return bank;
}

struct Input {
    Image8 image;
    Bank bank;
    int zero_point = 0;
    float scale = 1.0F / 255;

    Request request() const {
        Request made("apply_bank");
        made.set("image", image).set("weights", bank.weights).set("scales", bank.scales);
        return made.set("scale", scale).set("zero_point", zero_point);
    }

    double response(int mask, int x, int y) const {
        int sum = 0;
        for (int tap = 0; tap < side * side; ++tap) {
            const int byte = image(std::clamp(x + tap % side - side / 2, 0, image.width() - 1),
                                   std::clamp(y + tap / side - side / 2, 0, image.height() - 1));
            sum += bank.weights[mask * taps + tap] * (byte - zero_point);
        }
        return static_cast<double>(bank.scales[mask]) * scale * sum;
    }

    const Reply& expect(const Reply& reply) const {
        const int height = image.height();
        const auto at = [&](int x, int y, int) { return response(y / height, x, y % height); };
        return expect_pitched(reply, make_image<float>(image.width(), mask_count * height, 1, at),
                              within(2e-5, "the scales are applied in floats").plus_relative(1e-5));
    }

    void check() const { expect(request().run()); }
};

TEST_CASE("the edges in a photograph") { Input{photo_crop("camera", {96, 12}), edges()}.check(); }

TEST_CASE("masks whose weights do not add up to 0") {
    Input{noise({16, 4}), random_bank()}.check();
}

TEST_CASE("other zero points") {
    for (const int zero_point : {16, 128, 255}) {
        Input{noise({16, 4}), random_bank(), zero_point, 0.005F}.check();
    }
}

TEST_CASE("awkward sizes") {
    for (const Size size : awkward_sizes(8)) Input{noise(size), random_bank(), 37}.check();
}

TEST_CASE("other pitches and starting addresses") {
    const Input input{noise({12, 3}), random_bank(), 200};
    for (const Request& moved : misaligned(input.request())) input.expect(moved.run());
}

TEST_CASE("a large picture") {
    gpu_only();
    Input{photo_crop("camera", {641, 363}), random_bank(), 16}.check();
}

TEST_CASE("the budget") {
    const Input input{noise({32, 8}), random_bank(), 16};
    input.expect(input.request().measure())
        .expect_budgets({{"multiply-add", 32 * 8 * mask_count * side * side}});
}
