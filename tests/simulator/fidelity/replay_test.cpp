// Runs the probes on the simulator, and compares what they print with a GPU's recordings.
#include <algorithm>
#include <sstream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "build/run.hpp"
#include "judge/catch.hpp"
#include "recording.hpp"

using namespace clinic;
using fidelity::Recording;

namespace {

const fs::path folder = FIDELITY_FOLDER;

Recording recorded(const std::string& suite) {
    Recording recording =
        fidelity::parse_recording(read_text(folder / "recordings" / (suite + ".tsv")));
    REQUIRE_FALSE(recording.empty());
    return recording;
}

void check_same(const Recording& gpu, const Recording& simulator) {
    const std::vector<std::string> differences = fidelity::differences(gpu, simulator);
    INFO(joined(differences, "\n"));
    CHECK(differences.empty());
}

RunResult run(const Program& program, const RunOptions& options) {
    RunResult result = run_program(program, options);
    INFO(result.process.error_output << joined(result.report.unsupported, "\n"));
    REQUIRE(result.process.succeeded());
    return result;
}

// With the checkers and without, because some instructions take another path for them.
void replay(const fs::path& suite) {
    for (const bool checks : {false, true}) {
        CAPTURE(suite, checks);
        RunOptions options;
        options.command.arguments = {suite};
        options.simulator.checks = checks;
        const RunResult result = run({FIDELITY_PROBE}, options);
        check_same(recorded(suite.stem()), fidelity::parse_recording(result.process.output));
        for (const Finding& finding : result.findings) {
            if (finding.severity == Severity::error)
                FAIL_CHECK("a false alarm: " << finding.message);
        }
    }
}

std::vector<fs::path> files_in(const fs::path& parent, const std::string& extension) {
    std::vector<fs::path> files;
    for (const fs::path& file : fs::directory_iterator(parent)) {
        if (file.extension() == extension) files.push_back(file);
    }
    std::sort(files.begin(), files.end());
    REQUIRE_FALSE(files.empty());
    return files;
}

Program built(const std::string& name, std::vector<fs::path> sources) {
    BuildRequest request;
    request.sources = std::move(sources);
    request.mode = Mode::optimised;
    request.folder = toolchain().build_root / "fidelity" / name;
    const BuildResult result = build_program(request);
    INFO(result.log);
    REQUIRE(result.program);
    return *result.program;
}

struct Counted {
    double sectors = 0;
    double conflicts = 0;
    double divergent_branches = 0;
    double local_bytes = 0;
    double occupancy = 0;
};

// In the order of the metrics in `record`.
Counted counted_by_ncu(const std::string& values) {
    std::istringstream numbers(values);
    const auto sum_of = [&](int count) {
        double sum = 0;
        for (double number = 0; count-- > 0 && numbers >> number;) sum += number;
        return sum;
    };
    return {sum_of(2), sum_of(2), sum_of(1), sum_of(2), sum_of(1) / 100};
}

}  // namespace

TEST_CASE("every form of instruction gives a GPU's results", "[instructions]") {
    for (const fs::path& forms : files_in(folder / "forms", ".txt")) replay(forms);
}

TEST_CASE("matrix instructions give a GPU's results, in the same lanes", "[instructions]") {
    replay("matrices");
}

TEST_CASE("a result beyond its tolerance is a difference", "[instructions]") {
    const auto agree = [](const std::string& rule, const std::string& gpu, const std::string& own) {
        return fidelity::differences({{"", {rule, gpu}}}, {{"", {rule, own}}}).empty();
    };
    CHECK(agree("f32 ulps 2", "0 3f800000", "0 3f800002"));
    CHECK_FALSE(agree("f32 ulps 2", "0 3f800000", "0 3f800003"));
    CHECK_FALSE(agree("f32 ulps 2", "0 3f800000", "0"));
    CHECK_FALSE(agree("f32 relative -11", "7fffffff", "3f800000"));
    CHECK(agree("f32 absolute -20", "0", "35000000"));
    CHECK_FALSE(agree("f32 absolute -20", "0", "36000000"));
    CHECK_FALSE(agree("f16x2 relative -10", "3c003c00", "3c023c00"));
    CHECK_FALSE(agree("exact", "1", "2"));
    CHECK(fidelity::differences({{"a", {"exact", "1"}}}, {{"b", {"exact", "1"}}}).size() == 2);
}

TEST_CASE("the probe compares only with a whole file that it saved", "[instructions]") {
    const TempFolder scratch;
    const fs::path forms = scratch.path() / "forms.txt";
    const fs::path saved = scratch.path() / "saved";
    write_file_atomically(forms, "add.<s,u>32 $r, $a, $b\n");
    const auto probe = [&](const std::string& option) {
        RunOptions options;
        options.command.arguments = {forms, option, saved};
        return run_program({FIDELITY_PROBE}, options);
    };
    REQUIRE(probe("--save").process.succeeded());
    const RunResult same = probe("--against");
    CHECK(same.process.succeeded());
    CHECK(same.process.output.empty());
    CHECK(same.findings.empty());

    const std::string whole = read_file(saved);
    for (const std::string& spoilt : {std::string(), whole.substr(0, whole.size() - 1)}) {
        write_file_atomically(saved, spoilt);
        CHECK_THAT(probe("--against").process.error_output, ContainsSubstring("cut off"));
    }
}

TEST_CASE("textures and surfaces give a GPU's results", "[textures]") {
    replay("textures");
    replay("surfaces");
}

TEST_CASE("the runtime answers bad arguments as NVIDIA's does", "[api]") {
    Recording gpu = recorded("api");
    for (auto& [name, entry] : gpu) {
        // For a handle that has been destroyed, the simulator has a better answer.
        if (entry.values == "crash") {
            entry.values =
                "cudaSuccess cudaErrorInvalidResourceHandle; last cudaErrorInvalidResourceHandle";
        }
    }
    RunOptions options;
    options.simulator.checks = false;
    Recording simulator = fidelity::parse_recording(
        run(built("api", files_in(folder / "api", ".cu")), options).process.output);
    for (auto& [name, entry] : simulator) {
        // The recording is of CUDA 13, which gave up this code for a launch of a bad shape.
        const bool has_shape = starts_with(name, "launch(") || contains(name, ", 2000)");
        if (FIDELITY_CUDA_MAJOR >= 13 || !has_shape) continue;
        entry.values = replaced(entry.values, "InvalidConfiguration", "InvalidValue");
    }
    check_same(gpu, simulator);
}

TEST_CASE("the counters agree with ncu's", "[counters]") {
    RunOptions options;
    options.simulator.profile = true;
    const RunResult result = run(built("counters", {folder / "counters.cu"}), options);
    const Recording recording = recorded("counters");
    REQUIRE(result.report.kernels.size() == recording.size());
    std::map<std::string, Counted> ncu;
    std::map<std::string, Counted> own;
    for (const sim::KernelProfile& kernel : result.report.kernels) {
        CAPTURE(kernel.name);
        const sim::Counters& counters = kernel.counters;
        const Counted& expected = ncu[kernel.name] =
            counted_by_ncu(recording.at(kernel.name).values);
        const Counted& actual = own[kernel.name] = {
            double(counters.global_sectors), double(counters.bank_conflicts),
            double(counters.divergent_branches), double(counters.local_bytes), kernel.occupancy};
        CHECK(actual.sectors == expected.sectors);
        CHECK(actual.conflicts == expected.conflicts);
        CHECK(actual.divergent_branches == expected.divergent_branches);
        // This is the array that ptxas moves from local memory to registers.
        if (kernel.name != "local<16, 1>") CHECK(actual.local_bytes == expected.local_bytes);
    }
    // The recorded GPU has more shared memory than the simulated one, so only the order can agree.
    const auto check_falls = [&](const std::vector<std::string>& kernels) {
        for (std::size_t i = 1; i < kernels.size(); ++i) {
            CAPTURE(kernels[i]);
            CHECK(ncu.at(kernels[i]).occupancy < ncu.at(kernels[i - 1]).occupancy);
            CHECK(own.at(kernels[i]).occupancy < own.at(kernels[i - 1]).occupancy);
        }
    };
    check_falls({"occupancy<256, 0>", "occupancy<768, 0>", "occupancy<32, 0>"});
    check_falls({"occupancy<256, 0>", "occupancy<128, 20480>", "occupancy<128, 49152>"});
}
