#pragma once

#include "simulator/machine/decoder.hpp"

namespace clinic::sim {

void decode_mma(Decoder& decoder);
void decode_wmma_product(Decoder& decoder);

}  // namespace clinic::sim
