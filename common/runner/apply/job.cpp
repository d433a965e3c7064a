#include "runner/apply/job.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <limits>

#include "course/project.hpp"
#include "explain/catalogue.hpp"
#include "image/io.hpp"
#include "runner/apply/filter.hpp"
#include "runner/apply/provider.hpp"
#include "runner/checking/check.hpp"
#include "runner/checking/devices.hpp"
#include "runner/views/lesson.hpp"
#include "ui/terminal/progress_bar.hpp"
#include "ui/terminal/time_left.hpp"
#include "ui/views/verdict.hpp"
#include "worker/worker.hpp"

namespace clinic::runner {
namespace {

// The lesson's code did not deliver, and the reason is already on the screen.
struct FilterFailed : std::exception {
    explicit FilterFailed(int exit_status) : status(exit_status) {}
    int status;
};

[[noreturn]] void fail(const std::string& credit, std::vector<Finding> findings,
                       const Lines& unsupported) {
    const Style style = style_of(stderr);
    attach_explanations(findings);
    print(unsupported_view(unsupported, style), stderr);
    print(findings_view(findings, Detail::folded, style), stderr);
    note("Nothing was written: " + credit + " did not finish.");
    throw FilterFailed(unsupported.empty() ? exit_failed : exit_cannot_judge);
}

void show_progress(ProgressBar& progress, TimeLeft& left, const std::string& numbers,
                   int expected_launches) {
    double launches = 0;
    double blocks_done = 0;
    double blocks = 0;
    if (std::sscanf(numbers.c_str(), "%lf %lf %lf", &launches, &blocks_done, &blocks) != 3) return;
    const double fraction = blocks > 0 ? blocks_done / blocks : 0;
    if (launches < expected_launches) {
        const double of_all = (launches + fraction) / expected_launches;
        progress.show(of_all, left.at(0, of_all));
    } else {
        progress.show(fraction, fmt::format("of launch {:.0f}  {}", launches + 1,
                                            left.at(static_cast<long long>(launches), fraction)));
    }
}

}  // namespace

FilterJob::FilterJob(const Filter& filter, const Arguments& arguments)
    : filter_(filter), arguments_(arguments) {
    for (const FilterOption& option : filter.options) option.read(arguments, request_);
    check_output_file(output(), {input()});
}

std::optional<fs::path> FilterJob::file(const std::string& option) const {
    if (const std::optional<std::string> name = arguments_.value(option)) return *name;
    return std::nullopt;
}

Image8 FilterJob::read_picture() const {
    check_writable_image(output());
    return read_image(input());
}

Image8 FilterJob::read_picture(const std::string& option, const std::string& role) const {
    const std::optional<fs::path> name = file(option);
    if (!name) throw Error(fmt::format("{} needs {} FILE: {}.", filter_.name, option, role));
    return read_image(*name);
}

void FilterJob::write_picture(const Image8& image) const { write_image(output(), image); }

worker::Message FilterJob::call(int launches) {
    worker::WorkerOptions build;
    build.device = devices_for(arguments_).back();
    build.mode = Mode::optimised;
    note(fallback_notice(arguments_));

    const Lesson lesson = choose_provider(filter_, arguments_, request_, build.device);
    build.scratch = scratch_for(lesson);
    const bool mine = arguments_.flag("--mine");
    if (!mine && !fs::exists(lesson.solution_folder())) {
        throw Error("this copy of the course has no solution of " + label_of(lesson) +
                    ". To run your own code, add --mine.");
    }
    credit_ = fmt::format("{} {} ({})", mine ? "your" : "the solution of", label_of(lesson),
                          describe(build.device));

    Lines targets = {"clinic_worker_main"};
    if (build.device == Device::sim) targets.emplace_back("clinic_cudart");
    build_targets(targets, "Building the tools");
    const worker::Worker worker = worker::build_worker(
        lesson, open_variant(lesson, mine ? "learner" : "solution", build.scratch), build);
    if (!worker.build.program) fail(credit_, worker.build.findings, worker.build.unsupported);

    const TempFolder scratch;
    RunOptions options;
    options.command.echo = Echo::error_stream;
    options.simulator.checks = false;
    options.simulator.progress_file = scratch.path() / "progress";
    // A solution ends, however large the picture. A learner's kernel may not.
    if (!mine) options.simulator.max_steps = std::numeric_limits<std::int64_t>::max();
    worker::Call done;
    {
        ProgressBar progress(filter_.name);
        TimeLeft left;
        with_ticks(
            [&] {
                show_progress(progress, left, read_file_if_there(options.simulator.progress_file),
                              launches);
            },
            [&] { done = worker::call_worker(worker, filter_.name, request_, options); });
    }
    if (!done.reply || done.run.verdict() != Verdict::pass) {
        fail(credit_, done.run.findings, done.run.report.unsupported);
    }
    return std::move(*done.reply);
}

int FilterJob::run() {
    try {
        filter_.run(*this);
    } catch (const FilterFailed& failure) {
        return failure.status;
    }
    print({printable(fmt::format("Wrote {} with {}{}{}.", output().string(), credit_,
                                 facts_.empty() ? "" : ": ", joined(facts_, ", ")))});
    return exit_passed;
}

Table read_table(const fs::path& file, const std::vector<CsvColumn>& columns) {
    std::string used;
    Table table = read_csv(file, columns, &used);
    if (!used.empty()) note(printable("In " + file.string() + ", " + used + "."));
    return table;
}

worker::Buffer buffer_of(const Image8& image) {
    return {image.values(), {image.width(), image.height(), image.channels()}};
}

Image8 image_of(const worker::Buffer& buffer) {
    return {buffer.width(), buffer.height(), buffer.channels(), buffer.values<std::uint8_t>()};
}

}  // namespace clinic::runner
