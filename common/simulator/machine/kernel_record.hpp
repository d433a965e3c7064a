// What is remembered of a kernel's earlier launches.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "simulator/machine/device_memory.hpp"
#include "simulator/machine/geometry.hpp"
#include "simulator/report/estimate.hpp"

namespace clinic::sim {

struct Tally {
    std::uint64_t warp_instructions = 0;
    std::uint64_t thread_instructions = 0;
    std::uint64_t bytes_read = 0;
    std::uint64_t bytes_written = 0;

    Tally& operator+=(const Tally& other) {
        warp_instructions += other.warp_instructions;
        thread_instructions += other.thread_instructions;
        bytes_read += other.bytes_read;
        bytes_written += other.bytes_written;
        return *this;
    }
};

struct KernelRecord {
    // Its last unchecked launch.
    struct Run {
        Shape shape;
        std::uint32_t dynamic_shared_bytes = 0;
        std::vector<std::uint8_t> parameters;
        std::set<Allocation*> touched;
        Tally tally;
        // Of those buffers, one after another, if it left them as they were.
        std::optional<std::string> contents;
    };

    struct Estimated {
        Shape shape;
        std::vector<std::uint8_t> parameters;
        Estimate estimate;
    };

    std::vector<Estimated> estimates;
    std::uint64_t rehearsed_steps = 0;
    std::uint64_t launches = 0;
    int changing_repeats = 0;  // that were found to change memory again
    Run last;
};

}  // namespace clinic::sim
