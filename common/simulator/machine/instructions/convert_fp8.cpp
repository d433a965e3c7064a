// cvt to and from the 8-bit floats, which always travel in pairs.
#include <cmath>

#include "simulator/machine/instructions/convert.hpp"
#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/instructions/matrix_elements.hpp"
#include "simulator/machine/instructions/reals.hpp"

namespace clinic::sim {
namespace {

Element format_of(const Instruction& instruction) { return static_cast<Element>(instruction.mode); }

// To the nearest, and no further than the largest finite one.
std::uint64_t to_fp8(const Instruction& instruction, double value) {
    constexpr std::uint64_t nan = 0x7F;
    if (std::isnan(value)) return nan;
    if (instruction.rectify && value <= 0) return 0;
    const bool is_e4m3 = format_of(instruction) == Element::e4m3;
    const int fraction = is_e4m3 ? 3 : 2;
    const int least_exponent = is_e4m3 ? -6 : -14;
    const double size = std::min(std::fabs(value), is_e4m3 ? 448.0 : 57344.0);
    const int exponent = size == 0 ? least_exponent : std::max(std::ilogb(size), least_exponent);
    const double steps = std::nearbyint(std::ldexp(size, fraction - exponent));
    return (std::signbit(value) ? 0x80 : 0) +
           static_cast<std::uint64_t>(((exponent - least_exponent) << fraction) + steps);
}

std::uint64_t fp8_from_floats(const Instruction& self, const ScalarInputs& x) {
    return to_fp8(self, real_from_bits(x[0], type_f32)) << 8 |
           to_fp8(self, real_from_bits(x[1], type_f32));
}

std::uint64_t fp8_from_halves(const Instruction& self, const ScalarInputs& x) {
    return to_fp8(self, real_from_bits(x[0] >> 16, type_f16)) << 8 |
           to_fp8(self, real_from_bits(x[0] & 0xFFFF, type_f16));
}

std::uint64_t halves_from_fp8(const Instruction& self, const ScalarInputs& x) {
    const auto half = [&](std::uint64_t bits) {
        return real_result(value_of(format_of(self), bits & 0xFF), type_f16, self);
    };
    return half(x[0] >> 8) << 16 | half(x[0]);
}

}  // namespace

bool decode_fp8_conversion(Decoder& decoder) {
    const int format = decoder.take_one_of({"e4m3x2", "e5m2x2"});
    if (format < 0) return false;
    Instruction& instruction = decoder.instruction();
    instruction.mode = static_cast<std::uint8_t>(format == 0 ? Element::e4m3 : Element::e5m2);
    instruction.rectify = decoder.take("relu");
    decoder.require(decoder.take("rn"));
    const bool narrows = decoder.take("satfinite");
    if (narrows && decoder.take("f32")) {
        decoder.add_operands({type_f32, type_f32});
        use_scalar(instruction, fp8_from_floats);
    } else {
        decoder.require(decoder.take("f16x2"));
        decoder.add_operands({type_b32});
        use_scalar(instruction, narrows ? fp8_from_halves : halves_from_fp8);
    }
    return true;
}

}  // namespace clinic::sim
