// Builds the rows' programs side by side, and then runs them one at a time.
#pragma once

#include <filesystem>

#include "bench/results.hpp"
#include "bench/rows.hpp"
#include "build/toolchain.hpp"

namespace clinic::bench {

struct Plan {
    std::filesystem::path root;  // of the course
    std::vector<Row> rows;
    Device device = Device::sim;
    int side = 0;
    bool mine = false;
    bool steps = false;  // also each lesson's starter, and its patches named stepN_*
    std::string card;    // if not empty, the simulator estimates times for it, and counts nothing
};

// Says what it is doing on standard error. Throws std::runtime_error.
Results measure(const Plan& plan);

}  // namespace clinic::bench
