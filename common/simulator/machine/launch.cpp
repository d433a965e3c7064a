#include "simulator/machine/launch.hpp"

#include <algorithm>

#include "simulator/machine/cores.hpp"
#include "simulator/machine/optimised.hpp"
#include "simulator/machine/repeats.hpp"
#include "simulator/machine/scheduler.hpp"
#include "simulator/machine/timing/estimator.hpp"
#include "simulator/machine/timing/meter.hpp"

namespace clinic::sim {
namespace {

// Starting a host thread costs as much as simulating about this many threads.
constexpr std::uint64_t threads_worth_a_core = 2048;
constexpr std::uint64_t grid_workspace_bytes = 8;

std::uint64_t cores_for(const Launch& launch, std::uint64_t blocks) {
    const Habits& habits = launch.kernel.habits;
    const Settings& settings = launch.machine.settings;
    if (settings.profile || settings.one_core || habits.uses_heap || habits.launches) return 1;
    // Only a launch on one thread can pause for the host, and only one that fits would.
    if (habits.signals && !launch.is_cooperative &&
        volume_of(launch.shape.grid) <= room_for(launch))
        return 1;
    const std::uint64_t worthwhile = blocks * volume_of(launch.shape.block) / threads_worth_a_core;
    return std::clamp<std::uint64_t>(std::min(blocks, worthwhile), 1, available_cores());
}

void run_blocks(Launch& launch, BlockQueue& queue, bool checked) {
    if (queue.remaining() == 0) return;
    Crew crew(checked ? 1 : cores_for(launch, queue.remaining()));
    const Kernel& build = checked ? launch.kernel : fastest_build_of(launch.kernel);
    run_on_cores(crew.gave_up_at.size(), [&](std::size_t member) {
        try {
            Scheduler(launch, queue, build, checked, crew, member).run();
        } catch (...) {
            launch.aborted = true;
            throw;
        }
    });
}

// cooperative_groups finds its grid's barrier through %envreg1 and %envreg2.
void provide_workspace(Launch& launch) {
    Allocation*& workspace = launch.machine.grid_workspace;
    if (workspace == nullptr || workspace->freed)
        workspace = &launch.machine.allocate_for_driver(grid_workspace_bytes);
    std::fill_n(workspace->region.data, grid_workspace_bytes, 0);
    launch.workspace = &workspace->region;
}

// Keeps the clock that a kernel reads. No other launch may run meanwhile, which rules out a kernel
// that pauses for another stream.
class ClockKeeper {
public:
    explicit ClockKeeper(Launch& launch) : launch_(launch) {
        const Habits& habits = launch.kernel.habits;
        if (!launch.estimate || !habits.reads_clock || habits.signals) return;
        launch.meter = &meter_.emplace(launch, cache_misses_of(launch));
        launch.machine.add(*launch.meter);
    }
    ClockKeeper(const ClockKeeper&) = delete;
    ClockKeeper& operator=(const ClockKeeper&) = delete;

    ~ClockKeeper() {
        if (meter_) launch_.machine.remove(*std::exchange(launch_.meter, nullptr));
    }

private:
    Launch& launch_;
    std::optional<Meter> meter_;
};

void run_grid(Launch& launch) {
    Machine& machine = launch.machine;
    launch.number = ++machine.launches;
    if (launch.is_cooperative) provide_workspace(launch);
    if (launch.wants_estimate) launch.estimate = estimate_launch(launch);
    const ClockKeeper keeper(launch);
    BlockQueue queue(launch);
    machine.notify(&Observer::launch_began, launch);
    try {
        if (machine.settings.checks && queue.checks_none()) {
            run_unless_repeated(launch, [&] { run_blocks(launch, queue, false); });
        } else {
            if (machine.settings.checks) run_blocks(launch, queue, true);
            run_blocks(launch, queue, false);
        }
    } catch (...) {
        machine.notify(&Observer::launch_ended, launch);
        throw;
    }
    machine.notify(&Observer::launch_ended, launch);
}

// Each grid is followed by its children and theirs, in the order of their launches. The list is
// explicit because a chain of tail launches may be very long.
void run_family(Launch& root) {
    std::vector<std::unique_ptr<Launch>> waiting;
    std::unique_ptr<Launch> child;
    for (Launch* launch = &root;; launch = child.get()) {
        run_grid(*launch);
        if (launch != &root) root.tally += launch->tally;
        auto& children = launch->children;
        std::stable_partition(children.begin(), children.end(),
                              [](const auto& one) { return !one->is_tail; });
        std::move(children.rbegin(), children.rend(), std::back_inserter(waiting));
        if (waiting.empty()) return;
        child = std::move(waiting.back());
        waiting.pop_back();
        child->wait_for_others = root.wait_for_others;
        child->show_progress = root.show_progress;
    }
}

}  // namespace

std::optional<Fault> run_launch(Launch& launch) {
    if (launch.machine.settings.idle) return std::nullopt;
    try {
        run_family(launch);
    } catch (const LaunchAborted& aborted) {
        return aborted.fault;
    }
    return std::nullopt;
}

}  // namespace clinic::sim
