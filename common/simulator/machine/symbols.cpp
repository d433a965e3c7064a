#include "simulator/machine/symbols.hpp"

#include <algorithm>

#include "simulator/machine/program.hpp"
#include "simulator/machine/special_registers.hpp"

namespace clinic::sim {
namespace {

constexpr std::uint32_t least_frame_alignment = 16;

bool declares(const ptx::Variable& variable, std::string_view name) {
    if (!variable.is_range) return variable.name == name;
    const std::size_t length = variable.name.size();
    return name.size() > length && name.substr(0, length) == variable.name &&
           name.find_first_not_of("0123456789", length) == std::string_view::npos;
}

const ptx::Variable* find_in(const std::vector<ptx::Variable>& variables, std::string_view name) {
    for (const ptx::Variable& variable : variables) {
        if (declares(variable, name)) return &variable;
    }
    return nullptr;
}

// The value under `name` in a table of the nearest enclosing scope that has it.
template <class Table>
const typename Table::mapped_type* find_scoped(const ptx::Function& function,
                                               Table ptx::Scope::*member, std::string_view name,
                                               std::size_t scope) {
    for (;; scope = function.scopes[scope].parent) {
        const Table& table = function.scopes[scope].*member;
        if (const auto found = table.find(name); found != table.end()) return &found->second;
        if (scope == 0) return nullptr;
    }
}

void count_mentions(const std::vector<ptx::Operand>& operands,
                    std::unordered_map<std::string_view, int>& mentions) {
    for (const ptx::Operand& operand : operands) {
        ++mentions[operand.name];
        count_mentions(operand.parts, mentions);
    }
}

}  // namespace

Symbols::Symbols(Program& program, Function& function)
    : program_(program), function_(function), syntax_(*function.syntax) {
    lay_out_stack();
}

StackRange Symbols::place(const ptx::Variable& variable, Space space, std::uint64_t& used) {
    const std::uint64_t offset = round_up(used, variable.alignment);
    // A parameter without a size holds whatever a caller passes for "...".
    const bool is_variadic = variable.space == Space::param && variable.bytes == 0;
    const std::uint64_t bytes = is_variadic ? program_.largest_argument() : variable.bytes;
    used = offset + bytes;
    placed_[&variable] = {space, offset, bytes};
    return {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(bytes)};
}

Parameter Symbols::place_parameter(const ptx::Variable& variable, std::uint64_t& used) {
    const bool is_scalar = variable.bytes == variable.type.bytes && variable.bytes > 1;
    return parameters_[&variable] =
               is_scalar ? Parameter{new_register(variable.bytes == 8), {}}
                         : Parameter{std::nullopt, place(variable, Space::local, used)};
}

void Symbols::lay_out_stack() {
    std::uint64_t used = 0;
    for (const ptx::Scope& scope : syntax_.scopes) {
        for (const ptx::Variable& variable : scope.variables) {
            if (variable.space != Space::local) continue;
            if (place(variable, Space::local, used).offset == 0) describe_stack_block(variable);
        }
    }
    function_.local_bytes = static_cast<std::uint32_t>(used);

    std::uint64_t kernel_parameters = 0;
    for (const ptx::Variable& parameter : syntax_.parameters) {
        function_.parameters.push_back(
            syntax_.is_kernel
                ? Parameter{std::nullopt, place(parameter, Space::param, kernel_parameters)}
                : place_parameter(parameter, used));
    }
    for (const ptx::Variable& result : syntax_.results) {
        function_.results.push_back(place_parameter(result, used));
    }

    // Each call has a scope for its arguments, and scopes side by side share their space.
    std::vector<std::uint64_t> ends;
    for (const ptx::Scope& scope : syntax_.scopes) {
        std::uint64_t end = ends.empty() ? used : ends[scope.parent];
        for (const ptx::Variable& variable : scope.variables) {
            if (variable.space == Space::param) place_parameter(variable, end);
        }
        ends.push_back(end);
    }
    // The frame of any function may come next, so each ends as aligned as any must start.
    const std::uint32_t frame_alignment =
        std::max(least_frame_alignment, program_.stack_alignment());
    function_.uses_stack = *std::max_element(ends.begin(), ends.end()) > 0;
    // Never empty, so that endless recursion overflows the stack.
    function_.stack_bytes = static_cast<std::uint32_t>(
        round_up(*std::max_element(ends.begin(), ends.end()) + 1, frame_alignment));
}

void Symbols::describe_stack_block(const ptx::Variable& block) {
    if (!function_.module->is_debug || block.name.rfind("__local_depot", 0) != 0) return;
    stack_block_bytes_ = block.bytes;
    const auto described = function_.module->stack_variables.find(block.name);
    if (described == function_.module->stack_variables.end()) return;
    if (syntax_.lines.empty() || program_.site_of(function_, 0) == no_site) return;

    // Should two variables share an offset, the larger one can raise no false alarm.
    std::map<std::uint64_t, const ptx::StackVariable*> largest;
    for (const ptx::StackVariable& variable : described->second) {
        if (variable.offset > block.bytes || variable.bytes > block.bytes - variable.offset)
            continue;
        const ptx::StackVariable*& best = largest[variable.offset];
        if (best == nullptr || best->bytes < variable.bytes) best = &variable;
    }
    for (const auto& [offset, variable] : largest) {
        local_variables_[offset] = program_.add_local_variable(
            {&function_,
             variable->name,
             {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(variable->bytes)}});
    }
}

std::size_t Symbols::local_variable_at(std::uint64_t offset) const {
    const auto found = local_variables_.find(offset);
    return found == local_variables_.end() ? 0 : found->second;
}

const ptx::Variable* Symbols::find_declaration(std::string_view name, std::size_t scope) const {
    for (;; scope = syntax_.scopes[scope].parent) {
        if (const auto* variable = find_in(syntax_.scopes[scope].variables, name)) return variable;
        if (scope == 0) break;
    }
    if (const auto* parameter = find_in(syntax_.parameters, name)) return parameter;
    return find_in(syntax_.results, name);
}

std::optional<Operand> Symbols::find_register(std::string_view name, std::size_t scope) {
    const ptx::Variable* variable = find_declaration(name, scope);
    if (variable == nullptr && name == "%reserved_smem_offset_1") {
        function_.shared_cells.push_back(reserved_shared_cell);
        return constant(window::shared_address(reserved_shared_cell), false);
    }
    if (variable == nullptr) {
        const auto* special =
            std::find(special_register_names.begin(), special_register_names.end(), name);
        if (special == special_register_names.end()) return std::nullopt;
        function_.habits.names_its_grid |= name == "%envreg2";
        return Operand{static_cast<std::uint32_t>(special - special_register_names.begin()), 0,
                       Bank::special, false, false};
    }
    if (variable->space != Space::reg || variable->is_opaque) return std::nullopt;
    const auto [entry, is_new] = registers_.try_emplace({variable, name});
    if (is_new) entry->second = new_register(variable->type.bytes == 8);
    return entry->second;
}

bool Symbols::is_predicate(std::string_view name, std::size_t scope) const {
    const ptx::Variable* variable = find_declaration(name, scope);
    return variable != nullptr && variable->type.is_predicate();
}

std::optional<Symbol> Symbols::find_symbol(std::string_view name, std::size_t scope) {
    const ptx::Variable* variable = find_declaration(name, scope);
    if (const auto placed = placed_.find(variable); placed != placed_.end()) return placed->second;
    const ptx::Module& module = *function_.module;
    if (const Allocation* global =
            variable == nullptr ? program_.variable(module, name) : nullptr) {
        if (global->kind == Allocation::Kind::constant) named_constant_ = global;
        return Symbol{global->region.space, global->region.begin, global->region.size};
    }
    if (Function* function =
            variable == nullptr ? program_.function_named(module, name) : nullptr) {
        function_.habits.points_to_code = true;
        return Symbol{Space::global, program_.take_address(*function), 0};
    }
    if (variable == nullptr) variable = program_.shared_variable(module, name);
    if (variable == nullptr || variable->space != Space::shared) return std::nullopt;
    const std::size_t cell = program_.shared_cell(*variable);
    function_.shared_cells.push_back(cell);
    if (cell == dynamic_shared_cell) named_alias_ = variable;
    return Symbol{Space::shared, program_.shared_address(cell), variable->bytes};
}

std::optional<Symbol> Symbols::find_in_frame(std::string_view name) const {
    const auto placed = placed_.find(find_declaration(name, 0));
    if (placed == placed_.end()) return std::nullopt;
    return placed->second;
}

std::optional<Parameter> Symbols::find_parameter(std::string_view name, std::size_t scope) const {
    const auto found = parameters_.find(find_declaration(name, scope));
    if (found == parameters_.end()) return std::nullopt;
    return found->second;
}

std::optional<std::uint32_t> Symbols::find_label(std::string_view name, std::size_t scope) const {
    const std::size_t* index = find_scoped(syntax_, &ptx::Scope::labels, name, scope);
    if (index == nullptr) return std::nullopt;
    return static_cast<std::uint32_t>(*index);
}

const std::vector<std::string_view>* Symbols::find_branch_table(std::string_view name,
                                                                std::size_t scope) const {
    return find_scoped(syntax_, &ptx::Scope::branch_tables, name, scope);
}

bool Symbols::is_named_once(std::string_view name) {
    if (mentions_.empty()) {
        for (const ptx::Statement& statement : syntax_.statements)
            count_mentions(statement.operands, mentions_);
    }
    return mentions_[name] == 1;
}

Operand Symbols::constant(std::uint64_t bits, bool wide) {
    const auto [entry, is_new] = constants_.try_emplace({bits, wide});
    if (!is_new) return entry->second;
    entry->second = {static_cast<std::uint32_t>(function_.constants.size()), 0, Bank::constant,
                     wide, false};
    Slot slot{};
    for (int word = 0; word < warp_size; ++word) {
        slot.words[word] = static_cast<std::uint32_t>(wide && word % 2 == 1 ? bits >> 32 : bits);
    }
    function_.constants.insert(function_.constants.end(), wide ? 2 : 1, slot);
    return entry->second;
}

Operand Symbols::new_register(bool wide) {
    const Operand operand{function_.slots, function_.registers++, Bank::frame, wide, false};
    function_.slots += wide ? 2 : 1;
    return operand;
}

Operand Symbols::carry() {
    if (!carry_) carry_ = new_register(false);
    return *carry_;
}

}  // namespace clinic::sim
