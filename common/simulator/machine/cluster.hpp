// A cluster of blocks runs as one Block, which has the warps and the shared memory of them all.
#pragma once

#include "simulator/machine/geometry.hpp"
#include "simulator/machine/lanes.hpp"
#include "simulator/machine/region.hpp"

namespace clinic::sim {

// That the race checker can tell apart.
constexpr std::uint32_t most_threads_in_cluster = 2048;

constexpr bool has_clusters(const Shape& shape) { return volume_of(shape.cluster) > 1; }

// Without clusters, this is the grid.
constexpr Dim3 cluster_grid(const Shape& shape) {
    return {shape.grid[0] / shape.cluster[0], shape.grid[1] / shape.cluster[1],
            shape.grid[2] / shape.cluster[2]};
}

// In a cluster, idle warps make each block's warpgroups start at multiples of four.
constexpr std::uint32_t warps_for_each_block(const Shape& shape) {
    const std::uint64_t warps = round_up(volume_of(shape.block), warp_size) / warp_size;
    return static_cast<std::uint32_t>(has_clusters(shape) ? round_up(warps, 4) : warps);
}

constexpr Dim3 block_position(const Shape& shape, std::uint64_t cluster, std::uint32_t rank) {
    Dim3 position = position_of(cluster, cluster_grid(shape));
    const Dim3 inner = position_of(rank, shape.cluster);
    for (std::size_t axis = 0; axis < position.size(); ++axis)
        position[axis] = position[axis] * shape.cluster[axis] + inner[axis];
    return position;
}

// In a cluster, a shared address has 1 + its block's rank in its top bits, or 0 for the block of
// whichever thread uses it.
namespace window {

constexpr std::uint64_t block_span = 1 << 27;

constexpr bool names_block(std::uint64_t address) { return address % size >= block_span; }
constexpr std::uint32_t rank_in(std::uint64_t address) { return address % size / block_span - 1; }
constexpr std::uint64_t in_block(std::uint64_t address, std::uint64_t rank) {
    return address - address % size + (rank + 1) % (size / block_span) * block_span +
           address % block_span;
}

}  // namespace window
}  // namespace clinic::sim
