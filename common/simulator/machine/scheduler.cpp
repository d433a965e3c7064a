#include "simulator/machine/scheduler.hpp"

#include <algorithm>
#include <thread>

#include "simulator/machine/look_ahead.hpp"

namespace clinic::sim {
namespace {

// Blocks may seem to wait for a round or two while they only read.
constexpr int rounds_before_pausing = 8;

}  // namespace

std::uint64_t room_for(const Launch& launch) {
    const Target& target = *launch.machine.target;
    const std::uint64_t clusters =
        target.resident_blocks(launch.needs()) / volume_of(launch.shape.cluster);
    return std::max<std::uint64_t>(clusters, target.multiprocessors);
}

Scheduler::Scheduler(Launch& launch, BlockQueue& queue, const Kernel& build, bool checked,
                     Crew& crew, std::size_t member)
    : launch_(launch),
      queue_(queue),
      build_(build),
      checked_(checked),
      crew_(crew),
      member_(member) {
    crew.gave_up_at[member] = 0;
}

Scheduler::~Scheduler() {
    ++crew_.advances;
    crew_.gave_up_at[member_] = Crew::gone;
    const std::lock_guard<std::mutex> lock(launch_.machine.mutex);
    for (const auto& block : blocks_) {
        launch_.tally += block->tally;
        launch_.touched.merge(block->touched);
    }
}

void Scheduler::run() {
    bool others_may_act = crew_.gave_up_at.size() == 1 && launch_.wait_for_others;
    for (int stalled_rounds = 0; !launch_.aborted;) {
        if (checked_ && resident_ == 0 && launch_.blocks_finished >= next_look_ahead_)
            use_other_cores();
        if ((stalled_rounds > 0 || resident_ == 0) && admit()) stalled_rounds = 0;
        if (resident_ == 0) return;
        if (others_may_act && stalled_rounds >= rounds_before_pausing) {
            others_may_act = launch_.wait_for_others();
            if (others_may_act) stalled_steps_ = 0;
            stalled_rounds = 0;
        }
        ++stalled_rounds;
        for (std::size_t i = 0; i < resident_;) {
            const Block::Turn turn = take_turn(*blocks_[i]);
            if (turn != Block::Turn::stalled) stalled_rounds = 0;
            if (turn == Block::Turn::finished) {
                std::swap(blocks_[i], blocks_[--resident_]);
            } else {
                ++i;
            }
        }
    }
}

// An attempt that gets nowhere is wasted, so they come ever more seldom.
void Scheduler::use_other_cores() {
    constexpr std::uint64_t backing_off = 8;
    const std::uint64_t finished = check_ahead(launch_, queue_, blocks_.front()->steps);
    look_ahead_pause_ =
        finished > backing_off * look_ahead_pause_ ? 1 : look_ahead_pause_ * backing_off;
    next_look_ahead_ = launch_.blocks_finished + look_ahead_pause_;
}

// Doubles the resident blocks, so that a wait for the whole grid costs few rounds.
bool Scheduler::admit() {
    const std::size_t before = resident_;
    const std::size_t wanted =
        before == 0 ? 1 : std::min<std::size_t>(before * 2, room_for(launch_));
    while (resident_ < wanted) {
        const std::optional<std::uint64_t> next =
            checked_ ? queue_.take_checked(before > 0) : queue_.take_next();
        if (!next) break;
        if (checked_) ++launch_.checked_blocks;
        if (resident_ == blocks_.size())
            blocks_.push_back(std::make_unique<Block>(launch_, build_, checked_));
        blocks_[resident_]->shows_progress = member_ == 0 && launch_.show_progress;
        blocks_[resident_++]->begin(*next);
    }
    return resident_ > before;
}

Block::Turn Scheduler::take_turn(Block& block) {
    const std::uint64_t before = block.steps;
    const Block::Turn turn = block.run();
    if (checked_) launch_.machine.checked_steps += block.steps - before;
    if (turn == Block::Turn::stalled) {
        note_stall(block, block.steps - before);
        return turn;
    }
    ++crew_.advances;
    if (turn == Block::Turn::finished) {
        const std::uint64_t finished = ++launch_.blocks_finished;
        if (block.shows_progress) launch_.show_progress(finished);
    }
    return turn;
}

// Waiting blocks share one limit, or a deadlock would take as many times longer to show.
void Scheduler::note_stall(Block& block, std::uint64_t steps) {
    const std::uint64_t advances = crew_.advances;
    if (std::exchange(advances_seen_, advances) != advances) stalled_steps_ = 0;
    stalled_steps_ += steps;
    if (block.step_limit != 0) block.step_limit += steps;
    if (crew_.gave_up_at.size() > 1) std::this_thread::yield();
    if (stalled_steps_ <= launch_.machine.settings.max_steps) return;
    crew_.gave_up_at[member_] = advances;
    for (const auto& other : crew_.gave_up_at) {
        if (other < advances) return;
    }
    block.step_limit = 0;
    block.loop_watch.lose_patience();
}

}  // namespace clinic::sim
