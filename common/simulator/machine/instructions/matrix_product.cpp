// mma and wmma.mma: D = A x B + C, on fragments. Each runs as one loop for the whole warp.
#include "simulator/machine/instructions/matrix_product.hpp"

#include <cmath>

#include "simulator/machine/half_overflow.hpp"
#include "simulator/machine/instructions/fragments.hpp"
#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/instructions/whole_warp.hpp"
#include "simulator/machine/origins.hpp"

namespace clinic::sim {
namespace {

// Instruction::mode. Single bits are combined with "and", which is their product, or with "xor".
constexpr std::uint8_t counts_differences = 1;

// Single bits have the most elements.
constexpr std::size_t most_factors = 16 * 256;
constexpr std::size_t most_sums = 256;

template <std::size_t size>
struct Unpacked {
    Unpacked(Warp& warp, const Instruction& instruction, const Fragment& fragment, int first)
        : width(bits_of(fragment.type)) {
        read_fragment(warp, instruction, fragment, first, packed);
        values_of(fragment.type, packed.bytes.data(), fragment.size(), values.data());
    }

    bool is_undefined(int element) const { return packed.is_undefined(element, width); }
    bool is_zero(int element) const { return values[element] == 0 && !is_undefined(element); }

    int width;
    Packed packed;
    std::array<double, size> values;
};

using Factors = Unpacked<most_factors>;
using Sums = Unpacked<most_sums>;

// Calls `action` with the indices of a sum and of its factors in A and B, in the order of k.
template <class Action>
void for_each_term(ProductShape shape, Action&& action) {
    for (int sum = 0; sum < shape.m * shape.n; ++sum) {
        for (int k = 0; k < shape.k; ++k)
            action(sum, sum / shape.n * shape.k + k, k * shape.n + sum % shape.n);
    }
}

// Not inlined, or the compiler could move the arithmetic out of its rounding mode.
[[gnu::noinline]] void add_doubles(ProductShape shape, const Factors& a, const Factors& b,
                                   Sums& c) {
    for_each_term(shape, [&](int sum, int left, int right) {
        c.values[sum] = std::fma(a.values[left], b.values[right], c.values[sum]);
    });
}

// Zero times an unknown integer is zero, but an unknown half may be a NaN.
void spoil_sums(const Instruction& instruction, ProductShape shape, const Factors& a,
                const Factors& b, const Sums& c, Packed& d) {
    for (const Packed* from : {&a.packed, &b.packed, &c.packed}) {
        if (from->has_undefined) d.expect_undefined(from->origin | computed_flag);
    }
    if (!d.has_undefined) return;
    const Element type = instruction.matrix->d.type;
    const bool zero_wins = is_whole(type) && instruction.mode != counts_differences;
    const int bytes = bits_of(type) / 8;
    for_each_term(shape, [&](int sum, int left, int right) {
        const bool is_lost = (a.is_undefined(left) || b.is_undefined(right)) &&
                             !(zero_wins && (a.is_zero(left) || b.is_zero(right)));
        if (is_lost || c.is_undefined(sum))
            std::fill_n(&d.undefined[static_cast<std::size_t>(sum) * bytes], bytes, 0xFF);
    });
}

void run_product(Warp& warp, const Instruction& instruction) {
    const MatrixForm& form = *instruction.matrix;
    const ProductShape shape{form.a.rows, form.b.columns, form.a.columns};
    const Factors a(warp, instruction, form.a, 0);
    const Factors b(warp, instruction, form.b, form.a.registers);
    Sums c(warp, instruction, form.c, form.a.registers + form.b.registers);
    if (form.d.type == Element::f64) {
        const RoundingMode mode(instruction.rounding);
        add_doubles(shape, a, b, c);
    } else if (instruction.mode == counts_differences) {
        for_each_term(shape, [&](int sum, int left, int right) {
            c.values[sum] += std::fabs(a.values[left] - b.values[right]);
        });
    } else {
        multiply_add(shape, a.values.data(), b.values.data(), c.values.data());
    }

    Packed d;
    if (warp.checked) spoil_sums(instruction, shape, a, b, c, d);
    const int width = bits_of(form.d.type);
    for (int sum = 0; sum < form.d.size(); ++sum) {
        const double value = c.values[sum];
        store_as(&d.bytes[sum * width / 8], bits_of_sum(form.d.type, value, instruction.saturate));
        if (form.d.type == Element::f16 && overflows_half(value) && !d.is_undefined(sum, width))
            note_half_overflow(warp, instruction, form.d.lane_of(sum), value);
    }
    write_fragment(warp, instruction, form.d, d);
}

void decode_product(Decoder& decoder, Fragment (*layout)(MatrixRole, Element, ProductShape)) {
    Instruction& instruction = decoder.instruction();
    const ProductShape shape = take_shape(decoder);
    // Only a load cares how a factor lay in memory.
    for (int factor = 0; factor < 2; ++factor) decoder.require_one_of({"row", "col"});
    if (decoder.take("popc")) instruction.mode = decoder.require_one_of({"and", "xor"});
    instruction.saturate = decoder.take("satfinite");
    decoder.take_rounding();
    std::vector<Element> types;
    while (const std::optional<Element> type = take_element(decoder)) types.push_back(*type);
    if (types.size() == 2) types.insert(types.begin() + 1, 2, Element::f16);
    decoder.require(types.size() == 4 && decoder.operand_count() == 4 &&
                    (!instruction.saturate || is_whole(types[0])));

    const MatrixForm form{
        layout(MatrixRole::a, types[1], shape), layout(MatrixRole::b, types[2], shape),
        layout(MatrixRole::sums, types[3], shape), layout(MatrixRole::sums, types[0], shape)};
    decoder.require(std::max(form.a.size(), form.b.size()) <= static_cast<int>(most_factors) &&
                    form.d.size() <= static_cast<int>(most_sums) && bits_of(types[0]) >= 16);
    add_fragment_results(decoder, decoder.operand(0), form.d);
    add_fragment_sources(decoder, decoder.operand(1), form.a);
    add_fragment_sources(decoder, decoder.operand(2), form.b);
    add_fragment_sources(decoder, decoder.operand(3), form.c);
    instruction.matrix = std::make_shared<MatrixForm>(form);
    instruction.multiply_adds = shape.m * shape.n * shape.k;
    use_whole_warp(decoder, in_whole_warp<run_product>);
}

}  // namespace

void decode_mma(Decoder& decoder) { decode_product(decoder, mma_fragment); }

void decode_wmma_product(Decoder& decoder) { decode_product(decoder, wmma_fragment); }

}  // namespace clinic::sim
