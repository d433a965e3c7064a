// Branches, calls and exits.
#include "simulator/machine/instructions/control.hpp"

#include <limits>

#include "simulator/machine/block.hpp"
#include "simulator/machine/instructions/builtins.hpp"
#include "simulator/machine/instructions/collective.hpp"
#include "simulator/machine/instructions/families.hpp"
#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/stack.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

using Syntax = ptx::Operand::Kind;

// A loop gives way when it keeps reading the same value, and in any case after very many laps.
constexpr std::uint32_t polls_per_turn = 16;
constexpr std::uint32_t laps_per_turn = 1 << 16;

bool gives_way(Warp& warp) {
    if (warp.repeated_polls >= polls_per_turn) {
        warp.block.polled = true;
    } else if (++warp.laps < laps_per_turn) {
        return false;
    }
    warp.repeated_polls = warp.laps = 0;
    return true;
}

inline void jump(Warp& warp, const Instruction& instruction, Mask lanes,
                 const Instruction* target) {
    // Every loop has a jump to an earlier place in the text, though it may fall into its head.
    if (target <= &instruction) {
        if (warp.block.steps > warp.block.step_limit)
            warp.block.loop_watch.note_jump(warp, instruction, *target);
        if (gives_way(warp)) return warp.set_aside(lanes, target, Wait::turn);
    }
    if (lanes == warp.active) {
        warp.next = target;
    } else {
        warp.set_aside(lanes, target, Wait::none);
    }
}

void run_branch(Warp& warp, const Instruction& instruction, Mask lanes) {
    jump(warp, instruction, lanes, instruction.target);
}

// Takes from `lanes` those whose operand equals that of the first.
Mask take_alike(const Warp& warp, const Operand& operand, Mask& lanes) {
    const std::uint64_t value = warp.read(operand, first_lane(lanes));
    const Mask alike =
        lanes & lanes_where([&](int lane) { return warp.read(operand, lane) == value; });
    lanes &= ~alike;
    return alike;
}

void run_indexed_branch(Warp& warp, const Instruction& instruction, Mask lanes) {
    require_defined(warp, instruction, instruction.sources[0], lanes, Use::branch);
    while (lanes != 0) {
        const Mask alike = take_alike(warp, instruction.sources[0], lanes);
        const std::uint64_t index = warp.read(instruction.sources[0], first_lane(alike));
        if (index >= instruction.targets.size())
            trap(warp, instruction, first_lane(alike), Trap::instruction);
        jump(warp, instruction, alike, &warp.frame->function->code[instruction.targets[index]]);
    }
}

void pass(Warp& warp, const Frame& from, const Parameter& source, Frame& to,
          const Parameter& target, Mask lanes) {
    if (source.in_register && target.in_register) {
        const auto copy = [&](auto zero) {
            using Words = Lanes<decltype(zero)>;
            const auto& values =
                *reinterpret_cast<const Words*>(&from.slots[source.in_register->slot]);
            write_some_lanes(*reinterpret_cast<Words*>(&to.slots[target.in_register->slot]), values,
                             lanes);
        };
        source.in_register->wide ? copy(std::uint64_t{}) : copy(std::uint32_t{});
        if (warp.checked) copy_validity(from, *source.in_register, to, *target.in_register, lanes);
        return;
    }
    copy_in_stack(warp, from.stack_base + source.range.offset, to.stack_base + target.range.offset,
                  source.range.bytes, lanes);
}

// The parameters before "...", which is one more that a call may leave out.
std::size_t fixed_parameters(const Function& function) {
    const std::vector<ptx::Variable>& all = function.syntax->parameters;
    return all.size() - (!all.empty() && all.back().bytes == 0 ? 1 : 0);
}

bool has_arguments_for(const Instruction& call, const Function& callee) {
    return call.arguments.size() == fixed_parameters(callee) ||
           call.arguments.size() == callee.syntax->parameters.size();
}

bool match(const Parameter* given, const Parameter* declared, std::size_t count) {
    return std::equal(given, given + count, declared, [](const Parameter& a, const Parameter& b) {
        return a.range.bytes == b.range.bytes &&
               a.in_register.value_or(Operand{}).wide == b.in_register.value_or(Operand{}).wide;
    });
}

bool can_call(const Instruction& call, const Function& callee) {
    return has_arguments_for(call, callee) && call.returned.size() == callee.results.size() &&
           match(call.arguments.data(), callee.parameters.data(), fixed_parameters(callee)) &&
           match(call.returned.data(), callee.results.data(), callee.results.size());
}

Frame& enter(Warp& warp, const Instruction& call, const Function& callee, Mask lanes) {
    const Frame& caller = *warp.frame;
    if (caller.stack_base + caller.function->stack_bytes + callee.stack_bytes >
        warp.block.stack_bytes) {
        trap(warp, call, first_lane(lanes), Trap::stack_overflow);
    }
    Frame& frame = warp.open_frame(callee, &call, lanes);
    if (frame.gpu_stack_bytes > warp.machine.stack_limit)
        trap(warp, call, first_lane(lanes), Trap::stack_limit);
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        pass(warp, caller, call.arguments[i], frame, callee.parameters[i], lanes);
    }
    return frame;
}

void call_apart(Warp& warp, const Instruction& instruction, const Function& callee, Mask lanes) {
    warp.paths.push_back(
        {lanes, callee.code.data(), &enter(warp, instruction, callee, lanes), Wait::none});
    warp.remove(lanes);
}

void run_call(Warp& warp, const Instruction& instruction, Mask lanes) {
    const Function& callee = *instruction.callee;
    if (lanes != warp.active) return call_apart(warp, instruction, callee, lanes);
    warp.select(enter(warp, instruction, callee, lanes));
    warp.next = callee.code.data();
    warp.stop_rank = std::numeric_limits<std::uint32_t>::max();
}

void run_indirect_call(Warp& warp, const Instruction& instruction, Mask lanes) {
    require_defined(warp, instruction, instruction.sources[0], lanes, Use::address);
    while (lanes != 0) {
        const Mask alike = take_alike(warp, instruction.sources[0], lanes);
        const Function* callee = warp.block.kernel.program->function_at(
            warp.read(instruction.sources[0], first_lane(alike)));
        if (callee == nullptr || callee->code.empty() || !can_call(instruction, *callee)) {
            trap(warp, instruction, first_lane(alike), Trap::bad_function_pointer);
        }
        call_apart(warp, instruction, *callee, alike);
    }
}

void leave(Warp& warp, Frame& frame, Mask lanes) {
    frame.lanes &= ~lanes;
    if (frame.lanes == 0) warp.block.frames.give_back(frame);
}

void run_exit(Warp& warp, const Instruction& /*instruction*/, Mask lanes) {
    for (Frame* frame = warp.frame; frame != nullptr; frame = frame->caller)
        leave(warp, *frame, lanes);
    warp.alive &= ~lanes;
    warp.remove(lanes);
    if (!warp.paths.empty()) complete_collectives(warp);
}

void run_return(Warp& warp, const Instruction& /*instruction*/, Mask lanes) {
    Frame& frame = *warp.frame;
    const Instruction& call = *frame.call;
    for (std::size_t i = 0; i < call.returned.size(); ++i) {
        pass(warp, frame, frame.function->results[i], *frame.caller, call.returned[i], lanes);
    }
    leave(warp, frame, lanes);
    if (lanes == warp.active && warp.paths.empty()) {
        warp.select(*frame.caller);
        warp.next = &call + 1;
    } else {
        warp.paths.push_back({lanes, &call + 1, frame.caller, Wait::none});
        warp.remove(lanes);
    }
}

void add_target(Decoder& decoder, std::string_view label) {
    const std::optional<std::uint32_t> target =
        decoder.symbols().find_label(label, decoder.scope());
    if (!target) throw Undecodable();
    decoder.instruction().targets.push_back(*target);
}

void end_block(Decoder& decoder, Handler handler) {
    decoder.take("uni");
    decoder.instruction().execute = handler;
    decoder.instruction().flow = Flow::own;
    decoder.instruction().falls_through = false;
}

void decode_branch(Decoder& decoder) {
    add_target(decoder, decoder.operand(0).name);
    end_block(decoder, run_branch);
    decoder.instruction().role = Role::branch;
}

void decode_indexed_branch(Decoder& decoder) {
    const auto* labels =
        decoder.symbols().find_branch_table(decoder.operand(1).name, decoder.scope());
    if (labels == nullptr || !decoder.take("idx")) throw Undecodable();
    for (const std::string_view label : *labels) add_target(decoder, label);
    decoder.add_source(decoder.operand(0), type_b32);
    end_block(decoder, run_indexed_branch);
}

// Steps over the operand if it is a list.
std::vector<Parameter> take_parameters(Decoder& decoder, std::size_t& next) {
    std::vector<Parameter> parameters;
    if (next == decoder.operand_count() || decoder.operand(next).kind != Syntax::list)
        return parameters;
    for (const ptx::Operand& part : decoder.operand(next++).parts) {
        const std::optional<Parameter> parameter =
            decoder.symbols().find_parameter(part.name, decoder.scope());
        if (!parameter) throw Undecodable();
        parameters.push_back(*parameter);
    }
    return parameters;
}

void decode_call(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    Symbols& symbols = decoder.symbols();
    decoder.take("uni");
    instruction.flow = Flow::own;
    std::size_t next = 0;
    instruction.returned = take_parameters(decoder, next);
    const ptx::Operand& target = decoder.operand(next++);
    instruction.arguments = take_parameters(decoder, next);
    if (symbols.find_register(target.name, decoder.scope())) {
        decoder.add_source(target, type_b64);
        if (!std::exchange(symbols.function().calls_indirectly, true))
            symbols.program().take_all_addresses();
        symbols.function().habits.points_to_code = true;
        instruction.execute = run_indirect_call;
    } else if (const Function* callee =
                   symbols.program().function_named(*symbols.function().module, target.name)) {
        decoder.require(has_arguments_for(instruction, *callee) &&
                        callee->syntax->results.size() >= instruction.returned.size());
        symbols.function().callees.push_back(callee);
        instruction.callee = callee;
        instruction.execute = run_call;
        instruction.role = Role::call;
    } else {
        decode_builtin_call(decoder, target.name);
    }
}

void decode_return(Decoder& decoder) {
    const bool exits = decoder.opcode() == "exit" || decoder.symbols().function().syntax->is_kernel;
    end_block(decoder, exits ? run_exit : run_return);
    if (!exits) decoder.instruction().role = Role::leave;
}

void decode_trap(Decoder& decoder) {
    end_block(decoder, [](Warp& warp, const Instruction& instruction, Mask lanes) {
        trap(warp, instruction, first_lane(lanes), Trap::instruction);
    });
}

// Sleeping is what a loop does while it waits for another thread.
void decode_sleep(Decoder& decoder) {
    decoder.require(decoder.take("u32"));
    decoder.add_source(decoder.operand(0), type_b32);
    decoder.symbols().function().habits.signals = true;
    decoder.instruction().execute = [](Warp& warp, const Instruction&, Mask) {
        ++warp.repeated_polls;
    };
}

}  // namespace

void make_jump(Instruction& instruction, std::uint32_t target) {
    instruction.execute = run_branch;
    instruction.role = Role::branch;
    instruction.targets = {target};
}

void add_control_opcodes(OpcodeTable& table) {
    table.other.insert({{"bra", decode_branch},
                        {"brx", decode_indexed_branch},
                        {"call", decode_call},
                        {"ret", decode_return},
                        {"exit", decode_return},
                        {"trap", decode_trap},
                        {"nanosleep", decode_sleep}});
}

}  // namespace clinic::sim
