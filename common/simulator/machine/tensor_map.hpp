// What the simulator keeps in the 128 opaque bytes of a CUtensorMap.
#pragma once

#include <array>
#include <cstdint>

namespace clinic::sim {

struct TensorMap {
    static constexpr std::uint64_t valid = 0x70616D726F736E74;
    static constexpr int most_dimensions = 5;
    static constexpr std::uint64_t alignment = 64;

    std::uint64_t mark = valid;
    std::uint64_t address = 0;
    // The first dimension is the one whose elements are neighbours.
    std::array<std::uint64_t, most_dimensions> sizes{};
    std::array<std::uint64_t, most_dimensions> strides{};  // in bytes
    std::array<std::uint16_t, most_dimensions> box{};
    std::array<std::uint8_t, most_dimensions> steps{};
    std::uint8_t rank = 0;
    std::uint8_t element_bytes = 0;
    std::uint8_t swizzle = 0;  // its span in bytes
    bool fills_with_nan = false;
    bool rounds_to_tf32 = false;
};

static_assert(sizeof(TensorMap) <= 128);

}  // namespace clinic::sim
