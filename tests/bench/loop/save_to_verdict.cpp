// How long a learner waits between saving a file and seeing the verdict on the terminal, against a
// bare `nvcc -c` of the same file. The two are timed in turn, so that load slows both alike.
//
//   save_to_verdict [LESSON | CHAPTER]...      with none, the whole course
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include "base/text.hpp"
#include "build/simulated_line.hpp"
#include "build/toolchain.hpp"
#include "testing/test_course.hpp"
#include "testing/test_terminal.hpp"

namespace clinic {
namespace {

constexpr int rounds = 3;
constexpr double target_ratio = 3;

double seconds_for(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

using ObjectTimes = std::map<fs::path, fs::file_time_type>;

ObjectTimes objects_below(const fs::path& folder) {
    ObjectTimes times;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == ".o") times[entry.path()] = entry.last_write_time();
    }
    return times;
}

void compile_bare(const fs::path& file, const fs::path& root, const Lesson& lesson) {
    Command nvcc;
    const std::string code = code_option(lesson.solution_architecture.substr(3), "sm_");
    nvcc.arguments = {toolchain().nvcc, "-std=c++17", code, "-I", root / "common", "-x", "cu"};
    nvcc.arguments.insert(nvcc.arguments.end(), {"-c", file, "-o", root / "bare.o"});
    if (!run_process(nvcc).succeeded()) throw std::runtime_error("nvcc refused " + file.string());
}

struct Measurement {
    double ratio = 0;
    int most_rebuilt = 0;
};

// The solution is saved, because a pass runs every check and so is the longest wait.
Measurement measure(const std::string& id) {
    const TestCourse course(id);
    course.repair(id);
    const Lesson lesson = course.lesson(id);
    fs::path file = course.file_of(id);
    for (const std::string& name : lesson.files) {
        if (ends_with(name, ".cu")) file = lesson.folder() / name;
    }
    TestTerminal terminal(course.root());
    terminal.wait_for("n next lesson");

    Measurement measurement;
    std::vector<double> waits;
    std::vector<double> compiles;
    for (int round = 0; round < rounds; ++round) {
        ObjectTimes before = objects_below(course.root() / "build");
        waits.push_back(seconds_for([&] {
            write_file_atomically(file, "\n" + read_file(file));
            terminal.wait_for("Checking");
            terminal.wait_for("n next lesson");
        }));
        // By name, because a lesson that counts work compiles the saved file twice.
        std::set<fs::path> rebuilt;
        for (const auto& [object, time] : objects_below(course.root() / "build")) {
            if (before[object] != time) rebuilt.insert(object.filename());
        }
        measurement.most_rebuilt =
            std::max(measurement.most_rebuilt, static_cast<int>(rebuilt.size()));
        compiles.push_back(seconds_for([&] { compile_bare(file, course.root(), lesson); }));
    }
    measurement.ratio = median(waits) / median(compiles);
    fmt::print("{:<5} {:<22} {:7.2f} {:7.2f} {:6.2f} {:8}\n", lesson.number(), id, median(waits),
               median(compiles), measurement.ratio, measurement.most_rebuilt);
    std::fflush(stdout);
    return measurement;
}

int run_benchmark(const std::vector<std::string>& choices) {
    const Course course(toolchain().source_root);
    std::vector<Lesson> lessons = choices.empty() ? course.lessons() : std::vector<Lesson>{};
    for (const std::string& choice : choices) {
        for (const Lesson& lesson : course.select(choice)) lessons.push_back(lesson);
    }
    fmt::print("{:<28} {:>7} {:>7} {:>6} {:>8}\n", "lesson", "wait s", "nvcc s", "ratio",
               "rebuilt");
    std::vector<double> ratios;
    int most_rebuilt = 0;
    for (const Lesson& lesson : lessons) {
        const Measurement measurement = measure(lesson.id);
        ratios.push_back(measurement.ratio);
        most_rebuilt = std::max(most_rebuilt, measurement.most_rebuilt);
    }
    fmt::print(
        "median ratio {:.2f} (target: at most {}); files rebuilt by a save: {} (target: 1)\n",
        median(ratios), target_ratio, most_rebuilt);
    return median(ratios) <= target_ratio && most_rebuilt == 1 ? 0 : 1;
}

}  // namespace
}  // namespace clinic

int main(int argc, char** argv) {
    try {
        return clinic::run_benchmark({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        fmt::print(stderr, "save_to_verdict: {}\n", error.what());
        return 2;
    }
}
