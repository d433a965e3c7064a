#include "simulator/machine/look_ahead.hpp"

#include <condition_variable>

#include "simulator/machine/block.hpp"
#include "simulator/machine/cores.hpp"
#include "simulator/machine/journal.hpp"

namespace clinic::sim {
namespace {

constexpr std::uint64_t steps_worth_a_core = 1'000'000;
// Enough that handing the turn to another thread costs little.
constexpr std::uint64_t steps_in_a_batch = 40'000;

class LookAhead {
public:
    LookAhead(Launch& launch, BlockQueue& queue, std::uint64_t batch)
        : launch_(launch),
          queue_(queue),
          batch_(batch),
          next_batch_(queue.next_turn()),
          committed_(queue.next_turn()) {}

    void work(bool shows_progress) {
        Journal journal(launch_.machine);
        Block block(launch_, launch_.kernel, true);
        block.journal = &journal;
        const std::uint64_t blocks = volume_of(launch_.shape.grid);
        for (std::uint64_t first = 0; (first = next_batch_.fetch_add(batch_)) < blocks;) {
            const std::uint64_t end = std::min(first + batch_, blocks);
            journal.clear();
            const std::vector<Tally> tallies = run_batch(block, first, end);
            std::unique_lock<std::mutex> lock(mutex_);
            turn_passed_.wait(lock, [&] { return has_ended_ || committed_ == first; });
            if (has_ended_) return;
            for (auto tally = tallies.begin(); tally != tallies.end() && commit(block, *tally);
                 ++tally)
                ++committed_;
            if (shows_progress) launch_.show_progress(launch_.blocks_finished);
            has_ended_ = committed_ != end;
            turn_passed_.notify_all();
            if (has_ended_) return;
        }
    }

    // Lets the other threads go, when one cannot go on.
    void abandon() {
        const std::lock_guard<std::mutex> lock(mutex_);
        has_ended_ = true;
        turn_passed_.notify_all();
    }

private:
    // Of the blocks that reached their end.
    std::vector<Tally> run_batch(Block& block, std::uint64_t first, std::uint64_t end) {
        std::vector<Tally> tallies;
        is_running_ahead = true;
        try {
            for (std::uint64_t turn = first; turn < end && !has_ended_; ++turn) {
                block.begin(queue_.block_at(turn));
                block.tally = {};
                if (block.run() != Block::Turn::finished) break;
                tallies.push_back(block.tally);
            }
        } catch (...) {
            // Whatever it was, the block meets it again in its own turn.
        }
        is_running_ahead = false;
        return tallies;
    }

    bool commit(Block& block, const Tally& tally) {
        if (!queue_.has_budget() || !block.journal->commit_next(block)) return false;
        queue_.take_next();
        launch_.tally += tally;
        launch_.machine.checked_steps += tally.warp_instructions;
        ++launch_.checked_blocks;
        ++launch_.blocks_finished;
        return true;
    }

    Launch& launch_;
    BlockQueue& queue_;
    const std::uint64_t batch_;
    std::atomic<std::uint64_t> next_batch_;
    std::uint64_t committed_;  // the next turn
    std::atomic<bool> has_ended_ = false;
    std::mutex mutex_;
    std::condition_variable turn_passed_;
};

}  // namespace

std::uint64_t check_ahead(Launch& launch, BlockQueue& queue, std::uint64_t steps) {
    const Habits& habits = launch.kernel.habits;
    const std::uint64_t worthwhile =
        std::min(queue.remaining(), queue.remaining() * steps / steps_worth_a_core);
    if (worthwhile < 2 || !queue.has_budget() || launch.machine.settings.keeps_instructions() ||
        launch.meter != nullptr || has_clusters(launch.shape) || habits.needs_its_turn ||
        habits.signals || habits.compares_atomically || habits.launches || habits.uses_heap) {
        return 0;
    }
    const std::uint64_t cores = std::min(worthwhile, available_cores());
    if (cores < 2) return 0;
    const std::uint64_t before = launch.blocks_finished;
    LookAhead ahead(launch, queue, steps_in_a_batch / (steps + 1) + 1);
    run_on_cores(cores, [&](std::size_t member) {
        try {
            ahead.work(member == 0 && launch.show_progress);
        } catch (...) {
            ahead.abandon();
            throw;
        }
    });
    return launch.blocks_finished - before;
}

}  // namespace clinic::sim
