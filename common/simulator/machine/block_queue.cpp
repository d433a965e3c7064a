#include "simulator/machine/block_queue.hpp"

#include <algorithm>

namespace clinic::sim {
namespace {

constexpr std::uint64_t sampled_launches = 3;
constexpr std::uint64_t leading_blocks = 3;
// Once the samples have cost this many steps, each shrinks to one launch's first and last block.
constexpr std::uint64_t steps_for_samples = 100'000'000;

// The start, the middle and the end of each axis, in every combination.
std::vector<std::uint64_t> edge_blocks(const Dim3& grid) {
    std::set<std::uint64_t> blocks;
    for (const std::uint64_t z : {0U, grid[2] / 2, grid[2] - 1}) {
        for (const std::uint64_t y : {0U, grid[1] / 2, grid[1] - 1}) {
            for (const std::uint64_t x : {0U, grid[0] / 2, grid[0] - 1})
                blocks.insert((z * grid[1] + y) * grid[0] + x);
        }
    }
    return {blocks.begin(), blocks.end()};
}

}  // namespace

// The host's side of such a talk would look like a fault if the kernel's side went unseen.
bool may_talk_to_host(const Launch& launch) {
    if (!launch.kernel.habits.signals) return false;
    const std::vector<Allocation*> live = launch.machine.memory.live();
    return std::any_of(live.begin(), live.end(),
                       [](const Allocation* allocation) { return allocation->host_can_reach(); });
}

BlockQueue::BlockQueue(Launch& launch)
    : launch_(launch), blocks_(volume_of(cluster_grid(launch.shape))) {
    if (launch.undo != nullptr) return;
    const Settings& settings = launch.machine.settings;
    checks_all_ = settings.checks && (settings.check_budget == 0 || settings.profile ||
                                      settings.awkward || may_talk_to_host(launch));
    const bool is_early =
        launch.machine.records[&launch.kernel].launches++ < (is_thrifty() ? 1 : sampled_launches);
    may_sample_ = settings.checks && (is_early || has_budget());
    // Data may be handed on from block to block, and a gap in that chain would look like a race.
    if (may_sample_ && !checks_all_ && !launch.kernel.habits.signals)
        edges_ = edge_blocks(cluster_grid(launch.shape));
}

bool BlockQueue::has_budget() const {
    const Machine& machine = launch_.machine;
    return checks_all_ ||
           (machine.settings.checks && machine.checked_steps < machine.settings.check_budget);
}

// 0, 2, 1, 4, 3...: a program that relies on the order of its blocks must not be right by luck.
// Either order is its own inverse, so this also gives the turn of a block.
std::uint64_t BlockQueue::block_at(std::uint64_t turn) const {
    if (launch_.machine.settings.awkward) return blocks_ - 1 - turn;
    if (turn % 2 == 1) return turn + 1 < blocks_ ? turn + 1 : turn;
    return turn == 0 ? 0 : turn - 1;
}

bool BlockQueue::is_thrifty() const {
    const Machine& machine = launch_.machine;
    return machine.checked_steps > machine.settings.check_budget + steps_for_samples;
}

std::optional<std::uint64_t> BlockQueue::take_checked(bool is_awaited) {
    if (is_awaited || has_budget() ||
        (may_sample_ && next_turn_ < (is_thrifty() ? 1 : leading_blocks)))
        return take_next();
    while (!edges_.empty()) {
        const std::uint64_t block = edges_.back();
        edges_.pop_back();
        if (block_at(block) < next_turn_ || (is_thrifty() && block != blocks_ - 1)) continue;
        taken_early_.insert(taken_early_.begin(), block);
        ++launch_.blocks_started;
        return block;
    }
    return std::nullopt;
}

std::optional<std::uint64_t> BlockQueue::take_next() {
    while (next_turn_ < blocks_) {
        const std::uint64_t turn = next_turn_++;
        if (turn >= blocks_) break;
        const std::uint64_t block = block_at(turn);
        if (std::binary_search(taken_early_.begin(), taken_early_.end(), block)) continue;
        ++launch_.blocks_started;
        return block;
    }
    return std::nullopt;
}

}  // namespace clinic::sim
