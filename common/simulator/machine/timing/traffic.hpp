// A simple model of the caches. A block finds in L1 what it read lately, and a launch fetches each
// piece of a buffer from memory once, unless it strides through a buffer that L2 cannot hold.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "simulator/machine/observer.hpp"
#include "simulator/machine/target.hpp"
#include "simulator/machine/timing/demand.hpp"

namespace clinic::sim {

// Of this much data, the share that L2 does not keep from one use to the next.
double share_beyond_cache(const Target& target, double bytes);

class Traffic {
public:
    Traffic(Demand& demand, std::uint64_t first_cache_bytes)
        : demand_(demand), cached_sectors_(first_cache_bytes / 32) {}

    void begin_block() { fetched_ += cached_sectors_; }

    struct Reached {
        double passes = 1;  // through L1 or shared memory
        bool misses_first_cache = false;
        bool is_first_use = false;  // in this launch
    };
    Reached add(const Access& access, bool is_uniform);

    // For a launch of `scale` times the blocks that were seen.
    double memory_bytes(double scale, const Target& target) const;
    struct HotLine {
        double atomics = 0;
        SiteId site = no_site;
    };
    HotLine hottest_line(double scale) const;

private:
    struct Buffer {
        std::uint64_t bytes = 0;
        std::array<std::unordered_set<std::uint64_t>, 2> pieces;  // read, and written
        std::array<double, 2> scattered{};  // of those, the ones that were used only in part
    };
    struct Line {
        HotLine load;
        std::uint64_t first_block = 0;
        bool is_common = false;  // to several blocks
    };

    Reached add_bulk(const Access& access);
    Reached add_global(const Access& access);
    Reached add_global_atomic(const Access& access, bool is_uniform);
    Reached add_shared(const Access& access);
    Reached add_shared_atomic(const Access& access, bool is_uniform);
    Reached add_local(const Access& access);
    bool note_piece(const Access& access, std::uint64_t sector, bool writes, bool is_scattered);
    void waste(Habit habit, const Access& access, Waste more);

    Demand& demand_;
    std::uint64_t cached_sectors_;
    std::uint64_t fetched_ = 0;
    std::unordered_map<std::uint64_t, std::uint64_t> kept_until_;  // of `fetched_`, by sector
    std::unordered_map<const Region*, Buffer> buffers_;
    std::unordered_map<std::uint64_t, Line> lines_;
};

}  // namespace clinic::sim
