#include "judge/profiled_call.hpp"

#include <algorithm>

namespace clinic::judge {

void ProfiledCall::offer(const std::string& entry, const worker::Message& request,
                         const RunOptions& options, const sim::Work& work) {
    const std::pair rank{options.simulator.profile, work.thread_instructions};
    if (options.simulator.awkward || (!is_empty() && rank <= rank_)) return;
    entry_ = entry;
    request_ = request;
    options_ = options;
    rank_ = rank;
}

void ProfiledCall::write(const worker::Worker& optimised, const std::string& card,
                         const std::filesystem::path& file) const {
    constexpr int slowdown = 4;  // of counting and rehearsing
    RunOptions options = options_;
    options.wants_ledger = false;
    options.command.limits.cpu_seconds *= slowdown;
    options.simulator.profile = options.simulator.estimates = true;
    options.simulator.card = card;
    sim::Report report = worker::call_worker(optimised, entry_, request_, options).run.report;
    const auto is_the_adapters = [](const sim::TimelineEntry& entry) {
        return std::filesystem::path(entry.location.file).stem() == "adapter";
    };
    auto& timeline = report.timeline;
    timeline.erase(std::remove_if(timeline.begin(), timeline.end(), is_the_adapters),
                   timeline.end());
    sim::write_report(file, report);
}

}  // namespace clinic::judge
