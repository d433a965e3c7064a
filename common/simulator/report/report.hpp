// What the simulator tells the process that started it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "finding/finding.hpp"
#include "simulator/report/estimate.hpp"
#include "simulator/report/tile.hpp"

namespace clinic::sim {

// Totals that are kept in every run.
struct Work {
    std::uint64_t launches = 0;
    std::uint64_t thread_instructions = 0;
    std::uint64_t kernel_bytes_read = 0;     // from global and constant memory, and textures
    std::uint64_t kernel_bytes_written = 0;  // to global memory and surfaces, atomics included
    std::uint64_t bytes_to_device = 0;
    std::uint64_t bytes_to_host = 0;
    std::uint64_t bytes_within_device = 0;
    std::uint64_t allocations = 0;
    std::uint64_t host_waits = 0;          // explicit waits for the device, a stream or an event
    std::uint64_t launches_in_graphs = 0;  // those of `launches` that a graph made
    std::uint64_t graphs_instantiated = 0;
};

// Counted from PTX when profiling, so they are a model of the hardware's counters.
struct Counters {
    std::uint64_t warp_instructions = 0;
    std::uint64_t thread_instructions = 0;
    std::uint64_t special_functions = 0;    // warp instructions: sin, cos, ex2, lg2, sqrt, rcp...
    std::uint64_t double_instructions = 0;  // by warps
    std::uint64_t branches = 0;
    std::uint64_t divergent_branches = 0;
    std::uint64_t global_requests = 0;  // warp loads and stores
    std::uint64_t global_sectors = 0;   // 32-byte sectors that they touched
    std::uint64_t ideal_sectors = 0;    // the least that could hold the same bytes
    std::uint64_t shared_requests = 0;
    std::uint64_t bank_conflicts = 0;  // passes beyond the least that each request needs
    std::uint64_t local_bytes = 0;
    std::uint64_t global_atomics = 0;  // per thread
    std::uint64_t shared_atomics = 0;
    std::uint64_t texture_fetches = 0;       // per thread
    std::uint64_t texture_bytes = 0;         // one texel for each fetch, however many it blends
    std::uint64_t barriers = 0;              // per warp
    std::uint64_t matrix_multiply_adds = 0;  // by tensor cores: m x n x k for each product
    std::uint64_t multiply_adds_during_copies = 0;  // those of them that overlap a cp.async
    std::uint64_t bulk_bytes_loaded = 0;  // into shared memory by bulk copies, zeros included

    Counters& operator+=(const Counters& other);
};

struct LineProfile {
    std::string file;
    int line = 0;
    Counters counters;
};

struct KernelProfile {
    std::string name;
    std::uint64_t launches = 0;
    std::uint64_t threads = 0;
    // Of the launch with the lowest occupancy: resident warps over the most that fit, 0 to 1.
    double occupancy = 1;
    std::string occupancy_limit;  // "threads", "blocks", "shared memory" or "registers"
    Location launch;
    Counters counters;
    std::vector<LineProfile> lines;
    Estimate estimate;  // all zero unless Settings::estimates
};

// One piece of work on a modelled clock that is the same in every run.
struct TimelineEntry {
    // "kernel", "to_device", "to_host", "within_device", "memset", "event", "elapsed" (the span
    // that cudaEventElapsedTime was asked for), "host_call" (a slow call in such a span) or "wait"
    // (the host waiting)
    std::string kind;
    std::string name;
    int stream = 0;  // 0 is the default stream; others count up in order of creation
    double start_us = 0;
    double end_us = 0;
    Location location;
};

// The addresses that one warp touched: the first of the widest accesses of a source line.
struct WarpSample {
    Location location;
    std::string kernel;
    std::array<std::uint32_t, 3> grid{};
    std::array<std::uint32_t, 3> block{};
    std::string space;  // "global" or "shared"
    bool write = false;
    int access_size = 0;                // in bytes, for each lane
    std::uint64_t buffer_size = 0;      // in bytes
    std::uint32_t lanes = 0;            // one bit for each lane that took part
    std::vector<std::int64_t> offsets;  // of each of the 32 lanes, in bytes from the buffer's start
};

// How much of one kernel's work was checked. See Settings::check_budget.
struct Coverage {
    std::string kernel;
    std::uint64_t launches = 0;
    std::uint64_t whole_launches = 0;     // in which every block was checked
    std::uint64_t sampled_launches = 0;   // in which the first, last and edge blocks were
    std::uint64_t repeated_launches = 0;  // not run, as the same launch had just changed nothing
    std::uint64_t blocks = 0;
    std::uint64_t checked_blocks = 0;
};

struct Report {
    std::vector<Finding> findings;
    // Warnings about things that correct programs do too. Show them only to explain a failure.
    std::vector<Finding> doubts;
    // What the simulator met and does not implement. If not empty, there is no verdict.
    std::vector<std::string> unsupported;
    // Not faults: where the simulator differs from what the program asked for. Whole sentences.
    std::vector<std::string> notes;
    int architecture = 0;             // of the GPU that it ran as, such as 75
    std::string card;                 // that times are estimated for; empty if none are
    std::vector<Advice> copy_advice;  // when profiling with estimates
    std::vector<Coverage> coverage;   // of each kernel that ran, when checking
    Work work;
    std::vector<KernelProfile> kernels;    // when profiling
    std::vector<TimelineEntry> timeline;   // when profiling
    std::vector<WarpSample> warp_samples;  // when checking or profiling
    Tile tile;                             // of the first finding about unwritten shared memory
};

// A missing file is an empty report: the program never reached the simulator.
Report read_report(const std::string& file);
// Replaces the file in one step, so that a program that is killed leaves a whole report.
void write_report(const std::string& file, const Report& report);

void to_json(nlohmann::json&, const Work&);
void to_json(nlohmann::json&, const Coverage&);
void to_json(nlohmann::json&, const Advice&);
void to_json(nlohmann::json&, const KernelProfile&);
void to_json(nlohmann::json&, const TimelineEntry&);
void to_json(nlohmann::json&, const Tile&);
void from_json(const nlohmann::json&, Tile&);
void to_json(nlohmann::json&, const WarpSample&);
void from_json(const nlohmann::json&, WarpSample&);

}  // namespace clinic::sim
