// What an instruction family uses to turn one statement into an Instruction.
#pragma once

#include <initializer_list>
#include <unordered_map>

#include "simulator/machine/symbols.hpp"

namespace clinic::sim {

// The statement has a form that is not implemented.
struct Undecodable : std::exception {};

constexpr Type type_b32{Type::Kind::bits, 4};
constexpr Type type_b64{Type::Kind::bits, 8};
constexpr Type type_predicate{Type::Kind::predicate, 4};

// Modifiers are taken one by one, in any order. One that is left over makes the statement
// undecodable, so a modifier that the simulator does not know can never be ignored.
class Decoder {
public:
    Decoder(Symbols& symbols, const ptx::Statement& statement, Instruction& instruction);

    Symbols& symbols() const { return symbols_; }
    Instruction& instruction() const { return instruction_; }
    std::string_view opcode() const { return opcode_; }
    std::size_t scope() const { return statement_.scope; }
    std::uint32_t used_bytes() const { return statement_.used_bytes; }

    bool has_real_type() const;
    bool take(std::string_view modifier);
    // The index of the one that is there, or -1.
    int take_one_of(std::initializer_list<std::string_view> modifiers);
    int require_one_of(std::initializer_list<std::string_view> modifiers);
    // The first modifier of which `parse` makes something.
    template <class Parse>
    auto take_first(Parse&& parse) -> decltype(parse(std::string_view())) {
        for (const std::string_view modifier : modifiers_) {
            if (const auto parsed = parse(modifier)) {
                take(modifier);
                return parsed;
            }
        }
        return std::nullopt;
    }
    Type take_type();
    Space take_space();
    // Sets the instruction's rounding from "rn" and the like, and says whether there was one.
    bool take_rounding();
    // The same for its reach, from "cta" and the like.
    bool take_reach();
    // Caches are not modelled. A policy is the last operand, and is dropped too.
    void take_cache_hints();

    std::size_t operand_count() const { return statement_.operands.size() - hint_operands_; }
    const ptx::Operand& operand(std::size_t index) const;
    // The parts of a vector, or the operand alone.
    static std::vector<ptx::Operand> elements_of(const ptx::Operand& operand);

    void add_result(const ptx::Operand& operand);
    void add_result(Operand operand);
    // Each register of "{a, b}" or "a|p", or the one register.
    void add_results(const ptx::Operand& operand);
    void add_source(const ptx::Operand& operand, Type type);
    void add_source(Operand operand);
    // The usual form: a result, and sources of these types.
    void add_operands(std::initializer_list<Type> source_types);
    // Makes the base of "[base+offset]" the next source, and sets the instruction's offset.
    void add_address(const ptx::Operand& address);
    // The variable that an operand names, if it does.
    std::optional<Symbol> symbol_in(const ptx::Operand& operand) const;

    static void require(bool condition);
    void finish() const;

private:
    Operand register_named(const ptx::Operand& operand) const;

    Symbols& symbols_;
    const ptx::Statement& statement_;
    Instruction& instruction_;
    std::string_view opcode_;
    std::vector<std::string_view> modifiers_;
    std::size_t hint_operands_ = 0;
};

struct OpcodeTable {
    using Family = std::unordered_map<std::string_view, void (*)(Decoder&)>;

    Family real;  // looked at first for statements with a floating-point type
    Family other;
};

}  // namespace clinic::sim
