// Accesses outside the allocation or variable that their pointer belongs to.
#include <fmt/format.h>

#include "simulator/checkers/all.hpp"
#include "simulator/checkers/support/describe.hpp"
#include "simulator/machine/block.hpp"

namespace clinic::sim {
namespace {

std::string_view consequence_in(const Region& region) {
    if (region.space == Space::shared && region.name.empty()) {
        return "An extern __shared__ array has only as many bytes as the launch gives it, in the "
               "third argument between <<< and >>>.";
    }
    if (region.space == Space::shared || region.space == Space::local) {
        return "On a GPU this lands in whatever variable lies next to it, often with no error.";
    }
    return "A GPU checks no index. A near miss lands in spare bytes or in another buffer, with no "
           "error; a far one ends the kernel.";
}

// An index that passed 2^31 in an int lies 2^32 elements too low, in a buffer that is large enough.
const Allocation* meant_before_overflow(const Machine& machine, const BadAccess& access) {
    for (std::uint64_t element = 1; element <= 16; element *= 2) {
        const std::uint64_t meant = access.address + (element << 32);
        const Allocation* allocation = machine.memory.at(meant);
        if (allocation != nullptr && meant - allocation->region.begin >= element << 31)
            return allocation;
    }
    return nullptr;
}

bool names_absent_block(const Shape& shape, std::uint64_t address) {
    return shape.names_cluster && window::holds(window::shared, address) &&
           window::names_block(address) && window::rank_in(address) >= volume_of(shape.cluster);
}

class OutOfBoundsChecker : public Checker {
public:
    using Checker::Checker;

    void refused(const BadAccess& access) override {
        if (access.problem != BadAccess::Problem::outside) return;
        const SiteId site = access.warp.site_of(access.instruction);
        findings_.add({Kind::out_of_bounds, site}, [&](Draft& draft) {
            draft.by(access);
            if (const Allocation* meant = meant_before_overflow(machine_, access)) {
                draft
                    .say(
                        fmt::format("an index overflows, so a thread {} far before the start of {}",
                                    verb_for(access.kind), describe(meant->region)))
                    .at(site, describe_actor(access) + ' ' +
                                  describe_place(static_cast<std::int64_t>(access.address -
                                                                           meant->region.begin),
                                                 access.size))
                    .allocated(meant)
                    .launched(access.warp.block.launch)
                    .explain(
                        "An int ends at 2147483647, and a larger product or sum comes out "
                        "negative. Convert to size_t before you multiply.");
                return;
            }
            if (const Shape& shape = access.warp.block.launch.shape;
                names_absent_block(shape, access.address)) {
                draft
                    .say(
                        "a thread reaches for the shared memory of a block that is not in its "
                        "cluster")
                    .at(site, fmt::format("{} the block with rank {}, and the cluster has only {}",
                                          describe_actor(access), window::rank_in(access.address),
                                          count_of(volume_of(shape.cluster), "block")))
                    .launched(access.warp.block.launch)
                    .explain(
                        "A rank counts from 0 within the cluster, and not through the grid as "
                        "blockIdx does.");
                return;
            }
            const Region* region = access.nearest;
            if (region == nullptr || (region->space == Space::local && region->size == 0)) {
                draft
                    .say(fmt::format(
                        "a thread {} shared or local memory that belongs to no live variable",
                        verb_for(access.kind)))
                    .at(site, describe_actor(access) + " it")
                    .launched(access.warp.block.launch)
                    .explain(
                        "Either the index is enormous, as an unsigned number becomes below zero, "
                        "or the pointer outlived the function whose variable it pointed to.");
                return;
            }
            const auto offset = static_cast<std::int64_t>(access.address - region->begin);
            const std::uint64_t fitting = region->size / access.size;
            draft
                .say(fmt::format("a thread {} {} of {}", verb_for(access.kind),
                                 offset < 0 ? "before the start" : "past the end",
                                 describe(*region)))
                .at(site, fmt::format("{} {}; {}", describe_actor(access),
                                      describe_place(offset, access.size),
                                      fitting == 0
                                          ? "there is room for none"
                                          : fmt::format("the valid ones are 0 to {}", fitting - 1)))
                .allocated(region->allocation)
                .launched(access.warp.block.launch)
                .explain(std::string(consequence_in(*region)));
        });
    }

    void trapped(const Warp& warp, const Instruction& instruction, int lane, Trap why,
                 const std::string& detail) override {
        if (why != Trap::surface) return;
        findings_.add({Kind::out_of_bounds, warp.site_of(instruction)}, [&](Draft& draft) {
            draft.by(warp, instruction, lane);
            draft.say("a thread reaches outside a surface")
                .at(warp.site_of(instruction),
                    fmt::format("{} asks for {}", describe(warp.thread_id(lane)), detail))
                .launched(warp.block.launch)
                .explain(
                    "A surface's x coordinate counts bytes, and by default a coordinate outside "
                    "the surface ends the kernel.");
        });
    }

    Verdict host_faulted(const HostFault& fault) override {
        const Allocation* allocation = machine_.memory.near(fault.address);
        if (allocation == nullptr || allocation->freed || !allocation->host_can_reach())
            return Verdict::not_mine;
        findings_.add(
            {Kind::out_of_bounds, findings_.lines.site_of(fault.trace)}, [&](Draft& draft) {
                const auto offset =
                    static_cast<std::int64_t>(fault.address - allocation->region.begin);
                draft.say(fmt::format("host code reaches outside {}", describe(allocation->region)))
                    .at(fault.trace, fmt::format("the host {} byte {}",
                                                 fault.is_write ? "writes" : "reads", offset))
                    .allocated(allocation)
                    .explain(
                        "The size of an allocation counts bytes, and an index counts elements.");
            });
        return Verdict::fatal;
    }
};

}  // namespace

CheckerPointer make_out_of_bounds_checker(const Context& context) {
    return std::make_unique<OutOfBoundsChecker>(context);
}

}  // namespace clinic::sim
