#include "simulator/machine/instructions/fragments.hpp"

#include "simulator/machine/transfer.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

struct Corner {
    int row;
    int column;
};

// Every layout is made of pieces of 8 rows. Four lanes in a row hold one row of a piece, `run`
// elements each. `corner_of` says where the pieces lie, in the order of the lane's elements.
template <class CornerOf>
Fragment tiled(Element type, int rows, int columns, int run, CornerOf&& corner_of) {
    Fragment fragment{type, rows, columns, 0, 0, {}};
    Decoder::require(rows > 0 && rows % 8 == 0 && columns > 0 && columns % (4 * run) == 0 &&
                     fragment.size() * bits_of(type) <= static_cast<int>(Packed::most_bytes) * 8);
    fragment.places.resize(fragment.size() / warp_size);
    fragment.registers = fragment.distinct = fragment.size() / warp_size / fragment.per_register();
    for (int element = 0; element < fragment.size() / warp_size; ++element) {
        const Corner corner = corner_of(element / run);
        for (int lane = 0; lane < warp_size; ++lane) {
            const int row = corner.row * 8 + lane / 4;
            const int column = (corner.column * 4 + lane % 4) * run + element % run;
            Decoder::require(row < rows && column < columns);
            fragment.places[element][lane] = static_cast<std::uint16_t>(row * columns + column);
        }
    }
    return fragment;
}

// Bands of `band` pieces, one below the other. In each, the pieces go down and then across.
Fragment banded(Element type, int rows, int columns, int run, int band) {
    const int across = std::max(1, columns / (4 * run));
    return tiled(type, rows, columns, run, [&](int piece) {
        return Corner{piece / (band * across) * band + piece % band, piece / band % across};
    });
}

int run_of(MatrixRole role, Element type) {
    return role == MatrixRole::sums ? 2 : std::max(1, 32 / bits_of(type));
}

// The accessors of an element that may be narrower than a byte.
std::uint64_t element_in(const std::uint8_t* bytes, int element, int width) {
    if (width == 16) return load_as<std::uint16_t>(bytes + std::size_t{2} * element);
    if (width == 32) return load_as<std::uint32_t>(bytes + std::size_t{4} * element);
    if (width == 64) return load_as<std::uint64_t>(bytes + std::size_t{8} * element);
    return bytes[element * width / 8] >> element * width % 8 & low_bits(width);
}

void set_element(std::uint8_t* bytes, int element, int width, std::uint64_t value) {
    if (width == 16)
        return store_as(bytes + std::size_t{2} * element, static_cast<std::uint16_t>(value));
    if (width == 32)
        return store_as(bytes + std::size_t{4} * element, static_cast<std::uint32_t>(value));
    if (width == 64) return store_as(bytes + std::size_t{8} * element, value);
    const int shift = element * width % 8;
    const std::uint64_t mask = low_bits(width) << shift;
    std::uint8_t& byte = bytes[element * width / 8];
    byte = static_cast<std::uint8_t>((byte & ~mask) | (value << shift & mask));
}

// Between one register of each lane and the elements that it holds.
template <class WordOf>
void scatter_register(const Fragment& fragment, int index, std::uint8_t* bytes, WordOf&& word_of) {
    const int width = bits_of(fragment.type);
    for (int part = 0; part < fragment.per_register(); ++part) {
        const Lanes<std::uint16_t>& places =
            fragment.places[index * fragment.per_register() + part];
        for (int lane = 0; lane < warp_size; ++lane)
            set_element(bytes, places[lane], width, word_of(lane) >> part * width);
    }
}

Lanes<std::uint64_t> gather_register(const Fragment& fragment, int index,
                                     const std::uint8_t* bytes) {
    const int width = bits_of(fragment.type);
    Lanes<std::uint64_t> words{};
    for (int part = 0; part < fragment.per_register(); ++part) {
        const Lanes<std::uint16_t>& places =
            fragment.places[index * fragment.per_register() + part];
        for (int lane = 0; lane < warp_size; ++lane)
            words[lane] |= element_in(bytes, places[lane], width) << part * width;
    }
    return words;
}

std::vector<ptx::Operand> registers_in(const ptx::Operand& operand, const Fragment& fragment) {
    std::vector<ptx::Operand> parts = Decoder::elements_of(operand);
    Decoder::require(parts.size() == static_cast<std::size_t>(fragment.registers));
    return parts;
}

}  // namespace

int Fragment::lane_of(int place) const {
    Mask holders = 0;
    for (const Lanes<std::uint16_t>& element : places)
        holders |= lanes_where([&](int lane) { return element[lane] == place; });
    return first_lane(holders);
}

Fragment Fragment::transposed() const {
    Fragment turned = *this;
    std::swap(turned.rows, turned.columns);
    for (Lanes<std::uint16_t>& element : turned.places) {
        for (std::uint16_t& place : element)
            place = static_cast<std::uint16_t>(place % columns * rows + place / columns);
    }
    return turned;
}

Fragment mma_fragment(MatrixRole role, Element type, ProductShape shape) {
    const int run = run_of(role, type);
    if (role == MatrixRole::b) return banded(type, shape.n, shape.k, run, 1).transposed();
    return banded(type, shape.m, role == MatrixRole::a ? shape.k : shape.n, run,
                  shape.m >= 16 ? 2 : 1);
}

Fragment wmma_fragment(MatrixRole role, Element type, ProductShape shape) {
    Fragment fragment;
    // For this shape the hardware works out the transpose.
    if (shape.m == 8 && shape.n == 32) {
        const MatrixRole other = role == MatrixRole::sums ? role
                                 : role == MatrixRole::a  ? MatrixRole::b
                                                          : MatrixRole::a;
        fragment = mma_fragment(other, type, {shape.n, shape.m, shape.k}).transposed();
    } else {
        fragment = mma_fragment(role, type, shape);
    }
    if (type == Element::f16 && role != MatrixRole::sums) fragment.registers = 8;
    return fragment;
}

Fragment stacked_fragment(int matrices, bool transposes) {
    Fragment fragment = banded(Element::f16, 8 * matrices, 8, 2, 1);
    for (Lanes<std::uint16_t>& element : fragment.places) {
        for (std::uint16_t& place : element) {
            if (transposes) place = place / 64 * 64 + place % 8 * 8 + place / 8 % 8;
        }
    }
    return fragment;
}

void Packed::expect_undefined(OriginId from) {
    if (!std::exchange(has_undefined, true)) undefined.fill(0);
    if (origin == 0) origin = from;
}

bool Packed::is_undefined(int element, int width) const {
    return has_undefined && element_in(undefined.data(), element, width) != 0;
}

void read_fragment(Warp& warp, const Instruction& instruction, const Fragment& fragment, int first,
                   Packed& matrix) {
    for (int index = 0; index < fragment.distinct; ++index) {
        const Operand& source = instruction.sources[first + index];
        const auto scatter = [&](const auto& words) {
            scatter_register(fragment, index, matrix.bytes.data(),
                             [&](int lane) -> std::uint64_t { return words[lane]; });
        };
        source.wide ? scatter(warp.words<std::uint64_t>(source))
                    : scatter(warp.words<std::uint32_t>(source));
        const Mask undefined = warp.checked ? undefined_lanes(warp, source) : 0;
        if (undefined == 0) continue;
        matrix.expect_undefined(origin_of(warp, instruction, source, first_lane(undefined)));
        scatter_register(fragment, index, matrix.undefined.data(),
                         [&](int lane) { return undefined_bits(*warp.frame, source, lane); });
    }
}

void write_fragment(Warp& warp, const Instruction& instruction, const Fragment& fragment,
                    const Packed& matrix) {
    for (int index = 0; index < fragment.registers; ++index) {
        const Operand& result = instruction.results[index];
        const int original = index % fragment.distinct;
        const Lanes<std::uint64_t> words = gather_register(fragment, original, matrix.bytes.data());
        for (int lane = 0; lane < warp_size; ++lane) warp.write(result, lane, words[lane]);
        mark_defined(warp, result, all_lanes);
        if (!matrix.has_undefined) continue;
        const Lanes<std::uint64_t> bits =
            gather_register(fragment, original, matrix.undefined.data());
        for (int lane = 0; lane < warp_size; ++lane)
            set_undefined_bits(*warp.frame, result, lane, bits[lane], matrix.origin);
    }
}

void add_fragment_results(Decoder& decoder, const ptx::Operand& operand, const Fragment& fragment) {
    for (const ptx::Operand& part : registers_in(operand, fragment)) decoder.add_result(part);
}

void add_fragment_sources(Decoder& decoder, const ptx::Operand& operand, const Fragment& fragment) {
    const Type type = fragment.type == Element::f64   ? Type{Type::Kind::real, 8}
                      : fragment.type == Element::f32 ? Type{Type::Kind::real, 4}
                                                      : type_b32;
    for (const ptx::Operand& part : registers_in(operand, fragment)) decoder.add_source(part, type);
}

}  // namespace clinic::sim
