#include "bench/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <thread>

#include "base/text.hpp"
#include "bench/program.hpp"
#include "bench/script.hpp"

namespace clinic::bench {
namespace {

enum class Role { ours, solution, peer, step };

struct Run {
    Role role = Role::ours;
    Contestant contestant;
    std::string variant;
    std::string name = {};

    // Runs with one key have one program.
    std::string key() const {
        return joined({contestant.program, contestant.lesson, variant}, " ") +
               (role == Role::ours ? " peers" : "");
    }
};

void add_steps(const Lesson& lesson, const Row& row, std::vector<Run>& runs) {
    const Contestant contestant{lesson.id, row.ours.program};
    if (row.starter_is_right)
        runs.push_back({Role::step, contestant, "starter", lesson.number() + " starter"});
    std::map<std::string, std::string> patches;
    for (const auto& variants : {wrong_answers(lesson), right_answers(lesson)}) {
        for (const std::string& variant : variants) {
            const std::string name = variant.substr(variant.find('/') + 1);
            if (starts_with(name, "step")) patches[name] = variant;
        }
    }
    for (const auto& [name, variant] : patches)
        runs.push_back({Role::step, contestant, variant, name});
}

std::vector<Run> runs_for(const Course& course, const Plan& plan, const Row& row) {
    std::vector<Run> runs = {{Role::ours, row.ours, plan.mine ? "learner" : "solution"}};
    if (plan.mine) runs.push_back({Role::solution, row.ours, "solution", "the solution"});
    if (plan.device == Device::gpu && !row.peer.program.empty()) {
        runs.push_back({Role::peer, row.peer, row.peer.variant, row.peer.name});
    }
    if (!plan.steps || !row.has_steps) return runs;
    if (!row.earlier_lesson.empty()) add_steps(course.select_one(row.earlier_lesson), row, runs);
    for (const std::string& id : row.earlier_solutions) {
        const std::string name = course.select_one(id).number() + " solution";
        runs.push_back({Role::step, {id, row.ours.program}, "solution", name});
    }
    add_steps(course.select_one(row.ours.lesson), row, runs);
    return runs;
}

// Several lessons build the same filter, and a learner may have worked on another of them.
void name_the_lessons(const Course& course, const Plan& plan) {
    for (const Row& row : plan.rows) {
        const Lesson lesson = course.select_one(row.ours.lesson);
        fmt::print(stderr, "{}: your code in lesson {} {}\n", row.name, lesson.number(), lesson.id);
    }
}

std::vector<Row> rows_for_this_gpu(const Course& course, const std::vector<Row>& wanted) {
    std::vector<Row> rows;
    for (const Row& row : wanted) {
        const Lesson lesson = course.select_one(row.ours.lesson);
        const std::string why = why_unfit(gpu_status(), lesson.architecture);
        if (why.empty()) {
            rows.push_back(row);
        } else if (row.for_older_gpus) {
            rows.push_back(*row.for_older_gpus);
            fmt::print(stderr, "{} runs {} in place of {}: {}.\n", row.name,
                       rows.back().ours.lesson, lesson.id, why);
        } else {
            fmt::print(stderr, "{} is left out: {}.\n", row.name, why);
        }
    }
    return rows;
}

void do_on_all_cores(const std::vector<std::function<void()>>& tasks) {
    std::atomic<std::size_t> next{0};
    std::vector<std::future<void>> threads(std::max(1U, std::thread::hardware_concurrency()));
    for (auto& thread : threads) {
        thread = std::async(std::launch::async, [&] {
            for (std::size_t i = next++; i < tasks.size(); i = next++) tasks[i]();
        });
    }
    for (auto& thread : threads) thread.get();
}

// Everything that takes the host's time. It is all done before anything is timed.
struct Preparation {
    std::vector<worker::Message> requests;  // for each row
    std::map<std::string, worker::Worker> programs;
};

Preparation prepare(const Course& course, const Plan& plan, const std::vector<Row>& rows) {
    const bool on_gpu = plan.device == Device::gpu;
    Preparation made;
    made.requests.resize(rows.size());
    std::vector<std::function<void()>> tasks;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        tasks.emplace_back([&, i] {
            made.requests[i] = rows[i].request(plan.side);
            made.requests[i]
                .set("timed", on_gpu ? 1 : 0)
                .set("estimated", plan.card.empty() ? 0 : 1);
        });
    }
    for (const Row& row : rows) {
        for (const Run& run : runs_for(course, plan, row)) {
            if (is_script(run.contestant)) continue;
            const auto [place, is_new] = made.programs.try_emplace(run.key());
            if (!is_new) continue;
            tasks.emplace_back([&, run, program = &place->second] {
                const bool peers = on_gpu && run.role == Role::ours;
                *program =
                    build_contestant(course, run.contestant, run.variant, plan.device, peers);
            });
        }
    }
    fmt::print(stderr, "Building the programs and running the references...\n");
    do_on_all_cores(tasks);
    return made;
}

RowResult run_row(const Row& row, const std::vector<Run>& runs, const worker::Message& request,
                  const Preparation& made, const std::string& card) {
    const double pixels = request.number("width") * request.number("height");
    RowResult result{row.name, pixels, pixels * row.bytes_per_pixel, row.goal, row.copy_share_goal};
    result.floors_goal = row.floors_goal;
    for (const Run& run : runs) {
        if (is_script(run.contestant)) {
            if (const auto score = run_script(run.contestant, request))
                result.peers.push_back(*score);
            continue;
        }
        std::vector<Score> scores = run_contestant(made.programs.at(run.key()), request, card);
        if (run.role == Role::ours) {
            result.ours = scores[0];
            result.peers.assign(scores.begin() + 1, scores.end());
        } else {
            scores[0].name = run.name;
            if (run.role == Role::solution) {
                result.solution = scores[0];
            } else {
                (run.role == Role::peer ? result.peers : result.steps).push_back(scores[0]);
            }
        }
    }
    return result;
}

}  // namespace

Results measure(const Plan& plan) {
    const Course course(plan.root);
    const bool on_gpu = plan.device == Device::gpu;
    if (plan.mine) name_the_lessons(course, plan);
    std::vector<Row> rows = on_gpu ? rows_for_this_gpu(course, plan.rows) : plan.rows;
    if (on_gpu) rows.push_back(copy_row());
    const Preparation made = prepare(course, plan, rows);

    Results results;
    results.gpu = on_gpu ? gpu_status().name : "";
    results.toolkit = toolchain().cuda_version;
    results.side = plan.side;
    results.mine = plan.mine;
    results.card = plan.card;
    results.has_npp = has_npp();
    fmt::print(stderr, "{}...\n",
               on_gpu              ? "Checking and timing"
               : plan.card.empty() ? "Checking and counting"
                                   : "Checking and estimating");
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::vector<Run> runs = runs_for(course, plan, rows[i]);
        results.rows.push_back(run_row(rows[i], runs, made.requests[i], made, plan.card));
    }
    if (on_gpu) {
        const RowResult copy = results.rows.back();
        results.rows.pop_back();
        if (!copy.ours.ms)
            throw std::runtime_error("a plain copy on the GPU: " + copy.ours.problem);
        results.copy_gbps = copy.bytes / (*copy.ours.ms * 1e6);
    }
    return results;
}

}  // namespace clinic::bench
