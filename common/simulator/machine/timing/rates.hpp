// What the estimate knows of a GPU besides its Target. These were fitted to the microbenchmarks in
// tests/simulator/timing on an H200, and are taken to hold on the other GPUs too.
#pragma once

namespace clinic::sim::rates {

constexpr double launch_us = 3.5;               // of an empty kernel, between two events
constexpr double memory_efficiency = 0.88;      // of the bus's peak
constexpr double pageable_bytes_per_us = 12e3;  // the host must first copy these itself

// Cycles of one multiprocessor, for one warp.
constexpr double issue = 0.25;
constexpr double logic = 0.5;
constexpr double special = 2;
constexpr double texture = 8;
constexpr double texture_of_vectors = 16;  // 16 bytes to a texel
constexpr double blended_pairs = 16;       // 8 bytes to a texel
constexpr double blended_vectors = 60;
constexpr double global_line = 1;      // each 128 bytes that a request touches
constexpr double cache_read = 0.65;    // a sector from L2
constexpr double cache_write = 1.8;    // a sector to L2
constexpr double cache_request = 1;    // and each line's share
constexpr double global_atomic = 2.5;  // for each sector of a request
constexpr double atomic_retry = 10;    // shared memory adds floats and 64 bits in a loop
constexpr double block_start = 150;
// Hopper's warp-wide products reach only this share of what wgmma does.
constexpr double warp_product_share = 0.63;

// Cycles that the whole GPU needs for each atomic within 512 bytes. Floats at one address
// take longer.
constexpr double contended_atomic = 1.5;
constexpr double float_pile = 2.4;

// Cycles until a result is ready.
namespace latency {
constexpr double arithmetic = 4.5;
constexpr double doubles = 8;
constexpr double special = 22;
constexpr double branch = 10;
constexpr double barrier = 25;
constexpr double matrix = 33;
constexpr double shared = 26;
constexpr double first_cache = 36;
constexpr double texture = 100;
constexpr double second_cache = 260;
constexpr double memory = 700;
constexpr double block = 400;  // from one block's end to the start of the next in its place
}  // namespace latency

}  // namespace clinic::sim::rates
