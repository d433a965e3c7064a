#include "simulator/checkers/support/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "simulator/checkers/support/describe.hpp"

namespace clinic::sim {
namespace {

// More than anyone reads. Each new finding costs a run of addr2line and a write of the report.
constexpr std::size_t most_findings = 100;

void print(const Finding& finding) {
    fmt::print(stderr, "{}: {}\n", name_of(finding.kind), finding.message);
    for (const Location& place : finding.locations) {
        fmt::print(stderr, "  {}:{}: {}\n", place.file, place.line, place.note);
    }
}

void print_coverage(const std::vector<Coverage>& kernels) {
    for (const Coverage& one : kernels) {
        if (one.checked_blocks == one.blocks) continue;
        fmt::print(stderr,
                   "note: {} of the {} blocks of {} were checked. Set CLINIC_SIM_CHECK_BUDGET=0 to "
                   "check them all.\n",
                   one.checked_blocks, one.blocks, one.kernel);
    }
}

// Threads with no guard often run into their neighbours' elements before they run off the end.
std::vector<Finding> with_causes_first(std::vector<Finding> findings) {
    const auto is = [](Kind kind) {
        return [kind](const Finding& one) { return one.kind == kind; };
    };
    std::stable_partition(std::find_if(findings.begin(), findings.end(), is(Kind::race)),
                          findings.end(), is(Kind::out_of_bounds));
    return findings;
}

}  // namespace

Actor::Place place_in(const Region& region, std::uint64_t offset, std::uint64_t bytes,
                      AccessKind kind) {
    if (!region.is_shared_or_allocated()) return {};
    return {region.space == Space::shared, region.index, offset, bytes, kind == AccessKind::read};
}

Draft& Draft::say(std::string message) {
    finding_.message = std::move(message);
    return *this;
}

Draft& Draft::at(SiteId site, const std::string& note) {
    if (site == no_site) {
        if (finding_.locations.empty()) unplaced_ += "in library code, " + note + "; ";
        return *this;
    }
    finding_.locations.push_back(
        {sites_[site].file, sites_[site].line, std::exchange(unplaced_, {}) + note});
    return *this;
}

Draft& Draft::at(const HostTrace& trace, const std::string& note) {
    const SiteId site = lines_.site_of(trace);
    return site == no_site ? *this : at(site, note);
}

Draft& Draft::by(const ThreadId& thread, SiteId site, const Actor::Place& place) {
    if (thread.launch == 0 || has_clusters(thread.shape)) return *this;
    finding_.actors.push_back({thread.launch,
                               thread.block,
                               thread.thread,
                               {sites_[site].file, sites_[site].line, ""},
                               place});
    return *this;
}

Draft& Draft::by(const Warp& warp, const Instruction& instruction, int lane) {
    return by(warp.thread_id(lane), warp.site_of(instruction));
}

Draft& Draft::by(const BadAccess& access) {
    return by(access.warp, access.instruction, access.lane);
}

Draft& Draft::allocated(const Allocation* allocation) {
    if (allocation == nullptr) return *this;
    const std::string name = describe(allocation->region);
    if (allocation->freed) at(allocation->freed_at, name + " was freed here");
    return at(allocation->allocated_at, (allocation->freed ? "it" : name) + " was allocated here");
}

Draft& Draft::launched(const Launch& launch) {
    const std::string note =
        fmt::format("{} was launched here with {}", launch.kernel.name, describe(launch.shape));
    return launch.is_child ? at(launch.launch_site, note) : at(launch.launched_at, note);
}

Draft& Draft::explain(std::string explanation) {
    finding_.explanation = std::move(explanation);
    return *this;
}

Draft& Draft::as_warning() {
    finding_.severity = Severity::warning;
    return *this;
}

Finding Findings::worded(Kind kind, const Word& word) {
    Finding finding;
    finding.kind = kind;
    Draft draft(finding, sites_, lines);
    word(draft);
    if (on_worded) on_worded(finding);
    return finding;
}

void Findings::add(const Key& key, const Word& word) {
    if (const auto known = findings_.find(key); known != findings_.end()) {
        ++report.findings[known->second].count;
    } else if (findings_.size() < most_findings || !has_error(report.findings)) {
        add_worded(key, worded(key.kind, word));
    }
}

void Findings::add_worded(const Key& key, Finding finding) {
    const auto [entry, is_new] = findings_.try_emplace(key, report.findings.size());
    if (!is_new) {
        report.findings[entry->second].count += finding.count;
        return;
    }
    report.findings.push_back(std::move(finding));
    publish(false);
}

void Findings::add_doubt(const Key& key, const Word& word) {
    const auto [entry, is_new] = doubts_.try_emplace(key, report.doubts.size());
    if (!is_new) {
        ++report.doubts[entry->second].count;
        return;
    }
    report.doubts.push_back(worded(key.kind, word));
    report.doubts.back().severity = Severity::warning;
}

Location Findings::location(SiteId site) const {
    return {sites_[site].file, sites_[site].line, ""};
}

void Findings::publish(bool is_last) {
    if (file_.empty()) {
        if (!is_last) return;
        for (const Finding& finding : report.findings) print(finding);
        for (const std::string& note : report.notes) fmt::print(stderr, "note: {}\n", note);
        print_coverage(report.coverage);
        for (const std::string& what : report.unsupported) {
            fmt::print(stderr, "unsupported: the simulator does not implement {}\n", what);
        }
        return;
    }
    // Keys lead to findings by their index, so the order is put back afterwards.
    std::vector<Finding> as_found =
        std::exchange(report.findings, with_causes_first(report.findings));
    try {
        write_report(file_, report);
    } catch (const std::runtime_error& error) {
        fmt::print(stderr, "{}\n", error.what());
    }
    report.findings = std::move(as_found);
}

}  // namespace clinic::sim
