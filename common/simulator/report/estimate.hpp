// What the time model makes of a kernel. None of it is measured, and none of it decides a verdict.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "finding/finding.hpp"

namespace clinic::sim {

// Ways of wasting a GPU's time.
enum class Habit : std::uint8_t {
    scattered_access,
    narrow_access,
    global_rereads,
    shared_rereads,
    bank_conflicts,
    contended_atomics,
    local_memory,
    spills,
    doubles,
    slow_maths,
    divergence,
    low_occupancy,
    repeated_upload,
    round_trip,
};

constexpr double least_share_for_advice = 0.1;  // of a kernel's time

struct Advice {
    Habit habit = Habit::scattered_access;
    Location location;
    double us = 0;  // that it costs. These overlap, as the parts of a GPU work side by side.
    // What the line did for each thing that it needed, such as sectors. For spills and copies,
    // bytes.
    double measure = 0;
};

// Of all of a kernel's launches.
struct Estimate {
    double us = 0;
    // Most of that is the launches themselves, or a GPU with too few blocks to fill it. The fields
    // below then describe the same work as a part of a large launch.
    bool is_small = false;
    double working_us = 0;
    // How long the work would take if each part of the GPU were its only limit.
    std::map<std::string, double> limits_us;
    double memory_bytes = 0;
    double operations = 0;
    std::string operations_kind;  // "tensor", "float" or "integer"
    double peak_operations_per_us = 0;
    double peak_bytes_per_us = 0;
    std::vector<Advice> advice;  // the costliest first

    Estimate& operator+=(const Estimate& other);
    std::string bound() const;  // the largest of the limits
};

}  // namespace clinic::sim
