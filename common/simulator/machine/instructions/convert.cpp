// cvt. Either register may be wider than its type.
#include "simulator/machine/instructions/convert.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "simulator/machine/half_overflow.hpp"
#include "simulator/machine/instructions/families.hpp"
#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/instructions/reals.hpp"

namespace clinic::sim {
namespace {

using std::int16_t, std::int32_t, std::int64_t, std::uint16_t, std::uint32_t, std::uint64_t;

// Instruction::mode for the roundings whose names end in "i".
constexpr std::uint8_t to_whole_number = 1;

template <class To, class From>
To cast(From value) {
    return static_cast<To>(value);  // NOLINT(bugprone-signed-char-misuse)
}

// The low bits of a register, extended to fill another.
template <class To, class Kept, class From>
To keep(From value) {
    return static_cast<To>(static_cast<Kept>(value));  // NOLINT(bugprone-signed-char-misuse)
}

template <class To, class From>
Handler keeping(Type kept) {
    switch (kept.is_signed() ? -kept.bytes : kept.bytes) {
    case -1: return lanewise<keep<To, std::int8_t, From>>;
    case -2: return lanewise<keep<To, int16_t, From>>;
    case -4: return lanewise<keep<To, int32_t, From>>;
    case 1: return lanewise<keep<To, std::uint8_t, From>>;
    case 2: return lanewise<keep<To, uint16_t, From>>;
    case 4: return lanewise<keep<To, uint32_t, From>>;
    default: return nullptr;
    }
}

uint64_t largest_of(Type type) { return low_bits(type.bits() - (type.is_signed() ? 1 : 0)); }

uint64_t between_integers(const Instruction& self, const ScalarInputs& x) {
    uint64_t value = extend(x[0] >> self.offset, self.source_type);
    if (self.saturate) {
        const uint64_t largest = largest_of(self.type);
        const bool negative = self.source_type.is_signed() && value >> 63 != 0;
        value = !negative               ? std::min(value, largest)
                : self.type.is_signed() ? std::max(value, ~largest)
                                        : 0;
    }
    return extend(value, self.type);
}

uint64_t real_from_integer(const Instruction& self, const ScalarInputs& x) {
    const auto convert = [&](auto value) {
        // Straight to float, so that a 64-bit integer is rounded once.
        return self.type.bytes == 4 ? static_cast<float>(value) : static_cast<double>(value);
    };
    const uint64_t value = extend(x[0], self.source_type);
    // Some compilers' conversion of an unsigned zero gives -0 when rounding down.
    const bool fits_signed = self.source_type.is_signed() || value >> 63 == 0;
    return real_result(fits_signed ? convert(static_cast<int64_t>(value)) : convert(value),
                       self.type, self);
}

double real_source(const Instruction& self, uint64_t bits) {
    const double value =
        real_from_bits(bits, self.source_type, self.flush && self.source_type.bytes == 4);
    return self.mode == to_whole_number ? std::nearbyint(value) : value;
}

uint64_t integer_from_real(const Instruction& self, const ScalarInputs& x) {
    const double value = real_source(self, x[0]);
    const Type type = self.type;
    const uint64_t largest = largest_of(type);
    if (std::isnan(value)) {
        const bool gives_top_bit = type.bytes == 8 || self.source_type.bytes == 8;
        return gives_top_bit ? extend(uint64_t{1} << (type.bits() - 1), type) : 0;
    }
    const double limit = std::ldexp(1.0, type.bits() - (type.is_signed() ? 1 : 0));
    if (value >= limit) return largest;
    if (!type.is_signed()) return value > 0 ? static_cast<uint64_t>(value) : 0;
    return value <= -limit ? ~largest : static_cast<uint64_t>(static_cast<int64_t>(value));
}

uint64_t between_reals(const Instruction& self, const ScalarInputs& x) {
    const Type to = self.type;
    const Type from = self.source_type;
    if (from.is_brain && to.bytes == 4 && !self.flush && !self.saturate) return x[0] << 16;
    const double value = real_source(self, x[0]);
    // Only the double-precision unit keeps a NaN's payload, which a float loses first under .ftz.
    if (std::isnan(value) && !self.saturate && (to.bytes == 8 || from.bytes == 8)) {
        const uint64_t nan = self.flush && from.bytes == 4 ? canonical_nan : x[0];
        return quiet_nan(with_nan_payload(nan, from, to), to);
    }
    return real_result(value, to, self);
}

// Unlike a float result of `lanewise`, this keeps a NaN's payload.
uint32_t narrow_double(double value) { return bit_cast<uint32_t>(static_cast<float>(value)); }

template <Rounding rounding>
float whole_number(float value) {
    if (rounding == Rounding::nearest) return std::nearbyint(value);
    if (rounding == Rounding::zero) return std::trunc(value);
    return rounding == Rounding::down ? std::floor(value) : std::ceil(value);
}

template <Rounding rounding>
int32_t int_from_float(float value) {
    constexpr float largest_below_limit = 0x1.fffffep30F;
    const float whole = whole_number<rounding>(value == value ? value : 0.0F);
    const auto inside =
        static_cast<int32_t>(std::min(std::max(whole, -0x1p31F), largest_below_limit));
    return whole >= 0x1p31F ? std::numeric_limits<int32_t>::max() : inside;
}

template <Rounding rounding>
uint32_t unsigned_from_float(float value) {
    const float whole = whole_number<rounding>(value > 0 ? value : 0.0F);
    const auto inside = static_cast<uint32_t>(std::min(whole, 0x1.fffffep31F));
    return whole >= 0x1p32F ? std::numeric_limits<uint32_t>::max() : inside;
}

template <Rounding rounding>
Handler rounding_float(Type type) {
    if (type.is_real()) return lanewise<whole_number<rounding>>;
    return type.is_signed() ? lanewise<int_from_float<rounding>>
                            : lanewise<unsigned_from_float<rounding>>;
}

template <class Real>
Handler fast_from_integer(Type from) {
    if (from.bytes == 4)
        return from.is_signed() ? lanewise<cast<Real, int32_t>> : lanewise<cast<Real, uint32_t>>;
    if (from.bytes != 2) return nullptr;
    return from.is_signed() ? lanewise<cast<Real, int16_t>> : lanewise<cast<Real, uint16_t>>;
}

float saturated(float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; }

Handler fast_real_conversion(const Instruction& instruction) {
    const Type to = instruction.type;
    const Type from = instruction.source_type;
    const bool is_whole = instruction.mode == to_whole_number;
    if (instruction.saturate && !instruction.flush && !is_whole && to.is_real() && from.is_real() &&
        to.bytes == 4 && from.bytes == 4 && !instruction.sources[0].wide &&
        !instruction.results[0].wide)
        return lanewise<saturated>;
    // Rounded to the nearest whole number or towards zero, a subnormal one is zero anyway.
    const bool flushes = instruction.flush && !(is_whole && instruction.rounding <= Rounding::zero);
    if (flushes || instruction.saturate || to.bytes < 4 || from.is_half() ||
        instruction.sources[0].wide != (from.bytes == 8) ||
        instruction.results[0].wide != (to.bytes == 8)) {
        return nullptr;
    }
    if (is_whole) {
        if (from.bytes != 4 || to.bytes != 4) return nullptr;
        constexpr std::array<Handler (*)(Type), 4> by_rounding = {
            rounding_float<Rounding::nearest>, rounding_float<Rounding::zero>,
            rounding_float<Rounding::down>, rounding_float<Rounding::up>};
        return by_rounding[static_cast<std::size_t>(instruction.rounding)](to);
    }
    if (instruction.rounding != Rounding::nearest) return nullptr;
    if (!from.is_real())
        return to.bytes == 4 ? fast_from_integer<float>(from) : fast_from_integer<double>(from);
    if (from.bytes == to.bytes)
        return to.bytes == 4 ? lanewise<cast<uint32_t, uint32_t>>
                             : lanewise<cast<uint64_t, uint64_t>>;
    return to.bytes == 4 ? lanewise<narrow_double> : lanewise<cast<double, float>>;
}

// Saturates two integers to a narrow type, and packs them below the bits of a third.
void decode_pack(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    instruction.saturate = decoder.take("sat");
    instruction.type = decoder.take_type();
    instruction.source_type = decoder.take_type();
    if (decoder.take("b32")) {
        decoder.add_operands({type_b32, type_b32, type_b32});
    } else {
        decoder.add_operands({type_b32, type_b32});
    }
    use_scalar(instruction, [](const Instruction& self, const ScalarInputs& x) {
        const int bits = self.type.bits();
        const auto narrow = [&](uint64_t value) {
            return between_integers(self, {value}) & low_bits(bits);
        };
        return (x[2] << bits | narrow(x[0])) << bits | narrow(x[1]);
    });
}

// A float that keeps 10 bits of its fraction. With .rna, ties go away from zero.
uint64_t to_tf32(const Instruction& self, const ScalarInputs& x) {
    constexpr uint64_t kept = 0xFFFFE000;
    const double value = real_from_bits(x[0], type_f32);
    const bool ties_away = self.rounding == Rounding::up;
    if (std::isnan(value) && !ties_away) return canonical_nan & kept;
    if (self.rectify && value <= 0) return 0;
    const uint64_t half_step = self.rounding == Rounding::zero || !std::isfinite(value) ? 0
                               : ties_away                                              ? 0x1000
                                           : 0xFFF + (x[0] >> 13 & 1);
    const uint64_t bits = (x[0] + half_step) & kept;
    const bool is_finite = std::isfinite(real_from_bits(bits, type_f32));
    return self.stays_finite && !is_finite ? bits - 0x2000 : bits;
}

void decode_to_tf32(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    constexpr std::array<Rounding, 3> roundings = {Rounding::nearest, Rounding::zero, Rounding::up};
    instruction.rounding = roundings.at(decoder.require_one_of({"rn", "rz", "rna"}));
    decoder.require(decoder.take("f32"));
    decoder.add_operands({type_f32});
    use_scalar(instruction, to_tf32);
}

uint64_t pair_from_floats(const Instruction& self, const ScalarInputs& x) {
    const auto half = [&](uint64_t bits) {
        return real_result(real_from_bits(bits, type_f32), self.type.element(), self);
    };
    return half(x[0]) << 16 | half(x[1]);
}

void decode_conversion(Decoder& decoder) {
    if (decoder.take("pack")) return decode_pack(decoder);
    if (decode_fp8_conversion(decoder)) return;
    Instruction& instruction = decoder.instruction();
    instruction.rectify = decoder.take("relu");
    instruction.stays_finite = decoder.take("satfinite");
    if (decoder.take("tf32")) return decode_to_tf32(decoder);
    const int whole = decoder.take_one_of({"rni", "rzi", "rmi", "rpi"});
    if (whole >= 0) {
        instruction.mode = to_whole_number;
        instruction.rounding = static_cast<Rounding>(whole);
    } else {
        decoder.take_rounding();
    }
    instruction.flush = decoder.take("ftz");
    instruction.saturate = decoder.take("sat");
    const Type to = instruction.type = decoder.take_type();
    const Type from = instruction.source_type = decoder.take_type();
    if (to.kind == Type::Kind::half_pair && from.is_real() && from.bytes == 4) {
        decoder.add_operands({from, from});
        use_scalar(instruction, pair_from_floats);
        return watch_for_half_overflow(instruction, from);
    }
    decoder.require((to.is_integer() || to.is_real()) && (from.is_integer() || from.is_real()));
    // A GPU flushes nothing on the way to a half.
    if (to.is_half()) instruction.flush = false;
    decoder.add_operands({from});
    if (to.is_integer() && from.is_integer()) return use_integer_conversion(instruction);
    instruction.execute = fast_real_conversion(instruction);
    if (instruction.execute != nullptr) return;
    use_scalar(instruction, from.is_integer() ? real_from_integer
                            : to.is_integer() ? integer_from_real
                                              : between_reals);
    watch_for_half_overflow(instruction, from);
}

}  // namespace

void use_integer_conversion(Instruction& instruction) {
    const Type to = instruction.type;
    const Type from = instruction.source_type;
    const bool from_wide = instruction.sources[0].wide;
    const bool to_wide = instruction.results[0].wide;
    const Type kept = from.bytes < to.bytes ? from : to;
    instruction.flow = instruction.saturate ? Flow::arithmetic : Flow::bitwise;
    use_scalar(instruction, between_integers);
    // Extending a signed value into an unsigned type that does not fill its register takes two
    // steps.
    const bool two_steps = kept.is_signed() && !to.is_signed() && to.bytes != (to_wide ? 8 : 4);
    if (instruction.saturate || instruction.offset != 0 || two_steps) return;
    if (from_wide == to_wide && kept.bytes == (to_wide ? 8 : 4)) return use_copy(instruction);
    const Handler fast =
        to_wide
            ? (from_wide ? keeping<uint64_t, uint64_t>(kept) : keeping<uint64_t, uint32_t>(kept))
            : (from_wide ? keeping<uint32_t, uint64_t>(kept) : keeping<uint32_t, uint32_t>(kept));
    if (fast != nullptr) instruction.execute = fast;
}

void add_convert_opcodes(OpcodeTable& table) { table.other.insert({"cvt", decode_conversion}); }

}  // namespace clinic::sim
