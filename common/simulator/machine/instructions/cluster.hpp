#pragma once

#include "simulator/machine/decoder.hpp"

namespace clinic::sim {

struct Block;

void decode_cluster_barrier(Decoder& decoder);
// Says whether any thread went on.
bool open_cluster_barrier(Block& block);

}  // namespace clinic::sim
