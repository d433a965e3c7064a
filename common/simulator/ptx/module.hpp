// The syntax tree of a PTX module. Its string_views point into the module's text.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/ptx/type.hpp"

namespace clinic::sim::ptx {

enum class Space : std::uint8_t { generic, global, constant, shared, local, param, reg };

struct Operand {
    enum class Kind : std::uint8_t {
        name,  // a register, variable, function or label, plus `value` bytes
        integer,
        float32,
        float64,
        vector,   // {a, b}
        address,  // [a+4], or [texture, {x, y}]
        list,     // (a, b)
        pair,     // a|p
    };

    Kind kind = Kind::integer;
    bool negated = false;  // !p
    std::string_view name;
    std::uint64_t value = 0;
    std::vector<Operand> parts;
};

struct Variable {
    std::string_view name;
    Space space = Space::reg;
    Type type;
    std::uint64_t bytes = 0;  // 0: an array without a size
    std::uint32_t alignment = 1;
    bool is_extern = false;
    bool is_visible = false;  // to the modules that this one is linked with
    bool is_managed = false;
    bool is_range = false;   // %r<9>: the name is a prefix
    bool is_opaque = false;  // of a type that the simulator does not implement
    std::vector<Operand> initial_values;
};

struct SourceLine {
    std::uint32_t file = 0;
    std::uint32_t line = 0;
    int inlined_at = -1;  // index into Function::lines, always an earlier one
};

struct Statement {
    std::string_view opcode;  // with its modifiers: "ld.global.u8"
    std::string_view guard;
    bool guard_negated = false;
    std::vector<Operand> operands;
    std::size_t scope = 0;
    int line = -1;                   // index into Function::lines
    std::uint32_t used_bytes = ~0U;  // of a load: a bit for each, unless a pragma says otherwise
};

// The declarations between one pair of braces. Scope 0 is the function's body.
struct Scope {
    std::size_t parent = 0;
    std::vector<Variable> variables;
    std::map<std::string_view, std::size_t> labels;  // to the index of the next statement
    std::map<std::string_view, std::vector<std::string_view>> branch_tables;
};

struct Function {
    std::string_view name;
    bool is_kernel = false;
    bool is_visible = false;
    std::vector<Variable> results;
    std::vector<Variable> parameters;
    std::uint64_t max_threads = 0;       // from __launch_bounds__, or 0
    std::vector<std::uint32_t> cluster;  // the sides from __cluster_dims__, if it has that
    std::vector<Scope> scopes;           // empty: only declared
    std::vector<Statement> statements;
    std::vector<SourceLine> lines;
};

// A variable in a function's stack block. Only -G builds describe these.
struct StackVariable {
    std::string name;
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
};

// A call that even a -G build inlines. Its .loc lines do not say from where.
struct InlinedCall {
    std::string name;
    std::string_view end_label;
    SourceLine caller;
};

// One number in a variable: the whole of it, a member or an element.
struct Scalar {
    enum class Encoding : std::uint8_t { signed_integer, unsigned_integer, real, truth, pointer };

    std::string path;  // from the variable's name, such as ".x" or "[2]"
    std::uint64_t offset = 0;
    std::uint32_t bytes = 0;
    Encoding encoding = Encoding::unsigned_integer;
    std::uint64_t pointee_bytes = 0;
    std::vector<Scalar> pointee = {};
};

// Where a variable is kept: a register, a symbol's memory, or nowhere, as a constant.
struct Home {
    std::string_view first_label;  // empty: throughout
    std::string_view end_label;
    std::string register_name;
    std::string_view symbol;
    std::uint64_t offset = 0;
    std::optional<std::uint64_t> constant;
};

struct SourceVariable {
    std::string name;
    SourceLine declared;
    std::string_view end_label;  // of its scope
    std::vector<Scalar> scalars;
    std::vector<Home> homes;
};

struct SharedLayout {
    std::vector<std::uint64_t> extents;  // outermost first
    std::uint64_t element_bytes = 0;
    std::vector<Scalar> scalars;  // of one element
};

struct Module {
    int architecture = 0;  // 75 for sm_75
    bool is_debug = false;
    // Under -G, nvcc 12.0 and 12.1 copy a __grid_constant__ parameter to the stack like any other.
    bool copies_grid_constants = false;
    std::vector<Variable> variables;
    std::vector<Function> functions;
    std::set<std::string_view> pointed_to;  // device functions whose address some code takes
    std::uint32_t stack_alignment = 1;      // the strictest of any local variable or argument
    std::uint64_t largest_argument = 0;     // in bytes
    std::map<std::uint32_t, std::string> files;
    std::map<std::string_view, std::vector<StackVariable>> stack_variables;  // by stack block
    std::map<std::string_view, std::vector<InlinedCall>>
        inlined_calls;  // by first label; outer ones first
    // By the first label of their scope, if the variables are described.
    std::map<std::string_view, std::vector<SourceVariable>> source_variables;
    std::map<std::string_view, SharedLayout> shared_layouts;  // by symbol
};

enum class Variables { undescribed, described };

// Throws Unsupported if the text is not PTX as the simulator knows it.
Module parse(std::string_view text, Variables wanted = Variables::undescribed);

}  // namespace clinic::sim::ptx
