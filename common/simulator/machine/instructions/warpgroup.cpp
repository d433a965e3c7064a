// The four warps wait for each other at every wgmma instruction. A GPU's need not, but programs
// rely on one warp's wait standing for all four.
#include "simulator/machine/instructions/warpgroup.hpp"

#include "simulator/machine/instructions/families.hpp"
#include "simulator/machine/instructions/lanewise.hpp"

namespace clinic::sim {
namespace {

constexpr std::uint32_t warpgroup_threads = warpgroup_warps * warp_size;

// Instruction::mode.
enum WarpgroupStep : std::uint8_t { fence_products, commit_products, await_products, multiply };

// The paths of a warpgroup that wait at a wgmma instruction.
std::vector<Waiting> waiting_in_warpgroup(Block& block, std::uint32_t first_warp) {
    std::vector<Waiting> waiting;
    const std::size_t end = std::min<std::size_t>(first_warp + warpgroup_warps, block.warps.size());
    for (std::size_t warp = first_warp; warp < end; ++warp)
        block.warps[warp].add_waiting(Wait::warpgroup, waiting);
    return waiting;
}

std::uint32_t threads_with_first(const std::vector<Waiting>& waiting) {
    std::uint32_t threads = 0;
    for (const Waiting& path : waiting)
        threads += path.instruction == waiting.front().instruction ? lane_count(path.lanes) : 0;
    return threads;
}

void run_as_one(Block& block, std::uint32_t first_warp, const Instruction& instruction) {
    Warp& leader = block.warps[first_warp];
    if (instruction.mode == multiply) return run_warpgroup_product(block, first_warp, instruction);
    if (!block.is_checked) return;
    for (std::uint32_t i = 0; i < warpgroup_warps; ++i) {
        Warp& warp = block.warps[first_warp + i];
        if (instruction.mode == fence_products) warp.accumulators.has_fenced = true;
        if (instruction.mode == commit_products) warp.accumulators.commit();
        if (instruction.mode == await_products) warp.accumulators.wait(warp, instruction.offset);
    }
    if (instruction.mode == commit_products)
        leader.machine.notify(&Observer::async_committed, leader, all_lanes, AsyncKind::product);
    if (instruction.mode == await_products) {
        leader.machine.notify(&Observer::async_awaited, leader, instruction, all_lanes,
                              AsyncKind::product);
    }
}

void decode_warpgroup(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    decoder.require(decoder.take("sync") && decoder.take("aligned"));
    instruction.mode = decoder.require_one_of({"fence", "commit_group", "wait_group", "mma_async"});
    if (instruction.mode == await_products) instruction.offset = decoder.operand(0).value;
    if (instruction.mode == multiply) decode_warpgroup_product(decoder);
    Habits& habits = decoder.symbols().function().habits;
    habits.needs_its_turn = habits.has_warpgroups = true;
    instruction.flow = Flow::own;
    instruction.execute = [](Warp& warp, const Instruction&, Mask lanes) {
        warp.set_aside(lanes, warp.next, Wait::warpgroup);
    };
}

// Every thread has all the registers that it needs here.
void decode_register_budget(Decoder& decoder) {
    decoder.require_one_of({"inc", "dec"});
    decoder.require(decoder.take("sync") && decoder.take("aligned") && decoder.take("u32"));
    decoder.instruction().execute = do_nothing;
}

}  // namespace

bool run_warpgroups(Block& block) {
    if (!block.kernel.habits.has_warpgroups) return false;
    bool ran = false;
    for (std::uint32_t first = 0; first < block.warps.size(); first += warpgroup_warps) {
        const std::vector<Waiting> waiting = waiting_in_warpgroup(block, first);
        if (threads_with_first(waiting) != warpgroup_threads) continue;
        const auto for_each_path = [&](auto&& action) {
            for (std::uint32_t i = first; i < first + warpgroup_warps; ++i) {
                for (Path& path : block.warps[i].paths) action(block.warps[i], path);
            }
        };
        for_each_path([](Warp& warp, Path& path) { warp.select(*path.frame); });
        run_as_one(block, first, *waiting.front().instruction);
        for_each_path([](Warp& /*warp*/, Path& path) { path.wait = Wait::none; });
        ran = block.changed_memory = true;
    }
    return ran;
}

bool report_partial_warpgroup(Block& block) {
    for (std::uint32_t first = 0; first < block.warps.size(); first += warpgroup_warps) {
        std::vector<Waiting> waiting = waiting_in_warpgroup(block, first);
        if (waiting.empty()) continue;
        // If the others wait on an mbarrier, that is the fault.
        const auto& waits = block.mbarriers.waits();
        if (std::any_of(waits.begin(), waits.end(), [&](const MbarrierWait& wait) {
                return wait.waiting.warp->index - first < warpgroup_warps;
            }))
            continue;
        const std::uint32_t arrived = threads_with_first(waiting);
        for (Warp& warp : block.warps) {
            if (warp.index - first < warpgroup_warps) warp.add_waiting(Wait::barrier, waiting);
        }
        block.launch.machine.notify_fault(&Observer::warpgroup_stuck, waiting, arrived);
        return true;
    }
    return false;
}

void add_warpgroup_opcodes(OpcodeTable& table) {
    table.other.insert({{"wgmma", decode_warpgroup}, {"setmaxnreg", decode_register_budget}});
}

}  // namespace clinic::sim
