#include "simulator/checkers/support/async_order.hpp"

#include "simulator/machine/block.hpp"

namespace clinic::sim {
namespace {

std::size_t warp_of(const AsyncParty& party) { return party.thread.thread / warp_size; }

std::optional<std::uint32_t> first_in_both(const std::vector<std::uint32_t>& some,
                                           const std::vector<std::uint32_t>& others) {
    if (some.back() < others.front() || others.back() < some.front()) return std::nullopt;
    for (auto a = some.begin(), b = others.begin(); a != some.end() && b != others.end();) {
        if (*a == *b) return *a;
        *a < *b ? ++a : ++b;
    }
    return std::nullopt;
}

// The thread that commits it and waits for it. A warpgroup's first does that for a product.
bool is_owned_by(const AsyncParty& party, const Warp& warp, Mask lanes, AsyncKind kind) {
    if (party.work != kind) return false;
    if (kind == AsyncKind::product) return warp_of(party) - warp.index < warpgroup_warps;
    return warp_of(party) == warp.index &&
           has_lane(lanes, static_cast<int>(party.thread.thread % warp_size));
}

}  // namespace

bool AsyncOrder::Flight::holds(const Region& other, std::uint64_t first, std::uint64_t last) const {
    if (region != &other || last < chunks.front() || first > chunks.back()) return false;
    return *std::lower_bound(chunks.begin(), chunks.end(), first) <= last;
}

void AsyncOrder::clear() {
    flights_.clear();
    if (!handovers_.empty()) handovers_.clear();
    last_proxy_fence_ = 0;
}

WarpClock& AsyncOrder::clock_of(std::size_t warp) {
    block_.clocks.resize(block_.warps.size());
    return block_.clocks[warp];
}

bool AsyncOrder::knows(std::size_t warp, std::size_t other, Time time) const {
    const Knowledge& known = block_.warps[warp].known;
    return warp == other || time < block_.barrier || block_.has_seen(warp, other, time) ||
           time < std::max(known.acquired, known.acquired_in_block);
}

bool AsyncOrder::has_met(std::size_t warp, std::uint32_t thread, std::uint32_t other,
                         Time time) const {
    const WarpOrder& order = block_.warps[warp];
    return thread == other || time < std::max(block_.barrier, order.all_met) ||
           block_.has_seen(warp, warp, time) ||
           time < std::max(order.known.acquired, order.known.acquired_in_block) ||
           (!order.met.empty() && time < order.met[thread % warp_size][other % warp_size]);
}

bool AsyncOrder::is_over_for(const Flight& flight, std::size_t warp) const {
    if (flight.is_over || flight.awaited[warp] != 0) return true;
    for (std::size_t other = 0; other < block_.warps.size(); ++other) {
        if (flight.awaited[other] != 0 && knows(warp, other, flight.awaited[other])) return true;
    }
    return false;
}

void AsyncOrder::pass_barrier() {
    WarpTimes fenced{};
    for (const WarpClock& clock : block_.clocks) keep_latest(fenced, clock.fenced);
    for (WarpClock& clock : block_.clocks) clock.fenced = fenced;
    for (Flight& flight : flights_) flight.is_over = flight.awaited != WarpTimes{};
    // A load is kept for its swizzle.
    flights_.erase(std::remove_if(flights_.begin(), flights_.end(),
                                  [](const Flight& flight) {
                                      return flight.is_over &&
                                             (flight.party.work != AsyncKind::load ||
                                              flight.swizzle == chunk_bytes);
                                  }),
                   flights_.end());
}

void AsyncOrder::use_mbarrier(const Warp& warp, const Instruction& instruction,
                              const Mbarrier& barrier, MbarrierUse use) {
    Handover& handover = handovers_[&barrier];
    switch (use) {
    case MbarrierUse::arrived:
        handover.gathered.include(block_.warps[warp.index].known);
        handover.gathered_clock.include(clock_of(warp.index));
        handover.gathered_clock.seen[warp.index] = history_.tick();
        break;
    case MbarrierUse::tracks_copies: handover.tracked_warps.insert(warp.index); break;
    case MbarrierUse::completed:
        for (const std::size_t copier : std::exchange(handover.tracked_warps, {}))
            handover.gathered_clock.seen[copier] = history_.tick();
        handover.completed = handover.gathered;
        handover.completed_clock = handover.gathered_clock;
        break;
    case MbarrierUse::passed: pass(warp, warp.site_of(instruction), barrier, handover);
    }
}

void AsyncOrder::pass(const Warp& warp, SiteId site, const Mbarrier& barrier, Handover& handover) {
    block_.warps[warp.index].known.include(handover.completed);
    clock_of(warp.index).include(handover.completed_clock);
    Pass& last = handover.passes[warp.index];
    last = {site, barrier.phase, last.phase == barrier.phase || barrier.phases_completed() == 0};
    for (Flight& flight : flights_) {
        if (flight.barrier == &barrier && flight.phase < barrier.phase &&
            flight.awaited[warp.index] == 0)
            flight.awaited[warp.index] = history_.now();
    }
}

void AsyncOrder::fence_proxy(const Warp& warp) {
    WarpClock& clock = clock_of(warp.index);
    const Knowledge& known = block_.warps[warp.index].known;
    keep_latest(clock.fenced, clock.seen);
    for (Time& time : clock.fenced)
        time = std::max({time, block_.barrier, known.acquired, known.acquired_in_block});
    clock.fenced[warp.index] = last_proxy_fence_ = history_.tick();
}

void AsyncOrder::begin(const AsyncWork& work) {
    const AsyncParty party{work.warp.thread_id(work.lane), work.warp.site_of(work.instruction),
                           work.kind == AsyncKind::load ? AccessKind::write : AccessKind::read,
                           work.kind};
    if (!check_flights(work, party)) check_stamps(work, party);
    // Whoever would disturb these now disturbs the new work too.
    const auto is_replaced = [&](const Flight& old) {
        if (old.region != &work.region) return false;
        if (work.kind != AsyncKind::load) {
            return old.party.work == work.kind && old.party.thread.thread == party.thread.thread &&
                   old.chunks == work.chunks;
        }
        return old.chunks.front() >= work.chunks.front() && old.chunks.back() <= work.chunks.back();
    };
    flights_.erase(std::remove_if(flights_.begin(), flights_.end(), is_replaced), flights_.end());
    flights_.push_back({party, &work.region, work.chunks, work.swizzle, work.barrier,
                        work.barrier != nullptr ? work.barrier->phase : 0, history_.now()});
    if (work.warps == 1) return;

    // The warps of a warpgroup have met.
    WarpClock all;
    for (std::size_t warp = work.warp.index; warp < work.warp.index + work.warps; ++warp) {
        all.include(clock_of(warp));
        all.seen[warp] = history_.tick();
    }
    std::fill_n(block_.clocks.begin() + work.warp.index, work.warps, all);
}

void AsyncOrder::commit(const Warp& warp, Mask lanes, AsyncKind kind) {
    for (Flight& flight : flights_)
        flight.commits += is_owned_by(flight.party, warp, lanes, kind) ? 1 : 0;
}

void AsyncOrder::wait(const Warp& warp, const Instruction& instruction, Mask lanes,
                      AsyncKind kind) {
    for (Flight& flight : flights_) {
        if (!is_owned_by(flight.party, warp, lanes, kind) || flight.awaited[warp.index] != 0)
            continue;
        flight.last_wait = warp.site_of(instruction);
        if (flight.commits <= instruction.offset) continue;
        std::fill_n(flight.awaited.begin() + warp.index,
                    kind == AsyncKind::product ? warpgroup_warps : 1, history_.now());
    }
}

bool AsyncOrder::check_access(const Access& access) {
    const Warp& warp = access.warp;
    const bool reads = access.kind == AccessKind::read;
    for (Flight& flight : flights_) {
        const bool is_load = flight.party.work == AsyncKind::load;
        if (flight.region != &access.region || (reads && !is_load)) continue;
        const bool is_over = is_over_for(flight, warp.index);
        // Only one lane waits for a store.
        const bool is_own_store =
            flight.party.work == AsyncKind::store && warp_of(flight.party) == warp.index;
        if (is_over && !is_own_store && (reads || !is_load || flight.swizzle == chunk_bytes))
            continue;
        for (Mask lanes = access.lanes; lanes != 0; lanes &= lanes - 1) {
            const int lane = first_lane(lanes);
            const std::uint64_t offset = access.offsets[lane];
            if (!flight.holds(access.region, offset / chunk_bytes,
                              (offset + access.size - 1) / chunk_bytes))
                continue;
            // The tile is now the program's to lay out.
            if (!reads) flight.swizzle = chunk_bytes;
            if (is_over &&
                (!is_own_store || has_met(warp.index, warp.index * warp_size + lane,
                                          flight.party.thread.thread, flight.awaited[warp.index])))
                continue;
            report_early_use(flight, {warp.thread_id(lane), access.site(), access.kind, {}}, warp,
                             offset);
            return true;
        }
    }
    return false;
}

bool AsyncOrder::check_flights(const AsyncWork& work, const AsyncParty& party) {
    const bool loads = work.kind == AsyncKind::load;
    // The newest first, so that a reader is found before the load that it read.
    for (auto flight = flights_.rbegin(); flight != flights_.rend(); ++flight) {
        const bool was_load = flight->party.work == AsyncKind::load;
        if (flight->region != &work.region || (!loads && !was_load)) continue;
        std::size_t warp = work.warp.index;
        while (warp + 1 < work.warp.index + work.warps && is_over_for(*flight, warp)) ++warp;
        const bool is_over = is_over_for(*flight, warp);
        const bool differs = work.kind == AsyncKind::product && flight->swizzle != chunk_bytes &&
                             flight->swizzle != work.swizzle;
        if (is_over && !differs) continue;
        const std::optional<std::uint32_t> chunk = first_in_both(flight->chunks, work.chunks);
        if (!chunk) continue;
        const std::uint64_t offset = std::uint64_t{*chunk} * chunk_bytes;
        if (is_over) {
            findings_.add({Kind::misaligned, party.site, flight->party.site}, [&](Draft& draft) {
                word_other_swizzle(draft, party, work.swizzle, flight->party, flight->swizzle);
            });
            continue;
        }
        if (loads && !was_load && flight->party.work == AsyncKind::product) {
            AsyncRace race = race_with_earlier(work, party, flight->party, offset);
            if (race.cause == AsyncRace::Cause::refilled && flight->awaited == WarpTimes{}) {
                race.is_unawaited = true;
                race.wait = flight->last_wait;
            }
            report(race);
        } else {
            AsyncParty own = party;
            if (warp != work.warp.index) own.thread = work.warp.block.warps[warp].thread_id(0);
            report_early_use(*flight, own, work.warp.block.warps[warp], offset);
        }
        return true;
    }
    return false;
}

void AsyncOrder::check_stamps(const AsyncWork& work, const AsyncParty& party) {
    const Shadow& shadow = block_.shared[work.region.index];
    const std::uint64_t cells = chunk_bytes >> shadow.shift;
    const int layers = work.kind == AsyncKind::load ? Shadow::layer_count : 1;
    for (int layer = 0; layer < layers; ++layer) {
        if (shadow.latest[layer] < block_.began) continue;
        const Stamp* stamps = shadow.layers[layer].data();
        std::pair<Time, std::uint32_t> checked;
        for (const std::uint32_t chunk : work.chunks) {
            for (std::uint64_t cell = chunk * cells; cell < (chunk + 1) * cells; ++cell) {
                const Stamp stamp = stamps[cell];
                const std::pair<Time, std::uint32_t> author{stamp.time(), stamp.thread()};
                if (stamp.time() < block_.began || std::exchange(checked, author) == author)
                    continue;
                if (check_stamp(work, party, stamp, kind_in(layer) != AccessKind::read,
                                cell << shadow.shift))
                    return;
            }
        }
    }
    if (work.kind != AsyncKind::load) return;
    // What threads did there no longer matters.
    for (int layer = 0; layer < layers; ++layer) {
        if (shadow.latest[layer] < block_.began) continue;
        for (const std::uint32_t chunk : work.chunks)
            std::fill_n(shadow.layers[layer].data() + chunk * cells, cells, Stamp{});
    }
}

bool AsyncOrder::check_stamp(const AsyncWork& work, const AsyncParty& party, Stamp stamp,
                             bool was_write, std::uint64_t offset) {
    const std::size_t author = stamp.thread() / warp_size;
    const auto earlier = [&] {
        ThreadId thread = party.thread;
        thread.thread = stamp.thread();
        return AsyncParty{
            thread, stamp.site(), was_write ? AccessKind::write : AccessKind::read, {}};
    };
    for (std::size_t warp = work.warp.index; warp < work.warp.index + work.warps; ++warp) {
        const Knowledge& known = block_.warps[warp].known;
        const bool is_ordered =
            warp != author || work.kind == AsyncKind::product
                ? knows(warp, author, stamp.time())
                : has_met(warp, party.thread.thread, stamp.thread(), stamp.time()) ||
                      (!was_write && stamp.time() < block_.warps[warp].exchanged);
        // NVIDIA's own kernels hand cp.async's bytes to a product with no fence. A flag says
        // nothing of who fenced, so after one any fence will do.
        const bool is_fenced =
            work.kind == AsyncKind::load || is_small_copy(stamp.site()) ||
            stamp.time() < clock_of(warp).fenced[author] ||
            stamp.time() <
                std::min(last_proxy_fence_, std::max(known.acquired, known.acquired_in_block));
        if (is_ordered && is_fenced) continue;
        if (work.kind == AsyncKind::load && !was_write) {
            report(race_with_earlier(work, party, earlier(), offset));
        } else {
            report({is_ordered ? AsyncRace::Cause::unfenced : AsyncRace::Cause::unordered, party,
                    earlier(), work.region, offset, work.warp.block.launch});
        }
        return true;
    }
    return false;
}

AsyncRace AsyncOrder::race_with_earlier(const AsyncWork& load, const AsyncParty& loader,
                                        const AsyncParty& reader, std::uint64_t offset) {
    const Pass& last = handovers_[load.barrier].passes[warp_of(reader)];
    const Launch& launch = load.warp.block.launch;
    const bool has_been_filled =
        std::any_of(flights_.begin(), flights_.end(), [&](const Flight& flight) {
            return flight.party.work == AsyncKind::load &&
                   flight.holds(load.region, offset / chunk_bytes, offset / chunk_bytes);
        });
    const bool came_first =
        last.site == no_site && !has_been_filled && load.barrier->phases_completed() == 0;
    if (!last.is_repeat && !came_first)
        return {AsyncRace::Cause::refilled, loader, reader, load.region, offset, launch};
    return {last.is_repeat ? AsyncRace::Cause::stale_phase : AsyncRace::Cause::not_arrived,
            reader,
            loader,
            load.region,
            offset,
            launch,
            last.site,
            load.barrier->phases_completed()};
}

void AsyncOrder::report_early_use(const Flight& flight, const AsyncParty& party, const Warp& warp,
                                  std::uint64_t offset) {
    using Cause = AsyncRace::Cause;
    AsyncRace race{Cause::still_read, party,  flight.party,
                   *flight.region,    offset, warp.block.launch};
    if (flight.barrier == nullptr) {
        race.is_unawaited = flight.awaited == WarpTimes{};
        race.is_uncommitted = flight.commits == 0;
        race.wait = flight.last_wait;
        return report(race);
    }
    const Pass& last = handovers_[flight.barrier].passes[warp.index];
    const bool is_behind = last.phase == flight.phase;
    race.phase = flight.phase - flight.barrier->first_phase;
    if (party.work == AsyncKind::load) {
        race.cause = Cause::refilled;
    } else if (is_behind && last.is_repeat) {
        race.cause = Cause::stale_phase;
        race.wait = last.site;
    } else if (is_behind && !knows(warp.index, warp_of(flight.party), flight.began)) {
        race.cause = Cause::refilled;
        std::swap(race.culprit, race.other);
    } else {
        race.cause = Cause::not_arrived;
    }
    report(race);
}

void AsyncOrder::report(const AsyncRace& race) {
    const auto [first, second] = std::minmax(race.culprit.site, race.other.site);
    findings_.add({Kind::race, first, second, 4},
                  [&](Draft& draft) { word_async_race(draft, race); });
}

}  // namespace clinic::sim
