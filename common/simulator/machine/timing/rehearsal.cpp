#include "simulator/machine/timing/rehearsal.hpp"

#include <cmath>

#include "simulator/machine/optimised.hpp"
#include "simulator/machine/scheduler.hpp"

namespace clinic::sim {
namespace {

constexpr std::uint64_t most_blocks = 32;
// Once it has taken this many warp instructions, no further block starts.
constexpr std::uint64_t enough_steps = 150'000;

// While it lasts, the meter is the machine's only observer, and what kernels print is dropped.
class Backstage {
public:
    Backstage(Machine& machine, Meter& meter)
        : machine_(machine),
          observers_(std::exchange(machine.observers, {&meter})),
          access_observers_(std::exchange(machine.access_observers, {&meter})),
          instruction_observers_(std::exchange(machine.instruction_observers, {&meter})),
          printed_(std::exchange(machine.printed, {})),
          dropped_output_(machine.dropped_output) {}
    Backstage(const Backstage&) = delete;
    Backstage& operator=(const Backstage&) = delete;

    ~Backstage() {
        undo.put_back();
        machine_.observers = std::move(observers_);
        machine_.access_observers = std::move(access_observers_);
        machine_.instruction_observers = std::move(instruction_observers_);
        machine_.printed = std::move(printed_);
        machine_.dropped_output = dropped_output_;
    }

    UndoLog undo;

private:
    Machine& machine_;
    std::vector<Observer*> observers_;
    std::vector<Observer*> access_observers_;
    std::vector<Observer*> instruction_observers_;
    std::string printed_;
    bool dropped_output_;
};

// Each is as far as it can be from those before it, along every axis.
std::uint64_t spread_block(std::uint64_t turn, std::uint64_t blocks) {
    constexpr double golden_ratio = 0.6180339887498949;
    if (blocks <= most_blocks) return (turn + blocks / 2) % blocks;
    return static_cast<std::uint64_t>(std::fmod(0.43 + golden_ratio * turn, 1.0) * blocks);
}

// Blocks that wait for each other need all of the grid, or at least those before them.
void run_sample(Launch& launch, const Kernel& build) {
    const std::uint64_t blocks = volume_of(cluster_grid(launch.shape));
    if (launch.is_cooperative) {
        BlockQueue queue(launch);
        Crew crew(1);
        return Scheduler(launch, queue, build, false, crew, 0).run();
    }
    Block block(launch, build, false);
    for (std::uint64_t turn = 0; turn < std::min(blocks, most_blocks); ++turn) {
        block.begin(build.habits.signals ? turn : spread_block(turn, blocks));
        Block::Turn outcome = block.run();
        for (int idle = 0; outcome != Block::Turn::finished && idle < 64; outcome = block.run())
            idle = outcome == Block::Turn::stalled ? idle + 1 : 0;
        launch.tally = block.tally;
        if (outcome != Block::Turn::finished) return;
        if (turn > 0 && block.tally.warp_instructions > enough_steps) return;
    }
}

}  // namespace

void UndoLog::keep(const Region& region, std::uint64_t offset, std::uint64_t size) {
    if (region.allocation == nullptr) return;
    places_.emplace_back(region.data + offset, size);
    bytes_.insert(bytes_.end(), region.data + offset, region.data + offset + size);
}

void UndoLog::keep(const Region& region, const Lanes<std::uint64_t>& offsets, Mask lanes,
                   std::uint64_t size) {
    for_each_lane(lanes, [&](int lane) { keep(region, offsets[lane], size); });
}

void UndoLog::put_back() {
    for (; !places_.empty(); places_.pop_back()) {
        const auto [place, size] = places_.back();
        std::memcpy(place, &bytes_[bytes_.size() - size], size);
        bytes_.resize(bytes_.size() - size);
    }
}

bool can_be_rehearsed(const Launch& launch) {
    const Habits& habits = launch.kernel.habits;
    return !habits.uses_heap && !habits.launches && !may_talk_to_host(launch);
}

std::uint64_t rehearse(const Launch& launch, Meter& meter) {
    Launch copy(launch.machine, launch.kernel);
    copy.shape = launch.shape;
    copy.dynamic_shared_bytes = launch.dynamic_shared_bytes;
    copy.parameters = launch.parameters;
    copy.is_cooperative = launch.is_cooperative;
    copy.workspace = launch.workspace;
    copy.meter = &meter;
    Backstage backstage(launch.machine, meter);
    copy.undo = &backstage.undo;
    try {
        run_sample(copy, fastest_build_of(launch.kernel));
    } catch (const LaunchAborted&) {
        // The launch itself will meet the same fault, and report it.
    }
    return copy.tally.warp_instructions;
}

}  // namespace clinic::sim
