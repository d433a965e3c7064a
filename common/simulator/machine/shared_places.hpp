// A wgmma descriptor keeps only the low 18 bits of a shared address. In a program that has such
// descriptors, the variables of a kernel are placed so that those bits tell them apart.
#pragma once

#include <map>

#include "simulator/ptx/module.hpp"

namespace clinic::sim {

constexpr std::uint32_t descriptor_reach = 1 << 18;

// Each variable's distance from the usual place in its cell. Dynamic shared memory stays there.
std::map<const ptx::Variable*, std::uint32_t> place_shared_variables(
    const std::vector<ptx::Module>& modules);

}  // namespace clinic::sim
