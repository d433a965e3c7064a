// Starters and helpers are made from earlier solutions, so one may hold the answer to another
// lesson.
#include <algorithm>
#include <map>
#include <set>

#include "base/words.hpp"
#include "build/toolchain.hpp"
#include "course/helpers.hpp"
#include "teaching/assigning/assign.hpp"
#include "teaching/storage.hpp"

namespace clinic::teaching {
namespace {

using CodeLines = std::set<std::string>;

// Without comments, spacing and #include lines.
void add_code(const fs::path& file, CodeLines& code) {
    for (const std::string& line : lines_of(read_text(file))) {
        if (starts_with(line, "#include")) continue;
        code.insert(joined(words_of(line.substr(0, line.find("//"))), ""));
    }
}

CodeLines code_in(const Lesson& lesson, const fs::path& folder) {
    CodeLines code;
    for (const std::string& name : lesson.all_files()) {
        if (fs::exists(folder / name)) add_code(folder / name, code);
    }
    return code;
}

// Later code is adapted from a solution. Earlier code only shares its routine lines.
constexpr double share_in_later_code = 0.5;
constexpr double share_in_earlier_code = 0.9;

bool comes_before(const Lesson& first, const Lesson& second) {
    return std::pair(first.chapter, first.position) < std::pair(second.chapter, second.position);
}

// The lines that the solution has and the starter has not.
CodeLines repair_of(const Lesson& lesson) {
    CodeLines repair = code_in(lesson, lesson.solution_folder());
    for (const std::string& line : code_in(lesson, lesson.starter_folder())) repair.erase(line);
    return repair;
}

bool shows_repair(const CodeLines& shown, const Lesson& lesson, double telling_share) {
    constexpr std::size_t least_telling = 40;  // a barrier or a wait alone is in many programs
    std::size_t repair = 0;
    std::size_t found = 0;
    for (const std::string& line : repair_of(lesson)) {
        repair += line.size();
        if (shown.count(line) > 0) found += line.size();
    }
    return found >= least_telling &&
           static_cast<double>(found) >= telling_share * static_cast<double>(repair);
}

bool includes(const Lesson& lesson, const fs::path& folder, const std::string& helper) {
    const Lines names = lesson.all_files();
    return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
        return fs::exists(folder / name) && contains(read_text(folder / name), "cuda/" + helper);
    });
}

// Such a repair shares no line with the helper, although the helper is the whole answer.
bool repair_only_calls(const fs::path& helper, const Lesson& lesson) {
    constexpr std::size_t few_lines = 4;
    return is_among(lesson.id, teachers_named_in(read_text(helper))) &&
           includes(lesson, lesson.solution_folder(), helper.filename()) &&
           !includes(lesson, lesson.starter_folder(), helper.filename()) &&
           repair_of(lesson).size() <= few_lines;
}

}  // namespace

Lines giveaways(const std::vector<AssignedLesson>& lessons) {
    std::map<std::string, CodeLines> helpers;
    const fs::path folder = toolchain().source_root / "common/cuda";
    for (const fs::path& name : files_in(folder)) add_code(folder / name, helpers[name]);

    Lines warnings;
    for (const AssignedLesson& one : lessons) {
        Lines tellers;
        for (const AssignedLesson& other : lessons) {
            const double share = comes_before(other.lesson, one.lesson) ? share_in_earlier_code
                                                                        : share_in_later_code;
            if (shows_repair(code_in(other.lesson, other.lesson.starter_folder()), one.lesson,
                             share)) {
                tellers.push_back("the starter of " + other.lesson.number());
            }
        }
        for (const auto& [name, code] : helpers) {
            if (shows_repair(code, one.lesson, share_in_later_code) ||
                repair_only_calls(folder / name, one.lesson)) {
                tellers.push_back("common/cuda/" + name);
            }
        }
        if (tellers.empty()) continue;
        warnings.push_back("Warning: much of the answer to " + label_of(one.lesson) + " is in " +
                           listed(tellers, "and") + ".");
    }
    if (!warnings.empty()) {
        warnings.emplace_back(
            "That does no harm in practice work. For marks, lower such a lesson's --points, or add "
            "an assessment: see docs/instructor/assessments.md.");
    }
    return warnings;
}

}  // namespace clinic::teaching
