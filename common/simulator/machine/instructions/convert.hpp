#pragma once

#include "simulator/machine/decoder.hpp"

namespace clinic::sim {

// Makes the instruction convert its source, an integer of `source_type` that starts `offset` bits
// up, to `type`.
void use_integer_conversion(Instruction& instruction);
// Says whether the cvt was one.
bool decode_fp8_conversion(Decoder& decoder);

}  // namespace clinic::sim
