// What some blocks ask of a GPU.
#pragma once

#include <array>
#include <map>

#include "simulator/machine/sites.hpp"
#include "simulator/report/estimate.hpp"

namespace clinic::sim {

// The parts of a multiprocessor, and its path to the L2 cache, that work side by side.
enum class Unit : std::uint8_t {
    issue,
    floats,
    logic,
    doubles,
    special,
    matrix,
    texture,
    first_cache,  // and shared memory, which is the same hardware
    second_cache,
};
constexpr std::size_t unit_count = 9;

// Cycles that a habit has taken of one unit, and what its line did.
struct Waste {
    Unit unit = Unit::issue;
    double cycles = 0;
    double done = 0;  // sectors, passes or whatever the habit counts
    double needed = 0;
};

struct Demand {
    double& operator[](Unit unit) { return cycles[static_cast<std::size_t>(unit)]; }
    double operator[](Unit unit) const { return cycles[static_cast<std::size_t>(unit)]; }

    std::uint64_t blocks = 0;
    std::array<double, unit_count> cycles{};
    double block_cycles = 0;  // the sum of what each would take with the GPU to itself
    double wanted_bytes = 0;  // of global memory, were every access dense
    double float_operations = 0;
    double matrix_operations = 0;
    double other_operations = 0;
    std::map<std::pair<Habit, SiteId>, Waste> waste;
};

}  // namespace clinic::sim
