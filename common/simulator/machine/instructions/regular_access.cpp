#include "simulator/machine/instructions/regular_access.hpp"

#include "simulator/machine/addressing.hpp"
#include "simulator/machine/transfer.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

constexpr int run_count = warp_size / run_lanes;

struct Runs {
    Region* region = nullptr;
    Pattern pattern = Pattern::scattered;
    std::uint64_t stride = 0;
    std::array<std::uint64_t, run_count> starts{};  // in the region
};

// As template arguments the two would lose their attributes.
struct Words {
    using Type = Words32;
};
struct Longs {
    using Type = Words64;
};

[[gnu::always_inline]] inline bool is_zero(const Words64& bits) {
#ifdef __AVX2__
    using Signed = long long __attribute__((vector_size(32)));
    return __builtin_ia32_ptestz256(reinterpret_cast<Signed>(bits),
                                    reinterpret_cast<Signed>(bits)) != 0;
#else
    return (bits[0] | bits[1] | bits[2] | bits[3]) == 0;
#endif
}

template <class Word>
[[gnu::always_inline]] inline bool find_stride(const Lanes<Word>& words, std::uint32_t size,
                                               Runs& runs) {
    const Word stride = words[1] - words[0];
    if (stride != 0 && stride != size) return false;
    const Word step = stride == 0 ? 0 : size;
    Words64 odd{};
#pragma GCC unroll 4
    for (int run = 0; run < run_count; ++run) {
        const Word* first = &words[run * run_lanes];
        if constexpr (sizeof(Word) == 4) {
            const Words32 steps = Words32{0, 1, 2, 3, 4, 5, 6, 7} * step;
            odd |= reinterpret_cast<Words64>((*reinterpret_cast<const Words32*>(first) - steps) ^
                                             *first);
        } else {
            const Words64 steps =
                Words64{0, size, Word{2} * size, Word{3} * size} & -Word{stride != 0};
            const Words64 expected = steps + *first;
            odd |= (*reinterpret_cast<const Words64*>(first) ^ expected) |
                   (*reinterpret_cast<const Words64*>(first + 4) ^ (expected + 4 * step));
        }
        runs.starts[run] = *first;
    }
    runs.stride = stride;
    return is_zero(odd);
}

// Few accesses miss the block's cache, and they should not weigh on the rest.
[[gnu::noinline]] Region* look_up_region(Warp& warp, std::uint64_t address) {
    if (window::holds(window::local, address)) return nullptr;
    Region unused;
    return warp.block.recent_region(address) = find_region(warp, address, unused);
}

// These two give the runs' addresses.
[[gnu::always_inline]] inline bool follow_pointers(Warp& warp, const Instruction& instruction,
                                                   std::uint32_t size, Runs& runs) {
    const Operand& base = instruction.sources[0];
    if (warp.checked && undefined_lanes(warp, base) != 0) return false;
    if (!base.wide) return find_stride(warp.words<std::uint32_t>(base), size, runs);
    const Lanes<std::uint64_t>& words = warp.words<std::uint64_t>(base);
    return !window::holds(window::local, words[0]) && find_stride(words, size, runs);
}

[[gnu::always_inline]] inline bool follow_indices(Warp& warp, const Instruction& load,
                                                  std::uint32_t size, Runs& runs) {
    if (!find_stride(warp.words<std::uint32_t>(load.sources[2]), 1, runs)) return false;
    const std::uint64_t array = warp.words<std::uint64_t>(load.sources[1])[0];
    std::uint64_t ends = 0;
#pragma GCC unroll 4
    for (std::uint64_t& start : runs.starts) {
        ends |= start + run_lanes;
        start = array + start * size;
    }
    runs.stride *= size;
    // LoopWatch looks at this lane's address.
    warp.words<std::uint64_t>(load.sources[0])[0] = runs.starts[0];
    // Below 2^31, a signed index and an unsigned one agree.
    return ends >> 31 == 0;
}

template <bool is_indexed = false>
[[gnu::always_inline]] inline bool find_runs(Warp& warp, const Instruction& instruction,
                                             std::uint32_t size, Runs& runs) {
    if (!(is_indexed ? follow_indices(warp, instruction, size, runs)
                     : follow_pointers(warp, instruction, size, runs)))
        return false;
    const std::uint64_t added = window::of(instruction.space) + instruction.offset;
    const std::uint64_t address = runs.starts[0] + added;
    Region* region = warp.block.recent_region(address);
    if (region == nullptr || address - region->begin >= region->size)
        region = look_up_region(warp, address);
    const std::uint64_t span = runs.stride * (run_lanes - 1) + size;
    if (region == nullptr || region->data == nullptr || region->size < span) return false;
    bool is_bad = false;
#pragma GCC unroll 4
    for (std::uint64_t& start : runs.starts) {
        is_bad |= ((start + added) & (size - 1)) != 0;
        start += added - region->begin;
        is_bad |= start > region->size - span;
    }
    runs.region = region;
    runs.pattern = runs.stride == 0 ? Pattern::one_place : Pattern::consecutive;
    return !is_bad;
}

[[gnu::always_inline]] inline bool is_all_defined(const Runs& runs, std::uint32_t size) {
    const Region& region = *runs.region;
    if (region.defined == nullptr || region.wholly_defined) return true;
    std::uint64_t common = all_bits;
    for (const std::uint64_t start : runs.starts) {
        if (runs.stride == 0 && size < 8) {
            common &= ~undefined_bits_at(region, start, size);
            continue;
        }
        const std::uint64_t span = runs.stride == 0 ? size : size * run_lanes;
        for (std::uint64_t byte = 0; byte < span; byte += 8)
            common &= load_as<std::uint64_t>(region.defined + start + byte);
    }
    return common == all_bits;
}

[[gnu::noinline]] void announce_runs(Warp& warp, const Instruction& instruction, Runs runs,
                                     AccessKind kind, Mask unchanged) {
    const std::uint32_t size = instruction.type.bytes * instruction.elements;
    alignas(32) Lanes<std::uint64_t> offsets;
    spread_runs(runs.starts.data(), runs.stride, offsets);
    Access access{warp, instruction, *runs.region, kind, all_lanes, size, offsets, unchanged};
    access.pattern = runs.pattern;
    announce(access);
}

// A register is as wide as its element, but never narrower than 32 bits.
template <class T>
using RegisterOf = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

template <class T, int elements>
[[gnu::always_inline]] inline void load_run(RegisterOf<T>* words, const std::uint8_t* data,
                                            bool is_one_place) {
    using Vector = std::conditional_t<sizeof(T) == 8, Longs, Words>;
    constexpr int width = 32 / sizeof(RegisterOf<T>);
    for (int first = 0; first < run_lanes; first += width) {
        typename Vector::Type values{};
        if (is_one_place) {
            values += RegisterOf<T>{load_as<T>(data)};
        } else if constexpr (elements == 1 && sizeof(T) >= 4) {
            values = *reinterpret_cast<const typename Vector::Type*>(data + first * sizeof(T));
        } else {
#pragma GCC unroll 8
            for (int i = 0; i < width; ++i)
                values[i] = load_as<T>(data + (first + i) * elements * sizeof(T));
        }
        *reinterpret_cast<typename Vector::Type*>(words + first) = values;
    }
}

template <class T, int elements, bool is_indexed = false>
[[gnu::noinline]] bool load_runs(Warp& warp, const Instruction& instruction) {
    Runs runs;
    if (!find_runs<is_indexed>(warp, instruction, sizeof(T) * elements, runs) ||
        (warp.checked && !is_all_defined(runs, sizeof(T) * elements)))
        return false;
    for (int element = 0; element < elements; ++element) {
        const Operand& result = instruction.results[element];
        RegisterOf<T>* words = warp.words<RegisterOf<T>>(result).data();
        const std::uint8_t* data = runs.region->data + element * sizeof(T);
#pragma GCC unroll 4
        for (int run = 0; run < run_count; ++run)
            load_run<T, elements>(words + run * run_lanes, data + runs.starts[run],
                                  runs.stride == 0);
        if (warp.checked) mark_defined(warp, result, all_lanes);
    }
    if (warp.block.is_watched) {
        announce_runs(warp, instruction, runs, AccessKind::read, 0);
    } else if (runs.region->allocation != nullptr) {
        warp.block.tally.bytes_read += sizeof(T) * elements * warp_size;
    }
    return true;
}

// The commonest load of all, cut to the bone: consecutive words, in a block that nobody watches.
bool load_words_by_index(Warp& warp, const Instruction& load) {
    const std::uint32_t* indices = warp.words<std::uint32_t>(load.sources[2]).data();
    const std::uint64_t array = warp.words<std::uint64_t>(load.sources[1])[0] + load.offset;
    const std::uint64_t first = array + std::uint64_t{4} * indices[0];
    const Region* region = warp.block.recent_region(first);
    if (warp.block.is_watched || region == nullptr || region->allocation == nullptr ||
        region->data == nullptr)
        return load_runs<std::uint32_t, 1, true>(warp, load);

    const auto* runs = reinterpret_cast<const Words32*>(indices);
    const Words32 steps = {0, 1, 2, 3, 4, 5, 6, 7};
    const Words32 odd = ((runs[0] - steps) ^ indices[0]) | ((runs[1] - steps) ^ indices[8]) |
                        ((runs[2] - steps) ^ indices[16]) | ((runs[3] - steps) ^ indices[24]);
    const std::array<std::uint64_t, run_count> starts = {indices[0], indices[8], indices[16],
                                                         indices[24]};
    const std::uint64_t end =
        std::max(std::max(starts[0], starts[1]), std::max(starts[2], starts[3])) + run_lanes;
    if (!is_zero(reinterpret_cast<Words64>(odd)) || end >> 31 != 0 || array % 4 != 0 ||
        !region->contains(array, end * 4))
        return load_runs<std::uint32_t, 1, true>(warp, load);

    const std::uint8_t* data = region->data + (array - region->begin);
    auto* words = reinterpret_cast<Words32*>(warp.words<std::uint32_t>(load.results[0]).data());
#pragma GCC unroll 4
    for (int run = 0; run < run_count; ++run)
        words[run] = *reinterpret_cast<const Words32*>(data + starts[run] * 4);
    warp.words<std::uint64_t>(load.sources[0])[0] = first - load.offset;
    warp.block.tally.bytes_read += sizeof(Slot);
    return true;
}

template <class T, int elements>
bool store_runs(Warp& warp, const Instruction& instruction) {
    Runs runs;
    if (!find_runs(warp, instruction, sizeof(T) * elements, runs) || runs.stride == 0) return false;
    Region& region = *runs.region;
    const bool is_tentative = warp.block.journal != nullptr || warp.block.launch.undo != nullptr;
    if (is_tentative && region.allocation != nullptr) return false;
    for (int element = 0; element < elements && warp.checked; ++element) {
        if (undefined_lanes(warp, instruction.sources[1 + element]) != 0) return false;
    }
    Mask unchanged = warp.checked ? all_lanes : 0;
    for (int run = 0; run < run_count; ++run) {
        std::array<T, run_lanes * elements> values;
        for (int element = 0; element < elements; ++element) {
            const Lanes<RegisterOf<T>>& words =
                warp.words<RegisterOf<T>>(instruction.sources[1 + element]);
            for (int i = 0; i < run_lanes; ++i)
                values[i * elements + element] = static_cast<T>(words[run * run_lanes + i]);
        }
        std::uint8_t* place = region.data + runs.starts[run];
        if (warp.checked) {
            for (int i = 0; i < run_lanes * elements; ++i)
                unchanged &= ~(Mask{load_as<T>(place + i * sizeof(T)) != values[i]}
                               << (run * run_lanes + i / elements));
            if (region.defined != nullptr && !region.wholly_defined)
                std::memset(region.defined + runs.starts[run], 0xFF, sizeof values);
        }
        std::memcpy(place, values.data(), sizeof values);
    }
    announce_runs(warp, instruction, runs, AccessKind::write, unchanged);
    return true;
}

template <class T, int elements>
RegularAccess regular_for(AccessKind kind) {
    return kind == AccessKind::read ? load_runs<T, elements> : store_runs<T, elements>;
}

}  // namespace

RegularAccess indexed_form_of(const Instruction& load) {
    if (window::of(load.space) != 0) return nullptr;
    if (load.regular == load_runs<std::uint32_t, 1>) return load_words_by_index;
    return load.regular == load_runs<std::uint64_t, 1> ? load_runs<std::uint64_t, 1, true>
                                                       : nullptr;
}

RegularAccess regular_form_of(const Instruction& instruction, AccessKind kind) {
    const Type type = instruction.type;
    for (int element = 0; element < instruction.elements; ++element) {
        const Operand& value = kind == AccessKind::read ? instruction.results[element]
                                                        : instruction.sources[1 + element];
        if (value.wide != (type.bytes == 8)) return nullptr;
    }
    if (instruction.unused_bytes != 0 || instruction.strength != Strength::plain ||
        (type.is_signed() && type.bytes < 4))
        return nullptr;
    if (type.bytes == 4 && instruction.elements > 1)
        return instruction.elements == 2 ? regular_for<std::uint32_t, 2>(kind)
                                         : regular_for<std::uint32_t, 4>(kind);
    if (instruction.elements > 1) return nullptr;
    if (type.bytes < 4)
        return type.bytes == 1 ? regular_for<std::uint8_t, 1>(kind)
                               : regular_for<std::uint16_t, 1>(kind);
    return type.bytes == 4 ? regular_for<std::uint32_t, 1>(kind)
                           : regular_for<std::uint64_t, 1>(kind);
}

}  // namespace clinic::sim
