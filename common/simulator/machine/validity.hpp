// Follows undefined bits through registers.
#pragma once

#include "simulator/machine/origins.hpp"
#include "simulator/machine/warp.hpp"

namespace clinic::sim {

constexpr std::uint64_t all_bits = ~std::uint64_t{0};

inline Mask undefined_lanes(const Warp& warp, const Operand& operand) {
    return warp.validity[operand.validity].undefined;
}

inline void mark_defined(Warp& warp, const Operand& operand, Mask lanes) {
    warp.validity[operand.validity].undefined &= ~lanes;
}

std::uint64_t undefined_bits(const Frame& frame, const Operand& operand, int lane);
void set_undefined_bits(Frame& frame, const Operand& operand, int lane, std::uint64_t bits,
                        OriginId origin);
void mark_undefined(Warp& warp, const Operand& operand, Mask lanes, OriginId origin);
void copy_validity(const Frame& from, const Operand& source, Frame& to, const Operand& result,
                   Mask lanes);

// A register that nothing has written gets its origin here, where it first matters.
OriginId origin_of(Warp& warp, const Instruction& instruction, const Operand& operand, int lane);
// The same for a value that only moves to the thread's stack.
OriginId origin_of_copied(Warp& warp, const Instruction& instruction, const Operand& operand,
                          int lane);
OriginId new_origin(Warp& warp, const Instruction& instruction, int lane, Origin::Kind kind,
                    const Region& region = {}, std::uint64_t offset = 0, std::uint32_t size = 0);

void report_undefined(Warp& warp, const Instruction& instruction, const Operand& operand,
                      Mask undefined, Use use);

inline void require_defined(Warp& warp, const Instruction& instruction, const Operand& operand,
                            Mask lanes, Use use) {
    const Mask undefined = warp.checked ? undefined_lanes(warp, operand) & lanes : 0;
    if (undefined != 0) report_undefined(warp, instruction, operand, undefined, use);
}

// The results of an access that was not made. They are defined, so one fault is one finding.
void give_zeros(Warp& warp, const Instruction& instruction, Mask lanes);

// Runs an instruction that has an undefined source, and works out what that spoils.
void execute_on_undefined(Warp& warp, const Instruction& instruction, Mask lanes);
void execute_under_undefined_guard(Warp& warp, const Instruction& instruction, Mask lanes,
                                   Mask doubtful, Handler execute);

}  // namespace clinic::sim
