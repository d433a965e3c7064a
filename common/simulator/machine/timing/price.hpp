// What a PTX instruction becomes on a GPU, roughly: how many instructions, and for which pipe.
#pragma once

#include <cstdint>

namespace clinic::sim {

struct Instruction;

enum class Pipe : std::uint8_t {
    either,  // such as an integer sum, which goes wherever there is room
    floats,
    logic,
    doubles,
    special,
    exchange,  // between lanes, through shared memory's hardware
    memory,
    texture,
    matrix,
    control,
};

struct Price {
    Pipe pipe = Pipe::either;
    std::uint8_t issued = 1;
    std::uint8_t in_pipe = 1;           // for a product: the bits of a factor
    std::uint8_t float_operations = 0;  // for each thread; a fused multiply-add is two
    bool is_slow_maths = false;         // a division, a root or a transcendental function
};

Price price_of(const Instruction& instruction);

}  // namespace clinic::sim
