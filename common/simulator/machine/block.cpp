#include "simulator/machine/block.hpp"

#include <algorithm>

#include "simulator/machine/instructions/barrier.hpp"
#include "simulator/machine/instructions/cluster.hpp"
#include "simulator/machine/instructions/collective.hpp"
#include "simulator/machine/instructions/warpgroup.hpp"
#include "simulator/machine/instructions/whole_warp.hpp"
#include "simulator/machine/interpreter.hpp"
#include "simulator/machine/journal.hpp"

namespace clinic::sim {
namespace {

// A debug build's frames are larger than those that cudaLimitStackSize is for.
std::uint32_t stack_bytes_for(const Kernel& kernel, const Machine& machine) {
    constexpr std::uint64_t least_for_recursion = 64 * 1024;
    constexpr std::uint64_t debug_frame_factor = 8;
    if (!kernel.has_recursion) return kernel.stack_bytes;
    const std::uint64_t room =
        round_up(machine.stack_limit * debug_frame_factor + 1, least_for_recursion);
    return static_cast<std::uint32_t>(std::min(kernel.stack_bytes + room, window::local_cell / 2));
}

// Nothing can run but loops that wait on mbarriers, and no barrier can open.
void break_deadlock(Block& block) {
    for (Warp& warp : block.warps) {
        if (block.mbarriers.holds_up(warp)) continue;
        if (release_partial_warp(warp) || release_stuck_collective(warp)) return;
    }
    if (report_partial_warpgroup(block)) throw LaunchAborted{Fault::timeout};
    if (!block.mbarriers.waits().empty()) {
        block.launch.machine.notify_fault(&Observer::mbarriers_stuck, block,
                                          block.mbarriers.waits());
        throw LaunchAborted{Fault::timeout};
    }
    block.waiting.clear();
    for (Warp& warp : block.warps) {
        for (const Wait wait : {Wait::barrier, Wait::cluster})
            warp.add_waiting(wait, block.waiting);
    }
    block.launch.machine.notify_fault(&Observer::block_stuck, block, block.waiting);
    throw LaunchAborted{Fault::timeout};
}

}  // namespace

Block::Block(Launch& owner, const Kernel& build, bool checked)
    : launch(owner),
      kernel(build),
      stack_bytes(stack_bytes_for(build, owner.machine)),
      is_cluster(has_clusters(owner.shape)),
      is_checked(checked),
      is_watched(checked || owner.machine.settings.profile || owner.undo != nullptr) {
    const std::uint64_t members = volume_of(launch.shape.cluster);
    const std::uint64_t threads = members * warps_for_each_block(launch.shape) * warp_size;
    const std::uint64_t shared_bytes = kernel.shared.back().offset + launch.dynamic_shared_bytes;
    const std::uint64_t spacing = round_up(shared_bytes, 16);
    shared = Storage((members - 1) * spacing + shared_bytes, checked);
    stacks = Storage(threads * stack_bytes, checked);
    arrivals.resize(members);
    for (std::size_t i = 0; i < members * kernel.shared.size(); ++i) {
        const std::uint64_t rank = i / kernel.shared.size();
        Region& region = shared_regions.emplace_back();
        region.index = i;
        const SharedVariable& variable = variable_in(region);
        region.space = Space::shared;
        region.begin = window::shared + kernel.program->shared_address(variable.cell);
        if (is_cluster && window::names_block(region.begin))
            throw Unsupported("clusters in a program with so many shared variables");
        if (is_cluster) region.begin = window::in_block(region.begin, rank);
        region.size =
            variable.cell == dynamic_shared_cell ? launch.dynamic_shared_bytes : variable.bytes;
        region.name = variable.name;
        shared.attach(region, rank * spacing + variable.offset);
    }
    parameters.space = Space::param;
    parameters.begin = window::param;
    parameters.size = launch.parameters.size();
    parameters.data = launch.parameters.data();
    for (std::uint32_t i = 0; i < threads / warp_size; ++i) warps.emplace_back(*this, i);
}

void Block::begin(std::uint64_t number) {
    index = number;
    steps = clock_reads = 0;
    step_limit = launch.machine.settings.max_steps;
    for (auto& counts : arrivals) counts = {};
    loop_watch.clear();
    pending_copies.clear();
    mbarriers.clear();
    announced = has_waited = false;
    for (Warp& warp : warps) warp.reset();
    for (Region& region : shared_regions) {
        const bool starts_clear = variable_in(region).cell == reserved_shared_cell;
        if (starts_clear || is_checked)
            std::fill_n(region.data, region.size, starts_clear ? 0 : poison_byte);
        if (!is_checked) continue;
        std::fill_n(region.defined, region.size, starts_clear ? 0xFF : 0);
        std::fill_n(region.origins, region.size, 0);
    }
}

Region& Block::parameters_at(std::uint64_t address) {
    const std::uint64_t draft = (address - window::param) / ChildDraft::spacing - 1;
    return draft < child_drafts.size() ? child_drafts[draft].parameters : parameters;
}

Block::Turn Block::run() {
    Machine& machine = launch.machine;
    if (journal != nullptr) {
        journal->note_beginning(*this);
    } else if (is_watched) {
        machine.notify(announced ? &Observer::block_resumed : &Observer::block_began, *this);
    }
    announced = true;
    changed_memory = false;
    for (;;) {
        bool gave_way = false;
        bool any_alive = false;
        polled = false;
        mbarriers.begin_round();
        for (std::size_t turn = 0; turn < warps.size(); ++turn) {
            Warp& warp = warps[machine.settings.awkward ? warps.size() - 1 - turn : turn];
            gave_way |= run_warp(warp);
            any_alive |= warp.alive != 0;
        }
        if (!any_alive) break;
        const bool opened = open_barriers(*this);
        if (opened) pending_copies.note_barrier();
        const bool goes_on = run_warpgroups(*this) || open_cluster_barrier(*this) || opened;
        if (!goes_on && !gave_way) mbarriers.begin_round();  // its waits were only looks
        if (!goes_on && (!gave_way || mbarriers.is_deadlocked(*this))) break_deadlock(*this);
        has_waited = polled;
        if (polled || launch.aborted) return changed_memory ? Turn::waiting : Turn::stalled;
    }
    if (is_watched && journal == nullptr) machine.notify(&Observer::block_ended, *this);
    return Turn::finished;
}

}  // namespace clinic::sim
