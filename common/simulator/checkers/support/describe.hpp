// The phrases that findings are made of.
#pragma once

#include <string>

#include "simulator/machine/observer.hpp"
#include "simulator/machine/warp.hpp"

namespace clinic::sim {

// "1 block", "3 blocks".
std::string count_of(std::uint64_t count, std::string_view noun);
// "thread (3, 1) of block 0".
std::string describe(const ThreadId& thread);
// "4 blocks of 16 x 16 threads".
std::string describe(const Shape& shape);
// "the 400-byte buffer", "the shared variable 'tile' (128 bytes)".
std::string describe(const Region& region);
// "lanes 0-3, 8".
std::string describe_lanes(Mask lanes);
// "byte 12", "4-byte element 3".
std::string describe_place(std::int64_t offset, std::uint32_t size);
// "reads", "writes", "updates".
std::string_view verb_for(AccessKind kind);
// Of a matrix instruction, as a program spells it: "load_matrix_sync", "ldmatrix".
std::string matrix_call_name(const Instruction& instruction);
// "thread 3 of block 0 reads".
std::string describe_actor(const BadAccess& access);

}  // namespace clinic::sim
