// Each family of instructions decodes and runs its own opcodes, in a file of its own.
#pragma once

#include "simulator/machine/decoder.hpp"

namespace clinic::sim {

void add_async_opcodes(OpcodeTable& table);
void add_atomic_opcodes(OpcodeTable& table);
void add_barrier_opcodes(OpcodeTable& table);
void add_bit_opcodes(OpcodeTable& table);
void add_cluster_opcodes(OpcodeTable& table);
void add_collective_opcodes(OpcodeTable& table);
void add_compare_opcodes(OpcodeTable& table);
void add_control_opcodes(OpcodeTable& table);
void add_convert_opcodes(OpcodeTable& table);
void add_float_opcodes(OpcodeTable& table);
void add_integer_opcodes(OpcodeTable& table);
void add_matrix_opcodes(OpcodeTable& table);
void add_memory_opcodes(OpcodeTable& table);
void add_move_opcodes(OpcodeTable& table);
void add_surface_opcodes(OpcodeTable& table);
void add_texture_opcodes(OpcodeTable& table);
void add_video_opcodes(OpcodeTable& table);
void add_warpgroup_opcodes(OpcodeTable& table);

}  // namespace clinic::sim
