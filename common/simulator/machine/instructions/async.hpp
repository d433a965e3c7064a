// The parts of the asynchronous family that have files of their own.
#pragma once

#include "simulator/machine/decoder.hpp"

namespace clinic::sim {

void decode_mbarrier(Decoder& decoder);
// cp.async.mbarrier.arrive, after those modifiers have been taken.
void decode_arrival_for_copies(Decoder& decoder);
// cp.async.bulk, likewise.
void decode_bulk_copy(Decoder& decoder);
// fence.proxy, likewise.
void decode_proxy_fence(Decoder& decoder);

}  // namespace clinic::sim
