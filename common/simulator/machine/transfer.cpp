#include "simulator/machine/transfer.hpp"

#include <algorithm>

#include "simulator/machine/machine.hpp"
#include "simulator/machine/stack.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

// The access is aligned, so in a stack it either fits one unit or starts one.
std::uint64_t base_of(const Places& places, std::uint64_t byte) {
    return places.base + (places.region.space == Space::local ? stack_place(byte, 0) : byte);
}

template <class T, class Word>
void gather(const std::uint8_t* data, const Places& places, Lanes<Word>& words) {
    const Lanes<std::uint64_t>& offsets = places.offsets;
    for_each_lane(places.lanes, [&, data](int lane) {
        words[lane] = static_cast<Word>(load_as<T>(data + offsets[lane]));  // NOLINT: sign extends
    });
}

template <class T>
void load_validity(Warp& warp, const Instruction& instruction, const Places& places,
                   std::uint64_t base, const Operand& result) {
    const Region& region = places.region;
    mark_defined(warp, result, places.lanes);
    if (region.defined == nullptr || region.wholly_defined) return;
    T common = ~T{0};
    const std::uint8_t* defined = region.defined + base;
    for_each_lane(places.lanes,
                  [&](int lane) { common &= load_as<T>(defined + places.offsets[lane]); });
    if (common == static_cast<T>(~T{0})) return;

    OriginId origin = 0;
    for_each_lane(places.lanes, [&](int lane) {
        const std::uint64_t offset = base + places.offsets[lane];
        std::uint64_t bits = undefined_bits_at(region, offset, sizeof(T));
        if (bits == 0) return;
        if (instruction.type.is_signed()) bits = sign_extend(bits, sizeof(T) * 8);
        if (origin == 0) origin = origin_at(warp, instruction, lane, region, offset, sizeof(T));
        set_undefined_bits(*warp.frame, result, lane, bits, origin);
    });
}

template <class T, class Word>
Mask scatter(const Warp& warp, std::uint8_t* data, const Places& places, const Lanes<Word>& words) {
    const Lanes<std::uint64_t>& offsets = places.offsets;
    if (!warp.checked || places.region.space == Space::local) {
        for_each_lane(places.lanes, [&, data](int lane) {
            store_as(data + offsets[lane], static_cast<T>(words[lane]));
        });
        return 0;
    }
    Mask unchanged = 0;
    for_each_lane(places.lanes, [&, data](int lane) {
        const auto value = static_cast<T>(words[lane]);
        unchanged |= Mask{load_as<T>(data + offsets[lane]) == value} << lane;
        store_as(data + offsets[lane], value);
    });
    return unchanged;
}

template <class T>
void store_validity(Warp& warp, const Instruction& instruction, const Places& places,
                    std::uint64_t base, const Operand& source) {
    Region& region = places.region;
    const Mask undefined = undefined_lanes(warp, source) & places.lanes;
    const bool in_stack = region.space == Space::local;
    if (in_stack && undefined == 0 && warp.accumulators.any_in_flight()) {
        const int lane = first_lane(places.lanes);
        warp.accumulators.check_stack_write(warp, instruction, lane, base + places.offsets[lane]);
    }
    if (region.defined != nullptr && !region.wholly_defined) {
        std::uint8_t* defined = region.defined + base;
        for_each_lane(places.lanes & ~undefined, [&, defined](int lane) {
            store_as(defined + places.offsets[lane], static_cast<T>(~T{0}));
        });
    }
    if (undefined == 0) return;
    const OriginId origin =
        (in_stack ? origin_of_copied : origin_of)(warp, instruction, source, first_lane(undefined));
    for_each_lane(undefined, [&](int lane) {
        store_undefined_bits(warp, instruction, lane, region, base + places.offsets[lane],
                             sizeof(T), undefined_bits(*warp.frame, source, lane), origin);
    });
}

}  // namespace

void load_elements(Warp& warp, const Instruction& instruction, const Places& places) {
    with_unsigned_type(instruction.type.bytes, [&](auto zero) {
        using T = decltype(zero);
        using Signed = std::make_signed_t<T>;
        for (int element = 0; element < instruction.elements; ++element) {
            const Operand& result = instruction.results[element];
            const std::uint64_t base = base_of(places, element * sizeof(T));
            const std::uint8_t* data = places.region.data + base;
            const auto into = [&](auto& words) {
                instruction.type.is_signed() ? gather<Signed>(data, places, words)
                                             : gather<T>(data, places, words);
            };
            result.wide ? into(warp.words<std::uint64_t>(result))
                        : into(warp.words<std::uint32_t>(result));
            if (warp.checked) load_validity<T>(warp, instruction, places, base, result);
        }
    });
}

Mask store_elements(Warp& warp, const Instruction& instruction, const Places& places) {
    return with_unsigned_type(instruction.type.bytes, [&](auto zero) {
        using T = decltype(zero);
        Mask unchanged = places.lanes;
        const int first = instruction.source_count - instruction.elements;
        for (int element = 0; element < instruction.elements; ++element) {
            const Operand& source = instruction.sources[first + element];
            const std::uint64_t base = base_of(places, element * sizeof(T));
            std::uint8_t* data = places.region.data + base;
            unchanged &= source.wide
                             ? scatter<T>(warp, data, places, warp.words<std::uint64_t>(source))
                             : scatter<T>(warp, data, places, warp.words<std::uint32_t>(source));
            if (warp.checked) store_validity<T>(warp, instruction, places, base, source);
        }
        return unchanged;
    });
}

std::uint64_t undefined_bits_at(const Region& region, std::uint64_t offset, std::uint32_t size) {
    if (region.defined == nullptr || region.wholly_defined) return 0;
    std::uint64_t defined = all_bits;
    std::memcpy(&defined, region.defined + offset, size);
    return ~defined;
}

OriginId origin_at(Warp& warp, const Instruction& instruction, int lane, const Region& region,
                   std::uint64_t offset, std::uint32_t size) {
    OriginId known = 0;
    for (std::uint64_t byte = offset; byte < offset + size; ++byte) {
        if (region.defined[byte] != 0xFF) known = std::max(known, region.origins[byte]);
    }
    if (known != 0) return known;
    if (region.space == Space::local) offset = stack_offset_at(offset) - stack_offset_of(region);
    return new_origin(warp, instruction, lane, Origin::Kind::memory, region, offset, size);
}

void store_undefined_bits(Warp& warp, const Instruction& instruction, int lane, Region& region,
                          std::uint64_t offset, std::uint32_t size, std::uint64_t bits,
                          OriginId origin) {
    bits &= low_bits(static_cast<int>(size) * 8);
    if (region.defined == nullptr) {
        if (bits == 0) return;
        return warp.machine.notify(&Observer::undefined_used, warp, instruction, lane, origin,
                                   Use::host_memory);
    }
    const std::uint64_t defined = ~bits;
    std::memcpy(region.defined + offset, &defined, size);
    if (bits == 0) return;
    std::fill_n(region.origins + offset, size, origin);
    region.wholly_defined = false;
    warp.stack_has_origins |= region.space == Space::local;
}

}  // namespace clinic::sim
