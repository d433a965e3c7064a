#include "simulator/machine/timing/meter.hpp"

#include "simulator/machine/block.hpp"
#include "simulator/machine/timing/rates.hpp"

namespace clinic::sim {
namespace {

namespace latency = rates::latency;

double latency_of(const Price& price) {
    if (price.issued == 0) return 0;
    switch (price.pipe) {
    case Pipe::doubles: return latency::doubles * price.in_pipe;
    case Pipe::special: return latency::special + latency::arithmetic * (price.issued - 1);
    case Pipe::exchange: return latency::shared;
    case Pipe::texture: return latency::texture;
    case Pipe::matrix: return latency::matrix;
    default: return latency::arithmetic * price.issued;
    }
}

bool is_spelled(const Instruction& instruction, std::string_view start) {
    return instruction.text.substr(0, start.size()) == start;
}

// The cache and shared memory are one piece of hardware, which the resident blocks divide.
std::uint64_t first_cache_for_a_block(const Launch& launch) {
    constexpr std::uint64_t always_cache = 28 << 10;
    const Target& target = *launch.machine.target;
    const BlockNeeds needs = launch.needs();
    const std::uint64_t blocks = std::max<std::uint64_t>(target.occupancy(needs).blocks, 1);
    const std::uint64_t each = (target.shared_per_multiprocessor + always_cache) / blocks;
    return each - std::min(each, needs.shared_bytes);
}

}  // namespace

void Meter::WarpClock::wait_until(double time) {
    branched = latest = std::max(now(), time);
    issued = 0;
}

Meter::Held& Meter::WarpClock::held(const Warp& warp, const Operand& operand) {
    return registers[(operand.slot + std::size_t{601} * warp.frame->depth) % registers.size()];
}

Meter::Meter(const Launch& launch, double misses)
    : target_(*launch.machine.target),
      cluster_size_(volume_of(launch.shape.cluster)),
      misses_(misses),
      traffic_(demand_, first_cache_for_a_block(launch)) {}

Meter::WarpClock& Meter::clock_of(const Warp& warp) { return clocks_.at(&warp.block)[warp.index]; }

bool Meter::follows(const Block& block) const { return block.is_watched; }

void Meter::block_began(const Block& block) {
    clocks_[&block].assign(block.warps.size(), {});
    traffic_.begin_block();
}

void Meter::block_ended(const Block& block) { count_block(&block); }

void Meter::count_block(const Block* block) {
    double end = 0;
    for (const WarpClock& clock : clocks_.at(block)) end = std::max(end, clock.now());
    demand_.block_cycles += end * cluster_size_;
    demand_.blocks += cluster_size_;
    clocks_.erase(block);
}

const Demand& Meter::demand() {
    while (!clocks_.empty()) count_block(clocks_.begin()->first);
    return demand_;
}

void Meter::barrier_opened(const Block& /*block*/, const std::vector<Waiting>& waiting) {
    double last = 0;
    for (const Waiting& group : waiting) last = std::max(last, clock_of(*group.warp).now());
    for (const Waiting& group : waiting) clock_of(*group.warp).wait_until(last + latency::barrier);
}

void Meter::executing(const Warp& warp, const Instruction& instruction, Mask lanes) {
    WarpClock& clock = clock_of(warp);
    double start = clock.branched;
    // Says whether the operand is uniform.
    const auto await = [&](const Operand& operand) {
        if (operand.bank != Bank::frame)
            return warp.read(operand, 0) == warp.read(operand, warp_size - 1);
        const Held& held = clock.held(warp, operand);
        start = std::max<double>(start, held.ready);
        return held.is_uniform;
    };
    if (instruction.guarded) await(instruction.guard);
    bool is_uniform = instruction.role == Role::pure;
    for (int i = instruction.source_count; i-- > 0;) {
        clock.is_uniform = await(instruction.sources[i]);
        is_uniform &= clock.is_uniform;
    }
    for (int i = 0; i < instruction.result_count; ++i) {
        clock.held(warp, instruction.results[i]) = {
            static_cast<float>(start + latency_of(instruction.price)), is_uniform};
    }
    clock.started = start;
    if (instruction.price.issued == 0) return;
    clock.latest = std::max(clock.latest, start);
    clock.issued += instruction.price.issued;
    follow_waits(warp, instruction, lanes, clock);
    charge(warp, instruction, lanes, clock.parted_at);
}

void Meter::follow_waits(const Warp& warp, const Instruction& instruction, Mask lanes,
                         WarpClock& clock) {
    if (instruction.role == Role::branch && instruction.guarded) {
        clock.wait_until(clock.now() + latency::branch);
        if (lanes != 0 && lanes != warp.active) clock.parted_at = warp.site_of(instruction);
    } else if (instruction.role != Role::other || lanes == 0) {
        return;
    } else if (is_spelled(instruction, "cp.async.commit")) {
        clock.copy_groups.push_back(clock.copied);
    } else if (is_spelled(instruction, "cp.async.wait_all")) {
        clock.wait_until(clock.copied);
    } else if (is_spelled(instruction, "cp.async.wait_group")) {
        for (; clock.copy_groups.size() > instruction.offset; clock.copy_groups.pop_front())
            clock.wait_until(clock.copy_groups.front());
    } else if (is_spelled(instruction, "nanosleep")) {
        const auto ns = static_cast<double>(warp.read(instruction.sources[0], first_lane(lanes)));
        clock.wait_until(clock.now() + ns * target_.clock_khz / 1e6);
    }
}

void Meter::charge(const Warp& warp, const Instruction& instruction, Mask lanes, SiteId parted_at) {
    const Price& price = instruction.price;
    const double issue = price.issued * rates::issue;
    const double float_cycles = 1.0 * warp_size / target_.float_lanes;
    const auto waste = [&](Habit habit, SiteId site, Unit unit, double cycles) {
        Waste& sum = demand_.waste[{habit, site}];
        sum = {unit, sum.cycles + cycles, sum.done + lane_count(warp.active),
               sum.needed + warp_size};
    };
    demand_[Unit::issue] += issue;
    switch (price.pipe) {
    case Pipe::floats: demand_[Unit::floats] += float_cycles; break;
    case Pipe::logic: demand_[Unit::logic] += rates::logic; break;
    case Pipe::special: demand_[Unit::special] += price.in_pipe * rates::special; break;
    case Pipe::exchange: demand_[Unit::first_cache] += price.in_pipe; break;
    case Pipe::control:
        demand_[Unit::first_cache] += instruction.cost == Cost::barrier ? 1 : 0;
        break;
    case Pipe::texture:
        demand_[Unit::texture] += rates::texture;
        fetch_ = {0, rates::texture};
        break;
    case Pipe::doubles: {
        const double cycles = price.in_pipe * float_cycles * target_.floats_per_double;
        demand_[Unit::doubles] += cycles;
        waste(Habit::doubles, warp.site_of(instruction), Unit::doubles, cycles);
        break;
    }
    case Pipe::matrix: {
        if (!has_lane(lanes, 0)) break;
        const bool is_held_back = target_.architecture == 90 && !is_spelled(instruction, "wgmma");
        demand_[Unit::matrix] += instruction.multiply_adds * (price.in_pipe / 16.0) /
                                 target_.matrix_multiply_adds /
                                 (is_held_back ? rates::warp_product_share : 1);
        demand_.matrix_operations += 2.0 * instruction.multiply_adds;
        break;
    }
    default: break;
    }
    demand_.float_operations += price.float_operations * lane_count(lanes);
    if (price.pipe == Pipe::either || price.pipe == Pipe::logic)
        demand_.other_operations += lane_count(lanes);
    if (price.is_slow_maths && price.pipe == Pipe::special)
        waste(Habit::slow_maths, warp.site_of(instruction), Unit::issue, issue);
    if (parted_at != no_site && warp.active != warp.alive) {
        waste(Habit::divergence, parted_at, Unit::issue,
              issue * lane_count(warp.alive & ~warp.active) / warp_size);
    }
}

// Only the texture says how wide its texels are, and a fetch that blends reads more than one.
void Meter::charge_texels(std::uint32_t bytes) {
    const bool blends = ++fetch_.texels > 1;
    double cycles = rates::texture;
    if (bytes == 8 && blends) cycles = rates::blended_pairs;
    if (bytes == 16) cycles = blends ? rates::blended_vectors : rates::texture_of_vectors;
    demand_[Unit::texture] += cycles - std::exchange(fetch_.cycles, cycles);
}

void Meter::accessed(const Access& access) {
    if (access.region.space == Space::param) return;
    const Instruction& instruction = access.instruction;
    WarpClock& clock = clock_of(access.warp);
    if (instruction.cost == Cost::texture) charge_texels(access.size);
    const Traffic::Reached reached = traffic_.add(access, clock.is_uniform);
    clock.idle_reads = 0;
    const bool is_global = access.region.space == Space::global;
    if (is_global && access.kind == AccessKind::write) clock.stored = clock.started;
    if (access.kind == AccessKind::write) return;

    const bool may_overlap = is_global && instruction.cost != Cost::texture &&
                             instruction.text.find(".nc") == std::string_view::npos;
    double arrival = std::max(clock.started, may_overlap ? clock.stored : 0) + 2 * reached.passes;
    if (reached.misses_first_cache) {
        arrival += latency::second_cache +
                   (reached.is_first_use ? misses_ * (latency::memory - latency::second_cache) : 0);
    } else {
        arrival += access.region.space == Space::shared ? latency::shared : latency::first_cache;
    }
    if (instruction.result_count == 0) clock.copied = std::max(clock.copied, arrival);
    for (int i = 0; i < instruction.result_count; ++i) {
        float& ready = clock.held(access.warp, instruction.results[i]).ready;
        ready = std::max(ready, static_cast<float>(arrival));
    }
}

// A loop that only waits for the clock finds it running ever faster, and so ends soon.
std::uint64_t Meter::read_clock(const Warp& warp) {
    constexpr double patience = 256;
    WarpClock& clock = clock_of(warp);
    const double skipped = std::max(0.0, static_cast<double>(++clock.idle_reads) - patience);
    clock.wait_until(clock.now() + 2 * skipped + 1);
    return static_cast<std::uint64_t>(clock.now());
}

}  // namespace clinic::sim
