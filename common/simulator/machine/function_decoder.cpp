#include "simulator/machine/function_decoder.hpp"

#include <fmt/format.h>

#include "simulator/machine/aliases.hpp"
#include "simulator/machine/convergence.hpp"
#include "simulator/machine/instructions/families.hpp"
#include "simulator/machine/program.hpp"
#include "simulator/machine/variable_map.hpp"
#include "simulator/ptx/unsupported.hpp"

namespace clinic::sim {
namespace {

using AddOpcodes = void (*)(OpcodeTable&);

// Never destroyed, because the destructor of a static object may still launch a kernel.
const OpcodeTable& table_of(std::initializer_list<AddOpcodes> families) {
    auto* table = new OpcodeTable;
    for (const AddOpcodes add : families) add(*table);
    return *table;
}

void decode_by_opcode(Decoder& decoder) {
    static const OpcodeTable& pure =
        table_of({add_bit_opcodes, add_compare_opcodes, add_convert_opcodes, add_float_opcodes,
                  add_integer_opcodes, add_video_opcodes});
    static const OpcodeTable& sampling = table_of({add_surface_opcodes, add_texture_opcodes});
    static const OpcodeTable& others =
        table_of({add_async_opcodes, add_atomic_opcodes, add_barrier_opcodes, add_cluster_opcodes,
                  add_collective_opcodes, add_control_opcodes, add_matrix_opcodes,
                  add_memory_opcodes, add_move_opcodes, add_warpgroup_opcodes});
    for (const OpcodeTable* table : {&pure, &others, &sampling}) {
        const bool is_real = table->real.count(decoder.opcode()) != 0 && decoder.has_real_type();
        const OpcodeTable::Family& family = is_real ? table->real : table->other;
        const auto found = family.find(decoder.opcode());
        if (found == family.end()) continue;
        if (table == &pure) decoder.instruction().role = Role::pure;
        Habits& habits = decoder.symbols().function().habits;
        habits.samples |= table == &sampling;
        const std::string_view opcode = decoder.opcode();
        habits.needs_its_turn |=
            opcode == "cp" || opcode == "mbarrier" || opcode == "sust" || opcode == "sured";
        return found->second(decoder);
    }
    throw Undecodable();
}

void refuse(Warp& /*warp*/, const Instruction& instruction, Mask /*lanes*/) {
    throw Unsupported(fmt::format("the PTX instruction {}", instruction.text));
}

void decode_statement(Symbols& symbols, const ptx::Statement& statement, Instruction& instruction) {
    Decoder decoder(symbols, statement, instruction);
    const Instruction guarded_only = instruction;
    try {
        decode_by_opcode(decoder);
        decoder.finish();
    } catch (const Undecodable&) {
        instruction = guarded_only;
        instruction.execute = refuse;
        symbols.function().habits.has_gaps = true;
    }
}

// Gives a header's code, where the compiler put it into the user's, the line that calls it.
void locate_inlined_calls(Program& program, const Function& function,
                          std::vector<Instruction>& code) {
    const ptx::Module& module = *function.module;
    if (module.inlined_calls.empty()) return;
    std::map<std::string_view, std::size_t> labels;
    for (const ptx::Scope& scope : function.syntax->scopes)
        labels.insert(scope.labels.begin(), scope.labels.end());
    std::vector<std::size_t> lengths(code.size());  // of the innermost call that has given a line
    for (const auto& [label, first] : labels) {
        const auto calls = module.inlined_calls.find(label);
        if (calls == module.inlined_calls.end()) continue;
        for (const ptx::InlinedCall& call : calls->second) {
            const SiteId site = program.site_at(module, call.caller);
            const auto end = labels.find(call.end_label);
            if (site == no_site || end == labels.end()) continue;
            for (std::size_t i = first; i < end->second; ++i) {
                if (code[i].site != no_site && lengths[i] < end->second - first) continue;
                lengths[i] = end->second - first;
                code[i].site = site;
                code[i].inlined = call.name;
            }
        }
    }
}

// True if only a return follows, or one sum or product, which the optimiser can do beforehand.
bool is_tail_call(const std::vector<Instruction>& code, std::size_t index) {
    int calculations = 0;
    for (std::size_t looked = 0; looked < code.size() && calculations <= 1; ++looked) {
        const Instruction& next = code[++index];
        if (next.guarded || next.role == Role::leave) return !next.guarded;
        if (next.role == Role::branch) {
            index = next.targets[0] - std::size_t{1};
        } else if (next.role != Role::pure) {
            return false;
        } else if (next.flow != Flow::copy) {
            ++calculations;
        }
    }
    return false;
}

}  // namespace

void decode_function(Program& program, Function& function) {
    const ptx::Function& syntax = *function.syntax;
    Symbols symbols(program, function);
    std::vector<Instruction> code(syntax.statements.size() + 1);
    ptx::Statement implicit_return;
    implicit_return.opcode = "ret";
    for (std::size_t i = 0; i < syntax.statements.size(); ++i)
        program.locate(function, syntax.statements[i].line, code[i]);
    locate_inlined_calls(program, function, code);
    std::map<std::size_t, const ptx::Variable*> aliases;
    for (std::size_t i = 0; i < code.size(); ++i) {
        const ptx::Statement& statement =
            i < syntax.statements.size() ? syntax.statements[i] : implicit_return;
        code[i].text = statement.opcode;
        decode_statement(symbols, statement, code[i]);
        code[i].price = price_of(code[i]);
        if (const ptx::Variable* array = symbols.take_named_alias()) aliases[i] = array;
        if (const Allocation* constant = symbols.take_named_constant())
            function.constants_named.emplace_back(constant, code[i].site);
    }
    for (std::size_t i = 0; i < code.size(); ++i)
        code[i].is_tail_call = code[i].role == Role::call && is_tail_call(code, i);
    function.code = std::move(code);
    if (!aliases.empty()) function.dynamic_array = aliases.begin()->second->name;
    if (!function.module->source_variables.empty()) function.variables = map_variables(symbols);
    settle_control_flow(function);
    mark_aliases(function, aliases);
}

}  // namespace clinic::sim
