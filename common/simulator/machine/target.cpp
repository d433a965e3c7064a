#include "simulator/machine/target.hpp"

#include <algorithm>
#include <array>

#include "simulator/machine/hardware.hpp"
#include "simulator/machine/lanes.hpp"

namespace clinic::sim {
namespace {

constexpr std::uint32_t kib = 1024;
constexpr int mib = 1 << 20;

constexpr std::array<Target, 6> targets = {{
    {75, "T4", 40, 1024, 16, 64 * kib, 0, 256, 1'590'000, 5'001'000, 256, 4 * mib, 0, 32, 64, 512,
     12e3},
    {80, "A100", 108, 2048, 32, 164 * kib, kib, 128, 1'410'000, 1'215'000, 5120, 40 * mib, 25 * mib,
     2, 64, 1024, 25e3},
    {86, "A10", 72, 1536, 16, 100 * kib, kib, 128, 1'695'000, 6'251'000, 384, 6 * mib, 4 * mib, 64,
     128, 512, 25e3},
    {89, "L4", 58, 1536, 24, 100 * kib, kib, 128, 2'040'000, 6'251'000, 192, 48 * mib, 33 * mib, 64,
     128, 512, 25e3},
    {90, "H200", 132, 2048, 32, 228 * kib, kib, 128, 1'980'000, 3'201'000, 6016, 60 * mib,
     39'321'600, 2, 128, 2048, 52e3},
    {90, "H100", 132, 2048, 32, 228 * kib, kib, 128, 1'980'000, 2'619'000, 5120, 50 * mib,
     32'768'000, 2, 128, 2048, 52e3},
}};

// Each quarter of a multiprocessor has its own registers, and hands them out 256 at a time.
std::uint32_t warps_that_fit(std::uint32_t registers) {
    constexpr std::uint32_t quarters = 4;
    const auto per_warp = static_cast<std::uint32_t>(round_up(registers * warp_size, 256));
    return hardware::registers_per_multiprocessor / quarters / per_warp * quarters;
}

}  // namespace

Occupancy Target::occupancy(const BlockNeeds& needs) const {
    if (needs.threads == 0 || needs.threads > hardware::threads_per_block) return {0, 0, "threads"};
    const auto threads = static_cast<std::uint32_t>(round_up(needs.threads, warp_size));
    Occupancy result{threads_per_multiprocessor / threads, 0, "threads"};
    const auto limit = [&](std::uint64_t blocks, std::string_view why) {
        if (blocks < result.blocks) result = {static_cast<std::uint32_t>(blocks), 0, why};
    };
    limit(blocks_per_multiprocessor, "blocks");
    if (const std::uint64_t shared = needs.shared_bytes + shared_reserved_per_block; shared > 0)
        limit(shared_per_multiprocessor / round_up(shared, shared_granularity), "shared memory");
    if (needs.registers > 0)
        limit(warps_that_fit(needs.registers) * warp_size / threads, "registers");
    result.share = static_cast<double>(result.blocks * threads) / threads_per_multiprocessor;
    return result;
}

const Target& nearest_target(int architecture, std::string_view card) {
    for (const Target& target : targets) {
        if (target.card == card && target.architecture >= architecture) return target;
    }
    const auto found = std::find_if(targets.rbegin(), targets.rend(), [&](const Target& target) {
        return target.architecture <= architecture;
    });
    return found == targets.rend() ? targets.front() : *found;
}

const Target& awkward_target(int architecture, std::string_view card) {
    static constexpr auto small = [] {
        auto copies = targets;
        for (Target& target : copies) target.multiprocessors = 2;
        return copies;
    }();
    return small.at(&nearest_target(architecture, card) - targets.data());
}

std::uint32_t threads_that_fit(std::uint32_t registers) {
    if (registers == 0) return hardware::threads_per_block;
    return std::min(hardware::threads_per_block, warps_that_fit(registers) * warp_size);
}

}  // namespace clinic::sim
