// One lane's share of the operands of mma.m16n8k32. A register holds four elements, with the first
// in its lowest byte.
#pragma once

#include "bank.hpp"
#include "cuda/fragment_layout.hpp"

// The matrix a, which has a row for each mask.
struct Masks {
    unsigned fours[4];
};

// The matrix b, which has a column for each of eight pixels.
struct Windows {
    unsigned fours[2];
};

__device__ inline Masks load_masks(const Bank& bank) {
    Masks masks;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        const auto [mask, tap] = fragment::place_in_byte_a(threadIdx.x % 32, 4 * i);
        masks.fours[i] = *reinterpret_cast<const unsigned*>(&bank.weights[mask][tap]);
    }
    return masks;
}

// The windows of the eight pixels from (left, y) on. The 7 spare taps get pixels from below the
// window, which do no harm because their weights are 0.
__device__ inline Windows gather_windows(ImageView<const std::uint8_t> bytes, int left, int y) {
    constexpr int radius = mask_side / 2;
    Windows windows = {};
#pragma unroll
    for (int element = 0; element < 8; ++element) {
        const auto [tap, pixel] = fragment::place_in_byte_b(threadIdx.x % 32, element);
        const int x = clamp_index(left + pixel + tap % mask_side - radius, bytes.width);
        const unsigned byte = bytes.clamped_row(y + tap / mask_side - radius)[x];
        windows.fours[element / 4] |= byte << (element % 4 * 8);
    }
    return windows;
}
