// What orders the accesses of one block's threads: barriers, __syncwarp and fences.
#pragma once

#include <algorithm>
#include <bitset>
#include <unordered_map>

#include "simulator/checkers/support/shadow.hpp"
#include "simulator/checkers/support/warp_clock.hpp"
#include "simulator/machine/region.hpp"

namespace clinic::sim {

// What threads have published to each other with fences and flags. A barrier shares it out.
struct Knowledge {
    Time fenced = 0;         // what an atomic or volatile store publishes to the thread's own block
    Time fenced_widely = 0;  // and what to other blocks
    Time acquired = 0;       // what has been published, of any block's accesses
    Time acquired_in_block = 0;
    Time offered = 0;  // on the awkward GPU: published, but not acquired until the reader's fence
    SiteId narrow_fence = no_site;  // the last that holds only within the block

    // The last flag or counter that another block had set, and that published nothing.
    struct Signal {
        Time time = 0;
        SiteId site = no_site;
        SiteId narrow_fence = no_site;  // that came before it
    } heard;

    void include(const Knowledge& other) {
        fenced = std::max(fenced, other.fenced);
        fenced_widely = std::max(fenced_widely, other.fenced_widely);
        acquired = std::max(acquired, other.acquired);
        acquired_in_block = std::max(acquired_in_block, other.acquired_in_block);
        offered = std::max(offered, other.offered);
        narrow_fence = std::max(narrow_fence, other.narrow_fence);
        if (other.heard.time > heard.time) heard = other.heard;
    }
};

struct WarpOrder {
    Time all_met = 0;    // the last __syncwarp of all its lanes
    Time exchanged = 0;  // the last shuffle or vote, which needs earlier loads to have finished
    Knowledge known;
    // met[a][b]: lane a has seen what lane b did before then. Empty until only some lanes meet.
    std::vector<Lanes<Time>> met;
    std::vector<std::pair<SiteId, const Region*>> plain_reads;  // since the last barrier

    void meet(Mask lanes, Time now) {
        met.resize(warp_size);
        Lanes<Time> seen{};
        for_each_lane(lanes, [&](int lane) {
            for (int other = 0; other < warp_size; ++other)
                seen[other] = std::max(seen[other], met[lane][other]);
            seen[lane] = now;
        });
        for_each_lane(lanes, [&](int lane) { met[lane] = seen; });
    }
};

// Threads that stored the value that an unordered write had put in a cell already.
struct Echo {
    Stamp original{};
    Stamp first{};
    std::bitset<most_threads_in_cluster> threads;
};

struct BlockOrder {
    Time began = 0;
    Time barrier = 0;  // the last one, or the block's start
    Time resumed = 0;  // the start of its present turn
    std::vector<WarpOrder> warps;
    std::vector<WarpClock> clocks;  // empty until a warp needs one
    std::vector<Shadow> shared;
    std::unordered_map<std::uint64_t, Echo> echoes;          // by address
    std::unordered_map<std::uint64_t, Knowledge> published;  // to this block alone, by address

    bool has_seen(std::size_t warp, std::size_t other, Time time) const {
        return !clocks.empty() && time < clocks[warp].seen[other];
    }

    void begin(Time now) {
        began = barrier = now;
        clocks.clear();
        for (WarpOrder& warp : warps) {
            warp.known = {};
            warp.plain_reads.clear();
        }
        if (!echoes.empty()) echoes = {};
        if (!published.empty()) published = {};
    }

    // __syncthreads() in one block of a cluster, whose warps these are.
    void pass_barrier_among(std::size_t first, std::size_t count, Time now) {
        clocks.resize(warps.size());
        WarpClock met;
        Knowledge shared_out;
        for (std::size_t warp = first; warp < first + count; ++warp) {
            met.include(clocks[warp]);
            met.seen[warp] = now;
            shared_out.include(warps[warp].known);
        }
        for (std::size_t warp = first; warp < first + count; ++warp) {
            clocks[warp] = met;
            warps[warp].known = shared_out;
        }
    }

    void pass_barrier(Time now) {
        barrier = now;
        Knowledge shared_out;
        for (const WarpOrder& warp : warps) shared_out.include(warp.known);
        for (WarpOrder& warp : warps) {
            warp.known = shared_out;
            warp.plain_reads.clear();
        }
    }
};

}  // namespace clinic::sim
