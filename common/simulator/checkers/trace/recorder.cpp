#include "simulator/checkers/trace/recorder.hpp"

#include <algorithm>
#include <cstring>

#include "simulator/checkers/trace/matrices.hpp"

namespace clinic::sim::trace {
namespace {

bool starts_as(const Instruction& instruction, std::string_view start) {
    return instruction.text.substr(0, start.size()) == start;
}

bool is_store(const Instruction& instruction) {
    return (starts_as(instruction, "st.") && !starts_as(instruction, "st.param")) ||
           starts_as(instruction, "atom.") || starts_as(instruction, "red.") ||
           instruction.role == Role::call;
}

LaneValues values_at(const Region& region, const Touch& touch) {
    LaneValues found{touch.offsets.lanes, 0, {}};
    for_each_lane(found.lanes, [&](int lane) {
        const std::uint64_t offset = touch.offsets.values[lane];
        std::memcpy(&found.values[lane], region.data + offset, touch.size);
        if (region.defined == nullptr || region.wholly_defined) return;
        const std::uint8_t* defined = region.defined + offset;
        if (std::count(defined, defined + touch.size, 0xFF) != touch.size)
            found.undefined |= bit_of(lane);
    });
    return found;
}

}  // namespace

Recorder::Recorder(const Block& block, std::function<void(Step)> finished)
    : warps_(block.warps.size()),
      has_late_stores_(block.has_late_stores()),
      finished_(std::move(finished)),
      catalogue_(block),
      variables_(catalogue_, warps_) {}

void Recorder::executing(const Warp& warp, const Instruction& instruction, Mask lanes) {
    Step next;
    next.warp = warp.index;
    next.place = catalogue_.place_of(*warp.frame, instruction);
    // A branch that is not taken has still been run.
    next.lanes = instruction.role == Role::branch ? warp.active : lanes;
    if (waits_for_block(instruction)) next.waits = lanes;
    const bool goes_on = step_ && step_->warp == warp.index && (step_->lanes & warp.active) != 0;
    variables_.look(warp, instruction, std::exchange(may_have_stored_, is_store(instruction)),
                    goes_on ? step_->changes : next.changes);
    if (instruction.matrix && lanes == all_lanes)
        add_source_matrices(warp, instruction, next.matrices);
    flush();
    step_ = std::move(next);
}

void Recorder::accessed(const Access& access) {
    const Region& region = access.region;
    if (!step_ || !region.is_shared_or_allocated()) return;
    may_have_stored_ = false;
    const bool is_copy = starts_as(access.instruction, "cp.");
    const bool lands = access.earlier_site != no_site;
    if (is_copy && !lands) copy_places_[&access.instruction] = step_->place;
    // The many rows that a bulk copy has in global memory would fill the page.
    if (access.is_bulk && region.space != Space::shared) return;
    const std::uint32_t piece = access.is_bulk ? 8 : is_copy ? 4 : access.instruction.type.bytes;
    const std::uint32_t size = std::min(access.size, piece);
    latest_access_ = step_->touches.size();
    for (std::uint32_t part = 0; part < access.size; part += size) {
        Touch& touch = *step_->touches.emplace_back(std::make_shared<Touch>());
        touch.kind = lands ? Touch::Kind::copy_lands : static_cast<Touch::Kind>(access.kind);
        touch.order = touches_++;
        touch.warp = access.warp.index;
        touch.place = lands ? copy_places_[&access.instruction] : step_->place;
        touch.region = catalogue_.region_of(region);
        touch.is_shared = region.space == Space::shared;
        touch.size = size;
        touch.offsets.lanes = access.lanes;
        for_each_lane(access.lanes,
                      [&](int lane) { touch.offsets.values[lane] = access.offsets[lane] + part; });
        touched_.push_back(&region);
    }
}

void Recorder::copy_began() {
    if (!step_) return;
    for (std::size_t i = latest_access_; i < step_->touches.size(); ++i)
        step_->touches[i]->kind = Touch::Kind::copy_begins;
}

void Recorder::bulk_load_began(const Mbarrier& barrier) {
    copy_began();
    if (!step_) return;
    const auto first = step_->touches.begin() + static_cast<std::ptrdiff_t>(latest_access_);
    bulk_loads_[&barrier].insert(bulk_loads_[&barrier].end(), first, step_->touches.end());
}

void Recorder::phase_completed(const Mbarrier& barrier) {
    if (!step_) return;
    for (const std::shared_ptr<Touch>& begun : std::exchange(bulk_loads_[&barrier], {})) {
        // Before those that still await their values.
        const auto at = step_->touches.end() - static_cast<std::ptrdiff_t>(touched_.size());
        Touch& landing = **step_->touches.insert(at, std::make_shared<Touch>(*begun));
        landing.kind = Touch::Kind::copy_lands;
        landing.order = touches_++;
    }
}

void Recorder::executed(const Warp& warp, const Instruction& instruction) {
    if (!step_) return;
    if (instruction.matrix && step_->lanes == all_lanes)
        add_result_matrix(warp, instruction, step_->matrices);
    auto touch = step_->touches.end() - static_cast<std::ptrdiff_t>(touched_.size());
    for (const Region* region : touched_) {
        Touch& one = **touch++;
        const bool may_be_late =
            has_late_stores_ && !one.is_shared && one.kind != Touch::Kind::read;
        if (!may_be_late) one.values = values_at(*region, one);
    }
    touched_.clear();
}

void Recorder::barrier_opened(const std::vector<Waiting>& waiting) {
    if (!step_) return;
    step_->released.resize(warps_);
    for (const Waiting& group : waiting) step_->released[group.warp->index] |= group.lanes;
}

void Recorder::flush() {
    touched_.clear();
    if (step_) finished_(std::move(*step_));
    step_.reset();
}

}  // namespace clinic::sim::trace
