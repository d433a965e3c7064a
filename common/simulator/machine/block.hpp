// A resident block: its warps and its shared memory. One Block serves many of a grid's blocks.
#pragma once

#include <deque>
#include <set>

#include "simulator/machine/hardware.hpp"
#include "simulator/machine/launch.hpp"
#include "simulator/machine/loop_watch.hpp"
#include "simulator/machine/mbarriers.hpp"
#include "simulator/machine/pending_copies.hpp"
#include "simulator/machine/warp.hpp"

namespace clinic::sim {

class Journal;

// A launch from a kernel, while its thread stores the arguments.
struct ChildDraft {
    // Each draft's parameters have a stretch of the parameter window, after the kernel's own.
    static constexpr std::uint64_t spacing = 1 << 16;

    std::unique_ptr<Launch> launch;  // null: the draft is free
    Storage storage;
    Region parameters;
};

struct Block {
    enum class Turn {
        finished,
        waiting,  // for memory to change, after changing some itself
        stalled,  // the same, with nothing to show for its turn
    };

    Block(Launch& owner, const Kernel& build, bool checked);

    void begin(std::uint64_t number);
    // Throws LaunchAborted and Unsupported.
    Turn run();

    // A cache, whose entry may be null or for other addresses.
    Region*& recent_region(std::uint64_t address) {
        return recent_regions[((address >> 19) * 0x9E3779B97F4A7C15 >> 58)];
    }
    // The kernel's own, or those that a thread is gathering for a launch.
    Region& parameters_at(std::uint64_t address);

    const SharedVariable& variable_in(const Region& shared_region) const {
        return kernel.shared[shared_region.index % kernel.shared.size()];
    }

    bool has_late_stores() const { return is_checked && launch.machine.settings.awkward; }
    // For a fence, or an access that may be a release.
    void deliver_stores_if(bool releases, Reach reach) {
        if (releases && reach != Reach::block && has_late_stores())
            launch.late_stores.deliver_from(index);
    }

    Launch& launch;
    const Kernel& kernel;             // the launch's, or another build of it
    const std::uint32_t stack_bytes;  // for each thread
    const bool is_cluster;            // see cluster.hpp
    const bool is_checked;
    const bool is_watched;  // observers hear of all that it does, and not only of its faults
    std::uint64_t index = 0;
    Storage shared;
    Storage stacks;
    FramePool frames;
    std::deque<Warp> warps;
    std::vector<Region> shared_regions;  // as Kernel::shared, for each block of a cluster in turn
    Region parameters;
    std::array<Region*, 64> recent_regions{};
    std::set<Allocation*> touched;  // unless it is watched
    Journal* journal = nullptr;     // if it runs ahead of its turn
    PendingCopies pending_copies;
    Mbarriers mbarriers;
    std::deque<ChildDraft> child_drafts;

    // Threads that have passed bar.arrive, for each barrier.
    std::vector<std::array<std::uint32_t, hardware::barriers_per_block>> arrivals;  // by rank
    std::vector<Waiting> waiting;
    bool shows_progress = false;
    bool announced = false;
    bool changed_memory = false;
    bool polled = false;
    bool has_waited = false;  // its last turn ended in a wait for memory to change
    std::uint64_t steps = 0;
    std::uint64_t step_limit = 0;
    LoopWatch loop_watch;
    std::uint64_t clock_reads = 0;
    Tally tally;
};

}  // namespace clinic::sim
