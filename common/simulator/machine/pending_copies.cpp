#include "simulator/machine/pending_copies.hpp"

#include <algorithm>

#include "simulator/machine/block.hpp"

namespace clinic::sim {
namespace {

std::size_t shared_word(const Block& block, const Region& region, std::uint64_t offset) {
    return (region.data - block.shared.data.data() + offset) / 4;
}

}  // namespace

void PendingCopies::clear() {
    copies_.clear();
    committed_.clear();
    words_.clear();
    copying_warps_ = 0;
    uses_mbarrier_ = false;
}

void PendingCopies::mark(const Copy& copy, Mask lanes, bool pending) {
    for_each_lane(lanes, [&](int lane) {
        const std::size_t first = shared_word(copy.warp->block, *copy.region, copy.offsets[lane]);
        const std::size_t count = copy.size / 4;
        if (words_.size() < first + count) words_.resize(first + count);
        const auto thread = static_cast<std::uint16_t>(copy.warp->index * warp_size + lane);
        const bool was_filled = !pending || words_[first].was_filled;
        std::fill_n(&words_[first], count,
                    PendingWord{pending, copy.site, thread, was_filled, barriers_});
    });
}

void PendingCopies::begin(const Access& write) {
    Warp& warp = write.warp;
    committed_.resize(warp.block.warps.size());
    copies_.push_back({&warp,
                       &write.instruction,
                       &write.region,
                       write.site(),
                       write.lanes,
                       write.size,
                       write.offsets,
                       committed_[warp.index],
                       {}});
    mark(copies_.back(), write.lanes, true);
    copying_warps_ |= bit_of(warp.index);
    warp.machine.notify(&Observer::copy_began, write);
}

void PendingCopies::commit(const Warp& warp, Mask lanes) {
    committed_.resize(warp.block.warps.size());
    for_each_lane(lanes, [&](int lane) { ++committed_[warp.index][lane]; });
}

template <class Condition>
void PendingCopies::complete_where(Condition&& is_done) {
    for (Copy& copy : copies_) {
        const Mask done = copy.lanes & lanes_where([&](int lane) { return is_done(copy, lane); });
        if (done == 0) continue;
        copy.lanes &= ~done;
        mark(copy, done, false);
        // For other threads the write happens now, so they need a barrier after the wait.
        const Access write{*copy.warp, *copy.instruction, *copy.region, AccessKind::write, done,
                           copy.size,  copy.offsets,      done,         copy.site};
        for (Observer* observer : copy.warp->machine.access_observers) observer->accessed(write);
    }
    copies_.erase(std::remove_if(copies_.begin(), copies_.end(),
                                 [](const Copy& copy) { return copy.lanes == 0; }),
                  copies_.end());
}

void PendingCopies::wait(const Warp& warp, Mask lanes, std::uint32_t allowed) {
    complete_where([&](const Copy& copy, int lane) {
        return copy.warp == &warp && has_lane(lanes, lane) &&
               committed_[warp.index][lane] - copy.groups[lane] > allowed;
    });
}

void PendingCopies::tie_to(const Warp& warp, Mask lanes, const void* barrier) {
    uses_mbarrier_ = true;
    for (Copy& copy : copies_) {
        if (copy.warp != &warp) continue;
        for_each_lane(lanes, [&](int lane) {
            if (copy.barriers[lane] == nullptr) copy.barriers[lane] = barrier;
        });
    }
}

void PendingCopies::complete_phase(const void* barrier) {
    complete_where([&](const Copy& copy, int lane) { return copy.barriers[lane] == barrier; });
}

bool PendingCopies::may_run_beside(const Warp& warp) const {
    if (uses_mbarrier_ || !has_lane(copying_warps_, warp.index)) return copying_warps_ != 0;
    return std::any_of(copies_.begin(), copies_.end(),
                       [&](const Copy& copy) { return copy.warp == &warp; });
}

bool PendingCopies::is_disturbed_by(const Access& access) const {
    bool disturbed = false;
    // Storing the bytes that are on their way anyway does no harm.
    for_each_lane(access.lanes & ~access.unchanged, [&](int lane) {
        const std::size_t first =
            shared_word(access.warp.block, access.region, access.offsets[lane]);
        const std::size_t end = std::min<std::size_t>(first + (access.size + 3) / 4, words_.size());
        for (std::size_t word = first; word < end; ++word) {
            if (!words_[word].is_pending) continue;
            access.warp.machine.notify(&Observer::copy_disturbed, access, lane, words_[word]);
            disturbed = true;
            break;
        }
    });
    return disturbed;
}

}  // namespace clinic::sim
