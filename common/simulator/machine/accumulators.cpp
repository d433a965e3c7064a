#include "simulator/machine/accumulators.hpp"

#include "simulator/machine/block.hpp"
#include "simulator/machine/stack.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

// More than the groups that one line can have in flight.
constexpr std::uint64_t origins_for_a_line = 16;

void define_values_from(Warp& warp, OriginId origin) {
    std::uint64_t stack_bytes = 0;
    for (const Path& path : warp.paths) {
        stack_bytes = std::max<std::uint64_t>(
            stack_bytes, path.frame->stack_base + path.frame->function->stack_bytes);
        for (Frame* frame = path.frame; frame != nullptr; frame = frame->caller) {
            for (Validity& validity : frame->validity) {
                if (validity.origin == origin) validity = {0, 0, 0};
            }
        }
    }
    if (!warp.stack_has_origins) return;
    OriginId* __restrict origins = warp.stack.origins;
    std::uint8_t* __restrict defined = warp.stack.defined;
    const std::uint64_t end = stack_place(stack_bytes, 0);
    for (std::uint64_t place = 0; place < end; ++place) {
        const bool matches = origins[place] == origin;
        defined[place] |= matches ? 0xFF : 0;
        origins[place] = matches ? 0 : origins[place];
    }
}

}  // namespace

void Accumulators::clear() {
    groups_.clear();
    commits_ = 0;
    has_fenced = false;
}

OriginId Accumulators::begin(Warp& warp, const Instruction& product) {
    Region tag;
    tag.index = commits_ % origins_for_a_line;
    const OriginId origin = new_origin(warp, product, 0, Origin::Kind::product, tag);
    for (Group& group : groups_) {
        if (group.origin == origin) group.number = commits_;
    }
    if (!is_in_flight(origin)) groups_.push_back({origin, commits_});
    return origin;
}

void Accumulators::wait(Warp& warp, std::uint64_t allowed) {
    const auto done = std::partition(groups_.begin(), groups_.end(), [&](const Group& group) {
        return commits_ - group.number <= allowed;
    });
    for (auto group = done; group != groups_.end(); ++group)
        define_values_from(warp, group->origin);
    groups_.erase(done, groups_.end());
}

void Accumulators::check_read(const Warp& warp, const Instruction& reader, int lane,
                              OriginId origin) const {
    report(warp, reader, lane, origin, Misuse::Problem::accumulator_read);
}

void Accumulators::check_stack_write(const Warp& warp, const Instruction& writer, int lane,
                                     std::uint64_t place) const {
    if (warp.stack.defined[place] == 0)
        report(warp, writer, lane, warp.stack.origins[place], Misuse::Problem::accumulator_written);
}

void Accumulators::report(const Warp& warp, const Instruction& instruction, int lane,
                          OriginId origin, Misuse::Problem problem) const {
    for (const Group& group : groups_) {
        if (group.origin != origin) continue;
        Misuse misuse{warp, instruction, lane, problem, commits_ - group.number};
        misuse.other = warp.machine.origins[origin].site;
        warp.machine.notify(&Observer::async_misused, misuse);
    }
}

}  // namespace clinic::sim
