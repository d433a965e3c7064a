#include "simulator/machine/instructions/matrix_elements.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>

#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/instructions/reals.hpp"

namespace clinic::sim {
namespace {

constexpr std::array<std::string_view, 13> element_names = {
    "f16", "bf16", "tf32", "f32", "f64", "e4m3", "e5m2", "s8", "u8", "s4", "u4", "b1", "s32"};

// It has no infinity, and only one NaN of each sign.
double from_e4m3(std::uint64_t bits) {
    if ((bits & 0x7F) == 0x7F) return std::numeric_limits<double>::quiet_NaN();
    return real_from_bits((bits & 0x80) << 8 | (bits & 0x7F) << 7, type_f16) * 256;
}

const float* table_of_halves() {
    static const float* const table = [] {
        auto* values = new float[1 << 16];
        for (std::uint32_t bits = 0; bits < 1 << 16; ++bits)
            values[bits] = static_cast<float>(real_from_bits(bits, type_f16));
        return values;
    }();
    return table;
}

std::uint32_t cut_to_float(double sum) {
    const auto nearest = static_cast<float>(sum);
    const bool went_out = std::fabs(static_cast<double>(nearest)) > std::fabs(sum);
    return to_word(nearest) - (went_out && std::fabs(sum) < 0x1p128 ? 1 : 0);
}

}  // namespace

std::optional<Element> take_element(Decoder& decoder) {
    return decoder.take_first([](std::string_view name) -> std::optional<Element> {
        const auto* found = std::find(element_names.begin(), element_names.end(), name);
        if (found == element_names.end()) return std::nullopt;
        return static_cast<Element>(found - element_names.begin());
    });
}

Element require_element(Decoder& decoder) {
    const std::optional<Element> type = take_element(decoder);
    if (!type) throw Undecodable();
    return *type;
}

ProductShape take_shape(Decoder& decoder) {
    const auto shape = decoder.take_first([](std::string_view name) -> std::optional<ProductShape> {
        ProductShape read;
        const int sizes =
            std::sscanf(std::string(name).c_str(), "m%3dn%3dk%3d", &read.m, &read.n, &read.k);
        if (sizes < 2 || read.m <= 0 || read.n <= 0 || read.k < 0) return std::nullopt;
        return read;
    });
    if (!shape) throw Undecodable();
    return *shape;
}

double value_of(Element type, std::uint64_t bits) {
    switch (type) {
    case Element::f16: return real_from_bits(bits, type_f16);
    case Element::bf16: return real_from_bits(bits << 16, type_f32);
    case Element::tf32: return real_from_bits(bits & 0xFFFFE000, type_f32);
    case Element::f32: return real_from_bits(bits, type_f32);
    case Element::f64: return bit_cast<double>(bits);
    case Element::e4m3: return from_e4m3(bits);
    case Element::e5m2: return real_from_bits(bits << 8, type_f16);
    case Element::s8:
    case Element::s4:
    case Element::s32: return static_cast<double>(sign_extend(bits, bits_of(type)));
    default: return static_cast<double>(bits);
    }
}

void values_of(Element type, const std::uint8_t* bytes, int count, double* values) {
    if (type == Element::f16) {
        const float* const table = table_of_halves();
        for (int i = 0; i < count; ++i, bytes += 2)
            values[i] = table[load_as<std::uint16_t>(bytes)];
    } else if (type == Element::f32) {
        for (int i = 0; i < count; ++i, bytes += 4) values[i] = load_as<float>(bytes);
    } else {
        const int width = bits_of(type);
        for (int i = 0; i < count; ++i) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, bytes + i * width / 8, (width + 7) / 8);
            values[i] = value_of(type, bits >> i * width % 8 & low_bits(width));
        }
    }
}

// Eight columns at a time, whose sums stay in the host's registers. Every n is a multiple of 8.
void multiply_add(ProductShape shape, const double* a, const double* b, double* sums) {
    using Four = double __attribute__((vector_size(32), aligned(8), may_alias));
    for (int row = 0; row < shape.m; ++row, a += shape.k) {
        for (int column = 0; column < shape.n; column += 8, sums += 8) {
            Four* const both = reinterpret_cast<Four*>(sums);
            Four left = both[0];
            Four right = both[1];
            const double* factors = b + column;
            for (int k = 0; k < shape.k; ++k, factors += shape.n) {
                left += a[k] * *reinterpret_cast<const Four*>(factors);
                right += a[k] * *reinterpret_cast<const Four*>(factors + 4);
            }
            both[0] = left;
            both[1] = right;
        }
    }
}

std::uint64_t bits_of_sum(Element type, double sum, bool saturate) {
    if (type == Element::f32) return cut_to_float(sum);
    if (type == Element::f16) return bits_from_real(sum, type_f16);
    if (type == Element::f64) return to_word(sum);
    if (saturate) sum = std::clamp(sum, -0x1p31, 0x1p31 - 1);
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(sum));
}

}  // namespace clinic::sim
