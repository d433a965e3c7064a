#include "simulator/machine/timing/traffic.hpp"

#include "simulator/machine/block.hpp"
#include "simulator/machine/footprint.hpp"
#include "simulator/machine/stack.hpp"
#include "simulator/machine/timing/rates.hpp"

namespace clinic::sim {
namespace {

constexpr std::uint64_t line_bytes = 128;
constexpr std::uint64_t piece_bytes = 64;  // that memory delivers at a time

constexpr std::uint64_t atomic_unit_bytes = 512;

// Of the lanes that update one place, the most. The assembler combines a warp's integers first if
// it can tell that they have one address.
int deepest_pile(const Access& access, bool is_uniform) {
    if (is_uniform && access.instruction.type.is_integer()) return 1;
    int deepest = 1;
    for_each_lane(access.lanes, [&](int lane) {
        const Mask alike =
            lanes_where([&](int other) { return access.offsets[other] == access.offsets[lane]; });
        deepest = std::max(deepest, lane_count(alike & access.lanes));
    });
    return deepest;
}

}  // namespace

double share_beyond_cache(const Target& target, double bytes) {
    return std::clamp(2 * bytes / target.cache_bytes - 1, 0.0, 1.0);
}

Traffic::Reached Traffic::add(const Access& access, bool is_uniform) {
    const Space space = access.region.space;
    const bool is_atomic = access.kind == AccessKind::update;
    Reached reached{0};
    if (access.is_bulk) {
        reached = add_bulk(access);
    } else if (space == Space::shared) {
        reached = is_atomic ? add_shared_atomic(access, is_uniform) : add_shared(access);
    } else if (space == Space::global) {
        reached = is_atomic ? add_global_atomic(access, is_uniform) : add_global(access);
    } else if (space == Space::local) {
        reached = add_local(access);
    } else if (space == Space::constant) {
        reached.passes = Distinct(access, access.lanes, 0, access.size).count - 1.0;
    }
    demand_[Unit::first_cache] += reached.passes;
    return reached;
}

// The same word of all the lanes' stacks is one line. A store goes on to L2, and so does a load if
// the block's stacks outgrow its share of L1.
Traffic::Reached Traffic::add_local(const Access& access) {
    const Block& block = access.warp.block;
    const double words = std::max(1.0, access.size / 4.0);
    const double lines = words * Distinct(access, access.lanes, 0, stack_unit * warp_size).count;
    const bool reads = access.kind == AccessKind::read;
    const std::uint64_t stacks = block.warps.size() * warp_size * block.kernel.entry->local_bytes;
    if (reads && stacks < cached_sectors_ * sector_bytes) {
        waste(Habit::local_memory, access, {Unit::first_cache, lines, 1, 0});
        return {lines};
    }
    const double onward =
        std::max(4 * words, lines) * (reads ? rates::cache_read : rates::cache_write) +
        lines * rates::cache_request;
    demand_[Unit::second_cache] += onward;
    waste(Habit::local_memory, access, {Unit::second_cache, onward, 1, 0});
    return {lines, reads};
}

Traffic::Reached Traffic::add_shared_atomic(const Access& access, bool is_uniform) {
    const Instruction& atomic = access.instruction;
    // From sm_80, the hardware counts the lanes that add 1 to one place.
    const bool counts = access.warp.machine.target->architecture >= 80 && access.size == 4 &&
                        atomic.sources[1].bank == Bank::constant &&
                        access.warp.read(atomic.sources[1], 0) == 1;
    const double waiting = counts ? 0 : deepest_pile(access, is_uniform) - 1;
    const double each = atomic.type.is_integer() && access.size == 4 ? 1 : rates::atomic_retry;
    waste(Habit::contended_atomics, access, {Unit::first_cache, waiting * each, waiting + 1, 1});
    return {bank_passes_of(access).made * std::max(1.0, each / 3) + waiting * each};
}

// A bulk copy goes past L1, and has no bank conflicts.
Traffic::Reached Traffic::add_bulk(const Access& access) {
    if (access.region.space == Space::shared) return {1.0 * access.size / line_bytes};
    const bool writes = access.kind == AccessKind::write;
    const std::uint64_t start = access.region.begin + access.offsets[first_lane(access.lanes)];
    Reached reached{0, true};
    for (std::uint64_t sector = start / sector_bytes; sector * sector_bytes < start + access.size;
         ++sector) {
        reached.is_first_use |= note_piece(access, sector, writes, false);
        demand_[Unit::second_cache] += writes ? rates::cache_write : rates::cache_read;
    }
    return reached;
}

Traffic::Reached Traffic::add_shared(const Access& access) {
    const BankPasses passes = bank_passes_of(access);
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
    const auto touched = static_cast<double>(sectors.count);
    const auto needed = static_cast<double>(ideal_sectors_of(access));
    demand_.wanted_bytes += needed * sector_bytes;
    // One more is the price of a row that starts inside a sector.
    const double idle_share = touched >= 2 * needed + 1 ? 1 - needed / touched : 0;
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
        reached.is_first_use |= note_piece(access, sector, writes, idle_share > 0);
        onward += writes ? rates::cache_write : rates::cache_read;
        if (std::exchange(last_sent, line) != line) onward += rates::cache_request;
    }
    demand_[Unit::second_cache] += onward;
    if (access.instruction.cost == Cost::texture)
        return {0, reached.misses_first_cache, reached.is_first_use};

    reached.passes = lines * rates::global_line;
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

Traffic::Reached Traffic::add_global_atomic(const Access& access, bool is_uniform) {
    const Distinct sectors(access, access.lanes, access.region.begin, sector_bytes);
    const double pile = deepest_pile(access, is_uniform);
    const double waiting =
        (pile - 1) * (access.instruction.type.is_integer() ? 1 : rates::float_pile);
    Reached reached{1, true};
    for (std::size_t i = 0; i < sectors.count; ++i) {
        const std::uint64_t sector = sectors.values[i];
        reached.is_first_use |= note_piece(access, sector, false, false);
        note_piece(access, sector, true, false);
        const std::uint64_t block = access.warp.block.index;
        Line& line = lines_.try_emplace(sector * sector_bytes / atomic_unit_bytes, Line{{}, block})
                         .first->second;
        line.load = {line.load.atomics + 1 + waiting / sectors.count, access.site()};
        line.is_common |= line.first_block != block;
    }
    const double cycles = (sectors.count + pile - 1) * rates::global_atomic;
    demand_[Unit::second_cache] += cycles;
    waste(Habit::contended_atomics, access, {Unit::second_cache, cycles, pile, 1});
    return reached;
}

bool Traffic::note_piece(const Access& access, std::uint64_t sector, bool writes,
                         bool is_scattered) {
    Buffer& buffer = buffers_[&access.region];
    buffer.bytes = access.region.size;
    const bool is_new =
        buffer.pieces[writes ? 1 : 0].insert(sector * sector_bytes / piece_bytes).second;
    // To change a part of a piece, the cache must fetch it too.
    if (is_new && is_scattered) buffer.scattered[writes ? 1 : 0] += writes ? 2 : 1;
    return is_new;
}

void Traffic::waste(Habit habit, const Access& access, Waste more) {
    Waste& sum = demand_.waste[{habit, access.site()}];
    sum = {more.cycles > 0 ? more.unit : sum.unit, sum.cycles + more.cycles, sum.done + more.done,
           sum.needed + more.needed};
}

double Traffic::memory_bytes(double scale, const Target& target) const {
    double bytes = 0;
    for (const auto& [region, buffer] : buffers_) {
        const auto size = static_cast<double>(buffer.bytes);
        for (std::size_t way = 0; way < buffer.pieces.size(); ++way) {
            const double touched = scale * piece_bytes * buffer.pieces[way].size();
            const double again =
                touched > 1.5 * size ? scale * piece_bytes * buffer.scattered[way] : 0;
            bytes += std::max(std::min(size, touched), again * share_beyond_cache(target, size));
        }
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
