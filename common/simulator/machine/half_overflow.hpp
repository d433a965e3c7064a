// Notices where a finite number becomes an infinite half.
#pragma once

#include <cmath>

#include "simulator/machine/warp.hpp"

namespace clinic::sim {

// Halfway from the largest half, 65504, to the next power of two.
inline bool overflows_half(double value) {
    return std::fabs(value) >= 65520 && std::isfinite(value);
}

// `value` is what did not fit, or 0 if that is not known.
void note_half_overflow(Warp& warp, const Instruction& instruction, int lane, double value);

// For an instruction that uses run_scalar. It does nothing unless the result is made of halves.
void watch_for_half_overflow(Instruction& instruction, Type source_type);

}  // namespace clinic::sim
