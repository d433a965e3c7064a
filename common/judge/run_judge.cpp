#include "judge/run_judge.hpp"

#include <algorithm>
#include <iostream>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "finding/render.hpp"
#include "judge/session.hpp"

namespace clinic::judge {
namespace {

constexpr std::size_t most_findings = 3;

void run_cases(const Options& options, RunCatch run_catch) {
    std::vector<const char*> arguments = {"judge", "--order", "decl", "--out", "/dev/null"};
    const std::string only = replaced(options.only_case, ",", "\\,");
    if (!only.empty()) arguments.push_back(only.c_str());
    run_catch(static_cast<int>(arguments.size()), arguments.data());  // the session has the outcome
}

void print(const Lesson& lesson, const CheckResult& result) {
    RenderOptions style;
    style.base = lesson.root;
    style.most = most_findings;
    const bool judged = result.verdict != Verdict::unsupported;
    const Stage last = result.budgets.empty() ? Stage::result : Stage::budget;
    std::cout << label_of(lesson) << "   "
              << (judged ? render_stages(result.stage, last, style) : "no verdict") << "   ("
              << (result.device == "sim" ? "simulator" : "GPU") << ")\n";
    for (const std::string& feature : result.unsupported) {
        std::cout << "\nThe simulator does not implement " << printable(feature) << "\n";
    }
    if (!result.findings.empty()) std::cout << "\n" << render(result.findings, style);
    if (!result.cases.empty()) std::cout << "\n";
    for (const CaseResult& one : result.cases) {
        const char* const mark = one.status == CaseStatus::passed              ? "✓"
                                 : one.status == CaseStatus::failed && one.ran ? "✗"
                                                                               : "-";
        std::cout << "  " << mark << " " << one.name << (one.ran ? "" : " (not run)") << "\n";
    }
    for (const ReviewReason& doubt : result.review)
        std::cout << "  for review: " << printable(doubt.reason) << "\n";
    for (const BudgetResult& budget : result.budgets) {
        std::cout << "  " << budget.name << ": " << budget.value << " (" << budget.limit << ")\n";
    }
}

int judge_variant(const Options& options, const Checks& checks) {
    if (!options.result.empty()) fs::remove(options.result);
    Session judging(options, checks.builder);
    if (options.device == Device::gpu && !gpu_status().usable) {
        throw std::runtime_error("cannot run on a GPU: " + gpu_status().problem);
    }
    if (options.device == Device::gpu) require_fit_gpu(judging.lesson());
    if (judging.build(options.mode)) {
        checks.run_cases();
        if (judging.begin_repetition()) checks.run_cases();
    }
    const CheckResult result = judging.finish();
    if (!options.trace.empty()) judging.trace_keeper().answer(options.trace);
    judging.write_profile();
    if (!options.result.empty()) write_check_result(options.result, result);
    print(judging.lesson(), result);
    return exit_status_of(result.verdict);
}

}  // namespace

int run_judge(int argc, const char* const* argv, RunCatch run_catch) {
    const auto run_all = [&] { run_cases(session().options(), run_catch); };
    return run_judge(argc, argv, Checks{worker::build_worker, run_all});
}

int run_judge(int argc, const char* const* argv, const Checks& checks) {
    const std::string id = fs::path(argv[0]).filename();
    const auto run = [&](const Arguments& arguments) {
        Options options = options_from(arguments);
        options.lesson = id;
        return judge_variant(options, checks);
    };
    try {
        return run_command_line(
            {id, "Judge one variant of this lesson.", {}, described_options(), run},
            {argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::cerr << error.what() << "\n";
        return exit_cannot_judge;
    }
}

void on_case_start(const std::string& name) { session().begin_case(name); }

void on_failed_assertion(const std::string& expression, const std::vector<std::string>& messages) {
    Finding finding;
    finding.kind = Kind::wrong_result;
    finding.message =
        messages.empty() ? "this does not hold: " + expression : joined(messages, "; ");
    finding.explanation = "Case \"" + session().case_name() + "\".";
    if (!messages.empty() && !expression.empty())
        finding.explanation += "\nThis does not hold: " + expression;
    session().note_failure({finding});
}

void on_exception(const std::string& message) {
    if (!session().case_has_ended()) session().note_fault(message);
}

}  // namespace clinic::judge
