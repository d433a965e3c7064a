// The instructions on barriers in shared memory. mbarriers.hpp has what they do.
#include "simulator/machine/addressing.hpp"
#include "simulator/machine/instructions/async.hpp"
#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/transfer.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

constexpr std::uint32_t mbarrier_bytes = 8;
// A loop that waits on a barrier gives way after two looks.
constexpr std::uint32_t polls_for_a_look = 8;

// Instruction::mode.
enum BarrierStep : std::uint8_t {
    set_up,
    arrive,
    drop_out,
    expect_and_arrive,
    expect_and_drop_out,
    expect_only,
    bring_only,
    track_copies,
    arrive_for_copies,
    test_state,
    test_parity
};

// An arrival's result is opaque. Here it is the phase above the arrivals that were still pending.
std::uint64_t token_of(const Mbarrier& barrier) {
    return barrier.phases_completed() << 32 | barrier.pending;
}

std::uint64_t step_barrier(const MbarrierUser& user, Mbarrier& barrier) {
    Warp& warp = user.warp;
    Mbarriers& barriers = warp.block.mbarriers;
    const std::uint64_t operand = warp.read(user.instruction.sources[1], user.lane);
    auto count = static_cast<std::uint32_t>(operand);
    const auto step = static_cast<BarrierStep>(user.instruction.mode);
    switch (step) {
    case test_state: return truth(barriers.test(user, barrier, operand >> 32));
    case test_parity: return truth(barriers.test(user, barrier, operand));
    case set_up: barriers.initialise(user, barrier, count); return 0;
    case bring_only: barriers.land_bytes(user, barrier, count); return 0;
    case expect_only: barriers.expect_bytes(user, barrier, count); return 0;
    case expect_and_arrive:
    case expect_and_drop_out: barriers.expect_bytes(user, barrier, std::exchange(count, 1)); break;
    case track_copies:
    case arrive_for_copies:
        warp.block.pending_copies.tie_to(warp, bit_of(user.lane), barrier.place);
        if (warp.checked) {
            warp.machine.notify(&Observer::mbarrier_used, warp, user.instruction, barrier,
                                MbarrierUse::tracks_copies);
        }
        if (step == track_copies) return 0;
        break;
    default: break;
    }
    const std::uint64_t token = token_of(barrier);
    barriers.arrive(user, barrier, count, step == drop_out || step == expect_and_drop_out);
    return token;
}

// Only mbarrier.init may find the barrier's bytes undefined.
void define_barrier(const MbarrierUser& user, Region& region, std::uint64_t offset) {
    Warp& warp = user.warp;
    if (!warp.checked || undefined_bits_at(region, offset, mbarrier_bytes) == 0) return;
    if (user.instruction.mode != set_up) {
        warp.machine.notify(
            &Observer::undefined_used, warp, user.instruction, user.lane,
            origin_at(warp, user.instruction, user.lane, region, offset, mbarrier_bytes),
            Use::branch);
    }
    store_undefined_bits(warp, user.instruction, user.lane, region, offset, mbarrier_bytes, 0, 0);
}

void run_barrier_step(Warp& warp, const Instruction& instruction, Mask lanes) {
    const bool tests = instruction.mode >= test_state;
    const AccessKind kind = tests                        ? AccessKind::read
                            : instruction.mode == set_up ? AccessKind::write
                                                         : AccessKind::update;
    require_defined(warp, instruction, instruction.sources[1], lanes, Use::branch);
    AccessSplitter parts(warp, instruction, lanes, kind);
    while (parts.next()) {
        Region& region = parts.region();
        Access access{warp,          instruction,    region,         kind,
                      parts.lanes(), mbarrier_bytes, parts.offsets()};
        // Observers hear from `mbarrier_used` what it orders.
        access.holds_back = true;
        announce(access);
        Mbarrier* barrier = nullptr;
        const Mbarrier* passed = nullptr;
        bool is_shut = false;
        for_each_lane(parts.lanes(), [&](int lane) {
            const MbarrierUser user{warp, instruction, lane};
            const std::uint64_t offset = parts.offsets()[lane];
            if (barrier == nullptr || barrier->place != region.data + offset) {
                define_barrier(user, region, offset);
                barrier = &warp.block.mbarriers.at(region.data + offset);
            }
            const std::uint64_t result = step_barrier(user, *barrier);
            if (instruction.result_count != 0) warp.write(instruction.results[0], lane, result);
            is_shut |= tests && result == 0;
            if (tests && result != 0 && warp.checked && std::exchange(passed, barrier) != barrier) {
                warp.machine.notify(&Observer::mbarrier_used, warp, instruction, *barrier,
                                    MbarrierUse::passed);
            }
        });
        if (is_shut) warp.repeated_polls += polls_for_a_look;
        mark_defined(warp, instruction.results[0], parts.lanes());
    }
    if (parts.refused() != 0) give_zeros(warp, instruction, parts.refused());
}

// The operands from `first` on are the barrier and, if there is one, a count or a phase.
void complete_barrier_step(Decoder& decoder, BarrierStep step, std::size_t first) {
    Instruction& instruction = decoder.instruction();
    decoder.take_one_of({"release", "acquire", "relaxed"});
    decoder.take_reach();
    instruction.space = decoder.take_space();
    instruction.type = decoder.take_type();
    instruction.mode = step;
    instruction.strength = step == set_up ? Strength::plain : Strength::atomic;
    if (first == 1) decoder.add_result(decoder.operand(0));
    decoder.add_address(decoder.operand(first));
    if (decoder.operand_count() > first + 1) {
        decoder.add_source(decoder.operand(first + 1), step == test_state ? type_b64 : type_b32);
    } else {
        decoder.add_source(decoder.symbols().constant(1, false));
    }
    instruction.execute = run_barrier_step;
}

}  // namespace

void decode_mbarrier(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    instruction.flow = Flow::own;
    if (decoder.take("init")) return complete_barrier_step(decoder, set_up, 0);
    if (decoder.take("complete_tx")) return complete_barrier_step(decoder, bring_only, 0);
    if (decoder.take_one_of({"test_wait", "try_wait"}) >= 0)
        return complete_barrier_step(decoder, decoder.take("parity") ? test_parity : test_state, 1);
    if (decoder.take("inval")) {
        decoder.take_space();
        decoder.take_type();
        instruction.execute = do_nothing;
    } else if (decoder.take("pending_count")) {
        decoder.add_operands({decoder.take_type()});
        instruction.flow = Flow::arithmetic;
        use_scalar(instruction, [](const Instruction&, const ScalarInputs& x) -> std::uint64_t {
            return x[0] & low_bits(32);
        });
    } else {
        decoder.take("noComplete");
        const bool expects = decoder.take("expect_tx");
        const int arrival = decoder.take_one_of({"arrive", "arrive_drop"});
        decoder.require(expects || arrival >= 0);
        if (arrival < 0) return complete_barrier_step(decoder, expect_only, 0);
        const int first = expects ? expect_and_arrive : arrive;
        complete_barrier_step(decoder, static_cast<BarrierStep>(first + arrival), 1);
    }
}

void decode_arrival_for_copies(Decoder& decoder) {
    complete_barrier_step(decoder, decoder.take("noinc") ? arrive_for_copies : track_copies, 0);
}

}  // namespace clinic::sim
