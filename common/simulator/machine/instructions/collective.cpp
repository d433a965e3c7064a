// Shuffles, votes, match, reductions and __syncwarp. Each lane leaves its value in the warp's
// exchange and waits for the members that its mask names, which may arrive by another path.
#include "simulator/machine/instructions/collective.hpp"

#include "simulator/machine/block.hpp"
#include "simulator/machine/instructions/families.hpp"
#include "simulator/machine/journal.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

// Instruction::mode. The first source is the lane's value, and the last is its mask.
enum Collective : std::uint8_t {
    shuffle_up,
    shuffle_down,
    shuffle_xor,
    shuffle_index,
    vote_all,
    vote_any,
    vote_uniform,
    vote_ballot,
    match_any,
    match_all,
    reduction,  // Instruction::offset is a Reducer
    election,
    warp_barrier,
    collective_count,
};

enum class Reducer { sum, least, greatest, bit_and, bit_or, bit_xor };

// What a shuffle from an absent lane gives: one of these is wrong in any sum, minimum or maximum.
constexpr std::array<std::uint32_t, 3> absent_values = {0, 0x7F7F7F7F, 0xFEFEFEFE};

struct Source {
    int lane;
    bool in_range;
};

inline Source source_of(Collective kind, int lane, std::uint32_t operand, std::uint32_t bounds) {
    const auto distance = static_cast<int>(operand & 31);
    const auto segment = static_cast<int>(bounds >> 8 & 31);
    const int first = lane & segment;
    const int limit = first | (static_cast<int>(bounds & 31) & ~segment);
    const int wanted = kind == shuffle_up     ? lane - distance
                       : kind == shuffle_down ? lane + distance
                       : kind == shuffle_xor  ? lane ^ distance
                                              : first | (distance & ~segment);
    const bool in_range = kind == shuffle_up ? wanted >= limit : wanted <= limit;
    return {in_range ? wanted : lane, in_range};
}

void finish_shuffle(Warp& warp, const Instruction& instruction, Mask lanes, Mask arrived) {
    const Exchange& exchange = warp.exchange;
    const Operand& result = instruction.results[0];
    const Operand& selector = instruction.sources[1];
    const Mask lost = warp.checked ? undefined_lanes(warp, selector) & lanes : 0;
    const OriginId lost_origin =
        lost != 0 ? origin_of(warp, instruction, selector, first_lane(lost)) : 0;
    for (int r = 0; r < instruction.result_count; ++r)
        mark_defined(warp, instruction.results[r], lanes);
    OriginId absent_origin = 0;
    for_each_lane(lanes, [&](int lane) {
        const Source source =
            source_of(static_cast<Collective>(instruction.mode), lane, warp.read(selector, lane),
                      warp.read(instruction.sources[2], lane));
        const bool present = has_lane(arrived & exchange.members[lane], source.lane);
        warp.write(result, lane,
                   present ? exchange.values[source.lane]
                           : absent_values[source.lane % absent_values.size()]);
        if (instruction.result_count == 2)
            warp.write(instruction.results[1], lane, truth(source.in_range));
        if (!warp.checked) return;
        if (!present) {
            if (absent_origin == 0) {
                absent_origin =
                    new_origin(warp, instruction, lane, Origin::Kind::absent_lane, {}, source.lane);
            }
            mark_undefined(warp, result, bit_of(lane), absent_origin | computed_flag);
        } else if (has_lane(exchange.undefined, source.lane)) {
            set_undefined_bits(*warp.frame, result, lane, exchange.undefined_bits[source.lane],
                               exchange.origin);
        }
    });
    mark_undefined(warp, result, lost, lost_origin | computed_flag);
}

std::uint32_t reduced(const Instruction& instruction, const Exchange& exchange, Mask members) {
    const auto value_of = [&](int lane) {
        const std::uint64_t bits = exchange.values[lane];
        return instruction.type.is_signed() ? sign_extend(bits, 32)
                                            : static_cast<std::int64_t>(bits);
    };
    std::int64_t result = value_of(first_lane(members));
    for_each_lane(members & (members - 1), [&](int lane) {
        const std::int64_t value = value_of(lane);
        switch (static_cast<Reducer>(instruction.offset)) {
        case Reducer::sum: result += value; break;
        case Reducer::least: result = std::min(result, value); break;
        case Reducer::greatest: result = std::max(result, value); break;
        case Reducer::bit_and: result &= value; break;
        case Reducer::bit_or: result |= value; break;
        case Reducer::bit_xor: result ^= value; break;
        }
    });
    return static_cast<std::uint32_t>(result);
}

void finish_vote(Warp& warp, const Instruction& instruction, Mask lanes, Mask arrived) {
    const Exchange& exchange = warp.exchange;
    const Mask yes = lanes_where([&](int lane) { return exchange.values[lane] != 0; });
    for_each_lane(lanes, [&](int lane) {
        const Mask members = exchange.members[lane] & arrived;
        const auto alike = [&] {
            return members & lanes_where([&](int other) {
                       return exchange.values[other] == exchange.values[lane];
                   });
        };
        const Mask undefined = exchange.undefined & members;
        std::uint64_t spoilt = undefined != 0 ? all_bits : 0;
        std::uint32_t value = 0;
        switch (instruction.mode) {
        case vote_all:
            value = truth((members & ~yes) == 0);
            if ((members & ~yes & ~undefined) != 0) spoilt = 0;
            break;
        case vote_any:
            value = truth((members & yes) != 0);
            if ((members & yes & ~undefined) != 0) spoilt = 0;
            break;
        case vote_uniform: value = truth(alike() == members); break;
        case vote_ballot:
            value = members & yes;
            spoilt = undefined;
            break;
        case match_any:
            value = alike();
            spoilt = has_lane(undefined, lane) ? all_bits : undefined;
            break;
        case reduction: value = reduced(instruction, exchange, members); break;
        case election: value = first_lane(members); break;
        default: value = alike() == members ? members : 0;
        }
        const bool holds = instruction.mode == election ? lane == first_lane(members) : value != 0;
        for (int r = 0; r < instruction.result_count; ++r) {
            warp.write(instruction.results[r], lane, r == 0 ? value : truth(holds));
            if (!warp.checked) continue;
            set_undefined_bits(*warp.frame, instruction.results[r], lane, spoilt,
                               exchange.origin | computed_flag);
        }
    });
}

void finish(Warp& warp, const Instruction& instruction, Mask lanes, Mask arrived) {
    if (instruction.mode <= shuffle_index) {
        finish_shuffle(warp, instruction, lanes, arrived);
    } else if (instruction.mode != warp_barrier) {
        finish_vote(warp, instruction, lanes, arrived);
    }
    if (!warp.checked) return;
    const Lanes<Mask>& members = warp.exchange.members;
    for (Mask left = lanes; left != 0;) {
        const int lane = first_lane(left);
        const Mask group = members[lane] & arrived;
        const Mask alike = lanes_where([&](int other) { return members[other] == members[lane]; });
        if ((group & ~alike) != 0) {
            warp.machine.notify(&Observer::bad_mask, warp, instruction, lane,
                                MaskProblem::masks_differ);
        }
        announce_meeting(warp, group, instruction.mode == warp_barrier);
        left &= ~group;
    }
}

void deposit(Warp& warp, const Instruction& instruction, Mask lanes) {
    Exchange& exchange = warp.exchange;
    const Operand& value = instruction.sources[0];
    const Operand& mask = instruction.sources[instruction.source_count - 1];
    Mask unnamed = 0;
    for_each_lane(lanes, [&](int lane) {
        exchange.values[lane] = warp.read(value, lane);
        exchange.members[lane] = warp.words<Mask>(mask)[lane];
        unnamed |= bit_of(lane) & ~exchange.members[lane];
    });
    if (unnamed != 0) {
        warp.machine.notify_fault(&Observer::bad_mask, warp, instruction, first_lane(unnamed),
                                  MaskProblem::caller_not_named);
        for_each_lane(unnamed, [&](int lane) { exchange.members[lane] = bit_of(lane); });
    }
    if (!warp.checked) return;
    require_defined(warp, instruction, mask, lanes, Use::branch);
    const Mask undefined = undefined_lanes(warp, value) & lanes;
    exchange.undefined = (exchange.undefined & ~lanes) | undefined;
    if (undefined == 0) return;
    exchange.origin = origin_of(warp, instruction, value, first_lane(undefined));
    for_each_lane(undefined, [&](int lane) {
        exchange.undefined_bits[lane] = undefined_bits(*warp.frame, value, lane);
    });
}

// Of the lanes that have arrived, those that wait for nobody else. A member that came with another
// mask does not count: it may belong to a smaller group now, and come again for this one.
Mask ready_lanes(const Warp& warp, Mask arrived) {
    const Lanes<Mask>& members = warp.exchange.members;
    Mask ready = 0;
    for (Mask left = arrived; left != 0;) {
        const Mask mask = members[first_lane(left)];
        const Mask alike = left & lanes_where([&](int lane) { return members[lane] == mask; });
        if ((mask & warp.alive & ~alike) == 0) ready |= alike;
        left &= ~alike;
    }
    return ready;
}

// The same, whatever masks the members came with.
Mask lanes_with_all_members(const Warp& warp, Mask arrived) {
    const Mask missing = warp.alive & ~arrived;
    return arrived &
           lanes_where([&](int lane) { return (warp.exchange.members[lane] & missing) == 0; });
}

// The usual shuffle or ballot: the whole warp is here, names itself, and has nothing undefined.
// Says whether it was one.
bool run_in_whole_warp(Warp& warp, const Instruction& instruction) {
    if (instruction.mode > shuffle_index && instruction.mode != vote_ballot) return false;
    Mask named = all_lanes;
    for (const Mask mask : warp.words<Mask>(instruction.sources[instruction.source_count - 1]))
        named &= mask;
    for (int i = 0; i < instruction.source_count && warp.checked; ++i)
        named &= ~undefined_lanes(warp, instruction.sources[i]);
    if (named != all_lanes) return false;

    Lanes<std::uint32_t> values;
    if (instruction.mode == vote_ballot) {
        values.fill(warp.lanes_true(instruction.sources[0]));
    } else {
        const auto source = [&](int index) -> const Lanes<std::uint32_t>& {
            return warp.words<std::uint32_t>(instruction.sources[index]);
        };
        const Lanes<std::uint32_t>& offered = source(0);
        const Lanes<std::uint32_t>& selectors = source(1);
        const Lanes<std::uint32_t>& bounds = source(2);
        const auto kind = static_cast<Collective>(instruction.mode);
        Lanes<std::uint32_t> from;
        Lanes<std::uint32_t> in_range;
        for (int lane = 0; lane < warp_size; ++lane) {
            const Source found = source_of(kind, lane, selectors[lane], bounds[lane]);
            from[lane] = found.lane;
            in_range[lane] = truth(found.in_range);
        }
        for (int lane = 0; lane < warp_size; ++lane) values[lane] = offered[from[lane]];
        if (instruction.result_count == 2)
            warp.words<std::uint32_t>(instruction.results[1]) = in_range;
    }
    warp.words<std::uint32_t>(instruction.results[0]) = values;
    for (int r = 0; r < instruction.result_count; ++r)
        mark_defined(warp, instruction.results[r], all_lanes);
    if (warp.checked) announce_meeting(warp, all_lanes, false);
    return true;
}

void run_collective(Warp& warp, const Instruction& instruction, Mask lanes) {
    if (lanes == all_lanes && run_in_whole_warp(warp, instruction)) return;
    deposit(warp, instruction, lanes);
    if (ready_lanes(warp, lanes) == lanes) return finish(warp, instruction, lanes, lanes);
    warp.set_aside(lanes, warp.next, Wait::collective);
    complete_collectives(warp);
}

void release(Warp& warp, std::size_t index, Mask lanes, Mask arrived) {
    const Path path = warp.paths[index];
    Frame& running = *warp.frame;
    warp.select(*path.frame);
    finish(warp, path.next[-1], lanes, arrived);
    warp.select(running);
    if (lanes != path.lanes)
        warp.paths.push_back({path.lanes & ~lanes, path.next, path.frame, path.wait});
    warp.paths[index] = {lanes, path.next, path.frame, Wait::none};
}

// Says whether any lane went on.
bool release_where(Warp& warp, Mask (*can_go_on)(const Warp&, Mask arrived)) {
    std::array<Mask, collective_count> arrived{};
    for (const Path& path : warp.paths) {
        if (path.wait == Wait::collective) arrived[path.next[-1].mode] |= path.lanes;
    }
    bool released = false;
    for (std::size_t i = 0, count = warp.paths.size(); i < count; ++i) {
        const Path& path = warp.paths[i];
        if (path.wait != Wait::collective) continue;
        const Mask alike = arrived[path.next[-1].mode];
        const Mask ready = can_go_on(warp, alike) & path.lanes;
        if (ready == 0) continue;
        release(warp, i, ready, alike);
        released = true;
    }
    return released;
}

void complete_decoding(Decoder& decoder, Collective kind) {
    Instruction& instruction = decoder.instruction();
    decoder.require(decoder.take("sync"));
    instruction.mode = kind;
    instruction.flow = Flow::own;
    instruction.execute = run_collective;
    if (kind == warp_barrier) return decoder.add_source(decoder.operand(0), type_b32);
    decoder.add_results(decoder.operand(0));
    if (kind == election) return decoder.add_source(decoder.operand(1), type_b32);
    const Type type = instruction.type = decoder.take_type();
    decoder.add_source(decoder.operand(1),
                       kind >= vote_all && kind <= vote_ballot ? type_predicate : type);
    for (std::size_t i = 2; i < decoder.operand_count(); ++i)
        decoder.add_source(decoder.operand(i), type_b32);
}

void decode_shuffle(Decoder& decoder) {
    complete_decoding(
        decoder, static_cast<Collective>(decoder.require_one_of({"up", "down", "bfly", "idx"})));
}

void decode_vote(Decoder& decoder) {
    const int kind = decoder.require_one_of({"all", "any", "uni", "ballot"});
    complete_decoding(decoder, static_cast<Collective>(vote_all + kind));
}

void decode_match(Decoder& decoder) {
    complete_decoding(decoder,
                      static_cast<Collective>(match_any + decoder.require_one_of({"any", "all"})));
}

void decode_reduction(Decoder& decoder) {
    decoder.instruction().offset =
        decoder.require_one_of({"add", "min", "max", "and", "or", "xor"});
    complete_decoding(decoder, reduction);
    decoder.require(decoder.instruction().type.is_integer());
}

void decode_election(Decoder& decoder) { complete_decoding(decoder, election); }

void decode_active_mask(Decoder& decoder) {
    decoder.require(decoder.take("b32"));
    decoder.add_operands({});
    decoder.instruction().execute = [](Warp& warp, const Instruction& instruction, Mask lanes) {
        for_each_lane(lanes, [&](int lane) { warp.write(instruction.results[0], lane, lanes); });
    };
}

}  // namespace

void announce_meeting(Warp& warp, Mask lanes, bool orders_memory) {
    if (warp.block.journal != nullptr)
        return warp.block.journal->note_meeting(warp, lanes, orders_memory);
    warp.machine.notify(&Observer::lanes_met, warp, lanes, orders_memory);
}

void decode_warp_barrier(Decoder& decoder) { complete_decoding(decoder, warp_barrier); }

void complete_collectives(Warp& warp) { release_where(warp, ready_lanes); }

bool release_stuck_collective(Warp& warp) {
    // These are reported for their differing masks.
    if (release_where(warp, lanes_with_all_members)) return true;
    std::vector<Waiting> waiting;
    warp.add_waiting(Wait::collective, waiting);
    if (waiting.empty()) return false;
    warp.add_waiting(Wait::barrier, waiting);
    const Waiting stuck = waiting.front();
    waiting.erase(waiting.begin());
    warp.machine.notify_fault(&Observer::warp_stuck, stuck, waiting);
    std::size_t index = 0;
    while (warp.paths[index].wait != Wait::collective) ++index;
    release(warp, index, stuck.lanes, stuck.lanes);
    return true;
}

void add_collective_opcodes(OpcodeTable& table) {
    table.other.insert({{"shfl", decode_shuffle},
                        {"vote", decode_vote},
                        {"match", decode_match},
                        {"redux", decode_reduction},
                        {"elect", decode_election},
                        {"activemask", decode_active_mask}});
}

}  // namespace clinic::sim
