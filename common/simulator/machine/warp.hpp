// 32 threads that run together. Where they part at a branch, each group becomes a path; one path
// runs at a time, and paths join again when they reach the same instruction.
#pragma once

#include <vector>

#include "simulator/machine/accumulators.hpp"
#include "simulator/machine/cluster.hpp"
#include "simulator/machine/frame.hpp"
#include "simulator/machine/observer.hpp"
#include "simulator/machine/special_registers.hpp"

namespace clinic::sim {

struct Machine;

enum class Wait : std::uint8_t {
    none,
    turn,  // it has given way to the others
    barrier,
    cluster,
    collective,
    warpgroup,
    whole_warp,  // at a matrix instruction, for all the other lanes
};

struct Path {
    Mask lanes = 0;
    const Instruction* next = nullptr;
    Frame* frame = nullptr;
    Wait wait = Wait::none;
};

// What lanes have brought to a shuffle, vote or match that they may have to wait at.
struct Exchange {
    Lanes<std::uint64_t> values{};
    Lanes<Mask> members{};
    Mask undefined = 0;
    Lanes<std::uint64_t> undefined_bits{};
    OriginId origin = 0;
};

struct Warp {
    Warp(Block& owner, std::uint32_t number);

    // The path that runs.
    const Instruction* next = nullptr;
    Mask active = 0;
    std::uint32_t stop_rank = 0;  // at this rank or beyond, it is another path's turn
    std::array<Slot*, 3> banks{};
    Validity* validity = nullptr;
    Frame* frame = nullptr;

    Block& block;
    Machine& machine;
    const std::uint32_t index;  // among all the warps of a cluster
    const std::uint32_t rank;   // of its block in the cluster
    const bool checked;
    Mask alive = 0;
    Mask at_cluster_barrier = 0;  // that have arrived, while others have not
    bool started = false;
    std::vector<Path> paths;  // all but the one that runs
    Exchange exchange;
    std::array<Slot, special_register_names.size()> special{};

    Region stack;  // see stack.hpp
    bool stack_has_origins = false;
    Accumulators accumulators;

    // Recognises a loop that waits for memory to change.
    std::array<std::uint64_t, 8> last_polls{};
    std::uint32_t repeated_polls = 0;
    std::uint32_t laps = 0;  // of any loop, in this turn
    // Of the block's steps, those that other warps took, up to this warp's last turn.
    std::uint64_t others_steps = 0;
    std::uint64_t stopped_at = 0;
    Lanes<std::uint32_t> last_errors{};  // for cudaGetLastError in a kernel

    template <class Word>
    Lanes<Word>& words(const Operand& operand) const {
        Slot* slot = banks[static_cast<std::size_t>(operand.bank)] + operand.slot;
        return *reinterpret_cast<Lanes<Word>*>(slot);
    }

    std::uint64_t read(const Operand& operand, int lane) const {
        if (operand.wide) return words<std::uint64_t>(operand)[lane];
        return words<std::uint32_t>(operand)[lane] ^ truth(operand.negated);
    }

    void write(const Operand& operand, int lane, std::uint64_t value) const {
        if (operand.wide) {
            words<std::uint64_t>(operand)[lane] = value;
        } else {
            words<std::uint32_t>(operand)[lane] = static_cast<std::uint32_t>(value);
        }
    }

    Mask lanes_true(const Operand& predicate) const {
        const Lanes<std::uint32_t>& values = words<std::uint32_t>(predicate);
        Mask mask = 0;
#ifdef __AVX2__
        using Eight = float __attribute__((vector_size(32), aligned(4), may_alias));
        for (int lane = 0; lane < warp_size; lane += 8)
            mask |= static_cast<Mask>(
                        __builtin_ia32_movmskps256(*reinterpret_cast<const Eight*>(&values[lane])))
                    << lane;
#else
        for (int lane = 0; lane < warp_size; ++lane) mask |= values[lane] & lane_bits[lane];
#endif
        return mask ^ truth(predicate.negated);
    }

    void select(Frame& chosen) {
        frame = &chosen;
        banks[static_cast<std::size_t>(Bank::frame)] = chosen.slots.data();
        banks[static_cast<std::size_t>(Bank::constant)] =
            const_cast<Slot*>(chosen.function->constants.data());
        validity = chosen.validity.data();
    }

    SiteId site_of(const Instruction& instruction) const {
        return instruction.site != no_site ? instruction.site : frame->call_site;
    }

    // The function of a header's that the user's line called, if the instruction is inside one.
    std::string_view function_entered(const Instruction& instruction) const {
        return instruction.site != no_site ? instruction.inlined : frame->entered;
    }

    ThreadId thread_id(int lane) const;

    // A generic address that means the same to every thread of the cluster.
    std::uint64_t in_own_block(std::uint64_t address) const;

    void reset();
    // A fresh frame for the lanes, called from the present one if `call` is given.
    Frame& open_frame(const Function& function, const Instruction* call, Mask lanes);
    // Takes lanes out of the running path.
    void remove(Mask lanes) {
        active &= ~lanes;
        stop_rank = 0;
    }
    void set_aside(Mask lanes, const Instruction* at, Wait wait) {
        paths.push_back({lanes, at, frame, wait});
        remove(lanes);
    }
    // Makes the earliest path that can run the running one, and says whether there was one.
    bool choose_path();
    void note_poll(const Instruction& instruction, std::uint64_t address, std::uint64_t value);
    void add_waiting(Wait wait, std::vector<Waiting>& list);
};

}  // namespace clinic::sim
