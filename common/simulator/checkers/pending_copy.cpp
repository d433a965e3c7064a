// Shared memory that is used while an asynchronous copy is still on its way to it.
#include <fmt/format.h>

#include "simulator/checkers/all.hpp"
#include "simulator/checkers/support/describe.hpp"
#include "simulator/checkers/support/race_wording.hpp"
#include "simulator/machine/block.hpp"

namespace clinic::sim {
namespace {

constexpr const char* waiting_rule =
    "Neither a commit nor __syncthreads() completes an asynchronous copy. The thread that began it "
    "must commit it and wait for its group. A wait with a count, such as cp.async.wait_group or "
    "__pipeline_wait_prior, leaves out that many of the newest groups. Other threads then need a "
    "barrier after that wait.";

class PendingCopyChecker : public Checker {
public:
    using Checker::Checker;

    void copy_disturbed(const Access& access, int lane, const PendingWord& pending) override {
        findings_.add({Kind::race, access.site(), pending.site, 3}, [&](Draft& draft) {
            const ThreadId thread = access.warp.thread_id(lane);
            const ThreadId copier{thread.shape, thread.block, pending.thread, thread.launch};
            const bool is_refill = access.kind == AccessKind::read &&
                                   thread.thread != copier.thread &&
                                   access.warp.block.pending_copies.is_fresh_refill(pending);
            const auto place = [&](AccessKind kind) {
                return place_in(access.region, access.offsets[lane], access.size, kind);
            };
            draft.by(thread, access.site(), place(access.kind))
                .by(copier, pending.site, place(AccessKind::write));
            draft
                .say(fmt::format(
                    "a thread {} shared memory while an asynchronous copy to it is still pending",
                    verb_for(access.kind)))
                .at(access.site(),
                    fmt::format("{} {} {} of {}", describe(thread), verb_for(access.kind),
                                describe_place(static_cast<std::int64_t>(access.offsets[lane]),
                                               access.size),
                                describe(access.region)))
                .at(pending.site,
                    describe(copier) + " began a copy to it here, and has not waited for that copy")
                .launched(access.warp.block.launch)
                .explain(is_refill ? refill_rule : waiting_rule);
        });
    }
};

}  // namespace

CheckerPointer make_pending_copy_checker(const Context& context) {
    return std::make_unique<PendingCopyChecker>(context);
}

}  // namespace clinic::sim
