#include "bench/program.hpp"

#include <fmt/format.h>

#include <sstream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "finding/render.hpp"

namespace clinic::bench {
namespace {

// A slow answer can take hours on a spiral of this size.
constexpr int gpu_seconds = 60;
constexpr int simulator_seconds = 600;

// `link` is the library's options for the linker with bars between, or empty if it is missing.
void add_peer_library(BuildRequest& request, const char* definition, const std::string& link) {
    if (!link.empty()) request.definitions.emplace_back(definition);
    std::istringstream list(link);
    for (std::string option; std::getline(list, option, '|');) request.libraries.push_back(option);
}

std::vector<Score> failure(const std::string& what, const std::vector<Finding>& findings,
                           const std::vector<std::string>& unsupported) {
    if (!unsupported.empty()) {
        throw std::runtime_error("the simulator does not implement " + joined(unsupported, ", "));
    }
    RenderOptions options;
    options.base = fs::current_path();
    options.most = 1;
    return {{"ours", what + "\n" + trimmed(render(findings, options))}};
}

std::vector<Score> scores_in(const worker::Message& reply) {
    std::vector<Score> scores;
    for (std::string n = "0"; reply.has("name " + n); n = std::to_string(scores.size())) {
        Score score{reply.text("name " + n)};
        score.problem = problem_for(reply.number("wrong " + n));
        if (reply.has("ms " + n)) score.ms = reply.number("ms " + n);
        if (reply.has("estimated ms " + n)) score.estimated_ms = reply.number("estimated ms " + n);
        scores.push_back(score);
    }
    if (reply.has("floor ms")) scores.at(0).floor_ms = reply.number("floor ms");
    return scores;
}

}  // namespace

std::string problem_for(double wrong_share) {
    if (wrong_share == 0) return "";
    return fmt::format("{:.3g}% of its output is not the reference's.", 100 * wrong_share);
}

bool has_npp() { return !std::string_view(CLINIC_NPP_LINK).empty(); }

worker::Worker build_contestant(const Course& course, const Contestant& contestant,
                                const std::string& variant, Device device, bool peers) {
    const fs::path common = toolchain().source_root / "common";
    const fs::path programs = common / "bench" / "programs";
    const fs::path scratch = toolchain().build_root / "bench" / name_of(device);
    worker::Worker worker;
    BuildRequest request;
    request.include_folders = {common};
    request.folder = scratch / contestant.program;
    if (!contestant.lesson.empty()) {
        const Lesson lesson = course.select_one(contestant.lesson);
        request.folder /= lesson.id;
        const Variant opened = open_variant(lesson, variant, request.folder / "patched");
        const SourceList list = sources_of(lesson, opened.folder);
        worker.build.findings = list.findings;
        if (!list.findings.empty()) return worker;
        worker.user_folders = {opened.folder};
        request.sources = list.sources;
        request.relocatable = list.relocatable;
        request.least_architecture = lesson.architecture;
        request.include_folders.insert(request.include_folders.begin(), opened.folder);
        request.folder /= opened.key + (peers ? "-peers" : "");
    }
    request.sources.push_back(programs / contestant.program);
    request.shared_sources = {programs / "trial.cpp"};
    request.shared_include_folders = {common};
    request.shared_folder = scratch / "trial";
    request.libraries = {toolchain().worker_library};
    if (peers) {
        request.definitions.emplace_back("CLINIC_BENCH_PEERS");
        add_peer_library(request, "CLINIC_BENCH_NPP", CLINIC_NPP_LINK);
        add_peer_library(request, "CLINIC_BENCH_CUSPARSE", CLINIC_CUSPARSE_LINK);
        add_peer_library(request, "CLINIC_BENCH_CUBLAS", CLINIC_CUBLAS_LINK);
    }
    request.device = device;
    request.mode = Mode::optimised;
    worker.build = build_program(request);
    return worker;
}

std::vector<Score> run_contestant(const worker::Worker& worker, const worker::Message& request,
                                  const std::string& card) {
    const BuildResult& build = worker.build;
    if (!build.program) return failure("it does not build.", build.findings, build.unsupported);

    const bool simulated = build.program->device == Device::sim;
    RunOptions options;
    options.command.limits.wall_seconds = simulated ? simulator_seconds : gpu_seconds;
    options.simulator.checks = false;
    options.simulator.profile = card.empty();
    options.simulator.estimates = !card.empty();
    options.simulator.card = card;
    const worker::Call call = worker::call_worker(worker, "bench", request, options);
    if (!call.reply || call.run.verdict() != Verdict::pass) {
        return failure("it failed.", call.run.findings, call.run.report.unsupported);
    }

    std::vector<Score> scores = scores_in(*call.reply);
    if (simulated && card.empty()) {
        sim::Counters& work = scores.at(0).work.emplace();
        for (const sim::KernelProfile& kernel : call.run.report.kernels) work += kernel.counters;
    }
    return scores;
}

}  // namespace clinic::bench
