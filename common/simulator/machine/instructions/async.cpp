// cp.async, in which each thread copies a few bytes to shared memory.
#include "simulator/machine/instructions/async.hpp"

#include <algorithm>

#include "simulator/machine/addressing.hpp"
#include "simulator/machine/instructions/families.hpp"
#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/transfer.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

constexpr std::size_t largest_async_copy = 16;

struct CopiedBytes {
    std::array<std::uint8_t, largest_async_copy> data{};
    std::array<std::uint8_t, largest_async_copy> defined{};
    OriginId origin = 0;
};

// The sources are the destination, the origin, its offset, and the bytes to read or a predicate
// that says to read none.
std::uint32_t bytes_to_read(const Warp& warp, const Instruction& copy, int lane) {
    const std::uint64_t value = warp.read(copy.sources[3], lane);
    if (copy.source_type.is_predicate()) return value != 0 ? 0 : copy.elements;
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(value, copy.elements));
}

void fetch(Warp& warp, const Instruction& copy, Mask lanes, std::uint32_t bytes,
           Lanes<CopiedBytes>& fetched) {
    const Addressing from{copy.sources[1], warp.read(copy.sources[2], 0), Space::global,
                          copy.elements, bytes};
    AccessSplitter parts(warp, copy, lanes, AccessKind::read, from);
    while (parts.next()) {
        const Region& region = parts.region();
        const bool is_tracked = warp.checked && region.defined != nullptr && !region.wholly_defined;
        for_each_lane(parts.lanes(), [&](int lane) {
            const std::uint64_t offset = parts.offsets()[lane];
            CopiedBytes& own = fetched[lane];
            std::copy_n(region.data + offset, bytes, own.data.begin());
            if (!is_tracked) return;
            std::copy_n(region.defined + offset, bytes, own.defined.begin());
            if (std::count(own.defined.begin(), own.defined.begin() + bytes, 0xFF) != bytes)
                own.origin = origin_at(warp, copy, lane, region, offset, bytes);
        });
        announce(
            {warp, copy, parts.region(), AccessKind::read, parts.lanes(), bytes, parts.offsets()});
    }
}

void run_async_copy(Warp& warp, const Instruction& copy, Mask lanes) {
    require_defined(warp, copy, copy.sources[3], lanes, Use::branch);
    Lanes<CopiedBytes> fetched;
    for (CopiedBytes& own : fetched) own.defined.fill(0xFF);
    for (Mask left = lanes; left != 0;) {
        const std::uint32_t bytes = bytes_to_read(warp, copy, first_lane(left));
        const Mask alike =
            left & lanes_where([&](int lane) { return bytes_to_read(warp, copy, lane) == bytes; });
        if (bytes != 0) fetch(warp, copy, alike, bytes, fetched);
        left &= ~alike;
    }

    const std::uint32_t size = copy.elements;
    AccessSplitter parts(warp, copy, lanes, AccessKind::write);
    while (parts.next()) {
        Region& region = parts.region();
        Mask unchanged = 0;
        for_each_lane(parts.lanes(), [&](int lane) {
            const std::uint64_t offset = parts.offsets()[lane];
            const CopiedBytes& own = fetched[lane];
            if (std::memcmp(own.data.data(), region.data + offset, size) == 0)
                unchanged |= bit_of(lane);
            std::copy_n(own.data.begin(), size, region.data + offset);
            if (!warp.checked) return;
            std::copy_n(own.defined.begin(), size, region.defined + offset);
            std::fill_n(region.origins + offset, size, own.origin);
        });
        const Access write{warp,          copy, region,          AccessKind::write,
                           parts.lanes(), size, parts.offsets(), unchanged};
        announce(write);
        if (warp.checked) warp.block.pending_copies.begin(write);
    }
}

void decode_async_copy(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    decoder.require_one_of({"ca", "cg"});
    decoder.take_cache_hints();
    instruction.space = decoder.take_space();
    decoder.require(instruction.space == Space::shared && decoder.take("global"));
    const std::uint64_t size = decoder.operand(2).value;
    decoder.require(size == 4 || size == 8 || size == largest_async_copy);
    instruction.type = {Type::Kind::bits, 1};
    instruction.elements = static_cast<std::uint8_t>(size);

    decoder.add_address(decoder.operand(0));
    const std::uint64_t offset = instruction.offset;
    decoder.add_address(decoder.operand(1));
    decoder.add_source(decoder.symbols().constant(std::exchange(instruction.offset, offset), true));
    instruction.space = Space::shared;
    const ptx::Operand& amount = decoder.operand(decoder.operand_count() > 3 ? 3 : 2);
    decoder.add_source(amount, type_b32);
    instruction.source_type =
        decoder.symbols().is_predicate(amount.name, decoder.scope()) ? type_predicate : type_b32;
    instruction.execute = run_async_copy;
}

void run_commit(Warp& warp, const Instruction& /*instruction*/, Mask lanes) {
    if (warp.checked) warp.block.pending_copies.commit(warp, lanes);
}

void run_wait_group(Warp& warp, const Instruction& instruction, Mask lanes) {
    warp.block.pending_copies.wait(warp, lanes, instruction.offset);
}

void run_wait_all(Warp& warp, const Instruction& instruction, Mask lanes) {
    run_commit(warp, instruction, lanes);
    run_wait_group(warp, instruction, lanes);
}

void decode_async(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    decoder.require(decoder.take("async"));
    instruction.flow = Flow::own;
    if (decoder.take("bulk")) {
        decode_bulk_copy(decoder);
    } else if (decoder.take("commit_group")) {
        instruction.execute = run_commit;
    } else if (decoder.take("wait_all")) {
        instruction.execute = run_wait_all;
    } else if (decoder.take("wait_group")) {
        instruction.offset = decoder.operand(0).value;
        instruction.execute = run_wait_group;
    } else if (decoder.take("mbarrier") && decoder.take("arrive")) {
        decode_arrival_for_copies(decoder);
    } else {
        decode_async_copy(decoder);
    }
}

}  // namespace

void add_async_opcodes(OpcodeTable& table) {
    table.other.insert({{"cp", decode_async}, {"mbarrier", decode_mbarrier}});
}

}  // namespace clinic::sim
