#include "simulator/machine/timing/price.hpp"

#include <algorithm>

#include "simulator/machine/instruction.hpp"

namespace clinic::sim {
namespace {

struct Spelling {
    std::string_view text;

    bool is(std::initializer_list<std::string_view> opcodes) const {
        return std::count(opcodes.begin(), opcodes.end(), text.substr(0, text.find('.'))) > 0;
    }
    bool has(std::string_view part) const { return text.find(part) != std::string_view::npos; }
};

constexpr Price folded{Pipe::either, 0, 0};  // into a neighbour

Price price_of_product(Spelling name) {
    const int bits = name.has(".tf32")                                            ? 32
                     : name.has(".f64")                                           ? 255
                     : name.has(".s32") || name.has(".e4m3") || name.has(".e5m2") ? 8
                                                                                  : 16;
    return {Pipe::matrix, 1, static_cast<std::uint8_t>(bits)};
}

Price price_of_double(Spelling name) {
    if (name.is({"abs", "neg"})) return folded;
    if (name.is({"div", "rcp", "sqrt", "rsqrt"})) return {Pipe::doubles, 16, 9, 1, true};
    if (name.is({"cvt"})) return {Pipe::doubles, 1, 2};
    const int operations = name.is({"fma", "mad"}) ? 2 : name.is({"add", "sub", "mul"}) ? 1 : 0;
    return {Pipe::doubles, 1, 1, static_cast<std::uint8_t>(operations)};
}

Price price_of_conversion(const Instruction& instruction) {
    const Type to = instruction.type;
    const Type from = instruction.source_type;
    if (to.is_integer() && from.is_integer())
        return to.bytes == 8 || from.bytes == 8 || from.bytes == 1 ? folded : Price{Pipe::logic};
    const bool is_quick =
        from.is_integer() ? from.bytes == 4 : !to.is_integer() && instruction.mode == 0;
    return {is_quick ? Pipe::logic : Pipe::special};
}

Price price_of_float(Spelling name) {
    if (name.is({"abs", "neg"})) return folded;
    if (name.is({"div", "rcp", "sqrt"}) && !name.has(".approx") && !name.has(".full"))
        return {Pipe::special, 12, 1, 1, true};
    if (name.is({"div", "rcp", "sqrt", "rsqrt", "sin", "cos", "tanh", "ex2", "lg2"}))
        return {Pipe::special, static_cast<std::uint8_t>(name.has(".ftz") ? 1 : 3), 1, 1, true};
    if (!name.is({"add", "sub", "mul", "fma", "mad"})) return {Pipe::logic};
    const int operations = (name.is({"fma", "mad"}) ? 2 : 1) * (name.has("x2") ? 2 : 1);
    return {Pipe::floats, 1, 1, static_cast<std::uint8_t>(operations)};
}

// A GPU has no divider. It multiplies by a constant's reciprocal, and works any other out.
Price price_of_quotient(const Instruction& instruction) {
    if (instruction.sources[1].bank == Bank::constant) return {Pipe::either, 3, 3};
    return {Pipe::special, static_cast<std::uint8_t>(instruction.type.bytes == 8 ? 60 : 18), 3, 0,
            true};
}

}  // namespace

Price price_of(const Instruction& instruction) {
    const Spelling name{instruction.text};
    if (instruction.cost == Cost::free || name.has(".pred")) return folded;
    if (instruction.multiply_adds != 0) return price_of_product(name);
    if (instruction.cost == Cost::texture) return {Pipe::texture};
    if (name.is(
            {"ld", "ldu", "st", "atom", "red", "cp", "ldmatrix", "stmatrix", "wmma", "mbarrier"}))
        return {Pipe::memory};
    if (name.is({"bra", "brx", "call", "ret", "exit", "bar", "barrier"})) return {Pipe::control};
    if (name.is({"shfl", "redux", "movmatrix"})) return {Pipe::exchange, 1, 1};
    if (name.is({"match"})) return {Pipe::exchange, 1, 8};
    if (name.is({"selp"})) return {Pipe::logic};
    if (name.has(".f64")) return price_of_double(name);
    if (name.is({"cvt"})) return price_of_conversion(instruction);
    if (name.has(".f32") || name.has("f16")) return price_of_float(name);
    if (name.is({"div", "rem"})) return price_of_quotient(instruction);
    if (name.is({"popc", "clz", "bfind", "brev"})) return {Pipe::special};
    if (name.is({"mul"}) && name.has(".wide")) return folded;
    return {name.is({"add", "sub", "mul", "mad", "shl", "dp4a", "dp2a"}) ? Pipe::either
                                                                         : Pipe::logic};
}

}  // namespace clinic::sim
