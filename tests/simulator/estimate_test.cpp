#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "judge/catch.hpp"
#include "simulator/programs.hpp"

namespace clinic {
namespace {

sim::Settings estimating(bool profiles) {
    sim::Settings settings;
    settings.estimates = true;
    settings.profile = profiles;
    return settings;
}

std::vector<sim::Advice> advice_in(const std::string& name) {
    const RunResult run = run_case("habits", name, Mode::optimised, estimating(true));
    REQUIRE(run.process.output == "OK\n");
    std::vector<sim::Advice> advice = run.report.copy_advice;
    const std::vector<sim::Advice>& own = run.report.kernels.at(0).estimate.advice;
    advice.insert(advice.end(), own.begin(), own.end());
    return advice;
}

std::map<std::string, double> times_in(const std::string& table) {
    std::map<std::string, double> times;
    for (const std::string& line : lines_of(table))
        times[line.substr(0, line.find('\t'))] = std::stod(line.substr(line.find('\t')));
    return times;
}

}  // namespace

TEST_CASE("a profile names the costliest habit at its line", "[.full]") {
    const std::string habit =
        GENERATE("scattered_access", "bank_conflicts", "doubles", "contended_atomics",
                 "local_memory", "divergence", "round_trip", "repeated_upload");
    CAPTURE(habit);
    const sim::Advice first = advice_in(habit).at(0);
    CHECK(nlohmann::json(first).at("habit") == habit);
    CHECK_THAT(lines_of(read_text(first.location.file)).at(first.location.line - 1),
               ContainsSubstring("<- " + habit));
}

TEST_CASE("a profile names spills, and finds nothing to say of a tidy kernel", "[.full]") {
    const auto names_spills = [](const std::vector<sim::Advice>& advice) {
        return std::any_of(advice.begin(), advice.end(),
                           [](const sim::Advice& one) { return one.habit == sim::Habit::spills; });
    };
    CHECK(names_spills(advice_in("spills")));
    CHECK_FALSE(names_spills(advice_in("odd_stack")));
    CHECK(advice_in("tidy").empty());
}

TEST_CASE("events and clock64 read the estimate, and the program is told so", "[.full]") {
    const char* const name =
        GENERATE("events_see_a_stride", "events_agree_with_the_clock", "the_clock_sees_conflicts");
    const RunResult run = run_case("habits", name, Mode::debug, estimating(false));
    CHECK(run.process.output == "OK\n");
    CHECK(run.findings.empty());
    CHECK_THAT(run.report.notes.at(0), ContainsSubstring("estimates for NVIDIA's T4"));
}

TEST_CASE("no estimate is made for a lesson's checks", "[.full]") {
    sim::Settings judging;
    judging.profile = true;
    const RunResult run = run_case("habits", "scattered_access", Mode::optimised, judging);
    CHECK(run.report.card.empty());
    CHECK(run.report.kernels.at(0).estimate.us == 0);
}

TEST_CASE("a rehearsal changes no result and adds no finding", "[.full]") {
    const std::string file =
        GENERATE("races", "waiting", "handover", "async", "bulk", "matrices", "clusters");
    check_correct_cases(file, Mode::debug, estimating(true));
}

TEST_CASE("the estimates of the microbenchmarks follow a GPU's times", "[.full]") {
    const fs::path folder = toolchain().source_root / "tests/simulator/timing";
    BuildRequest request;
    request.sources = {folder / "microbenchmarks.cu"};
    request.least_architecture = "sm_90";
    request.mode = Mode::optimised;
    request.folder = toolchain().build_root / "programs/microbenchmarks";
    RunOptions options = options_for({});
    options.simulator = estimating(false);
    options.simulator.checks = false;
    options.simulator.card = "H200";
    const std::map<std::string, double> estimates =
        times_in(run_program(build_program(request).program.value(), options).process.output);

    std::vector<double> factors;
    for (const auto& [name, measured] : times_in(read_text(folder / "h200.tsv"))) {
        CAPTURE(name, measured, estimates.at(name));
        factors.push_back(std::exp(std::fabs(std::log(estimates.at(name) / measured))));
        CHECK(factors.back() < 3);
    }
    std::sort(factors.begin(), factors.end());
    CHECK(factors.at(factors.size() / 2) < 1.2);
}

}  // namespace clinic
