// The words for races with bulk copies and warpgroup products. Each says which wait is missing.
#pragma once

#include "simulator/checkers/support/findings.hpp"

namespace clinic::sim {

struct AsyncParty {
    ThreadId thread;
    SiteId site;
    AccessKind kind;
    std::optional<AsyncKind> work;  // none: the thread's own access
};

struct AsyncRace {
    enum class Cause {
        not_arrived,  // the culprit has not waited for the other's load
        stale_phase,  // it has, but for an earlier phase
        refilled,     // the culprit's load does not wait until the other has finished with a stage
        still_read,   // the culprit writes what the other's store or product is reading
        unordered,    // nothing orders the other's write before the culprit's work
        unfenced,     // something does, but with no proxy fence
    };

    Cause cause;
    AsyncParty culprit;
    AsyncParty other;
    const Region& region;
    std::uint64_t offset;
    const Launch& launch;
    SiteId wait = no_site;      // that came too soon, or let too much through
    std::uint64_t phase = 0;    // in which the load arrives
    bool is_unawaited = false;  // not even the other's own thread has waited for its work
    bool is_uncommitted = false;
};

void word_async_race(Draft& draft, const AsyncRace& race);
void word_other_swizzle(Draft& draft, const AsyncParty& product, std::uint32_t read_as,
                        const AsyncParty& load, std::uint32_t written_as);

// "no swizzle", "the 128-byte swizzle".
std::string describe_swizzle(std::uint32_t span);

}  // namespace clinic::sim
