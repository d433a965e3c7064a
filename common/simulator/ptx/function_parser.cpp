#include "simulator/ptx/function_parser.hpp"

#include <tuple>
#include <utility>

#include "simulator/ptx/declarations.hpp"

namespace clinic::sim::ptx {
namespace {

class BodyParser {
public:
    BodyParser(Tokenizer& tokens, Function& function) : tokens_(tokens), function_(function) {}

    void parse() {
        tokens_.expect("{");
        function_.scopes.emplace_back();
        for (;;) {
            if (tokens_.accept("}")) {
                if (scope_ == 0) return;
                scope_ = scope().parent;
            } else if (tokens_.accept("{")) {
                function_.scopes.emplace_back().parent = scope_;
                scope_ = function_.scopes.size() - 1;
            } else if (tokens_.accept(".loc")) {
                parse_source_line();
            } else if (tokens_.accept(".loc_intermediate")) {
                parse_position();
            } else if (tokens_.accept(".pragma")) {
                parse_pragma();
            } else if (at_variable(tokens_)) {
                for (Variable& variable : parse_variables(tokens_)) {
                    scope().variables.push_back(std::move(variable));
                }
            } else if (!tokens_.accept(";")) {
                parse_label_or_statement();
            }
        }
    }

private:
    using Position = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>;

    Scope& scope() { return function_.scopes[scope_]; }

    Position parse_position() {
        const auto number = [this] {
            return static_cast<std::uint32_t>(tokens_.expect(Token::Kind::integer).value);
        };
        return Position{number(), number(), number()};
    }

    void parse_pragma() {
        constexpr std::string_view mask_name = "used_bytes_mask ";
        while (!tokens_.accept(";")) {
            const std::string_view text = tokens_.take().text;
            if (text.substr(0, mask_name.size()) != mask_name) continue;
            Tokenizer mask(text.substr(mask_name.size()));
            used_bytes_ = static_cast<std::uint32_t>(mask.expect(Token::Kind::integer).value);
        }
    }

    void parse_source_line() {
        const Position position = parse_position();
        SourceLine line{std::get<0>(position), std::get<1>(position), -1};
        while (tokens_.accept(",")) {
            if (tokens_.accept("inlined_at")) {
                line.inlined_at = line_at(parse_position());
            } else {
                tokens_.expect("function_name");
                parse_operand(tokens_);
            }
        }
        // Line 0 marks code that the compiler made up; the line before it is the best guess.
        if (line.line != 0) line_ = add_line(position, line);
    }

    // A call site is named by position, and its own caller by the latest .loc at that position.
    int line_at(const Position& position) {
        const auto known = latest_at_.find(position);
        if (known != latest_at_.end()) return known->second;
        return add_line(position, {std::get<0>(position), std::get<1>(position), -1});
    }

    int add_line(const Position& position, const SourceLine& line) {
        function_.lines.push_back(line);
        return latest_at_[position] = static_cast<int>(function_.lines.size()) - 1;
    }

    void parse_label_or_statement() {
        Statement statement;
        if (tokens_.accept("@")) {
            statement.guard_negated = tokens_.accept("!");
            statement.guard = tokens_.expect(Token::Kind::word).text;
        }
        statement.opcode = tokens_.expect(Token::Kind::word).text;
        if (tokens_.accept(":")) return parse_label(statement.opcode);
        while (!tokens_.accept(";")) {
            if (!statement.operands.empty()) tokens_.expect(",");
            statement.operands.push_back(parse_operand(tokens_));
        }
        statement.scope = scope_;
        statement.line = line_;
        statement.used_bytes = std::exchange(used_bytes_, ~0U);
        function_.statements.push_back(std::move(statement));
    }

    void parse_label(std::string_view name) {
        if (tokens_.accept(".branchtargets")) {
            do {
                scope().branch_tables[name].push_back(tokens_.expect(Token::Kind::word).text);
            } while (tokens_.accept(","));
            tokens_.expect(";");
        } else if (tokens_.accept(".callprototype") || tokens_.accept(".calltargets")) {
            tokens_.skip_past(";");
        } else {
            scope().labels[name] = function_.statements.size();
        }
    }

    Tokenizer& tokens_;
    Function& function_;
    std::size_t scope_ = 0;
    int line_ = -1;
    std::uint32_t used_bytes_ = ~0U;  // for the next statement
    std::map<Position, int> latest_at_;
};

std::vector<Variable> parse_parameters(Tokenizer& tokens) {
    std::vector<Variable> parameters;
    if (!tokens.accept("(")) return parameters;
    while (!tokens.accept(")")) {
        if (!parameters.empty()) tokens.expect(",");
        parameters.push_back(parse_parameter(tokens));
    }
    return parameters;
}

// Directives such as ".maxntid 128, 1, 1" between the parameters and the body.
void parse_tuning(Tokenizer& tokens, Function& function) {
    while (tokens.at_directive()) {
        const std::string_view directive = tokens.take().text;
        if (directive == ".pragma") tokens.skip_past(";");
        std::uint64_t product = 1;
        while (tokens.peek().kind == Token::Kind::integer ||
               tokens.peek().kind == Token::Kind::string) {
            const std::uint64_t side = tokens.take().value;
            product *= side;
            if (directive == ".reqnctapercluster")
                function.cluster.push_back(static_cast<std::uint32_t>(side));
            tokens.accept(",");
        }
        if (directive == ".maxntid" || directive == ".reqntid") function.max_threads = product;
    }
}

}  // namespace

Function parse_function(Tokenizer& tokens) {
    Function function;
    function.is_kernel = tokens.take().text == ".entry";
    function.results = parse_parameters(tokens);
    function.name = tokens.expect(Token::Kind::word).text;
    function.parameters = parse_parameters(tokens);
    parse_tuning(tokens, function);
    if (!tokens.accept(";")) BodyParser(tokens, function).parse();
    return function;
}

}  // namespace clinic::sim::ptx
