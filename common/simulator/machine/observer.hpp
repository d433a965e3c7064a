// What the machine tells its checkers. It judges nothing itself, and words no finding.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "simulator/machine/async_work.hpp"
#include "simulator/machine/geometry.hpp"
#include "simulator/machine/instruction.hpp"
#include "simulator/machine/region.hpp"

namespace clinic::sim {

struct Block;
struct Launch;
struct MbarrierWait;
struct Texture;

enum class AccessKind : std::uint8_t { read, write, update };

// How each run of eight lanes lies in memory, if the whole warp takes part and all runs are alike.
enum class Pattern : std::uint8_t { scattered, consecutive, one_place };
constexpr int run_lanes = 8;

// From the offset of each run's first lane, to those of all lanes.
inline void spread_runs(const std::uint64_t* starts, std::uint64_t stride,
                        Lanes<std::uint64_t>& offsets) {
    const Words64 steps = {0, stride, 2 * stride, 3 * stride};
    for (int lane = 0; lane < warp_size; lane += 4)
        *reinterpret_cast<Words64*>(&offsets[lane]) =
            steps + (starts[lane / run_lanes] + lane % run_lanes * stride);
}

// The lanes of one instruction that fall inside one region.
struct Access {
    Warp& warp;
    const Instruction& instruction;
    Region& region;
    AccessKind kind;
    Mask lanes;
    std::uint32_t size;
    const Lanes<std::uint64_t>& offsets;
    Mask unchanged = 0;             // lanes that wrote what was there already
    SiteId earlier_site = no_site;  // of a copy that completes only now
    bool holds_back = false;        // it is to an mbarrier, and itself publishes nothing
    Pattern pattern = Pattern::scattered;
    bool is_bulk = false;  // one lane's, and of any size

    SiteId site() const;
};

// Four bytes of shared memory, and the asynchronous copy that is on its way to them.
struct PendingWord {
    bool is_pending = false;
    SiteId site = no_site;
    std::uint16_t thread = 0;
    bool was_filled = false;     // by an earlier copy
    std::uint16_t barriers = 0;  // that the block had passed when this one began
};

// One lane's access that was not made.
struct BadAccess {
    enum class Problem { outside, freed, host_pointer, null_pointer, misaligned };

    Warp& warp;
    const Instruction& instruction;
    Problem problem;
    AccessKind kind;
    int lane;
    std::uint64_t address;
    std::uint32_t size;
    const Region* nearest;  // may be null
};

// Ways in which an undefined value can change what a kernel does.
enum class Use { branch, address, print, coordinate, host_memory };

// Threads that wait at one instruction.
struct Waiting {
    Warp* warp;
    const Instruction* instruction;
    SiteId site;
    Mask lanes;
};

enum class MbarrierUse { arrived, tracks_copies, completed, passed };

enum class MaskProblem { caller_not_named, masks_differ };

struct MatrixMisuse {
    enum class Problem {
        partial_warp,
        addresses_differ,
        strides_differ,
        stride,
        address,
        not_shared,
        private_memory,
    };

    Problem problem;
    Mask lanes;               // that are there, or that are at fault
    std::uint64_t bytes = 0;  // that should have been a multiple
    std::uint64_t multiple = 0;
};

enum class Trap {
    instruction,
    assertion,
    stack_overflow,
    stack_limit,
    bad_function_pointer,
    bad_free,
    surface
};

// Thrown when a block that runs ahead of its turn meets something that cannot be put off.
struct Retreat {};
// Whether this thread is running such a block.
inline thread_local bool is_running_ahead = false;

class Observer {
public:
    virtual ~Observer() = default;

    // These two are called so often that an observer must ask for them.
    virtual bool watches_accesses() const { return false; }
    virtual void accessed(const Access&) {}
    virtual bool watches_instructions() const { return false; }
    virtual void executing(const Warp&, const Instruction&, Mask /*lanes*/) {}
    // An observer of instructions may keep to some blocks.
    virtual bool follows(const Block&) const { return true; }
    virtual void executed(const Warp&, const Instruction&) {}

    // For blocks that run ahead; see look_ahead.hpp. A screen watches one thread's blocks, in their
    // shared memory alone, and throws Retreat at anything that may be a fault.
    virtual std::unique_ptr<Observer> make_screen() const { return nullptr; }
    // Whether the launch has written any of the region, and a place that the access reads.
    virtual bool has_fresh_data(const Region&) { return false; }
    virtual bool reads_fresh_data(const Access&) { return false; }

    virtual void launch_began(const Launch&) {}
    virtual void launch_ended(const Launch&) {}
    // A thread has launched a kernel, which begins once the thread's own launch has ended.
    virtual void child_launched(const Launch& /*child*/) {}
    virtual void child_refused(const Warp&, const Instruction&, int /*lane*/,
                               const std::string& /*reason*/) {}
    // Blocks take turns only when one of them waits for another.
    virtual void block_began(const Block&) {}
    virtual void block_resumed(const Block&) {}
    virtual void block_ended(const Block&) {}

    virtual void barrier_opened(const Block&, const std::vector<Waiting>&) {}
    virtual void cluster_met(const Block&) {}
    // A shuffle or a vote brings lanes together too, but only __syncwarp orders memory.
    virtual void lanes_met(const Warp&, Mask /*lanes*/, bool /*orders_memory*/) {}
    // The fence is the instruction before Warp::next.
    virtual void fenced(const Warp&) {}
    // The write that was just announced is that of an asynchronous copy.
    virtual void copy_began(const Access&) {}
    virtual void copy_disturbed(const Access&, int /*lane*/, const PendingWord&) {}
    virtual void mbarrier_used(const Warp&, const Instruction&, const Mbarrier&, MbarrierUse) {}
    // A warpgroup's first warp commits and waits for it. Instruction::offset groups may stay.
    virtual void async_began(const AsyncWork&) {}
    virtual void async_committed(const Warp&, Mask /*lanes*/, AsyncKind) {}
    virtual void async_awaited(const Warp&, const Instruction&, Mask /*lanes*/, AsyncKind) {}
    virtual void proxy_fenced(const Warp&) {}
    // An access through one of a function's several `extern __shared__` arrays.
    virtual void alias_used(const Access&) {}
    virtual void heap_exhausted(const Warp&, const Instruction&, std::uint64_t /*bytes*/) {}

    virtual void refused(const BadAccess&) {}
    // The texture is null if the handle never named one.
    virtual void bad_texture(const Warp&, const Instruction&, int /*lane*/, const Texture*) {}
    virtual void undefined_used(const Warp&, const Instruction&, int /*lane*/, OriginId, Use) {}
    virtual void bad_mask(const Warp&, const Instruction&, int /*lane*/, MaskProblem) {}
    virtual void matrix_misused(const Warp&, const Instruction&, const MatrixMisuse&) {}
    // The value is 0 if it is not known.
    virtual void half_overflowed(const Warp&, const Instruction&, int /*lane*/, double /*value*/) {}
    // The members of a shuffle, vote or __syncwarp wait in different places.
    virtual void warp_stuck(const Waiting&, const std::vector<Waiting>& /*others*/) {}
    virtual void block_stuck(const Block&, const std::vector<Waiting>&) {}
    virtual void mbarriers_stuck(const Block&, const std::vector<MbarrierWait>&) {}
    // Only so many of a warpgroup's threads are with the first of those that wait.
    virtual void warpgroup_stuck(const std::vector<Waiting>&, std::uint32_t /*arrived*/) {}
    virtual void async_misused(const Misuse&) {}
    virtual void out_of_steps(const Block&, SiteId /*loop*/, const ThreadId&) {}
    virtual void trapped(const Warp&, const Instruction&, int /*lane*/, Trap,
                         const std::string& /*detail*/) {}
};

}  // namespace clinic::sim
