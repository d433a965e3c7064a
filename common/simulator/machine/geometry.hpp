// The shape of a launch, and a thread's place in it.
#pragma once

#include <array>
#include <cstdint>

namespace clinic::sim {

using Dim3 = std::array<std::uint32_t, 3>;

constexpr std::uint64_t volume_of(const Dim3& size) {
    return std::uint64_t{size[0]} * size[1] * size[2];
}

constexpr Dim3 position_of(std::uint64_t index, const Dim3& size) {
    return {static_cast<std::uint32_t>(index % size[0]),
            static_cast<std::uint32_t>(index / size[0] % size[1]),
            static_cast<std::uint32_t>(index / size[0] / size[1])};
}

struct Shape {
    Dim3 grid = {1, 1, 1};
    Dim3 block = {1, 1, 1};
    Dim3 cluster = {1, 1, 1};  // in blocks
    bool names_cluster = false;
};

// In a launch with clusters, `block` is a cluster, and `thread` counts through all its blocks.
struct ThreadId {
    Shape shape;
    std::uint64_t block = 0;
    std::uint32_t thread = 0;
    std::uint64_t launch = 0;  // see Launch::number; 0 if no kernel is meant
};

}  // namespace clinic::sim
