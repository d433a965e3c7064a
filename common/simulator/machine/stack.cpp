#include "simulator/machine/stack.hpp"

#include <algorithm>

#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/transfer.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

using Row = Lanes<std::uint64_t>;

constexpr Row lane_places = [] {
    Row places{};
    for (int lane = 0; lane < warp_size; ++lane) places[lane] = stack_place(0, lane);
    return places;
}();

// Up to a unit's worth of bytes, at one offset in some lanes.
struct Field {
    Field(std::uint64_t offset, std::uint64_t bytes, Mask chosen)
        : row(stack_place(offset - offset % stack_unit, 0)),
          shift(offset % stack_unit * 8),
          bits(low_bits(static_cast<int>(bytes * 8))),
          lanes(chosen) {}

    Row& in(std::uint8_t* stack) const { return *reinterpret_cast<Row*>(stack + row); }
    std::uint64_t bits_of(int lane) const {
        return -std::uint64_t{(lanes & lane_bits[lane]) != 0} & bits << shift;
    }

    bool is_defined(const Region& stack) const {
        const Row& defined = in(stack.defined);
        std::uint64_t missing = 0;
        if (lanes == all_lanes) {
            for (const std::uint64_t word : defined) missing |= ~word;
            return (missing >> shift & bits) == 0;
        }
        for (int lane = 0; lane < warp_size; ++lane) missing |= ~defined[lane] & bits_of(lane);
        return missing == 0;
    }

    template <class Value>
    void write(std::uint8_t* stack, Value&& value) const {
        std::uint64_t* __restrict words = in(stack).data();
        const Field own = *this;
        if (lanes == all_lanes) {
#pragma GCC ivdep
            for (int lane = 0; lane < warp_size; ++lane)
                words[lane] ^= (words[lane] ^ value(lane) << own.shift) & own.bits << own.shift;
            return;
        }
#pragma GCC ivdep
        for (int lane = 0; lane < warp_size; ++lane)
            words[lane] ^= (words[lane] ^ value(lane) << own.shift) & own.bits_of(lane);
    }

    template <class Word>
    void read(std::uint8_t* stack, Lanes<Word>& result) const {
        const std::uint64_t* words = in(stack).data();
        const Field own = *this;
        alignas(32) Lanes<Word> values;
        Word* out = lanes == all_lanes ? result.data() : values.data();
#pragma GCC ivdep
        for (int lane = 0; lane < warp_size; ++lane)
            out[lane] = static_cast<Word>(words[lane] >> own.shift & own.bits);
        if (lanes != all_lanes) write_some_lanes(result, values, lanes);
    }

    std::uint64_t row;
    std::uint64_t shift;
    std::uint64_t bits;
    Mask lanes;
};

}  // namespace

void load_from_stack(Warp& warp, const Instruction& instruction, Region& region,
                     std::uint64_t offset, Mask lanes) {
    const std::uint64_t bytes = instruction.type.bytes;
    for (int element = 0; element < instruction.elements; ++element) {
        const Field field(offset + element * bytes, bytes, lanes);
        const Operand& result = instruction.results[element];
        const bool extends_sign = instruction.type.is_signed() && bytes < (result.wide ? 8U : 4U);
        if (extends_sign || (warp.checked && !field.is_defined(region)))
            return load_elements(warp, instruction,
                                 {region, lane_places, stack_place(offset, 0), lanes});
        result.wide ? field.read(region.data, warp.words<std::uint64_t>(result))
                    : field.read(region.data, warp.words<std::uint32_t>(result));
        mark_defined(warp, result, lanes);
    }
}

void store_to_stack(Warp& warp, const Instruction& instruction, Region& region,
                    std::uint64_t offset, Mask lanes) {
    const std::uint64_t bytes = instruction.type.bytes;
    for (int element = 0; element < instruction.elements; ++element) {
        const Field field(offset + element * bytes, bytes, lanes);
        const Operand& source =
            instruction.sources[instruction.source_count - instruction.elements + element];
        if (warp.checked &&
            ((undefined_lanes(warp, source) & lanes) != 0 || warp.accumulators.any_in_flight())) {
            store_elements(warp, instruction, {region, lane_places, stack_place(offset, 0), lanes});
            return;
        }
        const auto store = [&](const auto* values) {
            field.write(region.data, [values](int lane) -> std::uint64_t { return values[lane]; });
        };
        source.wide ? store(warp.words<std::uint64_t>(source).data())
                    : store(warp.words<std::uint32_t>(source).data());
        if (warp.checked) field.write(region.defined, [](int /*lane*/) { return all_bits; });
    }
}

void copy_in_stack(Warp& warp, std::uint64_t from, std::uint64_t to, std::uint64_t bytes,
                   Mask lanes) {
    const Region& stack = warp.stack;
    const std::uint64_t step = std::uint64_t{1} << __builtin_ctzll(from | to | bytes | stack_unit);
    for (std::uint64_t done = 0; done < bytes; done += step) {
        const Field source(from + done, step, lanes);
        const Field target(to + done, step, lanes);
        const auto copy = [&](std::uint8_t* memory) {
            target.write(memory, [words = source.in(memory).data(),
                                  shift = source.shift](int lane) { return words[lane] >> shift; });
        };
        copy(stack.data);
        if (!warp.checked) continue;
        copy(stack.defined);
        if (!warp.stack_has_origins || source.is_defined(stack)) continue;
        for_each_lane(lanes, [&](int lane) {
            std::copy_n(stack.origins + stack_place(from + done, lane), step,
                        stack.origins + stack_place(to + done, lane));
        });
    }
}

void clear_stack(Warp& warp, std::uint64_t offset, std::uint64_t bytes, Mask lanes) {
    const Region& stack = warp.stack;
    const std::uint64_t end = round_up(offset + bytes, stack_unit);
    if (lanes == all_lanes) {
        const std::uint64_t first = stack_place(offset, 0);
        std::fill(stack.defined + first, stack.defined + stack_place(end, 0), 0);
        if (warp.stack_has_origins)
            std::fill(stack.origins + first, stack.origins + stack_place(end, 0), 0);
        return;
    }
    for (; offset < end; offset += stack_unit) {
        Field(offset, stack_unit, lanes).write(stack.defined, [](int /*lane*/) {
            return std::uint64_t{0};
        });
        if (!warp.stack_has_origins) continue;
        for_each_lane(lanes, [&](int lane) {
            std::fill_n(stack.origins + stack_place(offset, lane), stack_unit, 0);
        });
    }
}

}  // namespace clinic::sim
