// How one warp's access falls on the sectors of global memory and the banks of shared memory.
#pragma once

#include "simulator/machine/observer.hpp"

namespace clinic::sim {

constexpr std::uint64_t sector_bytes = 32;

// The different values of (start + offset) / unit among some lanes, in order.
struct Distinct {
    Distinct(const Access& access, Mask lanes, std::uint64_t start, std::uint64_t unit);

    Lanes<std::uint64_t> values{};
    std::size_t count = 0;
};

// The fewest that could hold its bytes.
std::uint64_t ideal_sectors_of(const Access& access);

struct BankPasses {
    std::uint64_t made = 0;
    std::uint64_t least = 0;  // with no conflict
};

BankPasses bank_passes_of(const Access& access);

}  // namespace clinic::sim
