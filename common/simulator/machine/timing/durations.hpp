// How long work takes of which only totals are known. Without Settings::estimates these are a plain
// clock, the same for every GPU, on which lessons judge what overlaps and what was timed.
#pragma once

#include "simulator/machine/machine.hpp"

namespace clinic::sim {

constexpr double kernel_loading_us = 1;  // far too little, but it tells a first launch from others

double kernel_duration_us(const Machine& machine, std::uint64_t warp_instructions,
                          std::uint64_t bytes);

enum class Route { within_device, pinned, pageable };
double copy_duration_us(const Machine& machine, Route route, std::uint64_t bytes);

double memory_bytes_per_us(const Target& target);

}  // namespace clinic::sim
