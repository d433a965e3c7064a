#include "runner/apply/provider.hpp"

#include "course/work.hpp"
#include "runner/checking/check.hpp"
#include "runner/views/lesson.hpp"
#include "ui/terminal/progress_bar.hpp"

namespace clinic::runner {
namespace {

// Work that was repaired and never checked counts too.
bool passes(Learner& learner, const Lesson& lesson) {
    if (learner.progress().is_done(lesson)) return true;
    if (is_untouched(lesson)) return false;
    note("Checking your " + label_of(lesson) + " first.");
    build_targets({judge::target_for(lesson)}, "Building the checks");
    const Check check = check_lesson(lesson, {});
    if (!check.fingerprint.empty())
        try_to_save([&] { learner.record(lesson, check.fingerprint, check.result.verdict); });
    return check.result.verdict == Verdict::pass;
}

// Throws if the GPU can run none of them.
std::vector<Lesson> runnable_on_gpu(const std::vector<Lesson>& lessons) {
    std::vector<Lesson> fit;
    for (const Lesson& lesson : lessons) {
        if (why_unfit(gpu_status(), lesson.architecture).empty()) fit.push_back(lesson);
    }
    if (fit.empty()) require_fit_gpu(lessons.front());
    return fit;
}

// The simulator keeps to the kernels that every GPU runs, so that its results stay exact.
Lesson best_solution(const std::vector<Lesson>& lessons, Device device) {
    for (auto lesson = lessons.rbegin(); lesson != lessons.rend(); ++lesson) {
        if (device == Device::gpu || lesson->architecture == base_architecture) return *lesson;
    }
    return lessons.back();
}

Lines labels_of(const std::vector<Lesson>& lessons) {
    Lines labels;
    for (const Lesson& lesson : lessons) labels.push_back(label_of(lesson));
    return labels;
}

}  // namespace

Lesson choose_provider(const Filter& filter, const Arguments& arguments,
                       const worker::Message& options, Device device) {
    const bool mine = arguments.flag("--mine");
    Learner learner = open_learner();
    const std::vector<Lesson> candidates = learner.course().providers_of(filter.name);
    if (candidates.empty())
        throw Error("no lesson in this copy of the course provides " + filter.name + ".");
    std::vector<Lesson> providers;
    for (Lesson lesson : candidates) {
        if (filter.suits && !filter.suits(lesson, options)) continue;
        if (!mine) lesson.architecture = lesson.solution_architecture;
        providers.push_back(lesson);
    }
    if (providers.empty())
        throw Error("no lesson provides " + filter.name + " with these options.");

    if (const std::optional<std::string> name = arguments.value("--lesson")) {
        const Lesson named = learner.course().select_one(*name);
        for (const Lesson& lesson : providers) {
            if (lesson.id != named.id) continue;
            if (device == Device::gpu) require_fit_gpu(lesson);
            return lesson;
        }
        throw Error(label_of(named) + " does not provide " + filter.name +
                    " with these options. Choose " + listed(labels_of(providers), "or") + ".");
    }
    if (device == Device::gpu) providers = runnable_on_gpu(providers);
    if (!mine) return best_solution(providers, device);
    for (auto lesson = providers.rbegin(); lesson != providers.rend(); ++lesson) {
        if (passes(learner, *lesson)) return *lesson;
    }
    throw Error("--mine runs your own " + filter.name + ", and you have not yet passed " +
                listed(labels_of(providers), "or") +
                ".\nTo run your code as it stands, add --lesson " + providers.front().id +
                ". To run the solution, leave out --mine.");
}

}  // namespace clinic::runner
