#include "bench/attention_rows.hpp"

#include <cmath>
#include <random>

#include "bench/inputs.hpp"
#include "bench/tiling.hpp"
#include "image/convert.hpp"
#include "reference/attention.hpp"
#include "reference/denoise.hpp"

namespace clinic::bench {
namespace {

// Normally distributed, and with the 11 significant bits of a half.
ImageF random_rows(int width, int rows, std::mt19937& random) {
    std::normal_distribution<float> normal;
    return make_image<float>(width, rows, 1, [&](int, int, int) {
        int exponent = 0;
        const float fraction = std::frexp(normal(random), &exponent);
        return std::ldexp(std::round(std::ldexp(fraction, 11)), exponent - 11);
    });
}

// A head has `side` queries and keys. The input is all the queries, then the keys, then the values.
worker::Message attention_request(int side) {
    constexpr int width = 64;
    constexpr int kinds = 61;  // of query in a head, which are all that the reference computes
    const int heads = std::max(1, 16 * side / full_side);
    const int rows = heads * side;
    std::mt19937 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same numbers in every run
    const ImageF queries = random_rows(width, heads * kinds, random);
    const ImageF keys = random_rows(width, rows, random);
    const ImageF values = random_rows(width, rows, random);
    const auto repeated = [&](const ImageF& few) {
        return make_image<float>(width, rows, 1, [&](int x, int y, int) {
            return few(x, y / side * kinds + y % side % kinds);
        });
    };

    std::vector<float> input = repeated(queries).values();
    input.insert(input.end(), keys.begin(), keys.end());
    input.insert(input.end(), values.begin(), values.end());
    const ImageF results = repeated(reference::attention(queries, keys, values, heads));
    const double tolerance = 0.04 / std::sqrt(side);  // a fortieth of a typical result
    return request_for(width, {input, {width, rows, 3}}, buffer_of(results), tolerance)
        .set("height", rows)
        .set("heads", heads);
}

worker::Message denoise_request(int side) {
    constexpr double strength = 17;
    const int width = side * 3840 / full_side;
    const int height = side * 2160 / full_side;
    std::mt19937 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same noise in every run
    std::normal_distribution<double> noise(0, 20);
    Image8 tile = tiled(tile_side, tile_side, 4);
    for (std::uint8_t& value : tile) value = to_byte(value + noise(random));
    const Image8 image = make_image<std::uint8_t>(
        small_side(width), small_side(height), 4,
        [&](int x, int y, int c) { return tile(x % tile_side, y % tile_side, c); });
    // The weights are rounded to halves.
    return request_for(side, buffer_of(image), buffer_of(reference::denoise(image, strength)), 1)
        .set("strength", strength)
        .set("width", width)
        .set("height", height);
}

}  // namespace

std::vector<Row> attention_rows() {
    Row attention{"attention", "attention", {"attention", "attention.cpp"},
                  8,           1,           attention_request};
    attention.peer = {"", "attention_peer.py", "FlashAttention-2", "FLASH_ATTENTION"};
    attention.starter_is_right = false;

    Row against_cudnn = attention;
    against_cudnn.name = "attention_cudnn";
    against_cudnn.peer = {"", "attention_peer.py", "cuDNN", "CUDNN_ATTENTION"};
    against_cudnn.goal = 0;
    against_cudnn.has_steps = false;

    Row denoise{"denoise", "denoise", {"denoise", "denoise.cpp"}, 8, 3, denoise_request};
    denoise.peer = {"denoise", "denoise.cpp", "the formula, tiled", "wrong/step1_direct"};
    denoise.starter_is_right = false;
    return {attention, against_cudnn, denoise};
}

}  // namespace clinic::bench
