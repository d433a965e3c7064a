#include "simulator/machine/timing/traffic.hpp"

#include "simulator/machine/block.hpp"
#include "simulator/machine/footprint.hpp"
#include "simulator/machine/timing/rates.hpp"

namespace clinic::sim {
namespace {

constexpr std::uint64_t line_bytes = 128;
constexpr std::uint64_t piece_bytes = 64;  // that memory delivers at a time

// Of the lanes that update one place, the most. The assembler and the hardware combine the
// integers of a warp whose lanes all have the same address.
int deepest_pile(const Access& access) {
    if (access.instruction.type.is_integer() && Distinct(access, access.lanes, 0, 1).count == 1)
        return 1;
    int deepest = 1;
    for_each_lane(access.lanes, [&](int lane) {
        const Mask alike =
            lanes_where([&](int other) { return access.offsets[other] == access.offsets[lane]; });
        deepest = std::max(deepest, lane_count(alike & access.lanes));
    });
    return deepest;
}

}  // namespace

Traffic::Reached Traffic::add(const Access& access) {
    const Space space = access.region.space;
    Reached reached{0};
    if (access.is_bulk) {
        reached = add_bulk(access);
    } else if (space == Space::shared) {
        reached = add_shared(access);
    } else if (space == Space::global) {
        reached =
            access.kind == AccessKind::update ? add_global_atomic(access) : add_global(access);
    } else if (space == Space::local) {
        // Each word of the lanes' stacks is one line.
        reached.passes = Distinct(access, access.lanes, 0, 2 * line_bytes).count *
                         std::max(1.0, access.size / 4.0);
        waste(Habit::local_memory, access, {Unit::first_cache, reached.passes, 1, 0});
    } else if (space == Space::constant) {
        reached.passes = Distinct(access, access.lanes, 0, access.size).count - 1.0;
    }
    demand_[Unit::first_cache] += reached.passes;
    return reached;
}

// A bulk copy goes past L1, and has no bank conflicts.
Traffic::Reached Traffic::add_bulk(const Access& access) {
    if (access.region.space == Space::shared) return {1.0 * access.size / line_bytes};
    const bool writes = access.kind == AccessKind::write;
    const std::uint64_t start = access.region.begin + access.offsets[first_lane(access.lanes)];
    Reached reached{0, true};
    for (std::uint64_t sector = start / sector_bytes; sector * sector_bytes < start + access.size;
         ++sector) {
        reached.is_first_use |= note_piece(access, sector, writes);
        demand_[Unit::second_cache] += writes ? rates::cache_write : rates::cache_read;
    }
    return reached;
}

Traffic::Reached Traffic::add_shared(const Access& access) {
    const BankPasses passes = bank_passes_of(access);
    if (access.kind == AccessKind::update) {
        const double pile = deepest_pile(access) - 1;
        waste(Habit::contended_atomics, access,
              {Unit::first_cache, pile * rates::shared_atomic, pile + 1, 1});
        return {(passes.made + pile) * rates::shared_atomic};
    }
    const auto made = static_cast<double>(passes.made);
    const auto least = static_cast<double>(passes.least);
    waste(Habit::bank_conflicts, access, {Unit::first_cache, made - least, made, least});
    // Lanes that read the same wide value share a pass.
    const double bytes = Distinct(access, access.lanes, 0, access.size).count * access.size;
    const double served = std::max({1.0, least / 2, std::min(least, bytes / line_bytes)});
    if (access.kind == AccessKind::read && access.size <= 4)
        waste(Habit::shared_rereads, access, {Unit::first_cache, served, 1, 0});
    return {made - least + served};
}

Traffic::Reached Traffic::add_global(const Access& access) {
    const Distinct sectors(access, access.lanes, access.region.begin, sector_bytes);
    const bool writes = access.kind == AccessKind::write;
    const bool is_cached = !writes && access.instruction.strength == Strength::plain;
    Reached reached;
    double lines = 0;
    double onward = 0;  // cycles of the path to L2
    std::uint64_t last_line = 0;
    std::uint64_t last_sent = 0;
    for (std::size_t i = 0; i < sectors.count; ++i) {
        const std::uint64_t sector = sectors.values[i];
        const std::uint64_t line = sector * sector_bytes / line_bytes;
        lines += std::exchange(last_line, line) != line ? 1 : 0;
        std::uint64_t& kept_until = kept_until_[sector];
        const bool hits = is_cached && kept_until > fetched_;
        kept_until = (hits ? fetched_ : ++fetched_) + cached_sectors_;
        if (hits) continue;
        reached.misses_first_cache = true;
        reached.is_first_use |= note_piece(access, sector, writes);
        onward += writes ? rates::cache_write : rates::cache_read;
        if (std::exchange(last_sent, line) != line) onward += rates::cache_request;
    }
    demand_[Unit::second_cache] += onward;
    if (access.instruction.cost == Cost::texture)
        return {0, reached.misses_first_cache, reached.is_first_use};

    reached.passes = lines * rates::global_line;
    const auto touched = static_cast<double>(sectors.count);
    const auto needed = static_cast<double>(ideal_sectors_of(access));
    // One more is the price of a row that starts inside a sector.
    const double idle_share = touched >= 2 * needed + 1 ? 1 - needed / touched : 0;
    waste(Habit::scattered_access, access,
          onward > reached.passes
              ? Waste{Unit::second_cache, idle_share * onward, touched, needed}
              : Waste{Unit::first_cache, idle_share * reached.passes, touched, needed});
    if (idle_share > 0) return reached;
    if (is_cached && !reached.misses_first_cache) {
        waste(Habit::global_rereads, access, {Unit::first_cache, reached.passes, 1, 0});
    } else if (access.size < 4) {
        waste(Habit::narrow_access, access, {Unit::second_cache, onward / 2, 1.0 * access.size, 1});
    }
    return reached;
}

Traffic::Reached Traffic::add_global_atomic(const Access& access) {
    const Distinct sectors(access, access.lanes, access.region.begin, sector_bytes);
    const double pile = deepest_pile(access);
    Reached reached{1, true};
    for (std::size_t i = 0; i < sectors.count; ++i) {
        const std::uint64_t sector = sectors.values[i];
        reached.is_first_use |= note_piece(access, sector, false);
        note_piece(access, sector, true);
        const std::uint64_t block = access.warp.block.index;
        Line& line =
            lines_.try_emplace(sector * sector_bytes / line_bytes, Line{{}, block}).first->second;
        line.load = {line.load.atomics + 1 + (pile - 1) / sectors.count, access.site()};
        line.is_common |= line.first_block != block;
    }
    const double cycles = (sectors.count + pile - 1) * rates::global_atomic;
    demand_[Unit::second_cache] += cycles;
    waste(Habit::contended_atomics, access, {Unit::second_cache, cycles, pile, 1});
    return reached;
}

bool Traffic::note_piece(const Access& access, std::uint64_t sector, bool writes) {
    Buffer& buffer = buffers_[&access.region];
    buffer.bytes = access.region.size;
    return buffer.pieces[writes ? 1 : 0].insert(sector * sector_bytes / piece_bytes).second;
}

void Traffic::waste(Habit habit, const Access& access, Waste more) {
    Waste& sum = demand_.waste[{habit, access.site()}];
    sum = {more.cycles > 0 ? more.unit : sum.unit, sum.cycles + more.cycles, sum.done + more.done,
           sum.needed + more.needed};
}

double Traffic::memory_bytes(double scale) const {
    double bytes = 0;
    for (const auto& [region, buffer] : buffers_) {
        for (const auto& pieces : buffer.pieces)
            bytes += std::min<double>(buffer.bytes, scale * piece_bytes * pieces.size());
    }
    return bytes;
}

Traffic::HotLine Traffic::hottest_line(double scale) const {
    HotLine hottest;
    for (const auto& [address, line] : lines_) {
        const double atomics = line.load.atomics * (line.is_common ? scale : 1);
        if (std::tie(atomics, line.load.site) > std::tie(hottest.atomics, hottest.site))
            hottest = {atomics, line.load.site};
    }
    return hottest;
}

}  // namespace clinic::sim
