// A fragment is a small matrix spread over the registers of a warp's 32 lanes.
#pragma once

#include "simulator/machine/instructions/matrix_elements.hpp"
#include "simulator/machine/warp.hpp"

namespace clinic::sim {

enum class MatrixRole : std::uint8_t { a, b, sums };

struct Fragment {
    Element type = Element::f16;
    int rows = 0;
    int columns = 0;
    int registers = 0;  // in each lane. Those past `distinct` repeat the first ones.
    int distinct = 0;
    // For each element of a lane, and each lane: row * columns + column.
    std::vector<Lanes<std::uint16_t>> places;

    int per_register() const { return std::max(1, 32 / bits_of(type)); }
    int size() const { return rows * columns; }
    int lane_of(int place) const;
    // The same registers, seen as a matrix whose rows are this one's columns.
    Fragment transposed() const;
};

// These throw Undecodable for a size that no instruction has.
Fragment mma_fragment(MatrixRole role, Element type, ProductShape shape);
// NVIDIA leaves these layouts unspecified, but programs rely on those of the hardware.
Fragment wmma_fragment(MatrixRole role, Element type, ProductShape shape);
// The 8 x 8 matrices of an ldmatrix, one below the other.
Fragment stacked_fragment(int matrices, bool transposes);

// What a decoded matrix instruction works on. One that moves a matrix has only `a`.
struct MatrixForm {
    Fragment a;
    Fragment b;
    Fragment c;
    Fragment d;
};

// A matrix row by row, packed as it would be in memory.
struct Packed {
    static constexpr std::size_t most_bytes = 2048;

    alignas(32) std::array<std::uint8_t, most_bytes> bytes;
    alignas(32) std::array<std::uint8_t, most_bytes> undefined;  // bits; valid if `has_undefined`
    bool has_undefined = false;
    OriginId origin = 0;

    // Before the first undefined bit is set.
    void expect_undefined(OriginId from);
    bool is_undefined(int element, int width) const;
};

// From the instruction's sources, starting at `first`.
void read_fragment(Warp& warp, const Instruction& instruction, const Fragment& fragment, int first,
                   Packed& matrix);
// To the instruction's results.
void write_fragment(Warp& warp, const Instruction& instruction, const Fragment& fragment,
                    const Packed& matrix);

// Adds the registers of "{a, b}", which must be as many as the fragment has.
void add_fragment_results(Decoder& decoder, const ptx::Operand& operand, const Fragment& fragment);
void add_fragment_sources(Decoder& decoder, const ptx::Operand& operand, const Fragment& fragment);

}  // namespace clinic::sim
