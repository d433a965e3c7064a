// Kernels and host code that do not end.
#include <fmt/format.h>

#include <csignal>

#include "simulator/checkers/all.hpp"
#include "simulator/checkers/support/describe.hpp"
#include "simulator/machine/block.hpp"

namespace clinic::sim {
namespace {

class TimeoutChecker : public Checker {
public:
    using Checker::Checker;

    void launch_began(const Launch& launch) override { running_ = &launch; }
    void launch_ended(const Launch& /*launch*/) override { running_ = nullptr; }
    void operation_paused(const Operation& operation) override {
        paused_[operation.id] = std::exchange(running_, nullptr);
    }
    void operation_resumed(const Operation& operation) override {
        running_ = paused_.extract(operation.id).mapped();
    }

    void out_of_steps(const Block& block, SiteId loop, const ThreadId& thread) override {
        findings_.add({Kind::timeout, loop}, [&](Draft& draft) {
            draft.by(thread, loop);
            const Launch& launch = block.launch;
            const std::uint64_t blocks = volume_of(cluster_grid(launch.shape));
            const bool waits = block.has_waited;
            draft
                .say(fmt::format("{} is stuck in a loop, and was stopped after {}{} instructions",
                                 launch.kernel.name,
                                 machine_.settings.has_own_step_limit() ? "" : "more than ",
                                 machine_.settings.max_steps))
                .at(loop, describe(thread) + (waits ? " is still waiting in this loop"
                                                    : " is still going round this loop"));
            if (waits) show_barriers(draft, block);
            draft.launched(launch);
            if (!waits && !machine_.settings.has_own_step_limit()) {
                draft.explain(
                    "Nothing that could end the loop has come any nearer for millions of "
                    "instructions. (If it does end, clinic run can wait longer, with "
                    "--max-steps.)");
            } else if (!waits) {
                draft.explain(
                    "Either the loop never ends, or one block has more work than the simulator's "
                    "limit. (clinic run can raise it, with --max-steps.)");
            } else if (launch.blocks_started < blocks) {
                draft.explain(fmt::format(
                    "It waits for memory to change, but only {} of the {} blocks have started: the "
                    "others need room on the GPU, which the waiting ones never give up.",
                    launch.blocks_started.load(), blocks));
            } else {
                draft.explain(
                    "It waits for memory to change, and no thread that can still run changes it.");
            }
        });
    }

    Verdict host_faulted(const HostFault& fault) override {
        if (fault.signal != SIGXCPU) return Verdict::not_mine;
        findings_.add({Kind::timeout}, [&](Draft& draft) {
            if (running_ != nullptr) {
                draft
                    .say(fmt::format("the program ran out of time while {} was running",
                                     running_->kernel.name))
                    .launched(*running_)
                    .explain(
                        "Either the kernel has far too much work, or the host launches it without "
                        "end.");
            } else {
                draft.say("the program ran out of time in host code")
                    .at(fault.trace, "it had got this far")
                    .explain("A loop around this line may never end.");
            }
        });
        return Verdict::fatal;
    }

private:
    static void show_barriers(Draft& draft, const Block& block) {
        for (const Warp& warp : block.warps) {
            for (const Path& path : warp.paths) {
                if (path.wait != Wait::barrier) continue;
                const SiteId own = path.next[-1].site;
                draft.at(own != no_site ? own : path.frame->call_site,
                         describe(warp.thread_id(first_lane(path.lanes))) +
                             " waits for it at this barrier");
                return;
            }
        }
    }

    const Launch* running_ = nullptr;
    std::map<std::uint64_t, const Launch*> paused_;  // by the operation's id
};

}  // namespace

CheckerPointer make_timeout_checker(const Context& context) {
    return std::make_unique<TimeoutChecker>(context);
}

}  // namespace clinic::sim
