// Follows a block's mbarriers, bulk copies and warpgroup products, for the race checker. Such work
// holds its shared memory against a warp until that warp has waited for it, or has heard from one
// that has. So the order in which the simulator happens to run the warps does not matter.
#pragma once

#include <set>

#include "simulator/checkers/support/async_wording.hpp"
#include "simulator/checkers/support/block_order.hpp"
#include "simulator/checkers/support/history.hpp"

namespace clinic::sim {

class AsyncOrder {
public:
    AsyncOrder(BlockOrder& block, History& history, Findings& findings)
        : block_(block), history_(history), findings_(findings) {}

    void clear();
    void pass_barrier();
    void use_mbarrier(const Warp& warp, const Instruction& instruction, const Mbarrier& barrier,
                      MbarrierUse use);
    void fence_proxy(const Warp& warp);
    void note_small_copy(SiteId site) { small_copies_.insert(site); }
    bool is_small_copy(SiteId site) const { return small_copies_.count(site) != 0; }

    void begin(const AsyncWork& work);
    void commit(const Warp& warp, Mask lanes, AsyncKind kind);
    void wait(const Warp& warp, const Instruction& instruction, Mask lanes, AsyncKind kind);

    // Reports an ordinary access to what work still holds, and says whether it was one.
    bool is_disturbed_by(const Access& access) {
        return !flights_.empty() && !access.holds_back && check_access(access);
    }

private:
    struct Flight {
        AsyncParty party;
        const Region* region;
        std::vector<std::uint32_t> chunks;
        std::uint32_t swizzle;
        const Mbarrier* barrier;
        std::uint64_t phase;
        Time began;
        std::uint64_t commits = 0;  // since it began
        SiteId last_wait = no_site;
        WarpTimes awaited{};   // when each warp first did; 0: not yet
        bool is_over = false;  // for the whole block

        bool holds(const Region& other, std::uint64_t first, std::uint64_t last) const;
    };

    // A warp's latest wait on a barrier that returned.
    struct Pass {
        SiteId site = no_site;
        std::uint64_t phase = 0;  // the barrier's then
        bool is_repeat = false;   // no phase had completed since its last
    };

    struct Handover {
        Knowledge gathered;
        Knowledge completed;
        WarpClock gathered_clock;
        WarpClock completed_clock;
        std::set<std::size_t>
            tracked_warps;  // whose cp.async copies complete with the present phase
        std::array<Pass, std::tuple_size_v<WarpTimes>> passes;
    };

    WarpClock& clock_of(std::size_t warp);
    bool knows(std::size_t warp, std::size_t other, Time time) const;
    // Whether a lane knows what another of its warp did.
    bool has_met(std::size_t warp, std::uint32_t thread, std::uint32_t other, Time time) const;
    bool is_over_for(const Flight& flight, std::size_t warp) const;
    void pass(const Warp& warp, SiteId site, const Mbarrier& barrier, Handover& handover);
    bool check_access(const Access& access);
    bool check_flights(const AsyncWork& work, const AsyncParty& party);
    void check_stamps(const AsyncWork& work, const AsyncParty& party);
    bool check_stamp(const AsyncWork& work, const AsyncParty& party, Stamp stamp, bool was_write,
                     std::uint64_t offset);
    // The party uses what the flight still holds.
    void report_early_use(const Flight& flight, const AsyncParty& party, const Warp& warp,
                          std::uint64_t offset);
    // The reader's access came first, but nothing makes the load wait for it.
    AsyncRace race_with_earlier(const AsyncWork& load, const AsyncParty& loader,
                                const AsyncParty& reader, std::uint64_t offset);
    void report(const AsyncRace& race);

    BlockOrder& block_;
    History& history_;
    Findings& findings_;
    std::vector<Flight> flights_;
    std::unordered_map<const Mbarrier*, Handover> handovers_;
    std::set<SiteId> small_copies_;  // the lines of cp.async
    Time last_proxy_fence_ = 0;
};

}  // namespace clinic::sim
