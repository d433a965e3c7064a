#include "judge/session.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/words.hpp"
#include "judge/provenance/screening.hpp"

namespace clinic::judge {
namespace {

constexpr std::size_t most_wrong_results = 3;
constexpr std::size_t most_output = 16384;

constexpr const char* stale_state =
    "This call is right in a fresh process, and goes wrong after other calls. Something lasts from "
    "one call to the next: a __device__, __constant__ or static variable keeps its value.";

Session* current = nullptr;

// Without reading the other lessons, so that a fault in one of them does not matter here.
Lesson find_lesson(const fs::path& root, const std::string& id) {
    const fs::path lessons = root / "lessons";
    for (const fs::directory_entry& chapter : fs::directory_iterator(lessons)) {
        if (!chapter.is_directory()) continue;
        for (const fs::directory_entry& entry : fs::directory_iterator(chapter)) {
            const std::string name = entry.path().filename();
            if (is_numbered_name(name) && name.substr(name.find('_') + 1) == id &&
                fs::exists(entry.path() / "lesson.json")) {
                return load_lesson(root, entry.path().lexically_relative(lessons));
            }
        }
    }
    throw CourseError(lessons.string() + " has no lesson " + id);
}

// The same fault, met with another input.
bool repeats(const Finding& a, const Finding& b) {
    if (a.kind != b.kind || a.locations.empty() != b.locations.empty()) return false;
    if (a.locations.empty() || stage_of(a.kind) != Stage::run) {
        if (a.message != b.message) return false;
    }
    return a.locations.empty() || (a.locations[0].file == b.locations[0].file &&
                                   a.locations[0].line == b.locations[0].line);
}

}  // namespace

Session& session() {
    if (current == nullptr) throw std::logic_error("checks may run only inside a TEST_CASE");
    return *current;
}

Stage stage_of(Kind kind) {
    switch (kind) {
    case Kind::compile: return Stage::compile;
    case Kind::link: return Stage::link;
    case Kind::wrong_result: return Stage::result;
    case Kind::budget: return Stage::budget;
    default: return Stage::run;
    }
}

Session::Session(Options options, Builder builder)
    : options_(std::move(options)),
      builder_(builder),
      lesson_(find_lesson(options_.root, options_.lesson)),
      variant_(open_variant(lesson_, options_.variant, options_.scratch)),
      kernel_share_(options_.first_rules) {
    if (options_.output.empty())
        options_.output = options_.scratch / lesson_.id / variant_.key / "pictures";
    result_.id = lesson_.id;
    result_.variant = options_.variant;
    result_.device = name_of(options_.device);
    result_.mode = name_of(options_.mode);
    current = this;
}

Session::~Session() { current = nullptr; }

bool Session::build(Mode mode) {
    if (workers_.count(mode) == 0) {
        workers_[mode] =
            builder_(lesson_, variant_,
                     {options_.device, mode, options_.warnings_as_errors, options_.scratch});
        const BuildResult& build = workers_[mode].build;
        for (const Finding& finding : build.findings) add(finding);
        if (mode == options_.mode || !build.program) result_.build_log = build.log;
        result_.killed |= build.killed;
        if (!build.unsupported.empty()) result_.unsupported = build.unsupported;
        if (options_.marking && mode == options_.mode && build.program)
            result_.review = screen_objects(workers_[mode].own_objects);
    }
    return workers_[mode].build.program.has_value();
}

worker::Call Session::call(Mode mode, const std::string& entry, const worker::Message& request,
                           const RunOptions& run) {
    const worker::Worker& worker = workers_.at(mode);
    worker::Call call;
    if (options_.device == Device::gpu) {
        if (!servers_[mode]) servers_[mode] = std::make_unique<worker::Server>(worker);
        call = servers_[mode]->call(entry, request, run.command.limits);
    } else {
        call = worker::call_worker(worker, entry, request, run);
    }
    observe(call.run);
    if (!options_.profile.empty() && options_.device == Device::sim && call.reply &&
        !has_error(call.run.findings))
        profiled_call_.offer(entry, request, run, call.run.report.work);
    if (options_.trace.empty()) return call;
    offer_for_tracing([this, entry, request, run](const Rewatch& rewatch) {
        RunOptions options = run;
        rewatch(options);
        worker::call_worker(workers_.at(options_.mode), entry, request, options);
    });
    return call;
}

void Session::write_profile() {
    if (profiled_call_.is_empty() || has_wrong_answer() || !build(Mode::optimised)) return;
    profiled_call_.write(workers_.at(Mode::optimised), options_.card, options_.profile);
}

void Session::offer_for_tracing(Rerun rerun) {
    trace_keeper_.offer(case_name(), last_run_, std::move(rerun));
}

void Session::observe(const RunResult& run) {
    last_run_ = run;
    result_.killed |= run.process.was_killed();
    if (!any_case_failed() && result_.output.empty()) keep_output(run.process.output);
    if (!any_case_failed() && result_.warp_samples.empty()) keep_warp_samples();
    for (const Finding& finding : run.findings)
        given_up_ |= finding.kind == Kind::timeout && !options_.marking;
    if (!run.report.unsupported.empty()) {
        result_.unsupported = run.report.unsupported;
        given_up_ = true;
        skip("the simulator lacks something that it needs");
    }
}

worker::Call Session::call_idly(Mode mode, const std::string& entry,
                                const worker::Message& request) {
    return worker::call_worker(workers_.at(mode), entry, request, idle_run());
}

bool Session::begin_repetition() {
    if (options_.first_rules || !result_.unsupported.empty() || !fault_.empty()) return false;
    if (!options_.marking && any_case_failed()) return false;
    is_repeating_ = repetition_.differs(workers_, result_.cases);
    return is_repeating_;
}

void Session::record(const std::string& entry, const worker::Message& request) {
    if (options_.record.empty() || large_case_) return;
    if (recorded_ == 0) {
        fs::create_directories(options_.record);
        fs::remove(options_.record / "worker");
        fs::create_symlink(workers_.at(options_.mode).build.program->executable,
                           options_.record / "worker");
    }
    const std::string name = std::to_string(1000 + recorded_++) + ".request";
    worker::write_request(options_.record / name, entry, request);
}

void Session::begin_case(const std::string& name) {
    std::vector<CaseResult>& cases = result_.cases;
    if (!is_repeating_) cases.push_back({name, CaseStatus::passed, true, true});
    const auto is_it = [&](const CaseResult& one) { return one.name == name; };
    case_index_ = cases.rend() - std::find_if(cases.rbegin(), cases.rend(), is_it) - 1;
    random_.seed(options_.seed ^ std::stoull(fingerprint(name), nullptr, 16));
    last_run_ = {};
    case_has_ended_ = is_only_drawing_ = large_case_ = false;
}

void Session::add(const Finding& finding) {
    std::vector<Finding>& findings = result_.findings;
    const auto is_wrong_result = [](const Finding& other) {
        return other.kind == Kind::wrong_result;
    };
    const auto wrong_results = std::count_if(findings.begin(), findings.end(), is_wrong_result);
    if (is_wrong_result(finding) && static_cast<std::size_t>(wrong_results) >= most_wrong_results)
        return;
    for (Finding& other : findings) {
        if (!repeats(finding, other)) continue;
        if (other.severity == Severity::warning && finding.severity == Severity::error)
            other = finding;
        return;
    }
    findings.push_back(finding);
}

void Session::add_warnings(const std::vector<Finding>& warnings) {
    for (const Finding& warning : warnings) add(warning);
}

void Session::keep_evidence() {
    keep_output(last_run_.process.output + last_run_.process.error_output);
    keep_warp_samples();
}

void Session::keep_output(const std::string& output) {
    result_.output = output.substr(0, most_output);
    result_.output_is_cut = output.size() > most_output;
}

void Session::keep_warp_samples() {
    result_.warp_samples = last_run_.report.warp_samples;
    result_.warp_samples_case = case_name();
}

void Session::note_faults(const std::vector<Finding>& findings) {
    if (!any_case_failed()) keep_evidence();
    // A fault that needs the earlier calls would not come again in a call by itself.
    if (!is_repeating_) trace_keeper_.note_faults(findings);
    if (result_.tile.written.empty()) result_.tile = last_run_.report.tile;
    CaseResult& one = current_case();
    one.status = CaseStatus::failed;
    for (Finding finding : findings) {
        if (is_repeating_) finding.explanation = trimmed(finding.explanation + "\n" + stale_state);
        add(finding);
        const std::string kind(name_of(finding.kind));
        if (finding.severity == Severity::error && !is_among(kind, one.faults))
            one.faults.push_back(kind);
    }
    for (Finding doubt : last_run_.report.doubts) {
        doubt.severity = Severity::warning;
        add(doubt);
    }
}

void Session::note_failure(const std::vector<Finding>& findings) {
    if (is_only_drawing_) return;
    // One stale variable is one mistake, however many of the later calls it spoils.
    if (is_repeating_ && (given_up_ || !current_case().right)) return;
    given_up_ |= is_repeating_;
    note_faults(findings);
    if (findings.empty() || findings[0].kind != Kind::budget) current_case().right = false;
}

void Session::fail(const std::vector<Finding>& findings) {
    note_failure(findings);
    case_has_ended_ = true;
    throw CaseEnded{};
}

void Session::fail_but_draw(const std::vector<Finding>& findings) {
    if (is_repeating_ || any_case_failed()) fail(findings);
    note_failure(findings);
    case_has_ended_ = is_only_drawing_ = true;
}

void Session::skip(const std::string& why) {
    CaseResult& one = current_case();
    if (one.status == CaseStatus::passed && !is_repeating_) {
        one.status = CaseStatus::skipped;
        one.right = false;
        one.why_not_run = why;
    }
    case_has_ended_ = true;
    throw CaseEnded{};
}

void Session::leave_unrun() {
    if (CaseResult& one = current_case(); one.faults.empty()) {
        one.ran = false;
        one.why_not_run = !given_up_ ? "work is counted only once the results are right"
                          : result_.unsupported.empty()
                              ? "an earlier case ran out of time"
                              : "an earlier case needs something that the simulator lacks";
    }
    fail({});
}

void Session::note_fault(const std::string& problem) {
    if (fault_.empty()) fault_ = "in the case \"" + case_name() + "\": " + problem;
}

bool Session::any_case_failed() const {
    return std::any_of(result_.cases.begin(), result_.cases.end(),
                       [](const CaseResult& one) { return one.status == CaseStatus::failed; });
}

bool Session::has_wrong_answer() const {
    return std::any_of(
        result_.findings.begin(), result_.findings.end(), [](const Finding& finding) {
            return finding.severity == Severity::error && finding.kind != Kind::budget;
        });
}

std::string Session::show_wrong(const Outputs& outputs) {
    if (result_.pictures.size() >= most_wrong_results) return "";
    if (result_.pictures.empty()) keep_warp_samples();
    const std::string stem = "wrong" + std::to_string(result_.pictures.size() + 1);
    result_.pictures.push_back(write_pictures(case_name(), outputs, options_.output, stem));
    return result_.pictures.back().sheet;
}

void Session::show_right(Outputs outputs) {
    if (!any_case_failed()) keep_warp_samples();
    right_picture_.emplace(case_name(), std::move(outputs));
}

void Session::require_sound_checks() const {
    const auto passed = [](const CaseResult& one) { return one.status == CaseStatus::passed; };
    if (std::none_of(result_.cases.begin(), result_.cases.end(), passed)) {
        throw std::runtime_error("no case of " + lesson_.id + " ran");
    }
    if (options_.device == Device::gpu || !options_.only_case.empty()) return;
    for (const Budget& budget : lesson_.budgets) {
        const auto same = [&](const BudgetResult& measured) {
            return measured.name == budget.name;
        };
        if (std::none_of(result_.budgets.begin(), result_.budgets.end(), same)) {
            throw std::runtime_error("no case measures the budget \"" + budget.name + "\"");
        }
    }
}

CheckResult Session::finish() {
    servers_.clear();
    if (!fault_.empty())
        throw std::runtime_error("the checks of " + lesson_.id + " failed " + fault_);
    if (const std::optional<Finding> idle = kernel_share_.finding()) {
        result_.findings.push_back(*idle);
        for (CaseResult& one : result_.cases) {
            if (one.status == CaseStatus::passed) one.status = CaseStatus::failed;
            one.right = false;
        }
    } else {
        for (const ReviewReason& reason : kernel_share_.doubts()) result_.review.push_back(reason);
    }
    std::vector<Finding>& findings = result_.findings;
    std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
        return stage_of(a.kind) < stage_of(b.kind);
    });
    put_errors_first(findings);
    if (!result_.unsupported.empty()) {
        result_.verdict = Verdict::unsupported;
    } else if (has_error(findings)) {
        result_.stage = stage_of(findings[0].kind);
    } else {
        require_sound_checks();
        result_.verdict = Verdict::pass;
        if (right_picture_) {
            result_.pictures = {write_pictures(right_picture_->first, right_picture_->second,
                                               options_.output, "right")};
        }
    }
    return result_;
}

}  // namespace clinic::judge
