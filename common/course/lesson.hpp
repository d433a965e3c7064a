// One lesson, as its lesson.json and its folders describe it. See
// docs/instructor/writing-lessons.md.
#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "build/toolchain.hpp"
#include "finding/finding.hpp"
#include "finding/verdict.hpp"

namespace clinic {

// A fault in the course's files or in a choice of lesson. The message is fit to show as it is.
struct CourseError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// How a starter or a wrong answer must fail: the stage, and the first finding.
struct Expectation {
    Stage stage = Stage::compile;
    Kind kind = Kind::compile;
    std::vector<std::string> messages;  // the finding's text must contain one of these

    bool is_met_by(std::optional<Stage> failed_at, const std::vector<Finding>& findings) const;
};

// From the names of a stage and a kind. Throws CourseError.
Expectation expectation_from(const std::string& stage, const std::string& kind,
                             std::vector<std::string> messages);

// A limit on counted work: `counter`, divided by `per` if that is given.
struct Budget {
    std::string name;
    std::string counter;
    std::string per;  // another counter, or what the case counts, such as "pixel"
    std::optional<double> at_most;
    std::optional<double> at_least;
    std::string why;
};

constexpr const char* lab_file_name = "lab.json";
// Beside a lesson's checks. The first two are never handed out, and the last is only in a handout.
constexpr const char* hidden_checks_name = "hidden.cpp";
constexpr const char* hidden_folder_name = "hidden";
constexpr const char* answers_folder_name = "answers";

struct Lesson {
    std::string id;
    std::string title;
    int chapter = 0;
    std::string chapter_name;  // "dense_sampling"
    int position = 0;          // within the chapter, from 1

    std::vector<std::string> files;     // that the learner edits, relative to the folder
    std::vector<std::string> supplied;  // beside them, to be read and not edited
    Expectation starter;
    std::vector<Budget> budgets;
    int points = 0;
    int minutes = 0;
    bool core = false;
    bool advanced = false;
    bool finale = false;
    bool slow = false;                  // left out of the quick self-tests
    std::vector<std::string> provides;  // filters
    std::vector<std::string> teaches;
    std::vector<std::string> required;             // "requires" in lesson.json
    std::string architecture = base_architecture;  // the least that it needs, from target.json
    std::string solution_architecture = base_architecture;  // the least that its solution needs

    std::filesystem::path root;  // of the course
    std::filesystem::path path;  // "1_colour/04_cu_in_cpp"

    std::string number() const;                  // "1.4"
    std::vector<std::string> all_files() const;  // the learner's, then those supplied
    std::filesystem::path folder() const { return root / "lessons" / path; }
    std::filesystem::path solution_folder() const { return root / "solutions" / path; }
    std::filesystem::path tests_folder() const { return root / "tests" / "lessons" / path; }
    // The pristine starter. A lab that only its instructor edits needs none besides folder().
    std::filesystem::path starter_folder() const;
    bool is_lab() const;  // a whole program: see judge/lab/lab.hpp
    // A solution's folder need not repeat the supplied files, which then are the starter's.
    std::filesystem::path solution_file(const std::string& name) const;
    // What the tests' folder holds that neither students nor their code may read.
    std::vector<std::filesystem::path> secret_paths() const;
};

// "1.4 cu_in_cpp"
std::string label_of(const Lesson& lesson);

// Throws CourseError if this machine's GPU is of the wrong generation for the lesson.
void require_fit_gpu(const Lesson& lesson);

// Whether a folder is named as a chapter or a lesson is: "1_colour", "04_cu_in_cpp".
bool is_numbered_name(const std::string& name);
// Whether a name is that of a visible file directly in a folder.
bool is_plain_file_name(const std::string& name);
// Whether a path is made of such names, and so stays inside its folder.
bool is_inner_path(const std::filesystem::path& path);

// Reads root/lessons/path/lesson.json. Throws CourseError.
Lesson load_lesson(const std::filesystem::path& root, const std::filesystem::path& path);

}  // namespace clinic
