// Races: two accesses to one place, at least one a write, that nothing orders. They are found from
// what orders accesses, so the order in which the simulator happens to run threads does not matter.
#include <set>

#include "simulator/checkers/all.hpp"
#include "simulator/checkers/support/async_order.hpp"
#include "simulator/checkers/support/block_order.hpp"
#include "simulator/checkers/support/cluster_order.hpp"
#include "simulator/checkers/support/operation_races.hpp"
#include "simulator/checkers/support/publications.hpp"
#include "simulator/checkers/support/quick_order.hpp"
#include "simulator/checkers/support/race_screen.hpp"
#include "simulator/checkers/support/race_wording.hpp"
#include "simulator/machine/block.hpp"

namespace clinic::sim {
namespace {

// Of a mask with a bit for each byte.
bool cuts_a_word(std::uint32_t bytes) { return bytes != (bytes & 0x11111111) * 0xF; }

// What belongs to the launch that is running.
struct LaunchState {
    std::unordered_map<const Block*, BlockOrder> blocks;
    std::unordered_map<const Block*, AsyncOrder> async_orders;
    std::unordered_map<const Block*, ClusterOrder> clusters;
    std::set<SiteId> peeks;
    std::map<Key, std::pair<SiteId, Finding>> suspects;  // with the line that read
};

class RaceChecker : public OperationRaces {
public:
    using OperationRaces::OperationRaces;

    bool watches_accesses() const override { return true; }

    std::unique_ptr<Observer> make_screen() const override { return make_race_screen(); }

    bool has_fresh_data(const Region& region) override {
        return history_.shadow_of(*region.allocation).latest[Shadow::write] >= grid_begin();
    }

    bool reads_fresh_data(const Access& access) override {
        const Shadow& shadow = history_.shadow_of(*access.region.allocation);
        const Time begin = grid_begin();
        bool is_fresh = false;
        for_each_lane(access.lanes, [&](int lane) {
            const std::uint64_t end = std::min(access.offsets[lane] + access.size, shadow.bytes);
            for (std::uint64_t cell = access.offsets[lane] >> shadow.shift;
                 cell << shadow.shift < end; ++cell)
                is_fresh |= shadow.layers[Shadow::write][cell].time() >= begin;
        });
        return is_fresh;
    }

    void operation_paused(const Operation& operation) override {
        OperationRaces::operation_paused(operation);
        paused_launches_[operation.id] = std::exchange(launch_, {});
    }

    void operation_resumed(const Operation& operation) override {
        OperationRaces::operation_resumed(operation);
        launch_ = std::move(paused_launches_.extract(operation.id).mapped());
    }

    void host_waited() override {
        OperationRaces::host_waited();
        if (history_.entry_at(history_.start_of(0)) == nullptr) publications_.clear();
    }

    void launch_ended(const Launch& launch) override {
        for (auto& [key, suspect] : launch_.suspects) {
            if (launch_.peeks.count(suspect.first) == 0)
                findings_.add_worded(key, std::move(suspect.second));
        }
        launch_.suspects.clear();
        launch_.peeks.clear();
        launch_.async_orders.clear();
        launch_.clusters.clear();
        launch_.blocks.clear();
        OperationRaces::launch_ended(launch);
    }

    void block_began(const Block& block) override {
        BlockOrder& order = launch_.blocks[&block];
        if (order.warps.empty()) {
            order.warps.resize(block.warps.size());
            for (const Region& region : block.shared_regions)
                order.shared.emplace_back(region.size);
        }
        block_resumed(block);
        order.begin(history_.now());
        async_->clear();
    }

    void block_resumed(const Block& block) override {
        block_ = &launch_.blocks[&block];
        async_ =
            &launch_.async_orders.try_emplace(&block, *block_, history_, findings_).first->second;
        auto& turns = history_.current().turns;
        if (!turns.empty() && turns.back().second == block.index) return;
        block_->resumed = history_.tick();
        turns.emplace_back(block_->resumed, block.index);
    }

    void block_ended(const Block& block) override {
        if (block.is_cluster) launch_.clusters[&block].finish(block, *block_, findings_);
    }

    void barrier_opened(const Block& block, const std::vector<Waiting>& waiting) override {
        if (!block.is_cluster) return cluster_met(block);
        const std::size_t warps = warps_for_each_block(block.launch.shape);
        block_->pass_barrier_among(waiting.front().warp->rank * warps, warps, history_.tick());
    }

    void cluster_met(const Block& /*block*/) override {
        block_->pass_barrier(history_.tick());
        async_->pass_barrier();
    }

    void mbarrier_used(const Warp& warp, const Instruction& instruction, const Mbarrier& barrier,
                       MbarrierUse use) override {
        async_->use_mbarrier(warp, instruction, barrier, use);
    }
    void copy_began(const Access& access) override { async_->note_small_copy(access.site()); }
    void async_began(const AsyncWork& work) override {
        if (work.warp.checked) async_->begin(work);
    }
    void async_committed(const Warp& warp, Mask lanes, AsyncKind kind) override {
        async_->commit(warp, lanes, kind);
    }
    void async_awaited(const Warp& warp, const Instruction& instruction, Mask lanes,
                       AsyncKind kind) override {
        async_->wait(warp, instruction, lanes, kind);
    }
    void proxy_fenced(const Warp& warp) override { async_->fence_proxy(warp); }

    void lanes_met(const Warp& warp, Mask lanes, bool orders_memory) override {
        WarpOrder& order = block_->warps[warp.index];
        order.exchanged = history_.tick();
        if (!orders_memory) return;
        if (lanes == warp.alive) {
            order.all_met = history_.now();
        } else {
            order.meet(lanes, history_.now());
        }
    }

    void fenced(const Warp& warp) override { publications_.fence(warp, *block_); }

    void accessed(const Access& access) override {
        const Region& region = access.region;
        if (region.space == Space::local || region.space == Space::param) return;
        if (const Block& block = access.warp.block;
            block.is_cluster && region.space == Space::shared)
            launch_.clusters[&block].note(access, *block_, history_.now(), findings_);
        if (region.space == Space::shared && (access.is_bulk || async_->is_disturbed_by(access)))
            return;
        Shadow& shadow = region.space == Space::shared ? block_->shared[region.index]
                                                       : history_.shadow_of(*region.allocation);
        if (access.size % 4 != 0 || cuts_a_word(access.instruction.unused_bytes))
            shadow.split_into_bytes();
        const bool strong = access.instruction.strength != Strength::plain;
        if (strong && access.kind != AccessKind::write)
            publications_.acquire(access, *block_, shadow);
        if (access.warp.block.launch.kernel.habits.compares_atomically) note_peeks(access);
        if (access.kind == AccessKind::write) note_writer(access);
        check_and_stamp(access, shadow);
        if (strong && access.kind != AccessKind::read) publications_.publish(access, *block_);
    }

private:
    Time grid_begin() const {
        return running_.children.empty() ? history_.current().begin
                                         : running_.children.back().begin;
    }

    void check_and_stamp(const Access& access, Shadow& shadow) {
        const Warp& warp = access.warp;
        const bool in_shared = access.region.space == Space::shared;
        const Time floor = in_shared ? block_->barrier : running_.floor;
        const auto at = [](Time time) { return static_cast<std::int64_t>(time); };
        const QuickOrder quick{at(floor), at(in_shared ? 0 : block_->resumed), at(block_->barrier),
                               at(block_->warps[warp.index].all_met)};
        const Time now = history_.now();
        const std::uint32_t first_thread = warp.index * warp_size;
        const Stamp leader(now, first_thread, access.site(), access.instruction.strength,
                           access.instruction.reach);
        const int shift = shadow.shift;
        const std::uint64_t cells = access.size >> shift;
        const std::uint32_t unused = access.instruction.unused_bytes;
        const Shadow::Layer own = layer_for(access.kind);
        shadow.note_use(own, now);
        const Mask left = stamp_in_runs(access, shadow, quick, leader);
        if (left == 0) return;
        const auto for_each_cell = [&](auto&& action) {
            for (Mask lanes = left; lanes != 0; lanes &= lanes - 1) {
                const int lane = first_lane(lanes);
                const std::uint64_t first = access.offsets[lane] >> shift;
                for (std::uint64_t cell = first; cell < first + cells; ++cell) {
                    if (unused != 0 && (unused >> ((cell - first) << shift) & 1) != 0) continue;
                    if (!action(cell, lane, first_thread + lane)) break;
                }
            }
        };

        shadow.has_narrow_updates |=
            own == Shadow::old_update && !in_shared && !leader.reaches_other_blocks();
        const bool checks_updates = own == Shadow::old_update && shadow.has_narrow_updates;
        Mask echoing = 0;
        if (own == Shadow::write) {
            Stamp* writes = shadow.layers[own].data();
            for_each_cell([&](std::uint64_t cell, int lane, std::uint32_t thread) {
                const Stamp stamp = leader.shifted(lane);
                if (!quick.holds(writes[cell], thread) &&
                    !is_ordered(access, lane, writes[cell], false)) {
                    if (has_lane(access.unchanged, lane)) {
                        echoing |= bit_of(lane);
                        note_echo(access.region.begin + (cell << shift), writes[cell], stamp);
                        return true;
                    }
                    if (cell == access.offsets[lane] >> shift || !(writes[cell] == replaced_)) {
                        conflict(access, lane, writes[cell], AccessKind::write);
                    }
                }
                replaced_ = std::exchange(writes[cell], stamp);
                return true;
            });
        }
        for (int layer = 0; layer < Shadow::layer_count; ++layer) {
            if ((kind_in(layer) == access.kind && !checks_updates) || shadow.latest[layer] < floor)
                continue;
            const Stamp* stamps = shadow.layers[layer].data();
            for_each_cell([&, stamps](std::uint64_t cell, int lane, std::uint32_t thread) {
                const Stamp other = stamps[cell];
                if (quick.holds(other, thread) || has_lane(echoing, lane) ||
                    is_ordered(access, lane, other, kind_in(layer) == AccessKind::read) ||
                    (layer == Shadow::write && saw_echo(access, lane, cell << shift, other))) {
                    return true;
                }
                conflict(access, lane, other, kind_in(layer));
                return false;
            });
        }
        if (own == Shadow::write) return;
        Stamp* oldest = shadow.layers[own].data();
        Stamp* newest = shadow.layers[own + 1].data();
        for_each_cell([=](std::uint64_t cell, int lane, std::uint32_t thread) {
            (quick.holds(oldest[cell], thread) ? oldest : newest)[cell] = leader.shifted(lane);
            return true;
        });
    }

    bool is_ordered(const Access& access, int lane, Stamp other, bool was_read) {
        const Warp& warp = access.warp;
        const WarpOrder& order = block_->warps[warp.index];
        const Time time = other.time();
        if (time < order.known.acquired) return true;
        // Only a plain load can be served from a stale cache.
        if (time < order.known.offered &&
            (access.instruction.strength != Strength::plain || access.kind != AccessKind::read))
            return true;
        const History::Entry& launch = history_.current();
        if (time < launch.begin) return unordered_entry(time) == nullptr;
        if (!running_.children.empty() && time < running_.children.back().begin) {
            const Grid& grid = running_.children.back();
            return time < grid.unordered_from || time >= grid.unordered_to;
        }
        if (time < block_->resumed && launch.block_at(time) != warp.block.index) return false;
        if (time < block_->barrier || time < order.known.acquired_in_block) return true;
        if (block_->has_seen(warp.index, other.thread() / warp_size, time)) return true;
        if (other.thread() / warp_size != warp.index) return false;
        const int other_lane = static_cast<int>(other.thread() % warp_size);
        return other_lane == lane || time < order.all_met || (was_read && time < order.exchanged) ||
               (!order.met.empty() && time < order.met[lane][other_lane]);
    }

    // Threads that store one value do not race, and each may read it back.
    void note_echo(std::uint64_t address, Stamp original, Stamp stamp) {
        Echo& echo = block_->echoes[address];
        if (!(echo.original == original)) echo = {original, stamp, {}};
        echo.threads.set(stamp.thread());
    }

    bool saw_echo(const Access& access, int lane, std::uint64_t offset, Stamp original) {
        const auto found = block_->echoes.find(access.region.begin + offset);
        if (found == block_->echoes.end() || !(found->second.original == original)) return false;
        return found->second.threads.test(access.warp.index * warp_size + lane) ||
               is_ordered(access, lane, found->second.first, false);
    }

    bool is_from_other_block(const Access& access, Stamp other) const {
        const History::Entry& launch = history_.current();
        return other.time() < launch.begin ||
               launch.block_at(other.time()) != access.warp.block.index;
    }

    bool is_too_narrow(const Access& access, Stamp other) const {
        return (access.instruction.reach == Reach::block || !other.reaches_other_blocks()) &&
               access.region.space != Space::shared && is_from_other_block(access, other);
    }

    // True for accesses that are made to be unordered.
    bool is_intended(const Access& access, Stamp other) const {
        const Strength own = access.instruction.strength;
        if (own == Strength::plain || other.strength() == Strength::plain ||
            is_too_narrow(access, other))
            return false;
        if (access.region.space != Space::shared || own != Strength::is_volatile ||
            other.strength() != own) {
            return true;
        }
        // In shared memory, volatile alone is the old warp-synchronous style. With a fence it is a
        // flag.
        const std::size_t writer =
            access.kind == AccessKind::read ? other.thread() / warp_size : access.warp.index;
        return block_->warps[writer].known.fenced > block_->barrier;
    }

    void conflict(const Access& access, int lane, Stamp other, AccessKind other_kind) {
        if (is_intended(access, other)) return;
        const SiteId site = access.site();
        const History::Entry& launch = history_.current();
        const bool same_launch = other.time() >= launch.begin;
        const Key key{Kind::race, std::min(site, other.site()), std::max(site, other.site()),
                      same_launch ? 0 : 1};
        const auto word = [&](Draft& draft) {
            word_race(draft, race_of(access, lane, other, other_kind));
        };
        const bool reads = access.kind == AccessKind::read;
        const bool may_be_peek =
            same_launch && access.warp.block.launch.kernel.habits.compares_atomically &&
            (reads ? other_kind == AccessKind::update
                   : access.kind == AccessKind::update && other_kind == AccessKind::read);
        if (!may_be_peek) return findings_.add(key, word);
        const SiteId reader = reads ? site : other.site();
        if (launch_.peeks.count(reader) != 0) return;
        if (const auto known = launch_.suspects.find(key); known != launch_.suspects.end()) {
            ++known->second.second.count;
        } else {
            launch_.suspects[key] = {reader, findings_.worded(Kind::race, word)};
        }
    }

    Race race_of(const Access& access, int lane, Stamp other, AccessKind other_kind) const {
        const Stamp own(history_.now(), access.warp.index * warp_size + lane, access.site(),
                        access.instruction.strength);
        Race race{party_of(own, access.kind), party_of(other, other_kind), access.region,
                  access.offsets[lane], access.size};
        race.launch = &access.warp.block.launch;
        race.is_refill = other_kind == AccessKind::read && access.earlier_site == no_site &&
                         access.region.space == Space::shared &&
                         access.instruction.text.rfind("cp.async", 0) == 0;
        race.is_too_narrow = own.strength() != Strength::plain &&
                             other.strength() != Strength::plain && is_too_narrow(access, other);
        const Knowledge& known = block_->warps[access.warp.index].known;
        const Knowledge::Signal& heard = known.heard;
        race.lacks_acquire = other.time() < known.offered;
        if (other_kind == AccessKind::write && other.time() <= heard.time &&
            is_from_other_block(access, other)) {
            race.signal = heard.site;
            race.narrow_fence = heard.narrow_fence;
        }
        return race;
    }

    // A plain look at a value before atomicCAS, atomicMin or atomicMax decides is an idiom of
    // NVIDIA's own guide. Races of such a read are held until the launch shows whether it is one.
    void note_peeks(const Access& access) {
        auto& reads = block_->warps[access.warp.index].plain_reads;
        const Strength strength = access.instruction.strength;
        if (strength == Strength::comparing_atomic) {
            for (const auto& [site, region] : reads) {
                if (region == &access.region) launch_.peeks.insert(site);
            }
        } else if (strength == Strength::plain && access.kind == AccessKind::read) {
            const std::pair<SiteId, const Region*> read{access.warp.site_of(access.instruction),
                                                        &access.region};
            if (std::find(reads.begin(), reads.end(), read) == reads.end()) reads.push_back(read);
        }
    }

    LaunchState launch_;
    std::map<std::uint64_t, LaunchState> paused_launches_;  // by the operation's id
    Publications publications_{history_};
    BlockOrder* block_ = nullptr;
    AsyncOrder* async_ = nullptr;
    Stamp replaced_{};
};

}  // namespace

CheckerPointer make_race_checker(const Context& context) {
    return std::make_unique<RaceChecker>(context);
}

}  // namespace clinic::sim
