// What observers are told of sm_90's bulk copies and warpgroup products.
#pragma once

#include <vector>

#include "simulator/machine/instruction.hpp"
#include "simulator/machine/region.hpp"

namespace clinic::sim {

struct Mbarrier;

// The unit in which such work uses shared memory.
constexpr std::uint32_t chunk_bytes = 16;
constexpr std::uint32_t warpgroup_warps = 4;

// Where a swizzle over `span` bytes puts a shared address. A span of 16 is no swizzle.
constexpr std::uint64_t swizzled(std::uint64_t address, std::uint32_t span,
                                 std::uint32_t first_row = 0) {
    return address ^ (((address >> 7) - first_row) * chunk_bytes & (span - 1));
}

// A load fills shared memory, and the other two read it.
enum class AsyncKind : std::uint8_t { load, store, product };

// Its bytes move at once, but a GPU's would move at any time until it has been waited for.
struct AsyncWork {
    AsyncKind kind;
    Warp& warp;
    const Instruction& instruction;
    int lane;
    Region& region;
    std::vector<std::uint32_t> chunks;  // of the region, in order
    std::uint32_t swizzle = chunk_bytes;
    std::uint32_t warps = 1;            // that read it, from `warp` on
    const Mbarrier* barrier = nullptr;  // of a load
};

struct Misuse {
    enum class Problem {
        bulk_size,         // `given` bytes
        shared_alignment,  // at byte `given` of the region, and no multiple of `wanted`
        global_alignment,  // the same
        not_a_map,
        map_in_wrong_space,
        map_rank,             // `given` coordinates for `wanted` dimensions
        box_alignment,        // it starts `given` bytes into a row
        negative_store,       // at the coordinate `given`
        descriptor_nowhere,   // `given` is the descriptor
        descriptor_overruns,  // the same, and it needs `wanted` bytes of the region
        descriptors_differ,
        no_product_fence,
        accumulator_read,     // of the product at `other`
        accumulator_written,  // the same
        bytes_unexpected,
        bytes_missing,
        too_many_arrivals,
    };

    const Warp& warp;
    const Instruction& instruction;
    int lane;
    Problem problem;
    std::uint64_t given = 0;
    std::uint64_t wanted = 0;
    const Region* region = nullptr;
    const Mbarrier* barrier = nullptr;
    SiteId other = no_site;
};

}  // namespace clinic::sim
