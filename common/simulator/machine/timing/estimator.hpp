// Estimates how long a launch takes on the machine's Target.
#pragma once

#include <optional>

#include "simulator/machine/launch.hpp"

namespace clinic::sim {

// Before the launch runs. Empty for one that cannot be rehearsed.
std::optional<Estimate> estimate_launch(const Launch& launch);
// Of a launch's buffers, the share that it is taken to find in memory, and not in L2.
double cache_misses_of(const Launch& launch);

}  // namespace clinic::sim
