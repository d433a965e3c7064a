#include "simulator/checkers/trace/scene.hpp"

namespace clinic::sim::trace {
namespace {

bool includes(const Warp& warp, Mask lanes, std::uint32_t thread) {
    return thread / warp_size == warp.index &&
           has_lane(lanes, static_cast<int>(thread % warp_size));
}

}  // namespace

Scene::Scene(const Block& block, const std::vector<Actor>& actors, std::optional<std::size_t> lead,
             std::size_t most_bytes)
    : header_({{"kernel", block.kernel.name},
               {"launch", block.launch.number},
               {"gridDim", block.launch.shape.grid},
               {"blockDim", block.launch.shape.block},
               {"blockIdx", position_of(block.index, block.launch.shape.grid)}}),
      lead_(lead),
      most_bytes_(most_bytes),
      recorder_(block, [this](Step step) { take(std::move(step)); }),
      window_(block.warps.size()) {
    if (!lead_) centre_ = 0;
    for (std::size_t i = 0; i < actors.size(); ++i) {
        const Actor& actor = actors[i];
        if (actor.launch != block.launch.number || actor.block != block.index) continue;
        const Location& at = actor.location;
        const SiteId site =
            at.file.empty() ? no_site : block.launch.machine.sites.intern(at.file, at.line);
        moments_.push_back({i, actor.thread, site, actor.place, std::nullopt});
    }
}

void Scene::executing(const Warp& warp, const Instruction& instruction, Mask lanes) {
    recorder_.executing(warp, instruction, lanes);
    for (Moment& moment : moments_) {
        if (moment.place.bytes == 0 && moment.site == warp.site_of(instruction) &&
            includes(warp, warp.active, moment.thread))
            mark(moment);
    }
}

void Scene::accessed(const Access& access) {
    recorder_.accessed(access);
    const Region& region = access.region;
    if (!region.is_shared_or_allocated()) return;
    for (Moment& moment : moments_) {
        const Actor::Place& place = moment.place;
        if (moment.site != access.site() || !includes(access.warp, access.lanes, moment.thread) ||
            place.is_shared != (region.space == Space::shared) || place.region != region.index)
            continue;
        const std::uint64_t offset = access.offsets[moment.thread % warp_size];
        if (place.bytes != 0 && place.is_read == (access.kind == AccessKind::read) &&
            offset < place.offset + place.bytes && place.offset < offset + access.size)
            mark(moment);
    }
}

void Scene::mark(Moment& moment) {
    if (is_frozen_) return;
    moment.step = window_.end();
    if (moment.actor != lead_) return;
    centre_ = moment.step;
    weight_since_centre_ = 0;
    kept_.reset();
}

void Scene::take(Step step) {
    const std::size_t before = window_.weight();
    window_.add(std::move(step));
    weight_since_centre_ += window_.weight() - before;
    const std::size_t room = most_bytes_ * 2 / 3;  // the rest is for what steps refer to
    if (window_.weight() <= room) return;
    if (centre_ && !kept_ && weight_since_centre_ >= room / 4) keep(false);
    while (window_.weight() > room) window_.drop_first();
}

void Scene::end() {
    if (has_ended_) return;
    recorder_.flush();
    has_ended_ = true;
    if (!kept_) keep(true);
}

void Scene::keep(bool is_whole) {
    kept_ = describe(window_);
    if (kept_->dump().size() > most_bytes_) {
        Window smaller = window_;
        const std::uint64_t centre = centre_.value_or(smaller.first());
        do {
            const std::uint64_t before = centre - smaller.first();
            const std::uint64_t after = smaller.end() - centre - 1;
            if (before + after == 0) break;
            for (std::uint64_t i = 0; i < (before + 2) / 3; ++i) smaller.drop_first();
            for (std::uint64_t i = 0; i < (after + 2) / 3; ++i) smaller.drop_last();
            is_whole &= after == 0;
            kept_ = describe(smaller);
        } while (kept_->dump().size() > most_bytes_);
    }
    (*kept_)["reachesEnd"] = is_whole;
}

Json Scene::describe(const Window& window) const {
    std::set<std::uint32_t> places;
    Json scene = window.to_json(places);
    scene.update(header_);
    recorder_.catalogue().describe(places, scene);
    const Json& steps = scene["steps"];
    scene["moments"] = Json::array();
    for (const Moment& moment : moments_) {
        if (!moment.step || *moment.step < window.first() || *moment.step >= window.end()) continue;
        const std::uint64_t step = *moment.step - window.first();
        scene["moments"].push_back({{"actor", moment.actor},
                                    {"thread", moment.thread},
                                    {"step", step},
                                    {"place", steps[step][1]}});
    }
    scene["stepCount"] = steps.size();
    scene["firstPlace"] = steps.empty() ? Json() : steps[0][1];
    // As text, which the judge and the runner pass on far faster. Only the browser reads it.
    scene["steps"] = steps.dump();
    return scene;
}

}  // namespace clinic::sim::trace
