#include "simulator/ptx/declarations.hpp"

#include <algorithm>

namespace clinic::sim::ptx {
namespace {

constexpr int deepest_nesting = 16;
constexpr std::uint64_t largest_variable = std::uint64_t{1} << 40;
constexpr std::uint64_t largest_alignment = 1 << 16;

std::uint64_t parse_integer(Tokenizer& tokens) { return tokens.expect(Token::Kind::integer).value; }

Operand parse_nested(Tokenizer& tokens, int depth);

Operand parse_group(Tokenizer& tokens, Operand::Kind kind, std::string_view close, int depth) {
    Operand group;
    group.kind = kind;
    while (!tokens.accept(close)) {
        if (!group.parts.empty()) tokens.expect(",");
        group.parts.push_back(parse_nested(tokens, depth + 1));
    }
    return group;
}

Operand parse_number(Tokenizer& tokens) {
    const bool negative = tokens.accept("-");
    const Token token = tokens.take();
    Operand number;
    number.value = token.value;
    if (token.kind == Token::Kind::float32) {
        number.kind = Operand::Kind::float32;
        if (negative) number.value ^= std::uint64_t{1} << 31;
    } else if (token.kind == Token::Kind::float64) {
        number.kind = Operand::Kind::float64;
        if (negative) number.value ^= std::uint64_t{1} << 63;
    } else if (token.kind != Token::Kind::integer) {
        tokens.fail("expected an operand");
    } else if (negative) {
        number.value = -number.value;
    }
    return number;
}

Operand parse_name(Tokenizer& tokens) {
    Operand operand;
    operand.kind = Operand::Kind::name;
    operand.negated = tokens.accept("!");
    operand.name = tokens.expect(Token::Kind::word).text;
    // Global and constant addresses are generic ones already.
    if (operand.name == "generic" && tokens.accept("(")) {
        operand.name = tokens.expect(Token::Kind::word).text;
        tokens.expect(")");
    }
    return operand;
}

Operand parse_single(Tokenizer& tokens, int depth) {
    if (tokens.accept("{")) return parse_group(tokens, Operand::Kind::vector, "}", depth);
    if (tokens.accept("[")) return parse_group(tokens, Operand::Kind::address, "]", depth);
    if (tokens.accept("(")) return parse_group(tokens, Operand::Kind::list, ")", depth);
    if (tokens.peek().kind == Token::Kind::word || tokens.at("!")) {
        Operand operand = parse_name(tokens);
        while (tokens.accept("+") || tokens.at("-")) operand.value += parse_number(tokens).value;
        return operand;
    }
    Operand number = parse_number(tokens);
    if (number.kind != Operand::Kind::integer) return number;
    if (tokens.accept("(")) {
        // 0xFF00(symbol): one byte of an address, in the initialiser of a packed structure.
        number.parts = parse_group(tokens, Operand::Kind::list, ")", depth).parts;
    }
    while (tokens.accept("+") || tokens.at("-")) number.value += parse_number(tokens).value;
    return number;
}

Operand parse_nested(Tokenizer& tokens, int depth) {
    if (depth > deepest_nesting) tokens.fail("operands are nested too deeply");
    Operand first = parse_single(tokens, depth);
    if (!tokens.accept("|")) return first;
    Operand pair;
    pair.kind = Operand::Kind::pair;
    pair.parts.push_back(std::move(first));
    pair.parts.push_back(parse_name(tokens));
    return pair;
}

void flatten(Operand operand, std::vector<Operand>& values) {
    if (operand.kind != Operand::Kind::vector) return values.push_back(std::move(operand));
    for (Operand& part : operand.parts) flatten(std::move(part), values);
}

// Everything before the name.
Variable parse_attributes(Tokenizer& tokens) {
    Variable variable;
    const std::optional<Space> space = space_named(tokens.expect(Token::Kind::word).text.substr(1));
    if (!space) tokens.fail("expected a declaration");
    variable.space = *space;
    std::uint64_t vector_length = 1;
    std::uint64_t alignment = 1;
    bool is_pointer = false;  // what follows .ptr describes its target
    while (tokens.at_directive()) {
        const std::string_view word = tokens.take().text.substr(1);
        if (word == "align") {
            const std::uint64_t stated = parse_integer(tokens);
            if (!is_pointer) alignment = stated;
        } else if (word == "attribute") {
            tokens.expect("(");
            variable.is_managed = tokens.at(".managed");
            tokens.skip_past(")");
        } else if (word == "v2" || word == "v4") {
            vector_length = word == "v2" ? 2 : 4;
        } else if (word == "ptr") {
            is_pointer = true;
        } else if (const std::optional<Type> type = type_named(word)) {
            variable.type = *type;
        } else if (!is_pointer) {
            variable.is_opaque = true;
        }
    }
    if (alignment > largest_alignment || (alignment & (alignment - 1)) != 0) {
        tokens.fail("an impossible alignment");
    }
    variable.bytes = variable.type.bytes * vector_length;
    variable.alignment = static_cast<std::uint32_t>(std::max(alignment, variable.bytes));
    if (variable.space == Space::reg && vector_length > 1) variable.is_opaque = true;
    return variable;
}

Variable parse_declarator(Tokenizer& tokens, Variable variable) {
    variable.name = tokens.expect(Token::Kind::word).text;
    if (tokens.accept("<")) {
        variable.is_range = true;
        parse_integer(tokens);
        tokens.expect(">");
    }
    while (tokens.accept("[")) {
        const std::uint64_t length = tokens.at("]") ? 0 : parse_integer(tokens);
        if (length != 0 && variable.bytes > largest_variable / length) {
            tokens.fail("an impossibly large array");
        }
        variable.bytes *= length;
        tokens.expect("]");
    }
    if (tokens.accept("=")) {
        flatten(parse_operand(tokens), variable.initial_values);
        const std::uint64_t given = variable.initial_values.size() * variable.type.bytes;
        if (variable.bytes == 0) variable.bytes = given;
        if (given > variable.bytes) tokens.fail("too many initial values");
    }
    return variable;
}

}  // namespace

std::optional<Space> space_named(std::string_view name) {
    if (name == "global") return Space::global;
    if (name == "const") return Space::constant;
    if (name == "shared" || name == "shared::cta" || name == "shared::cluster")
        return Space::shared;
    if (name == "local") return Space::local;
    if (name == "param" || name == "param::entry" || name == "param::func") return Space::param;
    if (name == "reg") return Space::reg;
    return std::nullopt;
}

bool at_variable(const Tokenizer& tokens) {
    return tokens.at_directive() && space_named(tokens.peek().text.substr(1)).has_value();
}

Variable parse_parameter(Tokenizer& tokens) {
    return parse_declarator(tokens, parse_attributes(tokens));
}

std::vector<Variable> parse_variables(Tokenizer& tokens) {
    const Variable common = parse_attributes(tokens);
    std::vector<Variable> variables;
    do {
        variables.push_back(parse_declarator(tokens, common));
    } while (tokens.accept(","));
    tokens.expect(";");
    return variables;
}

Operand parse_operand(Tokenizer& tokens) { return parse_nested(tokens, 0); }

}  // namespace clinic::sim::ptx
