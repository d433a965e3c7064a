// PTX after decoding: ready to run, with nothing left to look up.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simulator/machine/lanes.hpp"
#include "simulator/machine/operands.hpp"
#include "simulator/machine/sites.hpp"
#include "simulator/machine/timing/price.hpp"
#include "simulator/ptx/module.hpp"

namespace clinic::sim {

using ptx::Space;
using ptx::Type;
struct Allocation;
struct Function;
struct Instruction;
struct MatrixForm;
struct VariableMap;
struct Warp;

// Runs an instruction for the lanes of a mask.
using Handler = void (*)(Warp&, const Instruction&, Mask);

// Runs a load or a store for the whole warp if it is regular and has no fault, and says whether.
using RegularAccess = bool (*)(Warp&, const Instruction&);

// One lane of an instruction that has no vectorised handler: its sources' bits to its result's.
using ScalarInputs = std::array<std::uint64_t, 4>;
using ScalarFunction = std::uint64_t (*)(const Instruction&, const ScalarInputs&);

// How undefined bits travel from sources to results.
enum class Flow : std::uint8_t {
    arithmetic,  // one undefined bit spoils the result
    logic,       // only the bits that depend on it
    bitwise,     // the same, and it counts as copying
    copy,        // of one whole register
    own,         // the handler sees to it
};

enum class Rounding : std::uint8_t { nearest, zero, down, up };

// How a memory access takes part in synchronisation.
enum class Strength : std::uint8_t {
    plain,
    is_volatile,
    atomic,
    comparing_atomic,  // cas, min and max, which programs precede with a plain look at the value
};

// The threads for which an atomic access or a fence holds.
enum class Reach : std::uint8_t { block, device, system };

// What must be known of an instruction to move it or to leave it out.
enum class Role : std::uint8_t {
    other,
    pure,    // its results depend on its sources alone, and it does nothing else
    access,  // to memory, through the address in its first source
    branch,
    call,
    leave,  // returns from a device function
};

// How the profile counts an instruction.
enum class Cost : std::uint8_t {
    ordinary,
    free,  // bookkeeping of PTX that a GPU does not execute
    special_function,
    barrier,
    texture,
};

// A variable in the calling thread's stack frame.
struct StackRange {
    std::uint32_t offset = 0;
    std::uint32_t bytes = 0;
};

// A function's parameter or result. Scalars travel in registers, and structures in the stack.
struct Parameter {
    std::optional<Operand> in_register;
    StackRange range;
};

struct Instruction {
    Handler execute = nullptr;
    Flow flow = Flow::arithmetic;
    bool guarded = false;
    std::uint8_t result_count = 0;
    std::uint8_t source_count = 0;
    std::uint32_t rank = 0;  // of two paths, the one at the lower rank runs first
    // From here, how many can run one after another with no look at guards, jumps or other paths.
    std::uint16_t straight = 0;
    bool is_tracked = true;   // false: its operands are known to be defined
    std::uint32_t steps = 1;  // the PTX instructions that it stands for
    Operand guard;
    Operands results;
    Operands sources;

    Type type;
    Type source_type;
    Space space = Space::generic;
    Rounding rounding = Rounding::nearest;
    Strength strength = Strength::plain;
    Reach reach = Reach::device;
    Role role = Role::other;
    bool releases = false;
    bool acquires = false;
    bool rectify = false;  // negative results to zero
    bool saturate = false;
    bool stays_finite = false;  // .satfinite
    bool flush = false;         // subnormal numbers to zero
    Cost cost = Cost::ordinary;
    Price price{Pipe::either, 0, 0};
    bool in_library = false;
    bool in_groups = false;  // in cooperative_groups.h
    std::uint8_t mode = 0;   // the family's own
    std::uint8_t elements = 1;
    std::uint8_t alias = 0;  // which of Function::aliases an access goes through, from 1
    SiteId site = no_site;
    std::string_view inlined;        // the function, not the user's, that `site` calls
    std::uint32_t unused_bytes = 0;  // a bit for each byte that the optimiser added to a load
    std::uint64_t offset = 0;
    ScalarFunction scalar = nullptr;
    RegularAccess regular = nullptr;
    std::shared_ptr<const MatrixForm> matrix;
    std::uint32_t multiply_adds = 0;  // that tensor cores do for one warp

    bool falls_through = true;
    std::vector<std::uint32_t> targets;   // indices into the function's code
    const Instruction* target = nullptr;  // the first of them
    const Function* callee = nullptr;
    bool is_tail_call = false;  // which the optimiser may turn into a jump
    std::vector<Parameter> arguments;
    std::vector<Parameter> returned;
    std::string_view text;  // the opcode, or the name of a function that has no body
};

// A stack variable whose extent the debug information gives.
struct LocalVariable {
    const Function* function = nullptr;
    std::string name;
    StackRange range;
};

// The ranks of a loop's instructions, those of inner loops included.
struct Loop {
    std::uint32_t first = 0;
    std::uint32_t end = 0;

    bool holds(std::uint32_t rank) const { return rank >= first && rank < end; }
};

// What a function does that matters to a whole launch.
struct Habits {
    bool uses_heap = false;
    bool compares_atomically = false;
    bool signals = false;  // has fences or polls, with which blocks may wait for each other
    bool samples = false;  // textures or surfaces
    bool launches = false;
    bool needs_its_turn = false;  // does something that a Journal cannot hold
    bool points_to_code = false;  // makes or uses pointers to functions
    bool has_gaps = false;        // instructions or calls that are not implemented
    bool names_its_grid = false;  // with cooperative_groups::this_grid()
    bool has_warpgroups = false;
    bool reads_clock = false;

    void include(const Habits& other) {
        uses_heap |= other.uses_heap;
        compares_atomically |= other.compares_atomically;
        signals |= other.signals;
        samples |= other.samples;
        launches |= other.launches;
        needs_its_turn |= other.needs_its_turn;
        points_to_code |= other.points_to_code;
        has_gaps |= other.has_gaps;
        names_its_grid |= other.names_its_grid;
        has_warpgroups |= other.has_warpgroups;
        reads_clock |= other.reads_clock;
    }
};

struct Function {
    const ptx::Module* module = nullptr;
    const ptx::Function* syntax = nullptr;
    std::size_t index = 0;
    std::vector<Instruction> code;
    std::vector<Slot> constants;
    std::uint32_t slots = 0;
    std::uint32_t registers = 1;  // entries in a frame's validity table
    std::uint32_t stack_bytes = 0;
    std::uint32_t local_bytes = 0;      // the part of the stack that a GPU keeps in memory
    std::uint32_t gpu_frame_bytes = 0;  // once optimised and assembled, if that is known
    std::vector<Parameter> parameters;
    std::vector<Parameter> results;
    std::vector<const Function*> callees;
    bool calls_indirectly = false;
    bool is_recursive = false;
    bool uses_stack = false;
    bool is_simplified = false;
    bool can_be_inlined = false;
    Habits habits;
    std::vector<std::size_t> shared_cells;
    std::vector<Loop> loops;  // outer ones first
    // The __constant__ variables that it names, each with a line that does.
    std::vector<std::pair<const Allocation*, SiteId>> constants_named;
    // Its `extern __shared__` arrays, if it has several.
    std::vector<std::string> aliases;
    std::string_view dynamic_array;                // the symbol of the first that it names
    std::shared_ptr<const VariableMap> variables;  // when tracing
};

}  // namespace clinic::sim
