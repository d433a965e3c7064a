// What the estimate knows of a GPU besides its Target. These were fitted to the microbenchmarks in
// tests/simulator/timing on an H100, and are taken to hold on the other GPUs too.
#pragma once

namespace clinic::sim::rates {

constexpr double launch_us = 4;                 // of an empty kernel, between two events
constexpr double memory_efficiency = 0.88;      // of the bus's peak
constexpr double pageable_bytes_per_us = 12e3;  // the host must first copy these itself

// Cycles of one multiprocessor, for one warp.
constexpr double issue = 0.25;
constexpr double logic = 0.5;
constexpr double special = 2;
constexpr double texture = 8;
constexpr double global_line = 1;    // each 128 bytes that a request touches
constexpr double cache_read = 1.5;   // a sector from L2
constexpr double cache_write = 2;    // a sector to L2
constexpr double cache_request = 1;  // and each line's share
constexpr double global_atomic = 4;  // for each sector of a request
constexpr double shared_atomic = 2;  // for each pass
constexpr double block_start = 150;
// Hopper's warp-wide products reach only this share of what wgmma does.
constexpr double warp_product_share = 0.63;

// Cycles that the whole GPU needs for each atomic on one line of memory.
constexpr double contended_atomic = 2;

// Cycles until a result is ready.
namespace latency {
constexpr double arithmetic = 5;
constexpr double doubles = 10;
constexpr double special = 22;
constexpr double branch = 12;
constexpr double barrier = 25;
constexpr double matrix = 33;
constexpr double shared = 26;
constexpr double first_cache = 36;
constexpr double texture = 100;
constexpr double second_cache = 260;
constexpr double memory = 620;
constexpr double block = 400;  // from one block's end to the start of the next in its place
}  // namespace latency

}  // namespace clinic::sim::rates
