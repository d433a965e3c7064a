#include <cmath>
#include <sstream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "build/libraries.hpp"
#include "finding/render.hpp"
#include "judge/catch.hpp"
#include "simulator/programs.hpp"

namespace clinic {
namespace {

// As run_case names them.
const std::string twins = "../libraries/programs/twins";

const Lines& built_libraries() {
    static const Lines words = words_of("-lcublas -lcublasLt -lcurand -lcufft -lcuda -lnvrtc");
    static const Lines lacks = build_stand_ins(words, [](double) {});
    INFO(joined(lacks, "\n"));
    REQUIRE(lacks.empty());
    return words;
}

fs::path own_folder() { return toolchain().source_root / "tests/simulator/libraries"; }

RunResult run_source(const fs::path& source, const Lines& arguments = {}) {
    BuildRequest request;
    request.sources = {own_folder() / source};
    request.libraries = built_libraries();
    request.include_folders = {toolchain().source_root / "common"};
    if (source.stem() == "hopper") request.least_architecture = "sm_90a";
    request.folder = toolchain().build_root / "programs/library_probes" / source.stem();
    const BuildResult result = build_program(request);
    INFO(result.log);
    REQUIRE(result.program);
    RunOptions options;
    options.command.arguments = arguments;
    return run_program(*result.program, options);
}

struct Row {
    explicit Row(const std::string& line) {
        std::istringstream fields(line);
        for (std::string* field : {&calls, &bound, &outcome}) std::getline(fields, *field, '\t');
    }

    std::string calls, bound, outcome;
};

void check_agreement(const Row& replayed, const Row& recorded) {
    CAPTURE(recorded.calls, recorded.outcome, replayed.outcome);
    REQUIRE(replayed.calls == recorded.calls);
    if (replayed.bound == "exact") {
        CHECK(replayed.outcome == recorded.outcome);
        return;
    }
    const Lines got = words_of(replayed.outcome), wanted = words_of(recorded.outcome);
    REQUIRE(got.size() == wanted.size());
    for (std::size_t i = 0; i < got.size(); ++i)
        CHECK(std::abs(std::stod(got[i]) - std::stod(wanted[i])) <= std::stod(replayed.bound));
}

TEST_CASE("the libraries give the statuses and results that NVIDIA's gave on a GPU") {
    const std::string name = GENERATE("cublas", "cublas_lt", "curand", "cufft", "driver", "hopper");
    const RunResult run = run_source("probes/" + name + ".cu");
    INFO(name << '\n' << joined(run.report.unsupported, "\n"));
    const Lines replayed = lines_of(run.process.output);
    const Lines recorded = lines_of(read_file(own_folder() / "recordings" / (name + ".tsv")));
    REQUIRE(replayed.size() == recorded.size());
    for (std::size_t i = 0; i < recorded.size(); ++i)
        check_agreement(Row(replayed[i]), Row(recorded[i]));
    // The probes pass bad arguments on purpose, but order all their work and fill all their
    // buffers.
    for (const Finding& finding : run.findings) {
        INFO(render({finding}));
        CHECK((finding.kind != Kind::race && finding.kind != Kind::uninitialised &&
               finding.kind != Kind::crash));
    }
}

TEST_CASE("each mistake with a library is named at its line, and its correct twin passes") {
    built_libraries();
    check_faults(twins);
    check_correct_cases(twins, Mode::debug);
    check_correct_cases(twins, Mode::debug, false);
}

TEST_CASE("a library's work counts as a launch") {
    built_libraries();
    CHECK(run_case(twins, "row_major_product", Mode::debug).report.work.launches == 1);
}

TEST_CASE("a run says where its values may differ from a GPU's, and only there") {
    built_libraries();
    const auto notes = [](const char* name) {
        return joined(run_case(twins, name, Mode::debug).report.notes, "\n");
    };
    CHECK(notes("row_major_product").empty());
    CHECK_THAT(notes("tensor_float_product"), ContainsSubstring("less than a float's precision"));
    CHECK_THAT(notes("normal_values"), ContainsSubstring("last digits"));
}

TEST_CASE("a function that a library lacks is named when it is called") {
    built_libraries();
    const RunResult run = run_case(twins, "missing_function", Mode::debug);
    CHECK(run.verdict() == Verdict::unsupported);
    CHECK(run.report.unsupported == Lines{"the library function cublasSgetrfBatched"});
}

TEST_CASE(
    "the driver loads PTX and fatbinaries with their lines, and names a cubin as unsupported") {
    const TempFolder folder;
    const auto load_as = [&](const std::string& form, const std::string& threads) {
        Command nvcc;
        const fs::path image = folder.path() / form;
        nvcc.arguments = {toolchain().nvcc,
                          "-" + form,
                          "-G",
                          "-arch=sm_75",
                          toolchain().no_compress_option,
                          own_folder() / "programs/kernel.cu",
                          "-o",
                          image};
        if (!fs::exists(image)) REQUIRE(run_process(nvcc).succeeded());
        return run_source("programs/loader.cu", {image, threads});
    };
    for (const std::string form : {"ptx", "fatbin"}) {
        const RunResult right = load_as(form, "8");
        CHECK(render(right.findings).empty());
        CHECK(right.process.output == "0 49\n");
        const RunResult wrong = load_as(form, "9");
        REQUIRE(wrong.findings.size() == 1);
        CHECK(wrong.findings[0].kind == Kind::out_of_bounds);
        CHECK(fs::path(wrong.findings[0].locations.at(0).file).filename() == "kernel.cu");
        CHECK(wrong.findings[0].locations.at(0).line == 2);
    }
    const RunResult cubin = load_as("cubin", "8");
    CHECK(cubin.verdict() == Verdict::unsupported);
    CHECK_THAT(joined(cubin.report.unsupported, "\n"), ContainsSubstring("a cubin"));
}

TEST_CASE("a fault in a kernel from NVRTC has its line in the text that was compiled") {
    built_libraries();
    const RunResult run = run_case(twins, "compiled_overrun", Mode::debug);
    REQUIRE(run.findings.size() == 1);
    CHECK(run.findings[0].kind == Kind::out_of_bounds);
    CHECK(fs::path(run.findings[0].locations.at(0).file).filename() == "count_up.cu");
    CHECK(run.findings[0].locations.at(0).line == 2);
}

}  // namespace
}  // namespace clinic
