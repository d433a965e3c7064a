// A cluster's barrier, and the addresses of its blocks' shared memory.
#include "simulator/machine/instructions/cluster.hpp"

#include "simulator/machine/block.hpp"
#include "simulator/machine/instructions/families.hpp"

namespace clinic::sim {
namespace {

void run_cluster_arrival(Warp& warp, const Instruction& /*instruction*/, Mask lanes) {
    warp.at_cluster_barrier |= lanes;
}

void run_cluster_wait(Warp& warp, const Instruction& /*instruction*/, Mask lanes) {
    warp.set_aside(lanes, warp.next, Wait::cluster);
}

// A block that is alone in its cluster has no rank in its addresses, and rank 1 lies beyond them.
void run_mapping(Warp& warp, const Instruction& instruction, Mask lanes) {
    for_each_lane(lanes, [&](int lane) {
        const std::uint64_t address = warp.read(instruction.sources[0], lane);
        const std::uint64_t rank = warp.read(instruction.sources[1], lane);
        const bool is_own = rank == 0 && !warp.block.is_cluster;
        warp.write(instruction.results[0], lane,
                   is_own ? address : window::in_block(address, rank));
    });
}

void run_rank_query(Warp& warp, const Instruction& instruction, Mask lanes) {
    for_each_lane(lanes, [&](int lane) {
        const std::uint64_t address = warp.read(instruction.sources[0], lane);
        const bool is_named = warp.block.is_cluster && window::names_block(address);
        warp.write(instruction.results[0], lane, is_named ? window::rank_in(address) : warp.rank);
    });
}

void decode_cluster_address(Decoder& decoder) {
    decoder.take_space();
    const Type type = decoder.take_type();
    const bool maps = decoder.opcode() == "mapa";
    maps ? decoder.add_operands({type, type_b32}) : decoder.add_operands({type});
    decoder.instruction().execute = maps ? run_mapping : run_rank_query;
}

}  // namespace

void decode_cluster_barrier(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    const bool waits = decoder.require_one_of({"arrive", "wait"}) == 1;
    decoder.take_one_of({"release", "relaxed", "acquire"});
    decoder.take("aligned");
    decoder.symbols().function().habits.needs_its_turn = true;
    instruction.execute = waits ? run_cluster_wait : run_cluster_arrival;
    instruction.flow = Flow::own;
    if (waits) instruction.cost = Cost::barrier;
}

bool open_cluster_barrier(Block& block) {
    Mask missing = 0;
    Mask present = 0;
    for (const Warp& warp : block.warps) {
        missing |= warp.alive & ~warp.at_cluster_barrier;
        present |= warp.at_cluster_barrier;
    }
    if (present != 0 && missing == 0) {
        for (Warp& warp : block.warps) warp.at_cluster_barrier = 0;
        if (block.is_watched) block.launch.machine.notify(&Observer::cluster_met, block);
    }
    bool went_on = false;
    for (Warp& warp : block.warps) {
        for (Path& path : warp.paths) {
            if (path.wait != Wait::cluster || (path.lanes & warp.at_cluster_barrier) != 0) continue;
            path.wait = Wait::none;
            went_on = true;
        }
    }
    return went_on;
}

void add_cluster_opcodes(OpcodeTable& table) {
    table.other.insert({{"mapa", decode_cluster_address}, {"getctarank", decode_cluster_address}});
}

}  // namespace clinic::sim
