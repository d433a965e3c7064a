#include "simulator/machine/footprint.hpp"

#include <algorithm>

namespace clinic::sim {

Distinct::Distinct(const Access& access, Mask lanes, std::uint64_t start, std::uint64_t unit) {
    for_each_lane(lanes,
                  [&](int lane) { values[count++] = (start + access.offsets[lane]) / unit; });
    std::sort(values.begin(), values.begin() + count);
    count = std::unique(values.begin(), values.begin() + count) - values.begin();
}

std::uint64_t ideal_sectors_of(const Access& access) {
    const std::uint64_t bytes = Distinct(access, access.lanes, 0, access.size).count * access.size;
    return round_up(bytes, sector_bytes) / sector_bytes;
}

// Wide accesses are served half or a quarter of a warp at a time.
BankPasses bank_passes_of(const Access& access) {
    constexpr std::uint64_t bank_bytes = 4;
    constexpr std::uint64_t bank_count = 32;
    const std::uint64_t unit = std::max<std::uint64_t>(access.size, bank_bytes);
    const auto group = static_cast<int>(bank_count * bank_bytes / unit);
    BankPasses passes;
    for (int first = 0; first < warp_size; first += group) {
        const Distinct words(access, access.lanes & static_cast<Mask>(low_bits(group) << first), 0,
                             unit);
        std::array<std::uint64_t, bank_count> in_bank{};
        for (std::size_t i = 0; i < words.count; ++i) ++in_bank[words.values[i] % group];
        passes.made += *std::max_element(in_bank.begin(), in_bank.end());
        passes.least += words.count > 0 ? 1 : 0;
    }
    return passes;
}

}  // namespace clinic::sim
