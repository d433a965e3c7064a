// Accesses whose address is no multiple of their size.
#include <fmt/format.h>

#include "simulator/checkers/all.hpp"
#include "simulator/checkers/support/describe.hpp"
#include "simulator/machine/block.hpp"

namespace clinic::sim {
namespace {

class MisalignedChecker : public Checker {
public:
    using Checker::Checker;

    void refused(const BadAccess& access) override {
        if (access.problem != BadAccess::Problem::misaligned) return;
        const SiteId site = access.warp.site_of(access.instruction);
        findings_.add({Kind::misaligned, site}, [&](Draft& draft) {
            draft.by(access);
            const Region& region = *access.nearest;
            const bool is_row = access.instruction.matrix != nullptr;
            draft
                .say(fmt::format("a thread {} {} bytes at an address that is not a multiple of {}",
                                 verb_for(access.kind), access.size, access.size))
                .at(site, fmt::format("{} at byte {} of {}", describe_actor(access),
                                      access.address - region.begin, describe(region)))
                .allocated(region.allocation)
                .launched(access.warp.block.launch)
                .explain(
                    (is_row ? "Each lane gives " + matrix_call_name(access.instruction) +
                                  " the address of a row of 16 bytes, so padding must keep every "
                                  "row at a multiple of 16."
                            : "A GPU moves a value only from an address that is a multiple of its "
                              "size, and a cast does not make it one.") +
                    " The kernel ends with cudaErrorMisalignedAddress.");
        });
    }
};

}  // namespace

CheckerPointer make_misaligned_checker(const Context& context) {
    return std::make_unique<MisalignedChecker>(context);
}

}  // namespace clinic::sim
