#include "simulator/machine/shared_places.hpp"

#include "simulator/machine/lanes.hpp"

namespace clinic::sim {
namespace {

bool has_descriptors(const std::vector<ptx::Module>& modules) {
    for (const ptx::Module& module : modules) {
        for (const ptx::Function& function : module.functions) {
            for (const ptx::Statement& statement : function.statements) {
                if (statement.opcode.rfind("wgmma.", 0) == 0) return true;
            }
        }
    }
    return false;
}

}  // namespace

// From the top down: first those that any kernel may use, and then each kernel's own.
std::map<const ptx::Variable*, std::uint32_t> place_shared_variables(
    const std::vector<ptx::Module>& modules) {
    constexpr std::uint64_t longest_swizzle_period = 1024;
    std::map<const ptx::Variable*, std::uint32_t> places;
    if (!has_descriptors(modules)) return places;
    const auto place = [&](const std::vector<ptx::Variable>& variables, std::uint64_t& used) {
        for (const ptx::Variable& variable : variables) {
            if (variable.space != ptx::Space::shared || variable.is_extern) continue;
            used += round_up(variable.bytes, longest_swizzle_period);
            places[&variable] = static_cast<std::uint32_t>(-used % descriptor_reach);
        }
    };
    std::uint64_t common = 0;
    for (const ptx::Module& module : modules) place(module.variables, common);
    for (const bool in_kernels : {false, true}) {
        for (const ptx::Module& module : modules) {
            for (const ptx::Function& function : module.functions) {
                if (function.is_kernel != in_kernels) continue;
                std::uint64_t own = common;
                for (const ptx::Scope& scope : function.scopes)
                    place(scope.variables, in_kernels ? own : common);
            }
        }
    }
    return places;
}

}  // namespace clinic::sim
