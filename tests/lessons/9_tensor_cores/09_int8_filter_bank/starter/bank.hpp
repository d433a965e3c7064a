#pragma once

#include <cstdint>

#include "cuda/image_view.hpp"

constexpr int mask_count = 16;
constexpr int mask_side = 5;
constexpr int taps = 32;  // a mask's 25 weights, row by row, and then 7 zeros

// The real weight is scales[mask] * weights[mask][tap].
struct Bank {
    alignas(4) std::int8_t weights[mask_count][taps];
    float scales[mask_count];
};

// A pixel's real brightness is scale * (byte - zero_point), with a zero point from 0 to 255.
struct Quantised {
    ImageView<const std::uint8_t> bytes;
    float scale;
    int zero_point;
};

// A response is the sum of real weight times real brightness, over the window around a pixel. The
// nearest pixel stands in for one beyond the border. `responses` has a picture for each mask, one
// below another. The picture has 1 to 65535 rows, and `bank` is in device memory.
void apply_bank(Quantised picture, const Bank* bank, ImageView<float> responses);
