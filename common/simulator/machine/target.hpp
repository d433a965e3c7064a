// The GPU that a program is run as. hardware.hpp has the limits that all of them share.
#pragma once

#include <cstdint>
#include <string_view>

namespace clinic::sim {

// What one block asks of a multiprocessor.
struct BlockNeeds {
    std::uint32_t threads = 0;
    std::uint64_t shared_bytes = 0;
    std::uint32_t registers = 0;  // for each thread; 0: not known
};

struct Occupancy {
    std::uint32_t blocks = 0;  // resident on one multiprocessor
    double share = 0;          // of the warps that it could hold
    std::string_view limit;
};

struct Target {
    int architecture;       // 75 for sm_75. It also decides which instructions exist.
    std::string_view card;  // whose size it has
    std::uint32_t multiprocessors;
    std::uint32_t threads_per_multiprocessor;
    std::uint32_t blocks_per_multiprocessor;
    std::uint32_t shared_per_multiprocessor;
    std::uint32_t shared_reserved_per_block;
    std::uint32_t shared_granularity;
    int clock_khz;
    int memory_clock_khz;
    int memory_bus_bits;
    int cache_bytes;
    int persisting_cache_bytes;  // the most that an access policy may set aside
    int floats_per_double;
    int float_lanes;           // in each multiprocessor
    int matrix_multiply_adds;  // of halves, that its tensor cores do in a cycle
    double bus_bytes_per_us;   // to and from pinned memory

    // With cudaFuncAttributeMaxDynamicSharedMemorySize.
    std::uint32_t most_shared_per_block() const {
        return shared_per_multiprocessor - shared_reserved_per_block;
    }
    // The largest access-policy window, in bytes.
    int most_window_bytes() const { return persisting_cache_bytes == 0 ? 0 : 128 << 20; }
    Occupancy occupancy(const BlockNeeds& needs) const;
    // The blocks that the whole GPU holds at once.
    std::uint64_t resident_blocks(const BlockNeeds& needs) const {
        return std::uint64_t{occupancy(needs).blocks} * multiprocessors;
    }
};

constexpr int oldest_architecture = 75;

// The card, if one is named that can run the architecture. Otherwise the newest modelled GPU that
// is no newer than the architecture, or else the oldest.
const Target& nearest_target(int architecture, std::string_view card = {});
// The same, cut down for Settings::awkward so that a small grid is too large to be resident.
const Target& awkward_target(int architecture, std::string_view card = {});

// The largest block that the registers allow.
std::uint32_t threads_that_fit(std::uint32_t registers);

}  // namespace clinic::sim
