// A block's barriers in shared memory. Their 8 bytes are opaque, so their state is kept here.
#pragma once

#include <unordered_map>

#include "simulator/machine/observer.hpp"

namespace clinic::sim {

struct Mbarrier {
    const std::uint8_t* place = nullptr;
    std::uint32_t expected = 0;  // arrivals in each phase; 0: it was never initialised
    std::uint32_t pending = 0;
    std::uint64_t phase = 0;  // the present one. It counts on when the barrier is initialised again
    std::uint64_t first_phase = 0;
    // In the present phase.
    std::uint64_t expected_bytes = 0;
    std::uint64_t brought_bytes = 0;
    std::uint64_t landed_bytes = 0;  // of those, the ones that mbarrier.complete_tx brought
    SiteId init_site = no_site;
    SiteId expect_site = no_site;
    SiteId copy_site = no_site;

    std::uint64_t phases_completed() const { return phase - first_phase; }
};

// Threads whose latest look at a barrier found it shut.
struct MbarrierWait {
    Waiting waiting;
    const Mbarrier* barrier;
};

// One lane's instruction.
struct MbarrierUser {
    Warp& warp;
    const Instruction& instruction;
    int lane;
};

// Bytes arrive as late as they may, which is when a wait would otherwise fail. So a wait for the
// wrong phase returns before its data is there, as it usually does on a GPU.
class Mbarriers {
public:
    void clear();
    Mbarrier& at(const std::uint8_t* place);

    void initialise(const MbarrierUser& user, Mbarrier& barrier, std::uint32_t count);
    void expect_bytes(const MbarrierUser& user, Mbarrier& barrier, std::uint32_t bytes);
    void bring_bytes(const MbarrierUser& user, Mbarrier& barrier, std::uint32_t bytes);
    void land_bytes(const MbarrierUser& user, Mbarrier& barrier, std::uint32_t bytes);
    void arrive(const MbarrierUser& user, Mbarrier& barrier, std::uint32_t count, bool drops_out);
    // Whether the latest phase with this parity has completed.
    bool test(const MbarrierUser& user, Mbarrier& barrier, std::uint64_t parity);

    // A round is one turn of each of the block's warps.
    void begin_round() { waits_.clear(); }
    // Call it after each round. True once all threads have long done nothing but wait.
    bool is_deadlocked(const Block& block);
    const std::vector<MbarrierWait>& waits() const { return waits_; }

private:
    void settle(const MbarrierUser& user, Mbarrier& barrier);
    void note_wait(const MbarrierUser& user, const Mbarrier& barrier);

    std::unordered_map<const std::uint8_t*, Mbarrier> barriers_;
    std::vector<MbarrierWait> waits_;
    int idle_rounds_ = 0;
};

}  // namespace clinic::sim
