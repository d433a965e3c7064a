// Each part of a GPU would need some time for a launch's work, and so would its blocks if they only
// waited for their own results. The launch takes a little longer than the longest of these.
#include "simulator/machine/timing/estimator.hpp"

#include <cmath>

#include "simulator/machine/optimised.hpp"
#include "simulator/machine/timing/durations.hpp"
#include "simulator/machine/timing/rates.hpp"
#include "simulator/machine/timing/rehearsal.hpp"

namespace clinic::sim {
namespace {

// After this many warp instructions, a kernel's earlier estimates stand for its later launches.
constexpr std::uint64_t rehearsal_budget = 1'000'000;
// Limits of similar size hinder each other. The larger this is, the less.
constexpr double overlap = 4;

constexpr std::array<const char*, unit_count> unit_names = {
    "instructions", "instructions", "instructions",  "doubles", "special functions",
    "tensor cores", "textures",     "L1 and shared", "L2"};

using Limits = std::map<std::string, double>;

double combined(const Limits& limits) {
    double sum = 0;
    for (const auto& [name, us] : limits) sum += std::pow(us, overlap);
    return std::pow(sum, 1 / overlap);
}

// One rehearsal, scaled up to the whole launch.
class Projection {
public:
    Projection(const Launch& launch, Meter& meter)
        : launch_(launch),
          target_(*launch.machine.target),
          demand_(meter.demand()),
          blocks_(static_cast<double>(volume_of(launch.shape.grid))),
          scale_(blocks_ / static_cast<double>(std::max<std::uint64_t>(demand_.blocks, 1))),
          bytes_(meter.traffic().memory_bytes(scale_, target_)),
          hottest_(meter.traffic().hottest_line(scale_)),
          occupancy_(target_.occupancy(launch.needs())) {}

    Estimate estimate() const {
        Estimate made;
        const double at_its_size = combined(limits(false));
        made.us = rates::launch_us + at_its_size;
        made.is_small = at_its_size < rates::launch_us || blocks_ < target_.multiprocessors;
        made.limits_us = limits(made.is_small);
        made.working_us = combined(made.limits_us);
        place_on_roofline(made);
        advise(made);
        return made;
    }

private:
    double us_of(double cycles) const { return cycles * 1e3 / target_.clock_khz; }
    double on_all_us(double cycles) const {
        return us_of(cycles * scale_ / target_.multiprocessors);
    }

    // `in_bulk`: as a part of a launch that fills the GPU many times, and outgrows its cache.
    Limits limits(bool in_bulk) const {
        const auto turns = [&](double room) {
            return in_bulk ? blocks_ / room : std::ceil(blocks_ / room);
        };
        const double each = scale_ / blocks_;
        const double on_the_busiest = turns(target_.multiprocessors);
        Limits found;
        for (std::size_t unit = 0; unit < unit_count; ++unit) {
            double& us = found[unit_names[unit]];
            us = std::max(us, us_of(demand_.cycles[unit] * each * on_the_busiest));
        }
        found["block starts"] = us_of(on_the_busiest * rates::block_start);
        found["memory"] = bytes_ * (in_bulk ? 1 : share_beyond_cache(target_, bytes_)) /
                          memory_bytes_per_us(target_);
        found["atomics"] = us_of(hottest_.atomics * rates::contended_atomic);
        found["latency"] =
            us_of(turns(1.0 * target_.multiprocessors * std::max(occupancy_.blocks, 1U)) *
                  (demand_.block_cycles * each + rates::latency::block));
        return found;
    }

    void place_on_roofline(Estimate& made) const {
        const double cycles_per_us = target_.multiprocessors * (target_.clock_khz / 1e3);
        const auto choose = [&](const char* kind, double operations, double per_cycle) {
            if (made.operations > 0 || operations == 0) return;
            made.operations_kind = kind;
            made.operations = operations * scale_;
            made.peak_operations_per_us = per_cycle * cycles_per_us;
        };
        choose("tensor", demand_.matrix_operations, 2.0 * target_.matrix_multiply_adds);
        choose("float", demand_.float_operations, 2.0 * target_.float_lanes);
        choose("integer", demand_.other_operations, warp_size / rates::issue);
        made.memory_bytes = bytes_;
        made.peak_bytes_per_us = memory_bytes_per_us(target_);
    }

    Location location_of(SiteId site) const {
        return {launch_.machine.sites[site].file, launch_.machine.sites[site].line, ""};
    }

    // A habit is worth naming if the time would fall without it, or if it is the larger part of a
    // limit that is not far behind. It is named at its costliest line.
    void advise(Estimate& made) const {
        std::map<Habit, Advice> totals;
        std::map<Habit, double> costliest;
        for (const auto& [key, waste] : demand_.waste) {
            const auto [habit, site] = key;
            double us = on_all_us(waste.cycles);
            if (habit == Habit::contended_atomics && site == hottest_.site)
                us = std::max(us, made.limits_us["atomics"]);
            const double unit_us = std::max(us, on_all_us(demand_[waste.unit]));
            if (us == 0) continue;
            Advice& advice = totals[habit];
            advice.us += us * std::min(1.0, unit_us / made.limits_us[made.bound()]);
            if (us <= costliest[habit]) continue;
            costliest[habit] = us;
            advice = {habit, location_of(site), advice.us,
                      waste.needed > 0 ? waste.done / waste.needed : 0};
        }
        // Memory delivers whole pieces, however little of one is wanted.
        if (const auto scattered = totals.find(Habit::scattered_access);
            scattered != totals.end()) {
            const double unwanted = 1 - demand_.wanted_bytes * scale_ / std::max(bytes_, 1.0);
            scattered->second.us =
                std::max(scattered->second.us, unwanted * made.limits_us["memory"]);
        }
        if (made.bound() == "latency" && occupancy_.share < 0.5) {
            totals[Habit::low_occupancy] = {Habit::low_occupancy,
                                            {},
                                            made.working_us * (1 - occupancy_.share),
                                            occupancy_.share};
        }
        const Function& entry = *fastest_build_of(launch_.kernel).entry;
        constexpr std::uint64_t frame_alignment = 16;
        if (entry.gpu_frame_bytes > round_up(entry.local_bytes, frame_alignment)) {
            const double spilled = entry.gpu_frame_bytes - entry.local_bytes;
            // Each word is stored and loaded at least once, and how often is not known.
            const double warps = 1.0 * demand_.blocks * volume_of(launch_.shape.block) / warp_size;
            totals[Habit::spills] = {Habit::spills, {}, on_all_us(warps * spilled / 2), spilled};
        }
        Estimate sorted;
        for (const auto& [habit, advice] : totals) {
            if (habit == Habit::spills || advice.us >= least_share_for_advice * made.working_us)
                sorted.advice.push_back(advice);
        }
        made += sorted;
    }

    const Launch& launch_;
    const Target& target_;
    const Demand& demand_;
    double blocks_;
    double scale_;
    double bytes_;
    Traffic::HotLine hottest_;
    Occupancy occupancy_;
};

// The latest of the same shape, and if possible with the same arguments.
const Estimate* earlier_estimate(const KernelRecord& record, const Launch& launch) {
    const Estimate* found = nullptr;
    for (auto one = record.estimates.rbegin(); one != record.estimates.rend(); ++one) {
        if (one->shape.grid != launch.shape.grid || one->shape.block != launch.shape.block)
            continue;
        if (one->parameters == launch.parameters) return &one->estimate;
        if (found == nullptr) found = &one->estimate;
    }
    return found;
}

bool has_its_arguments(const KernelRecord& record, const Launch& launch) {
    return std::any_of(record.estimates.begin(), record.estimates.end(),
                       [&](const auto& one) { return one.parameters == launch.parameters; });
}

}  // namespace

double cache_misses_of(const Launch& launch) {
    std::set<const Allocation*> named;
    double bytes = 0;
    for (std::size_t at = 0; at + 8 <= launch.parameters.size(); at += 8) {
        const Allocation* buffer =
            launch.machine.memory.at(load_as<std::uint64_t>(&launch.parameters[at]));
        if (buffer != nullptr && named.insert(buffer).second) bytes += buffer->region.size;
    }
    return share_beyond_cache(*launch.machine.target, bytes);
}

std::optional<Estimate> estimate_launch(const Launch& launch) {
    // New arguments may mean new work, so they get several times the budget.
    constexpr std::uint64_t for_new_arguments = 8;
    constexpr std::uint64_t least_steps = 2000;  // that a rehearsal is worth
    if (!can_be_rehearsed(launch)) return std::nullopt;
    KernelRecord& record = launch.machine.records[&launch.kernel];
    const std::uint64_t budget =
        rehearsal_budget * (has_its_arguments(record, launch) ? 1 : for_new_arguments);
    if (const Estimate* earlier = earlier_estimate(record, launch);
        earlier != nullptr && record.rehearsed_steps > budget)
        return *earlier;

    Meter meter(launch, cache_misses_of(launch));
    record.rehearsed_steps += least_steps + rehearse(launch, meter);
    record.estimates.push_back(
        {launch.shape, launch.parameters, Projection(launch, meter).estimate()});
    return record.estimates.back().estimate;
}

}  // namespace clinic::sim
