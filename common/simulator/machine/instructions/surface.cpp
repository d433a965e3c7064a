// suld and sust. The x coordinate counts bytes.
#include <fmt/format.h>

#include <algorithm>

#include "simulator/machine/addressing.hpp"
#include "simulator/machine/instructions/builtins.hpp"
#include "simulator/machine/instructions/families.hpp"
#include "simulator/machine/instructions/texture_operands.hpp"
#include "simulator/machine/timing/rehearsal.hpp"
#include "simulator/machine/transfer.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

// Instruction::mode: what happens outside the surface.
enum Boundary : std::uint8_t { boundary_trap, boundary_clamp, boundary_zero };

std::optional<std::uint64_t> locate(Warp& warp, const Instruction& instruction,
                                    const TexelGrid& grid, int lane, AccessKind kind) {
    const Geometry geometry = geometry_of(instruction);
    const std::int64_t size = instruction.type.bytes * instruction.elements;
    const std::int64_t row_bytes = std::int64_t{grid.size[0]} * grid.format.bytes();
    const std::array<std::int64_t, 3> last = {row_bytes / size * size - size, grid.size[1] - 1,
                                              grid.size[2] - 1};
    const Operand* operand = &instruction.sources[1];
    std::array<std::int64_t, 3> at{};
    if (geometry.layered) at[2] = warp.words<std::uint32_t>(*operand++)[lane];
    for (int axis = 0; axis < geometry.dimensions; ++axis)
        at[axis] = sign_extend(warp.read(operand[axis], lane), 32);

    if (at[0] % size != 0) {
        const Region& region = grid.allocation->region;
        warp.machine.notify_fault(
            &Observer::refused,
            BadAccess{warp, instruction, BadAccess::Problem::misaligned, kind, lane,
                      region.begin + at[0], static_cast<std::uint32_t>(size), &region});
        throw LaunchAborted{Fault::misaligned_address};
    }
    for (std::size_t axis = 0; axis < at.size(); ++axis) {
        if (at[axis] >= 0 && at[axis] <= last[axis]) continue;
        if (instruction.mode == boundary_trap) {
            trap(warp, instruction, lane, Trap::surface,
                 fmt::format("byte {} of row {}, in a surface of {} rows of {} bytes", at[0], at[1],
                             grid.size[1], row_bytes));
        }
        if (instruction.mode == boundary_zero || last[axis] < 0) return std::nullopt;
        at[axis] = std::clamp<std::int64_t>(at[axis], 0, last[axis]);
    }
    return grid.offset_of(at[0], at[1], at[2]);
}

void access_surface(Warp& warp, const Instruction& instruction, const Texture& surface,
                    Mask lanes) {
    const AccessKind kind = instruction.result_count > 0 ? AccessKind::read : AccessKind::write;
    Lanes<std::uint64_t> offsets{};
    Mask inside = 0;
    for_each_lane(lanes, [&](int lane) {
        const std::optional<std::uint64_t> offset =
            locate(warp, instruction, surface.grid, lane, kind);
        if (offset) inside |= bit_of(lane);
        offsets[lane] = offset.value_or(0);
    });
    give_zeros(warp, instruction, lanes & ~inside);
    if (inside == 0) return;
    Region& region = surface.grid.allocation->region;
    const std::uint32_t size = instruction.type.bytes * instruction.elements;
    Mask unchanged = 0;
    if (kind == AccessKind::read) {
        load_elements(warp, instruction, {region, offsets, 0, inside});
    } else {
        if (UndoLog* undo = warp.block.launch.undo) undo->keep(region, offsets, inside, size);
        unchanged = store_elements(warp, instruction, {region, offsets, 0, inside});
    }
    announce({warp, instruction, region, kind, inside, size, offsets, unchanged});
}

void decode_surface_access(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    const bool loads = decoder.opcode() == "suld";
    decoder.require(decoder.take("b"));
    instruction.mode = decoder.require_one_of({"trap", "clamp", "zero"});
    instruction.elements = 1 << (decoder.take_one_of({"v2", "v4"}) + 1);
    instruction.type = decoder.take_type();
    add_texture_operands(decoder, decoder.operand(loads ? 1 : 0), type_b32);
    const std::vector<ptx::Operand> values = Decoder::elements_of(decoder.operand(loads ? 0 : 1));
    decoder.require(values.size() == instruction.elements);
    for (const ptx::Operand& value : values) {
        loads ? decoder.add_result(value) : decoder.add_source(value, instruction.type);
    }
    instruction.execute = [](Warp& warp, const Instruction& self, Mask lanes) {
        for_each_texture(warp, self, lanes, true, access_surface);
    };
}

}  // namespace

void add_surface_opcodes(OpcodeTable& table) {
    table.other.insert({{"suld", decode_surface_access}, {"sust", decode_surface_access}});
}

}  // namespace clinic::sim
