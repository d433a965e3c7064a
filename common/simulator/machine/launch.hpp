// One launch of a kernel, and the function that runs it.
#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "simulator/machine/cluster.hpp"
#include "simulator/machine/late_stores.hpp"
#include "simulator/machine/machine.hpp"
#include "simulator/machine/program.hpp"

namespace clinic::sim {

class Meter;
class UndoLog;

// What ends a launch early. On a GPU these spoil every later call too.
enum class Fault {
    illegal_address,
    misaligned_address,
    illegal_instruction,
    assertion,
    failure,
    timeout
};

struct LaunchAborted {
    Fault fault;
};

struct Launch {
    Launch(Machine& on, const Kernel& what) : machine(on), kernel(what) {}

    BlockNeeds needs() const { return kernel.needs(volume_of(shape.block), dynamic_shared_bytes); }

    Machine& machine;
    const Kernel& kernel;
    std::uint64_t number = 0;  // among the program's launches, from 1, once it has begun
    Shape shape;
    std::uint32_t dynamic_shared_bytes = 0;
    std::vector<std::uint8_t> parameters;
    bool is_cooperative = false;
    HostTrace launched_at;
    // Of a launch from a kernel.
    bool is_child = false;
    SiteId launch_site = no_site;
    bool is_tail = false;  // it follows its parent, and the parent's other children
    // Called, on the thread that called run_launch, while every resident block waits for memory to
    // change. It lets the host and other streams act, and gives false if none of them can any more.
    std::function<bool()> wait_for_others;
    std::function<void(std::uint64_t blocks_finished)> show_progress;

    bool wants_estimate = false;
    std::optional<Estimate> estimate;
    Meter* meter = nullptr;   // whose clock the blocks that it watches read
    UndoLog* undo = nullptr;  // if this is a rehearsal

    std::atomic<std::uint64_t> blocks_started = 0;
    std::atomic<std::uint64_t> blocks_finished = 0;
    std::atomic<bool> aborted = false;
    std::uint64_t checked_blocks = 0;
    bool was_repeat = false;            // it would have changed nothing, and was not run
    const Region* workspace = nullptr;  // of a cooperative launch
    std::set<Allocation*> touched;      // by its unchecked blocks
    LateStores late_stores;
    std::vector<std::unique_ptr<Launch>> children;
    Tally tally;  // its children's is added when they end
};

// Runs the kernels that it launches too. Throws Unsupported.
std::optional<Fault> run_launch(Launch& launch);

}  // namespace clinic::sim
