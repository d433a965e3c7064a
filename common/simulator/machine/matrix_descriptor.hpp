// The 64 bits that tell wgmma where an operand lies in shared memory.
#pragma once

#include "simulator/machine/async_work.hpp"

namespace clinic::sim {

struct MatrixDescriptor {
    explicit MatrixDescriptor(std::uint64_t bits)
        : start(bytes_at(bits, 0)),
          leading(bytes_at(bits, 16)),
          stride(bytes_at(bits, 32)),
          first_row(bits >> 49 & 7),
          swizzle(bits >> 62 == 0 ? chunk_bytes : 256 >> (bits >> 62)) {}

    // The address of a chunk. Usually an operand has a line of two chunks for each of its rows of M
    // or columns of N. A transposed one has a line for each k.
    std::uint32_t address_of(std::uint32_t line, std::uint32_t chunk, bool is_transposed) const {
        const std::uint32_t byte = chunk * chunk_bytes;
        const bool swaps = is_transposed && swizzle == chunk_bytes;
        const std::uint32_t address = start + line / 8 * (swaps ? leading : stride) +
                                      line % 8 * swizzle +
                                      byte / swizzle * (swaps ? stride : leading) + byte % swizzle;
        return static_cast<std::uint32_t>(swizzled(address, swizzle, first_row));
    }

    std::uint32_t start;
    std::uint32_t leading;
    std::uint32_t stride;
    std::uint32_t first_row;  // of the swizzle's pattern
    std::uint32_t swizzle;    // its span in bytes

private:
    static std::uint32_t bytes_at(std::uint64_t bits, int shift) {
        return (bits >> shift & 0x3FFF) * chunk_bytes;
    }
};

}  // namespace clinic::sim
