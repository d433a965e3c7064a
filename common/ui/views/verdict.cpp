#include "ui/views/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/course.hpp"
#include "course/project.hpp"
#include "ui/terminal/thumbnails.hpp"

namespace clinic {
namespace {

void add_paragraph(Lines& lines, const Lines& paragraph) {
    if (!lines.empty() && !paragraph.empty()) lines.emplace_back();
    append(lines, paragraph);
}

Lines output_view(const CheckResult& result, Detail detail, const Style& style) {
    constexpr std::size_t most_lines = 12;
    constexpr int longest_line = 200;
    const Lines printed = shown_lines(result.output);
    if (printed.empty()) return {};
    const bool all = detail == Detail::everything;
    const std::size_t shown = all ? printed.size() : std::min(printed.size(), most_lines);
    Lines lines = {style(Ink::bold, "Your code printed:")};
    for (std::size_t i = 0; i < shown; ++i) {
        lines.push_back("  " + (all ? printed[i] : clipped(printed[i], longest_line)));
    }
    if (result.output_is_cut) {
        lines.push_back(style(Ink::faint, "  and much more, too much to keep"));
    } else if (shown < printed.size()) {
        lines.push_back(style(Ink::faint, "  and " + counted(printed.size() - shown, "more line")));
    }
    return lines;
}

Lines pictures_view(const CheckResult& result, const Style& style) {
    // A fault's words matter more than its picture, and must not scroll away.
    if (result.pictures.empty() || result.stage == Stage::run) return {};
    const Pictures& first = result.pictures.front();
    if (result.verdict == Verdict::pass) {
        return thumbnails({{"input", first.input}, {"yours", first.actual}}, style);
    }
    return thumbnails(
        {{"expected", first.expected}, {"yours", first.actual}, {"difference", first.difference}},
        style);
}

Lines success_view(const Check& check, const Style& style) {
    const auto passed =
        std::count_if(check.result.cases.begin(), check.result.cases.end(),
                      [](const CaseResult& one) { return one.status == CaseStatus::passed; });
    return {style(Ink::green, "Passed") + " " + counted(passed, "check") + "."};
}

}  // namespace

std::string describe(Device device) {
    return device == Device::sim ? "simulator" : "GPU: " + gpu_status().name;
}

std::string describe(const std::vector<Device>& devices) {
    Lines names;
    for (const Device device : devices) names.push_back(describe(device));
    return joined(names, ", then ");
}

std::string stages_line(Verdict verdict, std::optional<Stage> failed_at, Stage last,
                        const std::vector<Device>& devices, const Style& style) {
    const std::string stages = verdict == Verdict::unsupported
                                   ? style(Ink::yellow, "no verdict")
                                   : render_stages(failed_at, last, render_options(style, {}));
    return stages + "   " + style(Ink::faint, "(" + describe(devices) + ")");
}

std::string stages_line(const Check& check, const Style& style) {
    std::string line = stages_line(check.result.verdict, check.result.stage,
                                   check.result.budgets.empty() ? Stage::result : Stage::budget,
                                   check.devices, style);
    if (check.why_no_gpu.empty()) return line;
    return line + style(Ink::faint, " alone: " + check.why_no_gpu);
}

Lines findings_view(const std::vector<Finding>& findings, Detail detail, const Style& style) {
    constexpr std::size_t most_at_run_time = 3;
    if (findings.empty()) return {};
    RenderOptions options = render_options(style, fs::current_path());
    const Finding& first = findings.front();
    const bool build_failed = first.severity == Severity::error &&
                              (first.kind == Kind::compile || first.kind == Kind::link);
    if (detail == Detail::folded) options.most = build_failed ? 1 : most_at_run_time;
    return lines_of(replaced(render(findings, options), "\t", "    "));
}

Lines unsupported_view(const std::vector<std::string>& unsupported, const Style& style) {
    if (unsupported.empty()) return {};
    Lines lines = {style(Ink::yellow, "unsupported:") + " the simulator does not implement"};
    for (const std::string& what : unsupported)
        append(lines, wrapped(printable(what), style.width, "  - "));
    append(lines, wrapped("That is a limit of the simulator and no fault of the program, which a "
                          "GPU can run. docs/learner/simulator.md lists what is implemented.",
                          style.width));
    return lines;
}

Lines teaching_view(const std::string& lesson_id, const Style& style) {
    try {
        const Lesson lesson = Course(course_root()).select_one(lesson_id);
        return wrapped("Lesson " + lesson.number() +
                           " has the background: " + style(Ink::cyan, "./clinic show " + lesson.id),
                       style.width);
    } catch (const CourseError&) {
        return {};
    }
}

Lines budgets_view(const std::vector<BudgetResult>& budgets, const Style& style) {
    Lines lines;
    for (const BudgetResult& budget : budgets) {
        lines.push_back(fmt::format("{} {}: {:.6g} ({})",
                                    budget.met ? style(Ink::green, "✓") : style(Ink::red, "✗"),
                                    budget.name, budget.value, budget.limit));
    }
    return lines;
}

Lines check_view(const Check& check, Detail detail, const Style& style) {
    const CheckResult& result = check.result;
    Lines lines;
    if (result.verdict == Verdict::pass) lines = success_view(check, style);
    add_paragraph(lines, unsupported_view(result.unsupported, style));
    add_paragraph(lines, findings_view(result.findings, detail, style));
    add_paragraph(lines, budgets_view(result.budgets, style));
    add_paragraph(lines, output_view(result, detail, style));
    add_paragraph(lines, pictures_view(result, style));
    add_paragraph(lines, {(result.pictures.empty() ? "Details: " : "Pictures and details: ") +
                          style(Ink::cyan, shown_path(check.page))});
    return lines;
}

}  // namespace clinic
