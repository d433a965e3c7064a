// Copies between registers, and the making of addresses.
#include "simulator/machine/block.hpp"
#include "simulator/machine/instructions/constant_address.hpp"
#include "simulator/machine/instructions/families.hpp"
#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/timing/meter.hpp"

namespace clinic::sim {
namespace {

using Syntax = ptx::Operand::Kind;

void run_unpack(Warp& warp, const Instruction& instruction, Mask lanes) {
    const int bits = instruction.type.bits() / instruction.result_count;
    for_each_lane(lanes, [&](int lane) {
        const std::uint64_t whole = warp.read(instruction.sources[0], lane);
        for (int i = 0; i < instruction.result_count; ++i) {
            warp.write(instruction.results[i], lane, whole >> i * bits & low_bits(bits));
        }
    });
}

std::uint64_t pack(const Instruction& self, const ScalarInputs& x) {
    const int bits = self.type.bits() / self.source_count;
    std::uint64_t whole = 0;
    for (int i = 0; i < self.source_count; ++i) whole |= (x[i] & low_bits(bits)) << i * bits;
    return whole;
}

void run_local_address(Warp& warp, const Instruction& instruction, Mask lanes) {
    const std::uint64_t address =
        window::local_address(0, warp.frame->stack_base + instruction.offset);
    for_each_lane(lanes, [&](int lane) { warp.write(instruction.results[0], lane, address); });
}

// Instruction::mode of a read of the clock.
constexpr std::uint8_t in_nanoseconds = 1;

// With no meter, each read moves the clock on further than the last, so that a loop that waits for
// it ends soon.
void run_clock(Warp& warp, const Instruction& instruction, Mask lanes) {
    Block& block = warp.block;
    ++block.clock_reads;
    Meter* const meter = block.is_watched ? block.launch.meter : nullptr;
    std::uint64_t time = meter != nullptr ? meter->read_clock(warp)
                                          : block.steps + block.clock_reads * block.clock_reads;
    if (instruction.mode == in_nanoseconds)
        time = static_cast<std::uint64_t>(1e6 * time / warp.machine.target->clock_khz);
    for_each_lane(lanes, [&](int lane) { warp.write(instruction.results[0], lane, time); });
}

void decode_move(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    const Type type = instruction.type = decoder.take_type();
    const ptx::Operand& source = decoder.operand(1);
    instruction.cost = Cost::free;
    instruction.flow = Flow::bitwise;
    instruction.role = Role::pure;
    decoder.add_results(decoder.operand(0));
    if (instruction.result_count > 1) {
        decoder.add_source(source, type);
        instruction.execute = run_unpack;
    } else if (source.kind == Syntax::vector) {
        decoder.require(source.parts.size() <= 4);
        for (const ptx::Operand& part : source.parts) decoder.add_source(part, type_b32);
        use_scalar(instruction, pack);
    } else if (source.name == "%clock" || source.name == "%clock64" ||
               source.name == "%globaltimer") {
        instruction.execute = run_clock;
        if (source.name == "%globaltimer") instruction.mode = in_nanoseconds;
        decoder.symbols().function().habits.reads_clock = true;
        instruction.role = Role::other;
    } else if (const auto symbol = decoder.symbol_in(source);
               symbol && symbol->space == Space::local) {
        instruction.offset = symbol->address + source.value;
        instruction.execute = run_local_address;
        instruction.role = Role::other;
    } else {
        decoder.add_source(source, type);
        use_copy(instruction);
    }
}

std::uint64_t add_window(std::uint64_t address, std::uint64_t window) { return address + window; }

void run_constant_to_generic(Warp& warp, const Instruction& instruction, Mask lanes) {
    require_whole_address(warp, instruction, lanes);
    write_some_lanes(warp.words<std::uint64_t>(instruction.results[0]),
                     warp.words<std::uint64_t>(instruction.sources[0]), lanes);
}

void decode_address_conversion(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    const bool from_generic = decoder.take("to");
    const Space space = decoder.take_space();
    const std::uint64_t start = window::of(space);
    decoder.require(decoder.take("u64"));
    decoder.add_operands({type_b64});
    if (start == 0) {
        use_copy(instruction);
        if (space == Space::constant && !from_generic) {
            instruction.execute = run_constant_to_generic;
            instruction.role = Role::other;
        }
        return;
    }
    decoder.add_source(decoder.symbols().constant(from_generic ? -start : start, true));
    instruction.execute = lanewise<add_window>;
    instruction.role = Role::pure;
    instruction.cost = Cost::free;
}

// The window of global memory is whatever the others leave, and holds a kernel's parameters too.
bool is_in_space(const Warp& warp, std::uint64_t address, Space space) {
    if (window::of(space) != 0) return window::holds(window::of(space), address);
    if (window::holds(window::shared, address) || window::holds(window::local, address))
        return false;
    const Allocation* allocation = warp.machine.memory.near(address);
    return space == (allocation != nullptr ? allocation->region.space : Space::global);
}

void run_space_test(Warp& warp, const Instruction& instruction, Mask lanes) {
    for_each_lane(lanes, [&](int lane) {
        const std::uint64_t address = warp.read(instruction.sources[0], lane);
        warp.write(instruction.results[0], lane,
                   truth(is_in_space(warp, address, instruction.space)));
    });
}

void decode_space_test(Decoder& decoder) {
    decoder.instruction().space = decoder.take_space();
    decoder.add_operands({type_b64});
    decoder.instruction().execute = run_space_test;
}

}  // namespace

void add_move_opcodes(OpcodeTable& table) {
    table.other.insert({{"mov", decode_move},
                        {"cvta", decode_address_conversion},
                        {"isspacep", decode_space_test}});
}

}  // namespace clinic::sim
