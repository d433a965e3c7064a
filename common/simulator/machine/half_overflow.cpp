#include "simulator/machine/half_overflow.hpp"

#include <cmath>

#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/instructions/reals.hpp"
#include "simulator/machine/machine.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

bool is_infinite_half(std::uint64_t bits) { return (bits & 0x7FFF) == 0x7C00; }

double source_value(Type type, std::uint64_t bits, int shift) {
    if (type.is_integer())
        return type.is_signed() ? static_cast<double>(sign_extend(bits, type.bits()))
                                : static_cast<double>(bits);
    return real_from_bits(type.is_half() ? bits >> shift & 0xFFFF : bits, type.element());
}

void run_watching_halves(Warp& warp, const Instruction& instruction, Mask lanes) {
    if (!warp.checked) return run_scalar(warp, instruction, lanes);
    // The result may replace a source.
    std::array<Lanes<std::uint64_t>, Operands::usual> inputs;
    Mask defined = lanes;
    for (int i = 0; i < instruction.source_count; ++i) {
        for_each_lane(lanes,
                      [&](int lane) { inputs[i][lane] = warp.read(instruction.sources[i], lane); });
        defined &= ~undefined_lanes(warp, instruction.sources[i]);
    }
    run_scalar(warp, instruction, lanes);
    for_each_lane(defined, [&](int lane) {
        const std::uint64_t result = warp.read(instruction.results[0], lane);
        for (int shift = 0; shift < instruction.type.bits(); shift += 16) {
            if (!is_infinite_half(result >> shift)) continue;
            const Type type = instruction.source_type;
            const auto source = [&](int i) { return source_value(type, inputs[i][lane], shift); };
            // A conversion makes each half from one source, and the low one from the last.
            double size =
                type.is_half() ? 0 : source(shift == 0 ? instruction.source_count - 1 : 0);
            for (int i = 0; i < instruction.source_count && type.is_half(); ++i)
                size += 0 * source(i);
            if (std::isfinite(size)) note_half_overflow(warp, instruction, lane, size);
        }
    });
}

}  // namespace

void note_half_overflow(Warp& warp, const Instruction& instruction, int lane, double value) {
    if (warp.checked)
        warp.machine.notify(&Observer::half_overflowed, warp, instruction, lane, value);
}

void watch_for_half_overflow(Instruction& instruction, Type source_type) {
    if (!instruction.type.is_half() || instruction.type.is_brain) return;
    instruction.source_type = source_type;
    instruction.execute = run_watching_halves;
}

}  // namespace clinic::sim
