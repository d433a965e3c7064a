#include "runner/checking/check.hpp"

#include <algorithm>
#include <set>
#include <system_error>

#include "course/project.hpp"
#include "runner/apply/invitation.hpp"
#include "runner/checking/devices.hpp"
#include "runner/checking/run_options.hpp"
#include "runner/commands/registry.hpp"
#include "runner/views/json.hpp"
#include "runner/views/lesson.hpp"
#include "ui/pages/page.hpp"
#include "ui/terminal/progress_bar.hpp"
#include "ui/views/profile.hpp"
#include "ui/views/verdict.hpp"

namespace clinic::runner {
namespace {

std::vector<Lesson> lessons_to_check(const Learner& learner, const Arguments& arguments) {
    if (arguments.flag("--all")) {
        if (!arguments.operands.empty()) throw Error("give lessons or --all, not both.");
        return learner.course().lessons();
    }
    if (arguments.operands.empty()) return {learner.current()};
    std::vector<Lesson> lessons;
    std::set<std::string> seen;
    for (const std::string& text : arguments.operands) {
        for (const Lesson& lesson : learner.course().select(text)) {
            if (seen.insert(lesson.id).second) lessons.push_back(lesson);
        }
    }
    return lessons;
}

// Passing the current lesson moves the learner on. So does a new pass of a lesson that is checked
// alone, which is then the one that they are working on.
void record(Learner& learner, const Check& check, bool alone) {
    if (check.fingerprint.empty()) return;
    const bool at_work = learner.current().id == check.lesson.id ||
                         (alone && !learner.progress().is_done(check.lesson));
    try_to_save([&] {
        learner.record(check.lesson, check.fingerprint, check.result.verdict);
        if (at_work && check.result.verdict == Verdict::pass) learner.move_past(check.lesson);
    });
}

Lines advice(const Learner& learner, const Check& check, const Style& style) {
    const std::string& id = check.lesson.id;
    if (check.result.verdict == Verdict::fail) {
        Lines lines = {"Stuck? " + style(Ink::cyan, "./clinic hint " + id)};
        const bool kernels_ran = !check.result.warp_samples.empty();
        if (kernels_ran && check.result.stage != Stage::budget)
            lines.insert(lines.begin(),
                         "Step through it: " + style(Ink::cyan, "./clinic trace " + id));
        return lines;
    }
    if (check.result.verdict != Verdict::pass) return {};
    Lines lines = filter_invitation(check.lesson, style);
    lines.emplace_back();
    lines.push_back(fs::is_directory(check.lesson.solution_folder())
                        ? "Compare with the solution: " +
                              style(Ink::cyan, "./clinic solution " + id)
                        : "To hand in your work: " + style(Ink::cyan, "./clinic submit"));
    if (const std::optional<Lesson> next = learner.next_after(check.lesson)) {
        const bool is_current = next->id == learner.current().id;
        lines.push_back("Next is " + label_of(*next) + ": " +
                        style(Ink::cyan, is_current ? "./clinic" : "./clinic next " + next->id));
    }
    return lines;
}

// One line for each failure among many lessons.
Lines brief_view(const CheckResult& result, const Style& style) {
    if (!result.unsupported.empty())
        return {"     unsupported: " + printable(result.unsupported.front())};
    if (result.verdict == Verdict::pass || result.findings.empty()) return {};
    const Finding& first = result.findings.front();
    return wrapped(std::string(name_of(first.kind)) + ": " + printable(first.message), style.width,
                   "     ");
}

// For an editor's list of problems: one `file:line:` line for each place.
Lines editor_view(const Check& check) {
    Lines lines;
    for (const Finding& finding : check.result.findings) {
        const auto add = [&](const Location& at, const std::string& level,
                             const std::string& text) {
            lines.push_back(printable(shown_path(at.file) + ":" +
                                      std::to_string(std::max(at.line, 1)) + ": " + level + ": " +
                                      replaced(text, "\n", " ")));
        };
        const bool placed = !finding.locations.empty() && !finding.locations.front().file.empty();
        add(placed ? finding.locations.front()
                   : Location{check.lesson.folder() / check.lesson.files.front(), 1, ""},
            finding.severity == Severity::error ? "error" : "warning",
            finding.message + " [" + std::string(name_of(finding.kind)) + "]");
        for (const Location& at : finding.locations) {
            if (!at.file.empty() && !at.note.empty()) add(at, "note", at.note);
        }
    }
    return lines;
}

void show(const Learner& learner, const Check& check, const Arguments& arguments, bool alone) {
    constexpr int label_width = 26;
    const Style style = style_of(stdout);
    const bool verbose = arguments.flag("--verbose");
    print({padded(style(Ink::bold, label_of(check.lesson)), alone ? 0 : label_width) + "   " +
           stages_line(check, style)});
    if (arguments.flag("--short")) {
        print(editor_view(check));
    } else if (alone || verbose) {
        print({""});
        print(check_view(check, verbose ? Detail::everything : Detail::folded, style));
        if (!arguments.flag("--solution")) print(alone ? advice(learner, check, style) : Lines{""});
    } else {
        print(brief_view(check.result, style));
    }
    if (check.profile) {
        print({""});
        print(profile_view(*check.profile, style));
    } else if (arguments.flag("--profile")) {
        note(check.lesson.is_lab()
                 ? "A lab is a whole program. Profile it with ./clinic run --profile."
                 : "There is no profile until the results are right.");
    }
}

int check_lessons(const Arguments& arguments) {
    Learner learner = open_learner();
    const std::vector<Lesson> lessons = lessons_to_check(learner, arguments);
    CheckOptions options;
    options.solution = arguments.flag("--solution");
    options.devices = devices_for_run(arguments);
    options.make_page = page_for;
    options.profiles = arguments.flag("--profile");
    options.card = arguments.value("--card").value_or("");
    if (!options.card.empty() && !options.profiles) throw Error("--card goes with --profile.");
    note(fallback_notice(arguments));

    Lines targets;
    for (const Lesson& lesson : lessons) targets.push_back(judge::target_for(lesson));
    build_targets(targets, "Building the checks");

    std::vector<Check> checks;
    int status = exit_passed;
    int passed = 0;
    for (const Lesson& lesson : lessons) {
        const Check& check = checks.emplace_back(check_lesson(lesson, options));
        record(learner, check, lessons.size() == 1);
        status = std::max(status, exit_status_of(check.result.verdict));
        if (check.result.verdict == Verdict::pass) ++passed;
        if (!arguments.flag("--json")) show(learner, check, arguments, lessons.size() == 1);
    }
    if (arguments.flag("--json")) {
        print({check_json(checks)});
    } else if (lessons.size() > 1) {
        print({"", std::to_string(passed) + " of " + std::to_string(lessons.size()) +
                       " lessons pass."});
    }
    return status;
}

CliCommand check_command() {
    return {"check",
            "Check the current lesson, or the lessons and chapters that you name.",
            {Operand::lesson, "[LESSON...]", 0, any_number},
            {{"--all", "", "Check every lesson."},
             {"--solution", "", "Check the solution instead of your files."},
             device_option(),
             {"--profile", "",
              "Also count the work of the largest case, estimate its time, and say what would make "
              "it faster."},
             card_option(),
             {"--verbose", "", "Show every finding and all the output."},
             {"--short", "", "Show findings as file:line: lines, for an editor."},
             json_option()},
            check_lessons};
}

const bool check_registered = register_command(check_command);

}  // namespace
}  // namespace clinic::runner
