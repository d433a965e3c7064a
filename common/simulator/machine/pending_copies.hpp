// Asynchronous copies to shared memory. Their bytes arrive at once, but in a checked block nothing
// may touch them until the copying thread has waited.
#pragma once

#include <vector>

#include "simulator/machine/observer.hpp"

namespace clinic::sim {

class PendingCopies {
public:
    bool empty() const { return copies_.empty(); }
    void clear();

    void begin(const Access& write);
    // Closes the lanes' present groups.
    void commit(const Warp& warp, Mask lanes);
    // Completes all but the lanes' `allowed` latest groups.
    void wait(const Warp& warp, Mask lanes, std::uint32_t allowed);
    // The lanes' copies will complete with the present phase of an mbarrier.
    void tie_to(const Warp& warp, Mask lanes, const void* barrier);
    void complete_phase(const void* barrier);
    void note_barrier() { ++barriers_; }
    // Whether the copy replaces an earlier one's bytes, and began after the block's last barrier.
    bool is_fresh_refill(const PendingWord& word) const {
        return word.was_filled && word.barriers == barriers_;
    }

    // Whether a GPU could still be copying while this warp works. Copies arrive here as early as
    // they may, so those that other warps or an mbarrier wait for get the benefit of the doubt.
    bool may_run_beside(const Warp& warp) const;

    // Reports the lanes that touch a pending copy's destination, and says whether any does.
    bool is_disturbed_by(const Access& access) const;

private:
    struct Copy {
        Warp* warp;
        const Instruction* instruction;
        Region* region;
        SiteId site;
        Mask lanes;
        std::uint32_t size;
        Lanes<std::uint64_t> offsets;
        Lanes<std::uint32_t> groups;
        Lanes<const void*> barriers;
    };

    template <class Condition>
    void complete_where(Condition&& is_done);
    void mark(const Copy& copy, Mask lanes, bool pending);

    std::vector<Copy> copies_;
    std::vector<Lanes<std::uint32_t>> committed_;  // groups, for each warp
    std::vector<PendingWord> words_;               // of the block's shared memory
    std::uint16_t barriers_ = 0;
    Mask copying_warps_ = 0;
    bool uses_mbarrier_ = false;
};

}  // namespace clinic::sim
