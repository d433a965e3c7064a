// For the race checker: a block's shared memory exists only while that block runs, so another
// block's use of it must be ordered after its start and before its end.
#pragma once

#include "simulator/checkers/support/block_order.hpp"
#include "simulator/checkers/support/findings.hpp"

namespace clinic::sim {

class ClusterOrder {
public:
    void note(const Access& access, const BlockOrder& order, Time now, Findings& findings);
    // Once all the cluster's threads have ended.
    void finish(const Block& block, const BlockOrder& order, Findings& findings);

private:
    struct Visit {
        Time time;
        ThreadId thread;
        SiteId site;
        AccessKind kind;
        const Region* region;
    };

    // The latest of each warp to each other block, by the warp and that block's rank.
    std::map<std::pair<std::uint32_t, std::uint32_t>, Visit> visits_;
};

}  // namespace clinic::sim
