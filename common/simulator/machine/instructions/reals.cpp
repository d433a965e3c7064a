#include "simulator/machine/instructions/reals.hpp"

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <limits>

#include "simulator/machine/instructions/lanewise.hpp"

namespace clinic::sim {
namespace {

constexpr std::uint32_t half_sign = 0x8000;
constexpr std::uint32_t half_nan = 0x7FFF;

int fraction_bits(Type type) {
    if (type.bytes == 2) return type.is_brain ? 7 : 10;
    return type.bytes == 4 ? 23 : 52;
}

std::uint64_t exponent_mask(Type type) {
    return low_bits(type.bits() - 1) & ~low_bits(fraction_bits(type));
}

double from_half(std::uint64_t bits) {
    const auto exponent = static_cast<int>(bits >> 10 & 31);
    const auto fraction = static_cast<double>(bits & low_bits(10));
    const auto unit = bit_cast<double>((std::uint64_t{998} + std::max(exponent, 1)) << 52);
    double size = (fraction + (exponent > 0 ? 1024 : 0)) * unit;
    if (exponent == 31) size = fraction == 0 ? HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
    return (bits & half_sign) != 0 ? -size : size;
}

std::uint32_t to_half(double value, Type type) {
    if (std::isnan(value)) return half_nan;
    const auto infinity = static_cast<std::uint32_t>(exponent_mask(type));
    const std::uint32_t sign = std::signbit(value) ? half_sign : 0;
    if (std::isinf(value)) return sign | infinity;
    if (value == 0) return sign;
    const int least_exponent = type.is_brain ? -126 : -14;
    // As ilogb and ldexp, which would take most of the time of a half's arithmetic.
    const int own_exponent = static_cast<int>(bit_cast<std::uint64_t>(value) >> 52 & 0x7FF) - 1023;
    const int exponent = std::max(own_exponent, least_exponent);
    const auto scale =
        bit_cast<double>(static_cast<std::uint64_t>(1023 + fraction_bits(type) - exponent) << 52);
    const double steps = std::fabs(std::nearbyint(value * scale));
    // A carry out of the fraction lands in the exponent, where it belongs.
    const auto size =
        static_cast<std::uint32_t>(((exponent - least_exponent) << fraction_bits(type)) + steps);
    if (size < infinity) return sign | size;
    const int mode = std::fegetround();
    const bool outwards = mode == FE_TONEAREST || mode == (sign != 0 ? FE_DOWNWARD : FE_UPWARD);
    return sign | (outwards ? infinity : infinity - 1);
}

std::uint64_t sign_alone(std::uint64_t bits, Type type) {
    return bits & std::uint64_t{1} << (type.bits() - 1);
}

std::uint64_t flushed(std::uint64_t bits, Type type) {
    return (bits & exponent_mask(type)) != 0 ? bits : sign_alone(bits, type);
}

}  // namespace

double real_from_bits(std::uint64_t bits, Type type, bool flush) {
    if (flush) bits = flushed(bits, type);
    if (type.bytes == 4) return bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (type.is_brain) return bit_cast<float>(static_cast<std::uint32_t>(bits) << 16);
    return type.bytes == 8 ? bit_cast<double>(bits) : from_half(bits);
}

std::uint64_t bits_from_real(double value, Type type) {
    if (type.bytes == 4) return to_word(static_cast<float>(value));
    return type.bytes == 8 ? to_word(value) : to_half(value, type);
}

std::uint64_t with_nan_payload(std::uint64_t nan, Type from, Type to) {
    const std::uint64_t sign = nan >> (from.bits() - 1) & 1;
    const std::uint64_t payload = nan << (64 - fraction_bits(from)) >> (64 - fraction_bits(to));
    return sign << (to.bits() - 1) | exponent_mask(to) | payload;
}

std::uint64_t quiet_nan(std::uint64_t nan, Type type) {
    return nan | std::uint64_t{1} << (fraction_bits(type) - 1);
}

std::uint64_t real_result(double value, Type type, const Instruction& instruction) {
    if (instruction.saturate) value = value > 0 ? std::min(value, 1.0) : 0.0;
    if (instruction.rectify && value <= 0) value = 0;
    const std::uint64_t bits = bits_from_real(value, type);
    if (instruction.stays_finite && std::isinf(real_from_bits(bits, type))) return bits - 1;
    if (!instruction.flush) return bits;
    // A result is flushed if it is too small when rounded to full precision, as its double is.
    const std::uint64_t doubled_exponent =
        (bits_from_real(2 * value, type) & exponent_mask(type)) >> fraction_bits(type);
    return doubled_exponent < 2 ? sign_alone(bits, type) : bits;
}

}  // namespace clinic::sim
