// The numbers that tensor cores multiply, and how their sums are rounded.
#pragma once

#include "simulator/machine/decoder.hpp"

namespace clinic::sim {

enum class Element : std::uint8_t {
    f16,
    bf16,
    tf32,
    f32,
    f64,
    e4m3,
    e5m2,
    s8,
    u8,
    s4,
    u4,
    b1,
    s32
};

constexpr int bits_of(Element type) {
    constexpr std::array<int, 13> widths = {16, 16, 32, 32, 64, 8, 8, 8, 8, 4, 4, 1, 32};
    return widths[static_cast<std::size_t>(type)];
}

constexpr bool is_whole(Element type) { return type >= Element::s8; }

// Of D = A x B + C, where A is m x k and B is k x n.
struct ProductShape {
    int m = 0;
    int n = 0;
    int k = 0;
};

// The first of the modifiers that are left which names one.
std::optional<Element> take_element(Decoder& decoder);
Element require_element(Decoder& decoder);
// "m16n8k16". "m8n8" has a k of 0.
ProductShape take_shape(Decoder& decoder);

// Exact. The bits above the element's own must be zero.
double value_of(Element type, std::uint64_t bits);
// The same for `count` elements that lie side by side.
void values_of(Element type, const std::uint8_t* bytes, int count, double* values);

// sums += a x b. All three lie row by row.
void multiply_add(ProductShape shape, const double* a, const double* b, double* sums);

// A sum as an accumulator holds it. A tensor core cuts a float short, and rounds a half.
std::uint64_t bits_of_sum(Element type, double sum, bool saturate = false);

}  // namespace clinic::sim
