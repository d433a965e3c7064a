#include "simulator/programs.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <regex>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "finding/render.hpp"
#include "judge/catch.hpp"

namespace clinic {
namespace {

// Low, so that the endless loops end soon.
constexpr std::uint64_t max_steps = 2'000'000;

// These are built as `clinic run` builds a user's program.
const std::map<std::string, Lines> own_options = {
    {"async", {"-arch=sm_80"}},
    {"bulk", {"-arch=sm_90"}},
    {"warpgroups", {"-gencode=arch=compute_90a,code=sm_90a"}},
    {"habits", {}},
    {"clusters", {"-arch=sm_90"}},
    {"matrices", {"-arch=sm_80"}},
    {"causes", {}},
    {"two_builds", {}},
    {"children", {"-rdc=true"}}};

const Program& built(const std::string& file, Mode mode) {
    static std::map<std::pair<std::string, Mode>, Program> programs;
    if (const auto known = programs.find({file, mode}); known != programs.end())
        return known->second;
    BuildRequest request;
    request.sources = {program_source(file)};
    request.include_folders = {toolchain().source_root / "common"};
    request.mode = mode;
    const std::string source = read_text(request.sources.front());
    if (std::smatch line; std::regex_search(source, line, std::regex("// Links with (.*)")))
        request.libraries = words_of(line.str(1));
    request.folder = toolchain().build_root / "programs" / file / name_of(mode);
    if (const auto own = own_options.find(file); own != own_options.end())
        request.own_options = NvccLine(own->second);
    request.with_optimised_ptx = file == "two_builds" || file == "habits";
    const BuildResult result = build_program(request);
    INFO(result.log);
    REQUIRE(result.program);
    return programs[{file, mode}] = *result.program;
}

std::vector<std::smatch> matches_in(const std::string& text, const std::regex& pattern) {
    return {std::sregex_iterator(text.begin(), text.end(), pattern), std::sregex_iterator()};
}

std::vector<int> lines_marked(const std::string& source, const std::string& mark) {
    std::vector<int> numbers;
    const std::vector<std::string> lines = lines_of(source);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (contains(lines[i] + ' ', mark + ' ')) numbers.push_back(static_cast<int>(i) + 1);
    }
    return numbers;
}

std::string text_of(const Finding& finding) {
    std::string text = finding.message + '\n' + finding.explanation;
    for (const Location& location : finding.locations) text += '\n' + location.note;
    return text;
}

}  // namespace

fs::path program_source(const std::string& file) {
    return toolchain().source_root / "tests/simulator/programs" / (file + ".cu");
}

RunOptions options_for(const Lines& arguments) {
    RunOptions options;
    options.command.arguments = arguments;
    options.command.limits.cpu_seconds = 60;
    // AddressSanitizer's library must come first in the program, and nvcc crashes with it.
    if (const char* library = std::getenv("CLINIC_TEST_PRELOAD")) {
        options.command.environment = {{"LD_PRELOAD", library}};
        options.command.limits.cpu_seconds *= 5;
    }
    if (std::getenv("CLINIC_TEST_EMULATED") != nullptr) options.command.limits.cpu_seconds *= 20;
    return options;
}

RunResult run_case(const std::string& file, const std::string& name, Mode mode,
                   sim::Settings settings) {
    RunOptions options = options_for({name});
    options.simulator = std::move(settings);
    // As in a lesson, a finding then names the line that calls one of the course's helpers.
    if (file == "bulk" || file == "warpgroups")
        options.simulator.user_folders = {program_source(file).parent_path()};
    options.simulator.awkward |= file == "awkward";
    if (file != "long_runs") options.simulator.max_steps = max_steps;
    return run_program(built(file, mode), options);
}

void check_faults(const std::string& file, const Lines& except) {
    const std::string source = read_text(program_source(file));
    const std::vector<std::smatch> faults =
        matches_in(source, std::regex(R"re((?:FAULT|WARNING)\((\w+),\s*"(.+?)",\s*"(.+?)"\))re"));
    REQUIRE(!faults.empty());
    for (const std::smatch& fault : faults) {
        const std::string name = fault[1];
        if (is_among(name, except)) continue;
        const RunResult run = run_case(file, name, Mode::debug);
        INFO(name << '\n'
                  << render(run.findings) << run.process.output
                  << joined(run.report.unsupported, "\n"));
        CHECK(!run.findings.empty());
        if (run.findings.empty()) continue;
        const Finding& finding = run.findings.front();
        CHECK(name_of(finding.kind) == fault[2].str());
        const bool only_warns = finding.kind == Kind::leak || contains(fault.str(), "WARNING(");
        CHECK((finding.severity == Severity::warning) == only_warns);
        CHECK_THAT(text_of(finding), ContainsSubstring(fault[3].str()));
        std::vector<int> lines;
        for (const Location& location : finding.locations) lines.push_back(location.line);
        REQUIRE(!lines.empty());
        CHECK(std::vector<int>{lines.front()} == lines_marked(source, "<- " + name));
        for (const int line : lines_marked(source, ".. " + name))
            CHECK(std::count(lines.begin(), lines.end(), line) > 0);
        // Only the case that needs the program to fail may have a failed expectation.
        CHECK(contains(run.process.output, "line ") == (name == "shared_copied_out"));
        CHECK(render(run_case(file, name, Mode::debug).findings) == render(run.findings));
    }
}

void check_correct_cases(const std::string& file, Mode mode, bool checks) {
    sim::Settings settings;
    settings.checks = checks;
    check_correct_cases(file, mode, settings);
}

void check_correct_cases(const std::string& file, Mode mode, const sim::Settings& settings) {
    const std::string source = read_text(program_source(file));
    const std::vector<std::smatch> cases = matches_in(source, std::regex(R"(CORRECT\((\w+)\))"));
    REQUIRE(!cases.empty());
    for (const std::smatch& one : cases) {
        const RunResult run = run_case(file, one[1], mode, settings);
        INFO(one[1] << ", " << name_of(mode) << '\n'
                    << render(run.findings) << joined(run.report.unsupported, "\n"));
        CHECK(run.findings.empty());
        CHECK(run.process.output == "OK\n");
    }
}

}  // namespace clinic
