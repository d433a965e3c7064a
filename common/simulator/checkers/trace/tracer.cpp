// Records the blocks that a TraceRequest asks for, and then stops the program.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "simulator/checkers/all.hpp"
#include "simulator/checkers/support/describe.hpp"
#include "simulator/checkers/trace/scene.hpp"
#include "simulator/report/trace.hpp"

namespace clinic::sim::trace {
namespace {

// Of the page's 5 MB, the rest is for its code and the source.
constexpr std::size_t most_recorded_bytes = 4'400'000;

class Tracer : public Checker {
public:
    explicit Tracer(const Context& context)
        : Checker(context), request_(Json::parse(std::ifstream(machine_.settings.trace_request))) {
        if (request_.launch != 0) {
            shots_.push_back({request_.launch, std::nullopt, std::nullopt});
        } else {
            for (std::size_t i = 0; i < request_.actors.size(); ++i)
                shots_.push_back({request_.actors[i].launch, request_.actors[i].block, i});
        }
        findings_.on_worded = [this](const Finding& finding) { freeze_at(finding); };
    }

    bool watches_accesses() const override { return true; }
    bool watches_instructions() const override { return true; }

    bool follows(const Block& block) const override {
        return std::any_of(shots_.begin(), shots_.end(),
                           [&](const Shot& shot) { return shot.records(block); });
    }

    void launch_began(const Launch& launch) override {
        if (launch.number != request_.launch) return;
        if (has_clusters(launch.shape))
            answer({{"problem", "a trace cannot show a launch that has clusters"}});
        const Dim3& grid = launch.shape.grid;
        const Dim3& at = request_.block;
        if (at[0] >= grid[0] || at[1] >= grid[1] || at[2] >= grid[2]) {
            answer(
                {{"problem", fmt::format("there is no block ({}, {}, {}): launch {} is {}, with {}",
                                         at[0], at[1], at[2], launch.number, launch.kernel.name,
                                         describe(launch.shape))}});
        }
        Shot& shot = shots_.front();
        shot.block = (std::uint64_t{at[2]} * grid[1] + at[1]) * grid[0] + at[0];
        for (std::size_t i = 0; i < request_.actors.size() && !shot.lead; ++i) {
            const Actor& actor = request_.actors[i];
            if (actor.launch == shot.launch && actor.block == shot.block) shot.lead = i;
        }
    }

    void block_began(const Block& block) override {
        for (Shot& shot : shots_) {
            if (!shot.is_of(block) || shot.scene) continue;
            shot.scene = std::make_shared<Scene>(block, request_.actors, shot.lead,
                                                 most_recorded_bytes / shots_.size());
        }
    }

    void executing(const Warp& warp, const Instruction& instruction, Mask lanes) override {
        is_disturbed_ = false;
        tell(warp.block, [&](Scene& scene) { scene.executing(warp, instruction, lanes); });
        answer_if_complete();
    }

    void executed(const Warp& warp, const Instruction& instruction) override {
        tell(warp.block, [&](Scene& scene) { scene.recorder().executed(warp, instruction); });
    }

    void accessed(const Access& access) override {
        tell(access.warp.block, [&](Scene& scene) { scene.accessed(access); });
    }

    void copy_disturbed(const Access& access, int /*lane*/, const PendingWord&) override {
        // It comes once for each lane.
        if (std::exchange(is_disturbed_, true)) return;
        tell(access.warp.block, [&](Scene& scene) {
            scene.accessed(access);
            if (access.kind == AccessKind::read) scene.recorder().leave_values_unknown();
        });
    }

    void copy_began(const Access& access) override {
        tell(access.warp.block, [](Scene& scene) { scene.recorder().copy_began(); });
    }

    void async_began(const AsyncWork& work) override {
        if (work.barrier == nullptr) return;
        tell(work.warp.block,
             [&](Scene& scene) { scene.recorder().bulk_load_began(*work.barrier); });
    }

    void mbarrier_used(const Warp& warp, const Instruction& /*instruction*/,
                       const Mbarrier& barrier, MbarrierUse use) override {
        if (use != MbarrierUse::completed) return;
        tell(warp.block, [&](Scene& scene) { scene.recorder().phase_completed(barrier); });
    }

    void barrier_opened(const Block& block, const std::vector<Waiting>& waiting) override {
        tell(block, [&](Scene& scene) { scene.recorder().barrier_opened(waiting); });
    }

    void block_ended(const Block& block) override {
        tell(block, [](Scene& scene) { scene.end(); });
        answer_if_complete();
    }

    void launch_ended(const Launch& launch) override {
        for (Shot& shot : shots_) {
            if (shot.scene && shot.launch == launch.number) shot.scene->end();
        }
        answer_if_complete();
    }

    void program_ended(int /*status*/) override {
        if (machine_.launches > 0 && machine_.launches < request_.launch) {
            answer({{"problem", fmt::format("there is no launch {}: the last is number {}",
                                            request_.launch, machine_.launches)}});
        }
        answer_with_scenes();
    }

private:
    struct Shot {
        std::uint64_t launch;
        std::optional<std::uint64_t> block;
        std::optional<std::size_t> lead;
        std::shared_ptr<Scene> scene = nullptr;

        bool is_of(const Block& one) const {
            return one.launch.number == launch && one.index == block;
        }
        bool records(const Block& one) const {
            return is_of(one) && scene && !scene->is_complete();
        }
    };

    template <class Action>
    void tell(const Block& block, Action&& action) {
        for (const Shot& shot : shots_) {
            if (shot.records(block)) action(*shot.scene);
        }
    }

    void freeze_at(const Finding& finding) {
        if (finding.actors.empty() || request_.actors.empty()) return;
        const Actor& found = finding.actors.front();
        const Actor& wanted = request_.actors.front();
        if (name_of(finding.kind) != request_.kind || found.launch != wanted.launch ||
            found.block != wanted.block || found.thread != wanted.thread ||
            found.location.line != wanted.location.line)
            return;
        for (Shot& shot : shots_) {
            if (shot.scene) shot.scene->freeze();
        }
    }

    void answer_if_complete() {
        const auto is_complete = [](const Shot& shot) {
            return shot.scene && shot.scene->is_complete();
        };
        if (std::all_of(shots_.begin(), shots_.end(), is_complete)) answer_with_scenes();
    }

    // One scene is enough if it shows every actor.
    [[noreturn]] void answer_with_scenes() {
        Json scenes = Json::array();
        for (const Shot& shot : shots_) {
            if (!shot.scene) continue;
            shot.scene->end();
            const Json& scene = shot.scene->kept();
            if (scene["moments"].size() == shots_.size())
                answer({{"scenes", Json::array({scene})}});
            scenes.push_back(scene);
        }
        answer({{"scenes", scenes}});
    }

    [[noreturn]] void answer(const Json& json) const {
        std::ofstream(request_.answer_file)
            << json.dump(-1, ' ', false, Json::error_handler_t::replace);
        _exit(0);
    }

    const TraceRequest request_;
    std::vector<Shot> shots_;
    bool is_disturbed_ = false;  // by the instruction that is running
};

}  // namespace
}  // namespace clinic::sim::trace

namespace clinic::sim {

CheckerPointer make_tracer(const Context& context) {
    return std::make_unique<trace::Tracer>(context);
}

}  // namespace clinic::sim
