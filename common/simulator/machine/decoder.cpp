#include "simulator/machine/decoder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "simulator/machine/program.hpp"
#include "simulator/ptx/declarations.hpp"
#include "simulator/ptx/unsupported.hpp"

namespace clinic::sim {

using Syntax = ptx::Operand::Kind;

Decoder::Decoder(Symbols& symbols, const ptx::Statement& statement, Instruction& instruction)
    : symbols_(symbols), statement_(statement), instruction_(instruction) {
    std::string_view rest = statement.opcode;
    opcode_ = rest.substr(0, rest.find('.'));
    for (rest.remove_prefix(opcode_.size()); !rest.empty();) {
        modifiers_.push_back(rest.substr(1, rest.find('.', 1) - 1));
        rest.remove_prefix(modifiers_.back().size() + 1);
    }
    if (statement.guard.empty()) return;
    const std::optional<Operand> guard = symbols.find_register(statement.guard, statement.scope);
    if (!guard) throw Unsupported(fmt::format("the PTX predicate {}", statement.guard));
    instruction.guarded = true;
    instruction.guard = *guard;
    instruction.guard.negated = statement.guard_negated;
}

void Decoder::require(bool condition) {
    if (!condition) throw Undecodable();
}

void Decoder::finish() const { require(modifiers_.empty() && instruction_.execute != nullptr); }

bool Decoder::has_real_type() const {
    return std::any_of(modifiers_.begin(), modifiers_.end(), [](std::string_view modifier) {
        const std::optional<Type> type = ptx::type_named(modifier);
        return type && (type->is_real() || type->is_half());
    });
}

bool Decoder::take(std::string_view modifier) {
    const auto found = std::find(modifiers_.begin(), modifiers_.end(), modifier);
    if (found == modifiers_.end()) return false;
    modifiers_.erase(found);
    return true;
}

int Decoder::take_one_of(std::initializer_list<std::string_view> modifiers) {
    int index = 0;
    for (const std::string_view modifier : modifiers) {
        if (take(modifier)) return index;
        ++index;
    }
    return -1;
}

int Decoder::require_one_of(std::initializer_list<std::string_view> modifiers) {
    const int index = take_one_of(modifiers);
    require(index >= 0);
    return index;
}

Type Decoder::take_type() {
    const std::optional<Type> type = take_first(ptx::type_named);
    if (!type) throw Undecodable();
    return *type;
}

Space Decoder::take_space() { return take_first(ptx::space_named).value_or(Space::generic); }

bool Decoder::take_reach() {
    // A cluster's blocks are not known here, and a wider reach can raise no false alarm.
    constexpr std::array<Reach, 5> reaches = {Reach::block, Reach::device, Reach::device,
                                              Reach::device, Reach::system};
    const int index = take_one_of({"cta", "cluster", "gpu", "gl", "sys"});
    if (index >= 0) instruction_.reach = reaches[index];
    return index >= 0;
}

void Decoder::take_cache_hints() {
    take_one_of({"L1::evict_normal", "L1::evict_unchanged", "L1::evict_first", "L1::evict_last",
                 "L1::no_allocate"});
    take_one_of({"L2::64B", "L2::128B", "L2::256B"});
    if (!take("L2::cache_hint")) return;
    require(operand_count() > 0);
    ++hint_operands_;
}

bool Decoder::take_rounding() {
    const int rounding = take_one_of({"rn", "rz", "rm", "rp"});
    if (rounding >= 0) instruction_.rounding = static_cast<Rounding>(rounding);
    return rounding >= 0;
}

const ptx::Operand& Decoder::operand(std::size_t index) const {
    require(index < operand_count());
    return statement_.operands[index];
}

std::vector<ptx::Operand> Decoder::elements_of(const ptx::Operand& operand) {
    return operand.kind == Syntax::vector ? operand.parts : std::vector<ptx::Operand>{operand};
}

Operand Decoder::register_named(const ptx::Operand& operand) const {
    require(operand.kind == Syntax::name);
    std::optional<Operand> found = symbols_.find_register(operand.name, scope());
    if (!found) throw Undecodable();
    found->negated = operand.negated;
    return *found;
}

std::optional<Symbol> Decoder::symbol_in(const ptx::Operand& operand) const {
    if (operand.kind != Syntax::name || symbols_.find_register(operand.name, scope())) {
        return std::nullopt;
    }
    return symbols_.find_symbol(operand.name, scope());
}

void Decoder::add_result(Operand operand) {
    require(operand.bank == Bank::frame && instruction_.result_count < UINT8_MAX);
    instruction_.results[instruction_.result_count++] = operand;
}

void Decoder::add_result(const ptx::Operand& operand) {
    add_result(operand.name == "_" ? symbols_.new_register(instruction_.type.bytes == 8)
                                   : register_named(operand));
}

void Decoder::add_results(const ptx::Operand& operand) {
    if (operand.kind != Syntax::vector && operand.kind != Syntax::pair) return add_result(operand);
    for (const ptx::Operand& part : operand.parts) add_result(part);
}

void Decoder::add_source(Operand operand) {
    require(instruction_.source_count < UINT8_MAX);
    instruction_.sources[instruction_.source_count++] = operand;
}

void Decoder::add_source(const ptx::Operand& operand, Type type) {
    const bool wide = type.bytes == 8;
    if (const std::optional<Symbol> symbol = symbol_in(operand)) {
        require(symbol->space != Space::local);
        add_source(symbols_.constant(symbol->address + operand.value, wide));
    } else if (operand.kind == Syntax::name) {
        require(operand.value == 0);
        add_source(register_named(operand));
    } else {
        require(operand.kind <= Syntax::float64 && operand.parts.empty());
        add_source(symbols_.constant(literal_bits(operand, type), wide));
    }
}

void Decoder::add_operands(std::initializer_list<Type> source_types) {
    require(operand_count() == source_types.size() + 1);
    add_result(operand(0));
    std::size_t index = 1;
    for (const Type type : source_types) add_source(operand(index++), type);
}

void Decoder::add_address(const ptx::Operand& address) {
    require(address.kind == Syntax::address && address.parts.size() == 1);
    const ptx::Operand& base = address.parts[0];
    instruction_.offset = base.value;
    instruction_.role = Role::access;
    if (const std::optional<Symbol> symbol = symbol_in(base)) {
        require(symbol->space != Space::local);
        instruction_.space = symbol->space;
        add_source(symbols_.constant(symbol->address, true));
    } else {
        add_source(base.kind == Syntax::integer ? symbols_.constant(0, true)
                                                : register_named(base));
    }
}

}  // namespace clinic::sim
