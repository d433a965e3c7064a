#include "course/lesson.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "course/fields.hpp"

namespace clinic {
namespace {

using Json = nlohmann::json;

Expectation read_expectation(const Json& json) {
    Fields fields(json);
    const auto stage = fields.required<std::string>("stage");
    const auto kind = fields.required<std::string>("kind");
    std::vector<std::string> messages = fields.strings("message");
    fields.finish();
    return expectation_from(stage, kind, std::move(messages));
}

Budget read_budget(const Json& json) {
    Fields fields(json);
    Budget budget;
    budget.name = fields.required<std::string>("name");
    budget.counter = fields.required<std::string>("counter");
    budget.why = fields.required<std::string>("why");
    fields.optional("per", budget.per);
    double limit = 0;
    if (fields.optional("at_most", limit)) budget.at_most = limit;
    if (fields.optional("at_least", limit)) budget.at_least = limit;
    fields.finish();
    if (!budget.at_most && !budget.at_least) {
        throw CourseError("the budget \"" + budget.name + "\" needs at_most or at_least");
    }
    return budget;
}

void read_fields(const Json& json, Lesson& lesson) {
    Fields fields(json);
    if (fields.required<int>("format") != 1) throw CourseError("this clinic reads only format 1");
    if (fields.required<std::string>("id") != lesson.id) {
        throw CourseError("\"id\" must be " + lesson.id + ", as in the folder's name");
    }
    lesson.title = fields.required<std::string>("title");
    lesson.files = fields.strings("files");
    lesson.supplied = fields.strings("supplied");
    lesson.starter = read_expectation(fields.required<Json>("starter"));
    std::vector<Json> budgets;
    fields.optional("budgets", budgets);
    for (const Json& budget : budgets) lesson.budgets.push_back(read_budget(budget));
    lesson.points = fields.required<int>("points");
    lesson.minutes = fields.required<int>("minutes");
    fields.optional("core", lesson.core);
    fields.optional("advanced", lesson.advanced);
    fields.optional("finale", lesson.finale);
    fields.optional("slow", lesson.slow);
    lesson.provides = fields.strings("provides");
    lesson.teaches = fields.strings("teaches");
    lesson.required = fields.strings("requires");
    fields.finish();

    if (lesson.files.empty()) throw CourseError("\"files\" must name a file for the learner");
    for (const std::string& file : lesson.all_files()) {
        const bool is_own = is_among(file, lesson.files);
        if (is_own || !lesson.is_lab() ? !is_plain_file_name(file) : !is_inner_path(file))
            throw CourseError("\"" + file + "\" is not a plain file name");
    }
}

void read_target(const Json& json, Lesson& lesson) {
    Fields fields(json);
    if (fields.required<int>("format") != 1) throw CourseError("this clinic reads only format 1");
    lesson.architecture = lesson.solution_architecture = fields.required<std::string>("arch");
    fields.optional("solution_arch", lesson.solution_architecture);
    fields.finish();
    const Lines modelled = {"sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_90a"};
    if (!is_among(lesson.architecture, modelled))
        throw CourseError("\"arch\" must be " + listed(modelled, "or"));
    if (!is_among(lesson.solution_architecture, modelled))
        throw CourseError("\"solution_arch\" must be " + listed(modelled, "or"));
}

// "04_cu_in_cpp" is 4 and "cu_in_cpp".
std::pair<int, std::string> split_name(const fs::path& folder) {
    const std::string name = folder.filename();
    if (!is_numbered_name(name)) throw CourseError(name + " is not a name such as 04_cu_in_cpp");
    return {std::stoi(name), name.substr(name.find('_') + 1)};
}

}  // namespace

bool is_numbered_name(const std::string& name) {
    const std::size_t end = name.find_first_not_of("0123456789");
    return end >= 1 && end <= 4 && name[end] == '_' && end + 1 < name.size() &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
}

bool is_plain_file_name(const std::string& name) {
    return !name.empty() && name[0] != '.' && name.find_first_of("/\\") == std::string::npos;
}

bool is_inner_path(const fs::path& path) {
    const auto is_plain = [](const fs::path& part) { return is_plain_file_name(part); };
    return !path.empty() && std::all_of(path.begin(), path.end(), is_plain);
}

Expectation expectation_from(const std::string& stage, const std::string& kind,
                             std::vector<std::string> messages) {
    if (!stage_named(stage)) {
        throw CourseError("\"" + stage +
                          "\" is no stage: use compile, link, run, result or budget");
    }
    if (!kind_named(kind)) throw CourseError("\"" + kind + "\" is no kind of finding");
    return {*stage_named(stage), *kind_named(kind), std::move(messages)};
}

bool Expectation::is_met_by(std::optional<Stage> failed_at,
                            const std::vector<Finding>& findings) const {
    if (failed_at != stage || findings.empty() || findings[0].kind != kind) return false;
    std::string text = findings[0].message + "\n" + findings[0].explanation;
    for (const Location& location : findings[0].locations) text += "\n" + location.note;
    return messages.empty() || std::any_of(messages.begin(), messages.end(),
                                           [&](const auto& part) { return contains(text, part); });
}

std::string Lesson::number() const {
    return std::to_string(chapter) + "." + std::to_string(position);
}

std::vector<std::string> Lesson::all_files() const {
    std::vector<std::string> all = files;
    all.insert(all.end(), supplied.begin(), supplied.end());
    return all;
}

bool Lesson::is_lab() const { return fs::exists(tests_folder() / lab_file_name); }

fs::path Lesson::starter_folder() const {
    const fs::path pristine = tests_folder() / "starter";
    return is_lab() && !fs::exists(pristine) ? folder() : pristine;
}

fs::path Lesson::solution_file(const std::string& name) const {
    const fs::path own = solution_folder() / name;
    const bool is_supplied = std::count(supplied.begin(), supplied.end(), name) > 0;
    return is_supplied && !fs::exists(own) ? starter_folder() / name : own;
}

std::vector<fs::path> Lesson::secret_paths() const {
    std::vector<fs::path> paths;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(tests_folder(), absent)) {
        // With an editor's backups, such as hidden.cpp~.
        const std::string name = entry.path().filename();
        if (name == hidden_folder_name || contains(name, hidden_checks_name))
            paths.push_back(entry);
    }
    return paths;
}

std::string label_of(const Lesson& lesson) { return lesson.number() + " " + lesson.id; }

void require_fit_gpu(const Lesson& lesson) {
    const std::string why = why_unfit(gpu_status(), lesson.architecture);
    if (why.empty()) return;
    throw CourseError(label_of(lesson) + " cannot run on the GPU: " + why +
                      ". Use --device sim for the simulator.");
}

Lesson load_lesson(const fs::path& root, const fs::path& path) {
    Lesson lesson;
    lesson.root = fs::absolute(root).lexically_normal();
    lesson.path = path;
    fs::path file = lesson.folder() / "lesson.json";
    try {
        std::tie(lesson.chapter, lesson.chapter_name) = split_name(path.parent_path());
        std::tie(lesson.position, lesson.id) = split_name(path);
        read_fields(Json::parse(read_text(file)), lesson);
        file = lesson.tests_folder() / "target.json";
        if (fs::exists(file)) read_target(Json::parse(read_text(file)), lesson);
    } catch (const std::exception& error) {
        throw CourseError(file.string() + ": " + error.what());
    }
    return lesson;
}

}  // namespace clinic
