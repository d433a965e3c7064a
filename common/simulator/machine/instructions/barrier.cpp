// Barriers of a block. Threads that have exited are not waited for, as on a GPU.
#include "simulator/machine/instructions/barrier.hpp"

#include "simulator/machine/instructions/cluster.hpp"
#include "simulator/machine/instructions/collective.hpp"
#include "simulator/machine/instructions/families.hpp"
#include "simulator/machine/journal.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

// Instruction::mode. The sources are the barrier's number, its count of threads (0: the whole
// block) and the predicate to reduce.
enum Reduction : std::uint8_t { no_reduction, count_true, all_true, any_true };

// Instruction::offset.
constexpr std::uint64_t whole_block = 1;

std::size_t barrier_number(const Warp& warp, const Instruction& instruction, Mask lanes) {
    return warp.read(instruction.sources[0], first_lane(lanes)) % hardware::barriers_per_block;
}

void run_wait(Warp& warp, const Instruction& instruction, Mask lanes) {
    require_defined(warp, instruction, instruction.sources[2], lanes, Use::branch);
    warp.set_aside(lanes, warp.next, Wait::barrier);
}

// A count is of whole warps, however few lanes they have left: the first stands for those missing.
std::uint32_t threads_counted(const Warp& warp, Mask lanes) {
    return lane_count(has_lane(lanes, first_lane(warp.alive)) ? lanes | ~warp.alive : lanes);
}

void run_arrive(Warp& warp, const Instruction& instruction, Mask lanes) {
    warp.block.arrivals[warp.rank][barrier_number(warp, instruction, lanes)] +=
        threads_counted(warp, lanes);
}

// Calls `action` for each path at a barrier, with the path's frame selected.
template <class Action>
void for_each_waiting(Block& block, std::uint32_t rank, Action&& action) {
    for (Warp& warp : block.warps) {
        if (warp.rank != rank) continue;
        for (Path& path : warp.paths) {
            if (path.wait != Wait::barrier) continue;
            warp.select(*path.frame);
            const Instruction& instruction = path.next[-1];
            action(warp, path, instruction, barrier_number(warp, instruction, path.lanes));
        }
    }
}

struct Gathering {
    std::uint32_t threads = 0;
    std::uint32_t in_whole_warps = 0;
    std::uint32_t expected = 0;
    std::uint32_t agreeing = 0;
};

void open(Block& block, std::uint32_t rank, std::size_t number, const Gathering& gathering) {
    block.waiting.clear();
    for_each_waiting(
        block, rank, [&](Warp& warp, Path& path, const Instruction& instruction, std::size_t at) {
            if (at != number) return;
            path.wait = Wait::none;
            block.waiting.push_back({&warp, &instruction, warp.site_of(instruction), path.lanes});
            if (instruction.mode == no_reduction) return;
            const std::uint32_t value = instruction.mode == count_true ? gathering.agreeing
                                        : instruction.mode == all_true
                                            ? truth(gathering.agreeing == gathering.threads)
                                            : truth(gathering.agreeing != 0);
            for_each_lane(path.lanes,
                          [&](int lane) { warp.write(instruction.results[0], lane, value); });
            mark_defined(warp, instruction.results[0], path.lanes);
        });
    if (block.journal != nullptr) return block.journal->note_barrier(block);
    if (block.is_watched)
        block.launch.machine.notify(&Observer::barrier_opened, block, block.waiting);
}

void decode_barrier(Decoder& decoder) {
    if (decoder.take("warp")) return decode_warp_barrier(decoder);
    if (decoder.take("cluster")) return decode_cluster_barrier(decoder);
    Instruction& instruction = decoder.instruction();
    decoder.take("cta");
    const bool aligned = decoder.take("aligned") || decoder.opcode() == "bar";
    const int form = decoder.require_one_of({"sync", "arrive", "red"});
    const bool reduces = form == 2;
    std::size_t next = 0;
    if (reduces) {
        instruction.mode = 1 + decoder.require_one_of({"popc", "and", "or"});
        decoder.take_type();
        decoder.add_result(decoder.operand(next++));
    }
    decoder.add_source(decoder.operand(next++), type_b32);
    if (next + (reduces ? 1 : 0) < decoder.operand_count()) {
        decoder.add_source(decoder.operand(next++), type_b32);
    } else {
        decoder.add_source(decoder.symbols().constant(0, false));
        if (aligned) instruction.offset = whole_block;
    }
    if (reduces) decoder.add_source(decoder.operand(next), type_predicate);
    instruction.execute = form == 1 ? run_arrive : run_wait;
    instruction.flow = Flow::own;
    instruction.cost = Cost::barrier;
}

bool open_barriers_of(Block& block, std::uint32_t rank) {
    std::array<Gathering, hardware::barriers_per_block> gatherings{};
    std::uint32_t alive = 0;
    for (const Warp& warp : block.warps) alive += warp.rank == rank ? lane_count(warp.alive) : 0;
    for_each_waiting(
        block, rank, [&](Warp& warp, Path& path, const Instruction& instruction, std::size_t at) {
            Gathering& gathering = gatherings[at];
            gathering.threads += lane_count(path.lanes);
            gathering.in_whole_warps += threads_counted(warp, path.lanes);
            gathering.expected = warp.read(instruction.sources[1], first_lane(path.lanes));
            if (instruction.mode == no_reduction) return;
            gathering.agreeing += lane_count(warp.lanes_true(instruction.sources[2]) & path.lanes);
        });

    bool opened = false;
    for (std::size_t number = 0; number < gatherings.size(); ++number) {
        const Gathering& gathering = gatherings[number];
        if (gathering.threads == 0) continue;
        if (gathering.expected == 0) {
            if (gathering.threads < alive) continue;
        } else {
            const std::uint32_t present = gathering.in_whole_warps + block.arrivals[rank][number];
            if (present < gathering.expected) continue;
            block.arrivals[rank][number] =
                std::min(block.arrivals[rank][number], present - gathering.expected);
        }
        open(block, rank, number, gathering);
        opened = true;
    }
    return opened;
}

}  // namespace

bool open_barriers(Block& block) {
    bool opened = false;
    for (std::uint32_t rank = 0; rank < block.arrivals.size(); ++rank)
        opened |= open_barriers_of(block, rank);
    return opened;
}

bool is_whole_block_barrier(const Instruction& instruction) {
    return instruction.offset == whole_block;
}

void add_barrier_opcodes(OpcodeTable& table) {
    table.other.insert({{"bar", decode_barrier}, {"barrier", decode_barrier}});
}

}  // namespace clinic::sim
