#include "simulator/machine/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "simulator/machine/function_decoder.hpp"
#include "simulator/machine/machine.hpp"
#include "simulator/machine/names.hpp"
#include "simulator/machine/optimised.hpp"
#include "simulator/machine/shared_places.hpp"
#include "simulator/machine/simplify/simplify.hpp"
#include "simulator/ptx/unsupported.hpp"

namespace clinic::sim {
namespace {

constexpr std::uint64_t function_spacing = 16;

Allocation::Kind kind_of(const ptx::Variable& variable) {
    if (variable.is_managed) return Allocation::Kind::managed;
    return variable.space == Space::constant ? Allocation::Kind::constant
                                             : Allocation::Kind::variable;
}

// Texts and tables, which each build numbers in its own way.
bool is_compilers_constant(std::string_view name) {
    return name.rfind("$str", 0) == 0 || name.rfind("__const", 0) == 0 ||
           name.rfind("__cudart", 0) == 0 || name.rfind("__unnamed", 0) == 0 ||
           name.rfind("switch", 0) == 0;
}

}  // namespace

std::uint64_t literal_bits(const ptx::Operand& literal, Type type) {
    using Kind = ptx::Operand::Kind;
    if (type.is_predicate()) return truth(literal.value != 0);
    if (!type.is_real() || type.is_half()) return literal.value;
    if (literal.kind == (type.bytes == 4 ? Kind::float32 : Kind::float64)) return literal.value;
    auto number = static_cast<double>(static_cast<std::int64_t>(literal.value));
    if (literal.kind == Kind::float64) number = bit_cast<double>(literal.value);
    if (literal.kind == Kind::float32) {
        number = bit_cast<float>(static_cast<std::uint32_t>(literal.value));
    }
    return type.bytes == 4 ? bit_cast<std::uint32_t>(static_cast<float>(number))
                           : bit_cast<std::uint64_t>(number);
}

Program::Program(std::vector<ptx::Module> modules, Machine& machine, const Program* original)
    : modules_(std::move(modules)),
      machine_(machine),
      original_(original),
      first_function_(machine.functions_loaded),
      shared_cells_(dynamic_shared_cell + 1),
      shared_places_(place_shared_variables(modules_)) {
    for (const ptx::Module& module : modules_) load(module);
    machine.functions_loaded += functions_.size();
    initialise_variables();
}

void Program::load(const ptx::Module& module) {
    stack_alignment_ = std::max(stack_alignment_, module.stack_alignment);
    largest_argument_ = std::max(largest_argument_, module.largest_argument);
    for (const auto& [number, name] : module.files) {
        const std::string path = normal_path(name);
        files_[{&module, number}] = {path, machine_.sites.rank(path).has_value(),
                                     is_parallel_library(path),
                                     path.find("/cooperative_groups.h") != std::string::npos};
    }
    for (const ptx::Function& syntax : module.functions) {
        if (syntax.scopes.empty()) continue;
        Function& function = functions_.emplace_back();
        function.module = &module;
        function.syntax = &syntax;
        function.index = functions_.size() - 1;
        function.gpu_frame_bytes = resources_of(syntax).frame_bytes;
        functions_by_name_.define(module, syntax.name, syntax.is_visible, &function);
    }
    for (const ptx::Variable& syntax : module.variables) {
        if (syntax.space == Space::shared) {
            shared_variables_.define(module, syntax.name, syntax.is_visible, &syntax);
            continue;
        }
        if (syntax.is_extern || syntax.is_opaque) continue;
        if (syntax.is_visible && variable(module, syntax.name) != nullptr) continue;
        if (original_ != nullptr && !is_compilers_constant(syntax.name)) {
            // Without one, the code that names it is left undecoded.
            Allocation* same = original_->variable(syntax.name);
            if (same != nullptr && same->region.size == syntax.bytes)
                variables_.define(module, syntax.name, syntax.is_visible, same);
            continue;
        }
        Allocation* allocation = machine_.memory.allocate(kind_of(syntax), syntax.bytes);
        if (allocation == nullptr) throw Unsupported("device variables as large as these");
        allocation->name = variable_name(syntax.name);
        allocation->region.name = allocation->name;
        variables_.define(module, syntax.name, syntax.is_visible, allocation);
    }
}

Program* Program::optimised() {
    if (optimised_) return optimised_->get();
    optimised_.emplace();
    if (modules_.size() != 1) return nullptr;
    if (std::optional<ptx::Module> twin = find_optimised(modules_[0], machine_.optimised_texts)) {
        std::vector<ptx::Module> modules;
        modules.push_back(std::move(*twin));
        optimised_ = std::make_unique<Program>(std::move(modules), machine_, this);
    }
    return optimised_->get();
}

Resources Program::resources_of(const ptx::Function& function) const {
    const auto found = machine_.resources.find(function.name);
    return found == machine_.resources.end() ? Resources{} : found->second;
}

void Program::initialise_variables() {
    for (const ptx::Module& module : modules_) {
        for (const ptx::Variable& syntax : module.variables) {
            const Allocation* allocation = variable(module, syntax.name);
            if (allocation == nullptr || syntax.is_extern ||
                allocation->region.size != syntax.bytes)
                continue;
            if (original_ != nullptr && !is_compilers_constant(syntax.name)) continue;
            std::uint8_t* next = allocation->region.data;
            std::fill_n(next, syntax.bytes, 0);
            for (const ptx::Operand& operand : syntax.initial_values) {
                const std::uint64_t value = initial_value(module, operand, syntax.type);
                std::memcpy(next, &value, syntax.type.bytes);
                next += syntax.type.bytes;
            }
        }
    }
}

std::uint64_t Program::initial_value(const ptx::Module& module, const ptx::Operand& operand,
                                     Type type) {
    if (operand.kind == ptx::Operand::Kind::name) {
        if (const Allocation* target = variable(module, operand.name)) {
            return target->region.begin + operand.value;
        }
        // A function without a body, such as a pure virtual one, gets an address that holds none.
        Function* function = function_named(module, operand.name);
        return function != nullptr ? take_address(*function) : window::code;
    }
    if (operand.parts.empty() || operand.value == 0) return literal_bits(operand, type);
    const std::uint64_t whole = initial_value(module, operand.parts[0], {Type::Kind::bits, 8});
    return (whole & operand.value) >> __builtin_ctzll(operand.value);
}

std::uint64_t Program::take_address(Function& function) {
    if (!function.syntax->is_kernel &&
        std::count(address_taken_.begin(), address_taken_.end(), &function) == 0) {
        address_taken_.push_back(&function);
    }
    return window::code + (first_function_ + function.index + 1) * function_spacing;
}

void Program::take_all_addresses() {
    for (const ptx::Module& module : modules_) {
        for (const std::string_view name : module.pointed_to) {
            if (Function* function = function_named(module, name)) take_address(*function);
        }
    }
}

const Function* Program::function_at(std::uint64_t address) const {
    const std::uint64_t index = (address - window::code) / function_spacing - 1 - first_function_;
    if (index >= functions_.size() || address % function_spacing != 0) return nullptr;
    return &functions_[index];
}

const Kernel* Program::kernel_at(std::uint64_t address) {
    const Function* entry = function_at(address);
    return entry != nullptr && entry->syntax->is_kernel ? &kernel(entry->syntax->name) : nullptr;
}

std::size_t Program::shared_cell(const ptx::Variable& variable) {
    if (variable.is_extern) return dynamic_shared_cell;
    const auto known = std::find(shared_cells_.begin(), shared_cells_.end(), &variable);
    if (known != shared_cells_.end()) return known - shared_cells_.begin();
    if (shared_cells_.size() == window::size / window::shared_cell) {
        throw Unsupported("so many shared variables in one file");
    }
    shared_cells_.push_back(&variable);
    return shared_cells_.size() - 1;
}

std::uint64_t Program::shared_address(std::size_t cell) const {
    const auto place = shared_places_.find(shared_cells_[cell]);
    return window::shared_address(cell) + (place == shared_places_.end() ? 0 : place->second);
}

std::size_t Program::add_local_variable(LocalVariable variable) {
    if (local_variables_.size() + 1 == window::size / window::local_cell) return 0;
    local_variables_.push_back(std::move(variable));
    return local_variables_.size();
}

const LocalVariable* Program::local_variable(std::size_t number) const {
    return number - 1 < local_variables_.size() ? &local_variables_[number - 1] : nullptr;
}

SiteId Program::site_at(const ptx::Module& module, const ptx::SourceLine& line) {
    const File& file = files_[{&module, line.file}];
    return file.is_users ? machine_.sites.intern(file.path, static_cast<int>(line.line)) : no_site;
}

SiteId Program::site_of(const Function& function, int line) {
    const std::vector<ptx::SourceLine>& lines = function.syntax->lines;
    for (; line >= 0; line = lines[line].inlined_at) {
        if (const SiteId site = site_at(*function.module, lines[line]); site != no_site)
            return site;
    }
    return no_site;
}

void Program::locate(const Function& function, int line, Instruction& instruction) {
    instruction.site = site_of(function, line);
    const std::vector<ptx::SourceLine>& lines = function.syntax->lines;
    for (; line >= 0; line = lines[line].inlined_at) {
        const File& file = files_[{function.module, lines[line].file}];
        instruction.in_library |= file.is_library;
        instruction.in_groups |= file.is_groups;
    }
}

std::vector<const Function*> Program::callees_of(const Function& function) const {
    std::vector<const Function*> callees = function.callees;
    if (function.calls_indirectly) {
        callees.insert(callees.end(), address_taken_.begin(), address_taken_.end());
    }
    return callees;
}

std::vector<const Function*> Program::decode_reachable(const Function& entry) {
    std::vector<const Function*> reached = {&entry};
    std::set<const Function*> seen = {&entry};
    // Decoding one function can take the address of another, so go round until nothing is new.
    for (std::size_t known = 0; known != reached.size();) {
        known = reached.size();
        for (std::size_t i = 0; i < reached.size(); ++i) {
            Function& function = functions_[reached[i]->index];
            if (function.code.empty()) decode_function(*this, function);
            for (const Function* callee : callees_of(function)) {
                if (seen.insert(callee).second) reached.push_back(callee);
            }
        }
    }
    return reached;
}

void Program::simplify_with_callees(Function& function) {
    if (std::exchange(function.is_simplified, true)) return;
    for (const Function* callee : function.callees)
        simplify_with_callees(functions_[callee->index]);
    simplify(function);
}

void Program::lay_out_shared(Kernel& kernel, const std::vector<const Function*>& functions) const {
    std::set<std::size_t> cells;
    for (const Function* function : functions) {
        cells.insert(function->shared_cells.begin(), function->shared_cells.end());
    }
    cells.erase(dynamic_shared_cell);
    const bool has_reserve = cells.erase(reserved_shared_cell) != 0;
    std::uint64_t used = 0;
    for (const std::size_t cell : cells) {
        const ptx::Variable& variable = *shared_cells_[cell];
        used = round_up(used, variable.alignment);
        kernel.shared.push_back({variable_name(variable.name), cell,
                                 static_cast<std::uint32_t>(used),
                                 static_cast<std::uint32_t>(variable.bytes), variable.name});
        used += variable.bytes;
    }
    kernel.static_shared_bytes = static_cast<std::uint32_t>(used);
    if (has_reserve) {
        constexpr std::uint32_t reserved_bytes = 1024;
        used = round_up(used, 16);
        kernel.shared.push_back({"scratch space of cooperative_groups", reserved_shared_cell,
                                 static_cast<std::uint32_t>(used), reserved_bytes});
        used += reserved_bytes;
    }
    kernel.shared.push_back(
        {"", dynamic_shared_cell, static_cast<std::uint32_t>(round_up(used, 16)), 0});
}

bool Program::has_kernel(std::string_view name) const {
    const Function* entry = functions_by_name_.find_anywhere(name);
    return entry != nullptr && entry->syntax->is_kernel;
}

const Kernel& Program::kernel(std::string_view name) {
    if (const auto known = kernels_.find(name); known != kernels_.end()) return known->second;
    const Function* entry = functions_by_name_.find_anywhere(name);
    if (entry == nullptr) throw Unsupported(fmt::format("the kernel {}, which has no PTX", name));

    Kernel kernel;
    kernel.name = function_name(name);
    kernel.program = this;
    kernel.entry = entry;
    kernel.registers = resources_of(*entry->syntax).registers;
    kernel.functions = decode_reachable(*entry);
    lay_out_shared(kernel, kernel.functions);
    if (!machine_.settings.keeps_instructions()) {
        for (const Function* function : kernel.functions)
            simplify_with_callees(functions_[function->index]);
    }
    for (const Parameter& parameter : entry->parameters) {
        kernel.parameter_bytes = parameter.range.offset + parameter.range.bytes;
    }

    std::map<const Function*, std::optional<std::uint32_t>> depths;  // empty while being measured
    const std::function<std::uint32_t(const Function&)> depth_of = [&](const Function& function) {
        if (const auto known = depths.find(&function); known != depths.end()) {
            if (!known->second)
                kernel.has_recursion = functions_[function.index].is_recursive = true;
            return known->second.value_or(0);
        }
        depths[&function];
        kernel.habits.include(function.habits);
        std::uint32_t deepest = 0;
        for (const Function* callee : callees_of(function)) {
            deepest = std::max(deepest, depth_of(*callee));
        }
        depths[&function] = function.stack_bytes + deepest;
        return function.stack_bytes + deepest;
    };
    kernel.stack_bytes = depth_of(*entry);
    if (kernel.stack_bytes >= window::local_cell / 2) {
        throw Unsupported("a megabyte of local memory in each thread");
    }
    return kernels_[entry->syntax->name] = std::move(kernel);
}

}  // namespace clinic::sim
