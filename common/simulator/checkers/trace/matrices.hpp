// The matrices that an instruction has in a warp's registers, put together from its 32 lanes.
#pragma once

#include "simulator/checkers/trace/step.hpp"
#include "simulator/machine/warp.hpp"

namespace clinic::sim::trace {

// Before the instruction runs, and after.
void add_source_matrices(const Warp& warp, const Instruction& instruction, std::vector<Matrix>& to);
void add_result_matrix(const Warp& warp, const Instruction& instruction, std::vector<Matrix>& to);

}  // namespace clinic::sim::trace
