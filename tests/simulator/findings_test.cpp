#include <regex>

#include "judge/catch.hpp"
#include "simulator/programs.hpp"

namespace clinic {

TEST_CASE("each fault is named at its line, and its correct twin passes") {
    const std::string file =
        GENERATE("bounds", "uninitialised", "races", "waiting", "streams", "descriptions");
    check_faults(file);
    check_correct_cases(file, Mode::debug);
}

TEST_CASE("scopes, asynchronous copies, child launches and long loops are judged", "[.full]") {
    const std::string file = GENERATE("causes", "async", "children", "long_runs", "handover");
    check_faults(file);
    check_correct_cases(file, Mode::debug);
    check_correct_cases(file, Mode::debug, false);
}

TEST_CASE("matrix instructions and clusters are judged", "[.full]") {
    const std::string file = GENERATE("matrices", "clusters");
    check_faults(file);
    check_correct_cases(file, Mode::debug);
    check_correct_cases(file, Mode::optimised);
    check_correct_cases(file, Mode::optimised, false);
}

TEST_CASE("the first half that overflows is a doubt, to explain a failure", "[.full]") {
    const auto doubts = [](const char* name) {
        return run_case("matrices", name, Mode::debug).report.doubts;
    };
    REQUIRE(doubts("narrowed").size() == 1);
    REQUIRE(doubts("added").size() == 1);
    const Location narrowed = doubts("narrowed")[0].locations.at(0);
    CHECK_THAT(narrowed.note, ContainsSubstring("70000"));
    CHECK(doubts("added")[0].locations.at(0).line == narrowed.line + 1);
    CHECK(doubts("infinite_already").empty());
}

TEST_CASE("bulk copies and warpgroup products are judged", "[.full]") {
    const std::string file = GENERATE("bulk", "warpgroups");
    // In an older toolkit, cuda::memcpy_async makes no bulk copy, and the finding says so.
    const std::string& version = toolchain().cuda_version;
    if (file == "bulk" && std::regex_search(version, std::regex(R"(^12\.[0-3]\.)"))) {
        check_faults(file, {"library_unawaited"});
        CHECK_THAT(run_case(file, "library_unawaited", Mode::debug).findings.at(0).message,
                   ContainsSubstring("copy to it is still pending"));
    } else {
        check_faults(file);
    }
    check_correct_cases(file, Mode::debug);
    check_correct_cases(file, Mode::optimised);
    check_correct_cases(file, Mode::optimised, false);
}

TEST_CASE("the awkward GPU fails what relies on luck, and nothing else") {
    check_faults("awkward");
    check_correct_cases("awkward", Mode::debug);
}

TEST_CASE("correct programs pass when optimised, with checks and without", "[.full]") {
    const std::string file = GENERATE("uninitialised", "races", "waiting", "streams");
    check_correct_cases(file, Mode::optimised);
    check_correct_cases(file, Mode::optimised, false);
}

TEST_CASE("the language and NVIDIA's libraries raise no false alarm", "[.full]") {
    const std::string file = GENERATE("language", "libraries");
    check_correct_cases(file, Mode::debug);
    check_correct_cases(file, Mode::optimised);
}

TEST_CASE("the course's helpers that take a stream can be captured in a graph", "[.full]") {
    check_correct_cases("helpers", Mode::debug);
}

TEST_CASE("a fault that many threads make is one finding") {
    const RunResult run = run_case("bounds", "past_the_end", Mode::debug);
    REQUIRE(run.findings.size() == 1);
    CHECK(run.findings[0].count == 28);
}

TEST_CASE("what the simulator lacks is named, and is not the program's fault") {
    const auto [name, missing] = GENERATE(std::pair{"missing_function", "cudaIpcCloseMemHandle"},
                                          std::pair{"missing_instruction", "pmevent"});
    const RunResult run = run_case("measured", name, Mode::optimised);
    CHECK(run.verdict() == Verdict::unsupported);
    REQUIRE(run.report.unsupported.size() == 1);
    CHECK_THAT(run.report.unsupported[0], ContainsSubstring(missing));
}

TEST_CASE("a pointer to another file's device function is not taken for one of this file") {
    BuildRequest request;
    request.sources = {program_source("two_files/caller"), program_source("two_files/chooser")};
    request.folder = toolchain().build_root / "programs/two_files";
    const BuildResult built = build_program(request);
    INFO(built.log);
    REQUIRE(built.program);
    const RunResult run = run_program(*built.program, options_for({}));
    CHECK(run.process.output == "21\n");
    REQUIRE_FALSE(run.findings.empty());
    CHECK(run.findings[0].kind == Kind::crash);
    CHECK_THAT(run.findings[0].message, ContainsSubstring("device function of its .cu file"));
}

TEST_CASE("a constant that only another file's twin stands in for is pointed out") {
    BuildRequest request;
    request.sources = {program_source("two_files/reader"), program_source("two_files/filler")};
    request.folder = toolchain().build_root / "programs/two_constants";
    const BuildResult built = build_program(request);
    INFO(built.log);
    REQUIRE(built.program);
    const RunResult unfilled = run_program(*built.program, options_for({}));
    REQUIRE(unfilled.findings.size() == 1);
    CHECK(unfilled.findings[0].severity == Severity::warning);
    CHECK_THAT(unfilled.findings[0].message, ContainsSubstring("filler.cu fills another"));
    CHECK(run_program(*built.program, options_for({"with zero"})).findings.empty());
}

TEST_CASE("blocks do not start in the order of their numbers") {
    CHECK(run_case("measured", "block_order", Mode::optimised).process.output ==
          "0 2 1 4 3 5 OK\n");
}

TEST_CASE("kernels print") {
    CHECK(run_case("measured", "printing", Mode::optimised).process.output ==
          "0  1.50 text -1099511627776 x %\n1  1.50 text -1099511627776 x %\nOK\n");
}

}  // namespace clinic
