// The top level of a PTX module.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "simulator/ptx/debug_info.hpp"
#include "simulator/ptx/declarations.hpp"
#include "simulator/ptx/function_parser.hpp"
#include "simulator/ptx/module.hpp"

namespace clinic::sim::ptx {
namespace {

// File names escape bytes beyond ASCII as three octal digits.
std::string unescape(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\\' || i + 1 == text.size()) {
            plain += text[i];
        } else if (i + 3 < text.size() && text[i + 1] >= '0' && text[i + 1] <= '3') {
            plain += static_cast<char>((text[i + 1] - '0') * 64 + (text[i + 2] - '0') * 8 +
                                       (text[i + 3] - '0'));
            i += 3;
        } else {
            plain += text[++i];
        }
    }
    return plain;
}

void parse_file(Tokenizer& tokens, Module& module) {
    const auto number = static_cast<std::uint32_t>(tokens.expect(Token::Kind::integer).value);
    module.files[number] = unescape(tokens.expect(Token::Kind::string).text);
    while (tokens.accept(",")) tokens.take();
}

void parse_definition(Tokenizer& tokens, Module& module) {
    const bool is_extern = tokens.accept(".extern");
    bool is_visible = false;
    while (tokens.accept(".visible") || tokens.accept(".weak") || tokens.accept(".common"))
        is_visible = true;
    if (tokens.at(".entry") || tokens.at(".func")) {
        module.functions.emplace_back(parse_function(tokens)).is_visible = is_visible;
    } else if (at_variable(tokens)) {
        for (Variable& variable : parse_variables(tokens)) {
            variable.is_extern = is_extern;
            variable.is_visible = is_visible;
            module.variables.push_back(std::move(variable));
        }
    } else {
        tokens.fail(fmt::format("did not expect '{}'", tokens.peek().text));
    }
}

void find_functions_pointed_to(Module& module) {
    std::set<std::string_view> names;
    for (const Function& function : module.functions) {
        if (!function.is_kernel) names.insert(function.name);
    }
    for (const Function& function : module.functions) {
        for (const Statement& statement : function.statements) {
            if (statement.opcode.substr(0, 4) == "call") continue;
            for (const Operand& operand : statement.operands) {
                if (operand.name.empty() || operand.name[0] == '%') continue;
                if (names.count(operand.name) != 0) module.pointed_to.insert(operand.name);
            }
        }
    }
}

void measure_stack_variables(Module& module) {
    for (const Function& function : module.functions) {
        for (const Scope& scope : function.scopes) {
            for (const Variable& variable : scope.variables) {
                if (variable.space != Space::local && variable.space != Space::param) continue;
                module.stack_alignment = std::max(module.stack_alignment, variable.alignment);
                if (variable.space == Space::local) continue;
                module.largest_argument = std::max(module.largest_argument, variable.bytes);
            }
        }
    }
}

}  // namespace

Module parse(std::string_view text, Variables wanted) {
    Tokenizer tokens(text);
    Module module;
    Sections sections;
    std::string_view version;
    while (!tokens.at_end()) {
        if (tokens.accept(".version")) {
            version = tokens.take().text;
        } else if (tokens.accept(".address_size")) {
            tokens.expect("64");
        } else if (tokens.accept(".target")) {
            do {
                const std::string_view word = tokens.take().text;
                if (word == "debug") module.is_debug = true;
                if (word.substr(0, 3) == "sm_")
                    std::from_chars(word.data() + 3, word.data() + word.size(),
                                    module.architecture);
            } while (tokens.accept(","));
            module.copies_grid_constants =
                module.is_debug && (version == "8.0" || version == "8.1");
        } else if (tokens.accept(".file")) {
            parse_file(tokens, module);
        } else if (tokens.accept(".pragma")) {
            tokens.skip_past(";");
        } else if (tokens.accept(".section")) {
            Section& section = sections[tokens.take().text];
            parse_section(tokens, section);
        } else {
            parse_definition(tokens, module);
        }
    }
    find_functions_pointed_to(module);
    measure_stack_variables(module);
    read_debug_info(sections, wanted, module);
    return module;
}

}  // namespace clinic::sim::ptx
