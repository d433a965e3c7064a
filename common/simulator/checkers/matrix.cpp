// Matrix instructions that are used against their rules, and halves that overflow.
#include <fmt/format.h>

#include "simulator/checkers/all.hpp"
#include "simulator/checkers/support/describe.hpp"
#include "simulator/machine/block.hpp"

namespace clinic::sim {
namespace {

using MatrixProblem = MatrixMisuse::Problem;

void word_partial_warp(Draft& draft, SiteId site, const Warp& warp, const std::string& name,
                       Mask present) {
    const std::uint64_t threads = volume_of(warp.block.launch.shape.block);
    const bool is_short =
        (warp.index % warps_for_each_block(warp.block.launch.shape) + std::uint64_t{1}) *
            warp_size >
        threads;
    const Mask missing = ~present;
    const std::string rest =
        is_short ? fmt::format("a block of {} does not fill it", count_of(threads, "thread"))
        : (missing & warp.alive) == 0 ? describe_lanes(missing) + " had returned"
                                      : describe_lanes(missing) + " went another way";
    draft.say(fmt::format("only part of a warp reaches {}", name))
        .at(site, fmt::format("{} of the warp of {} came here, and {}", describe_lanes(present),
                              describe(warp.thread_id(0)), rest))
        .explain(
            "A matrix is spread over the registers of all 32 lanes, so they must run the same call "
            "together. A condition around it has to be the same for the whole warp. A GPU may "
            "hang, or give wrong numbers with no error.");
}

void word_difference(Draft& draft, SiteId site, const Warp& warp, const std::string& name,
                     const MatrixMisuse& misuse) {
    const char* const what =
        misuse.problem == MatrixProblem::addresses_differ ? "addresses" : "leading dimensions";
    draft.say(fmt::format("the lanes of a warp give {} different {}", name, what))
        .at(site,
            fmt::format("{} and {} are in one warp, and disagree", describe(warp.thread_id(0)),
                        describe(warp.thread_id(first_lane(misuse.lanes)))))
        .explain(
            "The whole warp moves one tile. Every lane names that tile's first element, and the "
            "call works out each lane's share. Compute the arguments from the warp's number, and "
            "not from the thread's.");
}

void word_alignment(Draft& draft, SiteId site, const Warp& warp, const std::string& name,
                    const MatrixMisuse& misuse) {
    const std::string caller = "the warp of " + describe(warp.thread_id(0));
    if (misuse.problem == MatrixProblem::stride) {
        draft
            .say(fmt::format("the leading dimension of {} is not a multiple of {} bytes", name,
                             misuse.multiple))
            .at(site, fmt::format("{} says that rows start {} bytes apart", caller, misuse.bytes));
    } else {
        draft
            .say(fmt::format("the tile of {} does not start at a multiple of {} bytes", name,
                             misuse.multiple))
            .at(site, fmt::format("{} gives an address that is {} past one", caller,
                                  count_of(misuse.bytes, "byte")));
    }
    draft.explain(
        "The lanes fetch a tile in wide pieces, so its start and the distance between its rows "
        "must both be aligned. Pad the matrix, or copy the tile to an aligned array in shared "
        "memory. A GPU may stop with cudaErrorMisalignedAddress, or use the wrong elements.");
}

void word_space(Draft& draft, SiteId site, const Warp& warp, const std::string& name,
                const MatrixMisuse& misuse) {
    const bool needs_shared = misuse.problem == MatrixProblem::not_shared;
    draft
        .say(fmt::format("{} is given an address that is not in {} memory", name,
                         needs_shared ? "shared" : "shared or global"))
        .at(site, describe(warp.thread_id(first_lane(misuse.lanes))) + " gives it")
        .explain(needs_shared
                     ? "It reaches only shared memory, so copy the tile there first."
                     : "The lanes move the tile together, and each has its own copy of a local "
                       "array, which the others cannot reach. Use a __shared__ array.");
}

class MatrixChecker : public Checker {
public:
    using Checker::Checker;

    void matrix_misused(const Warp& warp, const Instruction& instruction,
                        const MatrixMisuse& misuse) override {
        const MatrixProblem problem = misuse.problem;
        const Kind kind = problem <= MatrixProblem::strides_differ ? Kind::warp_mask
                          : problem <= MatrixProblem::address      ? Kind::misaligned
                                                                   : Kind::out_of_bounds;
        const SiteId site = warp.site_of(instruction);
        // The calls that follow have the same lanes missing, for the same reason.
        if (problem == MatrixProblem::partial_warp) {
            if (first_partial_ == no_site) first_partial_ = site;
            if (first_partial_ != site) return;
        }
        findings_.add({kind, site}, [&](Draft& draft) {
            const std::string name = matrix_call_name(instruction);
            draft.by(warp, instruction, first_lane(misuse.lanes));
            if (problem == MatrixProblem::partial_warp) {
                word_partial_warp(draft, site, warp, name, misuse.lanes);
            } else {
                (kind == Kind::warp_mask    ? word_difference
                 : kind == Kind::misaligned ? word_alignment
                                            : word_space)(draft, site, warp, name, misuse);
            }
            draft.launched(warp.block.launch);
        });
    }

    void launch_began(const Launch& /*launch*/) override { first_partial_ = no_site; }

    // Infinity is sometimes meant, as in a mask, so this only explains a failure.
    void half_overflowed(const Warp& warp, const Instruction& instruction, int lane,
                         double value) override {
        if (std::exchange(has_overflowed_, true)) return;
        const SiteId site = warp.site_of(instruction);
        findings_.add_doubt({Kind::wrong_result, site}, [&](Draft& draft) {
            draft.say("a half overflows to infinity")
                .by(warp, instruction, lane)
                .at(site, fmt::format("{} is the first, {}", describe(warp.thread_id(lane)),
                                      value == 0 ? "from finite operands"
                                                 : fmt::format("with the value {:g}", value)))
                .launched(warp.block.launch)
                .explain(
                    "The largest half is 65504. Anything beyond it becomes infinity, which stays "
                    "infinite or turns into NaN in whatever is computed from it.");
        });
    }

private:
    SiteId first_partial_ = no_site;
    bool has_overflowed_ = false;
};

}  // namespace

CheckerPointer make_matrix_checker(const Context& context) {
    return std::make_unique<MatrixChecker>(context);
}

}  // namespace clinic::sim
