#include "simulator/checkers/support/cluster_order.hpp"

#include <fmt/format.h>

#include "simulator/checkers/support/describe.hpp"
#include "simulator/machine/block.hpp"

namespace clinic::sim {

void ClusterOrder::note(const Access& access, const BlockOrder& order, Time now,
                        Findings& findings) {
    const Warp& warp = access.warp;
    const std::uint32_t rank = window::rank_in(access.region.begin);
    if (rank == warp.rank) return;
    const Visit visit{now, warp.thread_id(first_lane(access.lanes)), access.site(), access.kind,
                      &access.region};
    // Whether anyone still waits on an mbarrier, or for a bulk copy, shows in other ways.
    if (!access.holds_back && !access.is_bulk) visits_.insert_or_assign({warp.index, rank}, visit);
    if (order.barrier != order.began) return;
    findings.add({Kind::race, visit.site, no_site, 5}, [&](Draft& draft) {
        draft.say("a thread uses the shared memory of a block that may not have started")
            .at(visit.site,
                fmt::format("{} {} {} of the block with rank {}", describe(visit.thread),
                            verb_for(visit.kind), describe(access.region), rank))
            .launched(warp.block.launch)
            .explain(
                "The blocks of a cluster do not start at the same moment. All of them must "
                "meet at cluster.sync() before one reaches into another.");
    });
}

void ClusterOrder::finish(const Block& block, const BlockOrder& order, Findings& findings) {
    for (const auto& entry : std::exchange(visits_, {})) {
        const std::uint32_t rank = entry.first.second;
        const Visit& visit = entry.second;
        bool is_awaited = visit.time < order.barrier;
        for (const Warp& owner : block.warps)
            is_awaited |=
                owner.rank == rank && order.has_seen(owner.index, entry.first.first, visit.time);
        if (is_awaited) continue;
        findings.add({Kind::race, visit.site, no_site, 5}, [&](Draft& draft) {
            draft.say("a thread uses the shared memory of a block that may have ended")
                .at(visit.site,
                    fmt::format("{} {} {} of the block with rank {}", describe(visit.thread),
                                verb_for(visit.kind), describe(*visit.region), rank))
                .launched(block.launch)
                .explain(
                    "Shared memory goes when its block ends, and nothing makes that block "
                    "wait for this access. The cluster must meet again, at cluster.sync(), "
                    "before any of its blocks returns.");
        });
    }
}

}  // namespace clinic::sim
