#include "runner/checking/health.hpp"

#include <algorithm>

#include "judge/catch.hpp"
#include "testing/test_course.hpp"

namespace clinic::runner {
namespace {

TEST_CASE("doctor names a driver that is too old, and the step that mends it") {
    Toolchain tools = toolchain();
    tools.cuda_version = "13.0.88";
    const Health old = driver_health(tools, {false, "", 12040, "too old"});
    CHECK(old.state == Health::State::limited);
    CHECK_THAT(old.found, ContainsSubstring("12.4") && ContainsSubstring("simulator"));
    CHECK_THAT(old.step, ContainsSubstring("driver for CUDA 13"));
    CHECK(driver_health(tools, {true, "", 13000, ""}).state == Health::State::fine);
    CHECK(driver_health(tools, {}).state == Health::State::limited);
}

TEST_CASE("a GPU that nvcc does not know gets code for the nearest older one") {
    const auto gpu = [](int capability) {
        return GpuStatus{true, "A card", 13000, "", capability};
    };
    Toolchain tools;
    tools.architectures = {75, 90, 80, 86};
    CHECK(architecture_for(gpu(86), tools) == "native");
    CHECK(architecture_for(gpu(89), tools) == "sm_86");
    CHECK(architecture_for(gpu(120), tools) == "sm_90");
    CHECK(architecture_for({}, tools) == "native");

    CHECK(gpu_health(gpu(75)).state == Health::State::fine);
    CHECK(gpu_health(gpu(990)).state == Health::State::limited);
    CHECK_THAT(gpu_health(gpu(990)).found, ContainsSubstring("(sm_990) is unknown to nvcc"));
}

TEST_CASE("a GPU runs the lessons of its own and older generations, but for sm_90a") {
    const auto why = [](int capability, const char* architecture) {
        return why_unfit({true, "A card", 13000, "", capability}, architecture);
    };
    CHECK(why(86, "sm_80").empty());
    CHECK(why(90, "sm_90a").empty());
    CHECK(why(120, "sm_90").empty());
    CHECK(why(75, "sm_80") == "it needs sm_80 or newer, and this GPU is sm_75");
    CHECK(why(120, "sm_90a") == "it needs sm_90a, and this GPU is sm_120");
}

TEST_CASE("doctor notices a toolkit that has gone, and a deleted lesson file") {
    Toolchain tools = toolchain();
    CHECK(toolkit_health(tools).state == Health::State::fine);
    tools.nvcc = "/nowhere/nvcc";
    CHECK(toolkit_health(tools).state == Health::State::broken);

    const TestCourse course;
    CHECK(lessons_health(course.root()).state == Health::State::fine);
    fs::remove(course.file_of("1.1"));
    CHECK(lessons_health(course.root()).step == "Run: ./clinic reset first_kernel");
}

TEST_CASE("a program builds for a GPU that is newer than nvcc", "[.check]") {
    const TestCourse course;
    write_file_atomically(course.root() / "driver.cpp", R"(extern "C" {
int cuInit(unsigned) { return 0; }
int cuDriverGetVersion(int* version) { *version = 99000; return 0; }
int cuDeviceGet(int* device, int) { *device = 0; return 0; }
int cuDeviceComputeCapability(int* major, int* minor, int) { *major = 99; *minor = 0; return 0; }
})");
    const auto run = [&](const std::vector<std::string>& arguments) {
        Command command;
        command.arguments = arguments;
        command.directory = course.root();
        command.environment = {{"CLINIC_ROOT", course.root()}, {"LD_LIBRARY_PATH", course.root()}};
        command.merge_streams = true;
        const ProcessResult result = run_process(command);
        INFO(result.output);
        REQUIRE(result.exit_code == 0);
        return result.output;
    };
    run({toolchain().host_compiler, "-shared", "-fPIC", "driver.cpp", "-o", "libcuda.so.1"});
    CHECK_THAT(run({clinic_program(), "doctor"}), ContainsSubstring("(sm_990)"));
    // The program refuses to build for any GPU but the newest that nvcc knows.
    const std::vector<int>& known = toolchain().architectures;
    const std::string newest = std::to_string(*std::max_element(known.begin(), known.end()) * 10);
    write_file_atomically(course.root() / "main.cu",
                          "static_assert(__CUDA_ARCH_LIST__ == " + newest + ");\nint main() {}\n");
    run({clinic_program(), "run", "main.cu", "--device", "gpu"});
    run({clinic_program(), "run", "main.cu", "--device", "gpu", "-arch=native"});
}

TEST_CASE("doctor passes a working compiler, and names one that is too new", "[.check]") {
    const TestCourse course;
    CHECK(course.clinic({"doctor"}).exit_code == 0);

    Command doctor;
    doctor.arguments = {clinic_program(), "doctor"};
    doctor.environment = {{"CLINIC_ROOT", course.root()},
                          {"NVCC_APPEND_FLAGS", "-Xcompiler -U__GNUC__,-D__GNUC__=99"}};
    const ProcessResult result = run_process(doctor);
    CHECK(result.exit_code == 1);
    CHECK_THAT(result.output, ContainsSubstring("too new") && ContainsSubstring("Install g++-1"));
}

}  // namespace
}  // namespace clinic::runner
