// PTX modules, linked and loaded: variables have addresses, and functions are decoded on demand.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "simulator/machine/device_memory.hpp"
#include "simulator/machine/instruction.hpp"
#include "simulator/machine/target.hpp"

namespace clinic::sim {

class Program;
struct Machine;
struct Resources;

struct SharedVariable {
    std::string name;
    std::size_t cell = 0;
    std::uint32_t offset = 0;  // in the block's shared memory
    std::uint32_t bytes = 0;
    std::string_view symbol = {};
};

// From sm_80 a block has shared memory of the driver's too, which cooperative_groups uses.
constexpr std::size_t reserved_shared_cell = 0;
// All `extern __shared__` arrays start at the same address.
constexpr std::size_t dynamic_shared_cell = 1;

struct Kernel {
    std::string name;  // as the source spells it, without its parameters
    Program* program = nullptr;
    const Function* entry = nullptr;
    std::vector<SharedVariable> shared;  // the dynamic array comes last, with no bytes
    std::uint32_t static_shared_bytes = 0;
    std::uint32_t stack_bytes = 0;  // per thread, for the deepest chain of calls without recursion
    std::uint32_t parameter_bytes = 0;
    std::uint32_t registers = 0;  // for each thread, on a GPU; 0: not known
    bool has_recursion = false;
    Habits habits;
    std::vector<const Function*> functions;  // all that it can reach

    BlockNeeds needs(std::uint64_t threads, std::uint64_t dynamic_shared_bytes) const {
        return {static_cast<std::uint32_t>(threads), static_shared_bytes + dynamic_shared_bytes,
                registers};
    }
};

// A module's own names hide those that any module makes visible.
template <class T>
class Names {
public:
    // Of several weak definitions the first stays. Says whether this one does.
    bool define(const ptx::Module& module, std::string_view name, bool is_visible, T* value) {
        return values_.try_emplace({name, is_visible ? nullptr : &module}, value).second;
    }
    T* find(const ptx::Module& module, std::string_view name) const {
        auto found = values_.find({name, &module});
        if (found == values_.end()) found = values_.find({name, nullptr});
        return found == values_.end() ? nullptr : found->second;
    }
    // nvcc makes the names that the host uses unique.
    T* find_anywhere(std::string_view name) const {
        const auto found = values_.lower_bound({name, nullptr});
        return found == values_.end() || found->first.first != name ? nullptr : found->second;
    }

private:
    std::map<std::pair<std::string_view, const ptx::Module*>, T*> values_;
};

class Program {
public:
    // The modules' texts must outlive the program.
    // Another build of the same source names its `original`, and uses that one's variables.
    Program(std::vector<ptx::Module> modules, Machine& machine, const Program* original = nullptr);

    // The optimised build of the same source, or null.
    Program* optimised();

    bool has_kernel(std::string_view name) const;
    const Kernel& kernel(std::string_view name);
    Allocation* variable(std::string_view name) const { return variables_.find_anywhere(name); }
    // Gives the variables their initial values, as loading and cudaDeviceReset do.
    void initialise_variables();

    // Null unless the address is that of a function in this program.
    const Function* function_at(std::uint64_t address) const;
    // For a launch from a kernel.
    const Kernel* kernel_at(std::uint64_t address);
    const LocalVariable* local_variable(std::size_t number) const;

    // For decoding.
    Allocation* variable(const ptx::Module& from, std::string_view name) const {
        return variables_.find(from, name);
    }
    Function* function_named(const ptx::Module& from, std::string_view name) const {
        return functions_by_name_.find(from, name);
    }
    const ptx::Variable* shared_variable(const ptx::Module& from, std::string_view name) const {
        return shared_variables_.find(from, name);
    }
    std::uint32_t stack_alignment() const { return stack_alignment_; }
    std::uint64_t largest_argument() const { return largest_argument_; }
    std::uint64_t take_address(Function& function);
    // A pointer may come from a kernel that is launched, and so decoded, only later.
    void take_all_addresses();
    std::size_t shared_cell(const ptx::Variable& variable);
    std::uint64_t shared_address(std::size_t cell) const;
    // Its number, or 0 when no more fit into a local address.
    std::size_t add_local_variable(LocalVariable variable);
    SiteId site_of(const Function& function, int line);
    // Sets the instruction's site, and what else its line tells.
    void locate(const Function& function, int line, Instruction& instruction);
    // No site if the file is not the user's.
    SiteId site_at(const ptx::Module& module, const ptx::SourceLine& line);

private:
    struct File {
        std::string path;
        bool is_users = false;
        bool is_library = false;
        bool is_groups = false;
    };

    void load(const ptx::Module& module);
    std::uint64_t initial_value(const ptx::Module& module, const ptx::Operand& operand, Type type);
    std::vector<const Function*> callees_of(const Function& function) const;
    std::vector<const Function*> decode_reachable(const Function& entry);
    void simplify_with_callees(Function& function);
    void lay_out_shared(Kernel& kernel, const std::vector<const Function*>& functions) const;
    Resources resources_of(const ptx::Function& function) const;

    const std::vector<ptx::Module> modules_;
    Machine& machine_;
    const Program* original_;
    std::optional<std::unique_ptr<Program>> optimised_;  // once it has been sought
    std::uint64_t first_function_;                       // its number among those of all programs
    std::uint32_t stack_alignment_ = 1;
    std::uint64_t largest_argument_ = 0;
    std::map<std::pair<const ptx::Module*, std::uint32_t>, File> files_;
    std::deque<Function> functions_;
    Names<Function> functions_by_name_;
    Names<Allocation> variables_;
    Names<const ptx::Variable> shared_variables_;
    std::vector<const Function*> address_taken_;
    std::vector<const ptx::Variable*> shared_cells_;
    std::map<const ptx::Variable*, std::uint32_t> shared_places_;
    std::deque<LocalVariable> local_variables_;
    std::map<std::string_view, Kernel> kernels_;
};

// The bits of a literal, as an operand of the given type.
std::uint64_t literal_bits(const ptx::Operand& literal, Type type);

}  // namespace clinic::sim
