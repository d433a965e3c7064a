// One run of a judge: the workers, the case that is running, and the result so far.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <random>

#include "course/check_result.hpp"
#include "judge/call/options.hpp"
#include "judge/kernel_share.hpp"
#include "judge/pictures.hpp"
#include "judge/profiled_call.hpp"
#include "judge/repetition.hpp"
#include "judge/trace_keeper.hpp"
#include "worker/server.hpp"

namespace clinic::judge {

// Unwinds a case whose outcome the session has recorded.
struct CaseEnded {};

using Builder = worker::Worker (*)(const Lesson&, const Variant&, const worker::WorkerOptions&);

class Session {
public:
    explicit Session(Options options,
                     Builder builder = worker::build_worker);  // throws CourseError
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    const Options& options() const { return options_; }
    const Lesson& lesson() const { return lesson_; }

    // False if it cannot be built. The result then says why.
    bool build(Mode mode);
    worker::Call call(Mode mode, const std::string& entry, const worker::Message& request,
                      const RunOptions& run);
    // For checks that run the program themselves, as a lab's do.
    const worker::Worker& worker_for(Mode mode) const { return workers_.at(mode); }
    void observe(const RunResult& run);
    // What the same call gives while kernels do nothing.
    worker::Call call_idly(Mode mode, const std::string& entry, const worker::Message& request);
    // For a call that a correct answer survives under compute-sanitizer.
    void record(const std::string& entry, const worker::Message& request);

    void begin_case(const std::string& name);
    const std::string& case_name() const { return result_.cases.at(case_index_).name; }
    bool case_has_ended() const { return case_has_ended_; }
    void mark_large() { large_case_ = true; }
    // The first two only note the failure. The others leave the case.
    void note_failure(const std::vector<Finding>& findings);
    void note_faults(const std::vector<Finding>& findings);  // its results may still be right
    [[noreturn]] void fail(const std::vector<Finding>& findings);
    [[noreturn]] void skip(const std::string& why = "");
    [[noreturn]] void leave_unrun();  // because of another case's failure
    // Fails the case, but lets it go on as far as its next picture, and hears no more complaints.
    void fail_but_draw(const std::vector<Finding>& findings);
    bool is_only_drawing() const { return is_only_drawing_; }
    // The checks themselves are at fault, so there can be no verdict.
    void note_fault(const std::string& problem);

    bool has_wrong_answer() const;  // as against one that is only over budget
    // After an endless loop, each further call would cost the learner the same wait. A grader
    // waits.
    bool has_given_up() const { return given_up_; }

    // Once the cases have run: whether they must run again, on what their calls give in one
    // process.
    bool begin_repetition();
    bool is_repeating() const { return is_repeating_; }
    Repetition& repetition() { return repetition_; }

    // `rerun` makes the latest call again, in the debug build.
    void offer_for_tracing(Rerun rerun);
    TraceKeeper& trace_keeper() { return trace_keeper_; }

    // Once the cases have run. It does nothing unless --profile asks, and the results were right.
    void write_profile();

    std::uint64_t random_bits() { return random_(); }
    KernelShare& kernel_share() { return kernel_share_; }
    void add_warnings(const std::vector<Finding>& warnings);
    void add_budget(const BudgetResult& budget) { result_.budgets.push_back(budget); }
    // Returns the path of the sheet, or "" if there are pictures enough.
    std::string show_wrong(const Outputs& outputs);
    bool wants_right_picture() const { return !right_picture_; }
    void show_right(Outputs outputs);

    // Throws std::runtime_error if the checks were at fault.
    CheckResult finish();

private:
    CaseResult& current_case() { return result_.cases.at(case_index_); }
    void add(const Finding& finding);
    bool any_case_failed() const;
    void keep_evidence();
    void keep_output(const std::string& output);
    void keep_warp_samples();
    void require_sound_checks() const;

    Options options_;
    Builder builder_;
    Lesson lesson_;
    Variant variant_;
    std::map<Mode, worker::Worker> workers_;
    std::map<Mode, std::unique_ptr<worker::Server>> servers_;
    CheckResult result_;
    std::size_t case_index_ = 0;
    KernelShare kernel_share_;
    Repetition repetition_;
    TraceKeeper trace_keeper_;
    ProfiledCall profiled_call_;
    bool is_repeating_ = false;
    std::mt19937_64 random_;
    RunResult last_run_;  // in this case
    std::optional<std::pair<std::string, Outputs>> right_picture_;
    std::string fault_;
    int recorded_ = 0;
    bool case_has_ended_ = false;
    bool is_only_drawing_ = false;
    bool large_case_ = false;
    bool given_up_ = false;
};

// The one that exists.
Session& session();

Stage stage_of(Kind kind);

}  // namespace clinic::judge
