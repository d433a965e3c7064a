// wgmma: the instructions that four neighbouring warps run as one.
#pragma once

#include "simulator/machine/block.hpp"
#include "simulator/machine/decoder.hpp"

namespace clinic::sim {

// Runs each that all the threads of its warpgroup have reached. Says whether there was one.
bool run_warpgroups(Block& block);

// Reports a warpgroup of which some threads can never join the others. Says whether there was one.
bool report_partial_warpgroup(Block& block);

// wgmma.mma_async, which has a file of its own.
void decode_warpgroup_product(Decoder& decoder);
void run_warpgroup_product(Block& block, std::uint32_t first_warp, const Instruction& product);

}  // namespace clinic::sim
