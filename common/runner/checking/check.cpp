#include "runner/checking/check.hpp"

#include "course/work.hpp"
#include "explain/catalogue.hpp"
#include "worker/worker.hpp"

namespace clinic::runner {

fs::path scratch_for(const Lesson& lesson) {
    const bool built_here = fs::equivalent(lesson.root, toolchain().source_root);
    return built_here ? worker::default_scratch() : lesson.root / "build" / "workers";
}

Check check_lesson(const Lesson& lesson, const CheckOptions& options) {
    const std::string name = lesson.id + (options.solution ? "-solution" : "");
    const fs::path folder = lesson.root / "build" / "checks" / name;
    fs::create_directories(folder);
    const FileLock lock(folder.string() + ".lock", options.cancellation);

    judge::Options judging;
    judging.variant = options.solution ? "solution" : "learner";
    judging.scratch = scratch_for(lesson);
    judging.output = folder;
    const fs::path profile = folder / "profile.json";
    fs::remove(profile);
    if (options.profiles) judging.profile = profile;
    judging.card = options.card;
    Command surroundings;
    surroundings.cancellation = options.cancellation;

    Check check;
    check.lesson = lesson;
    const std::string before = work_fingerprint(lesson);
    for (const Device device : options.devices) {
        if (device == Device::gpu && !check.devices.empty()) {
            check.why_no_gpu = why_unfit(gpu_status(), lesson.architecture);
            if (!check.why_no_gpu.empty()) break;
        }
        judging.device = device;
        CheckResult result = judge::call(judge::program_for(lesson), lesson, judging, surroundings);
        // Only the simulator sees addresses and counts work.
        if (device == Device::gpu) {
            result.warp_samples = check.result.warp_samples;
            result.warp_samples_case = check.result.warp_samples_case;
            result.budgets = check.result.budgets;
        }
        check.result = std::move(result);
        check.devices.push_back(device);
        if (check.result.verdict == Verdict::fail) break;
    }
    if (!options.solution && work_fingerprint(lesson) == before) check.fingerprint = before;
    if (fs::exists(profile)) check.profile = sim::read_report(profile);
    attach_explanations(check.result.findings);
    if (options.make_page != nullptr) {
        check.page = folder.string() + ".html";
        write_file_atomically(check.page, options.make_page(check));
    }
    return check;
}

}  // namespace clinic::runner
