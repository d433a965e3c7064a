// What one warp knows of each other warp's past, through mbarriers. A producer and its consumers
// never meet at __syncthreads(), so one time for the whole block would order too much.
#pragma once

#include <algorithm>
#include <array>

#include "simulator/checkers/support/shadow.hpp"
#include "simulator/machine/cluster.hpp"

namespace clinic::sim {

// A time for each warp of a block, or of a cluster.
using WarpTimes = std::array<Time, most_threads_in_cluster / warp_size>;

inline void keep_latest(WarpTimes& times, const WarpTimes& others) {
    for (std::size_t i = 0; i < times.size(); ++i) times[i] = std::max(times[i], others[i]);
}

struct WarpClock {
    WarpTimes seen{};
    WarpTimes fenced{};  // of that, what a proxy fence has shown to copies and products

    void include(const WarpClock& other) {
        keep_latest(seen, other.seen);
        keep_latest(fenced, other.fenced);
    }
};

}  // namespace clinic::sim
