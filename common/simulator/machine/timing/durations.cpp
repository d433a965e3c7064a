#include "simulator/machine/timing/durations.hpp"

#include "simulator/machine/timing/rates.hpp"

namespace clinic::sim {
namespace {

struct Pace {
    double start_us;
    double instructions_per_us;
    double memory_bytes_per_us;
    std::array<double, 3> copied_bytes_per_us;  // for each Route
};

Pace pace_of(const Machine& machine) {
    if (!machine.settings.estimates) return {2, 127.2e3, 300e3, {300e3, 12e3, 6e3}};
    const Target& target = *machine.target;
    const double memory = memory_bytes_per_us(target);
    return {rates::launch_us,
            target.multiprocessors * (target.clock_khz / 1e3) * target.float_lanes / warp_size,
            memory,
            {memory / 2, target.bus_bytes_per_us,
             std::min(target.bus_bytes_per_us / 2, rates::pageable_bytes_per_us)}};
}

}  // namespace

double kernel_duration_us(const Machine& machine, std::uint64_t warp_instructions,
                          std::uint64_t bytes) {
    const Pace pace = pace_of(machine);
    return pace.start_us +
           std::max(static_cast<double>(warp_instructions) / pace.instructions_per_us,
                    static_cast<double>(bytes) / pace.memory_bytes_per_us);
}

double copy_duration_us(const Machine& machine, Route route, std::uint64_t bytes) {
    const Pace pace = pace_of(machine);
    return pace.start_us + static_cast<double>(bytes) /
                               pace.copied_bytes_per_us.at(static_cast<std::size_t>(route));
}

double memory_bytes_per_us(const Target& target) {
    return 2 * (target.memory_clock_khz / 1e3) * (target.memory_bus_bits / 8.0) *
           rates::memory_efficiency;
}

}  // namespace clinic::sim
