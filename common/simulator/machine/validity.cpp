#include "simulator/machine/validity.hpp"

#include "simulator/machine/block.hpp"
#include "simulator/machine/shared_layout.hpp"

namespace clinic::sim {
namespace {

using Bits = Lanes<std::uint64_t>;

std::uint64_t width_mask(const Operand& operand) { return low_bits(operand.wide ? 64 : 32); }

Bits read_all(const Warp& warp, Operand operand) {
    operand.negated = false;
    Bits values;
    for (int lane = 0; lane < warp_size; ++lane) values[lane] = warp.read(operand, lane);
    return values;
}

// Runs the instruction with undefined bits flipped: the result bits that change depend on them.
void propagate_bits(Warp& warp, const Instruction& instruction, Mask lanes, unsigned tainted,
                    OriginId origin) {
    const auto& sources = instruction.sources;
    const auto& results = instruction.results;
    std::array<Bits, Operands::usual> inputs;
    std::array<Bits, Operands::usual> flips;
    for (int i = 0; i < instruction.source_count; ++i) {
        inputs[i] = read_all(warp, sources[i]);
        for_each_lane(lanes, [&](int lane) {
            flips[i][lane] = undefined_bits(*warp.frame, sources[i], lane);
        });
    }
    const auto set_sources = [&](unsigned flipped, bool flip) {
        for (int i = 0; i < instruction.source_count; ++i) {
            if (sources[i].bank != Bank::frame || (flipped >> i & 1) == 0) continue;
            for_each_lane(lanes, [&](int lane) {
                warp.write(sources[i], lane, inputs[i][lane] ^ (flip ? flips[i][lane] : 0));
            });
        }
    };

    std::array<Bits, Operands::usual> actual;
    std::array<Bits, Operands::usual> spoilt{};
    instruction.execute(warp, instruction, lanes);
    for (int r = 0; r < instruction.result_count; ++r) actual[r] = read_all(warp, results[r]);
    for (unsigned flipped = tainted; flipped != 0; flipped = (flipped - 1) & tainted) {
        set_sources(~0U, false);
        set_sources(flipped, true);
        instruction.execute(warp, instruction, lanes);
        for (int r = 0; r < instruction.result_count; ++r) {
            for_each_lane(lanes, [&](int lane) {
                spoilt[r][lane] |= warp.read(results[r], lane) ^ actual[r][lane];
            });
        }
    }
    set_sources(~0U, false);
    for (int r = 0; r < instruction.result_count; ++r) {
        for_each_lane(lanes, [&](int lane) {
            warp.write(results[r], lane, actual[r][lane]);
            set_undefined_bits(*warp.frame, results[r], lane, spoilt[r][lane], origin);
        });
    }
}

}  // namespace

std::uint64_t undefined_bits(const Frame& frame, const Operand& operand, int lane) {
    const Validity& validity = frame.validity[operand.validity];
    if (!has_lane(validity.undefined, lane)) return 0;
    return has_lane(validity.partial, lane) ? frame.undefined_bits[operand.validity][lane]
                                            : width_mask(operand);
}

void set_undefined_bits(Frame& frame, const Operand& operand, int lane, std::uint64_t bits,
                        OriginId origin) {
    Validity& validity = frame.validity[operand.validity];
    bits &= width_mask(operand);
    validity.undefined &= ~bit_of(lane);
    validity.partial &= ~bit_of(lane);
    if (bits == 0) return;
    validity.undefined |= bit_of(lane);
    validity.origin = origin;
    if (bits == width_mask(operand)) return;
    validity.partial |= bit_of(lane);
    frame.undefined_bits.resize(frame.validity.size());
    frame.undefined_bits[operand.validity][lane] = bits;
}

void mark_undefined(Warp& warp, const Operand& operand, Mask lanes, OriginId origin) {
    if (lanes == 0) return;
    Validity& validity = warp.validity[operand.validity];
    validity = {validity.undefined | lanes, validity.partial & ~lanes, origin};
}

void copy_validity(const Frame& from, const Operand& source, Frame& to, const Operand& result,
                   Mask lanes) {
    const Validity given = from.validity[source.validity];
    Validity& validity = to.validity[result.validity];
    const Mask undefined = given.undefined & lanes;
    const Mask partial = undefined & given.partial;
    for_each_lane(partial, [&](int lane) {
        set_undefined_bits(to, result, lane, undefined_bits(from, source, lane), given.origin);
    });
    validity.undefined = (validity.undefined & ~lanes) | undefined;
    validity.partial = (validity.partial & ~lanes) | partial;
    if (undefined != 0) validity.origin = given.origin;
}

OriginId new_origin(Warp& warp, const Instruction& instruction, int lane, Origin::Kind kind,
                    const Region& region, std::uint64_t offset, std::uint32_t size) {
    const SiteId site = warp.site_of(instruction);
    const bool in_library =
        instruction.in_library || (instruction.site == no_site && warp.frame->in_library);
    return warp.machine.origins.intern(kind, site, in_library, region, [&] {
        Origin origin = Origin{kind,   site,   in_library, warp.thread_id(lane),
                               region, offset, size,       warp.block.launch.launched_at};
        if (region.space == Space::shared) origin.tile = tile_of(warp.block, region, offset, size);
        return origin;
    });
}

OriginId origin_of_copied(Warp& warp, const Instruction& instruction, const Operand& operand,
                          int lane) {
    const OriginId known = warp.validity[operand.validity].origin;
    return known != 0 ? known : new_origin(warp, instruction, lane, Origin::Kind::variable);
}

OriginId origin_of(Warp& warp, const Instruction& instruction, const Operand& operand, int lane) {
    const OriginId origin = origin_of_copied(warp, instruction, operand, lane);
    if (instruction.flow != Flow::bitwise)
        warp.accumulators.check_read(warp, instruction, lane, origin);
    return origin;
}

void report_undefined(Warp& warp, const Instruction& instruction, const Operand& operand,
                      Mask undefined, Use use) {
    const int lane = first_lane(undefined);
    warp.machine.notify(&Observer::undefined_used, warp, instruction, lane,
                        origin_of(warp, instruction, operand, lane), use);
}

void give_zeros(Warp& warp, const Instruction& instruction, Mask lanes) {
    for (int r = 0; r < instruction.result_count; ++r) {
        for_each_lane(lanes, [&](int lane) { warp.write(instruction.results[r], lane, 0); });
        mark_defined(warp, instruction.results[r], lanes);
    }
}

void execute_on_undefined(Warp& warp, const Instruction& instruction, Mask lanes) {
    if (instruction.flow == Flow::copy) {
        instruction.execute(warp, instruction, lanes);
        return copy_validity(*warp.frame, instruction.sources[0], *warp.frame,
                             instruction.results[0], lanes);
    }
    Mask undefined = 0;
    unsigned tainted = 0;
    OriginId origin = 0;
    for (int i = 0; i < instruction.source_count; ++i) {
        const Mask own = undefined_lanes(warp, instruction.sources[i]) & lanes;
        if (own == 0) continue;
        undefined |= own;
        tainted |= 1U << i % Operands::usual;
        // An origin that is known already says more than "a variable that was never set".
        if (origin == 0 || warp.validity[instruction.sources[i].validity].origin != 0) {
            const OriginId found =
                origin_of(warp, instruction, instruction.sources[i], first_lane(own));
            if ((origin & computed_flag) == 0) origin = found;
        }
    }
    if (instruction.flow != Flow::bitwise) origin |= computed_flag;
    if (instruction.flow != Flow::arithmetic &&
        std::max(instruction.source_count, instruction.result_count) <= Operands::usual) {
        return propagate_bits(warp, instruction, lanes, tainted, origin);
    }
    instruction.execute(warp, instruction, lanes);
    for (int r = 0; r < instruction.result_count; ++r) {
        mark_defined(warp, instruction.results[r], lanes);
        mark_undefined(warp, instruction.results[r], undefined, origin);
    }
}

void execute_under_undefined_guard(Warp& warp, const Instruction& instruction, Mask lanes,
                                   Mask doubtful, Handler execute) {
    if (instruction.result_count == 0) {
        report_undefined(warp, instruction, instruction.guard, doubtful, Use::branch);
        if (lanes != 0) execute(warp, instruction, lanes);
        return;
    }
    const OriginId origin = origin_of(warp, instruction, instruction.guard, first_lane(doubtful));
    if (lanes != 0) execute(warp, instruction, lanes);
    for (int r = 0; r < instruction.result_count; ++r) {
        mark_undefined(warp, instruction.results[r], doubtful, origin | computed_flag);
    }
}

}  // namespace clinic::sim
