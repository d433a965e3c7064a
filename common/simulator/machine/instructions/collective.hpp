#pragma once

#include "simulator/machine/decoder.hpp"
#include "simulator/machine/warp.hpp"

namespace clinic::sim {

void announce_meeting(Warp& warp, Mask lanes, bool orders_memory);
void decode_warp_barrier(Decoder& decoder);

// Completes each shuffle, vote, match or __syncwarp whose members have all arrived or exited.
void complete_collectives(Warp& warp);

// Reports one whose members can never arrive, and completes it without them. Says whether there
// was one.
bool release_stuck_collective(Warp& warp);

}  // namespace clinic::sim
