#include <nlohmann/json.hpp>

#include "base/words.hpp"
#include "judge/catch.hpp"
#include "testing/test_course.hpp"

namespace clinic::runner {
namespace {

TEST_CASE("run builds several files, and passes input, output and arguments through", "[.run]") {
    const TestCourse course;
    write_file_atomically(course.root() / "my headers/scale.hpp", "int scaled(int value);\n");
    write_file_atomically(course.root() / "main.cpp", R"(#include <cstdio>
#include "scale.hpp"
int main(int argc, char** argv) {
    int value = 0;
    if (std::scanf("%d", &value) != 1) return 3;
    std::printf("%s %d\n", argv[argc - 1], scaled(value));
})");
    write_file_atomically(course.root() / "scale.cu", R"(__device__ int result;
__global__ void scale(int value) { result = FACTOR * value; }
int scaled(int value) {
    scale<<<1, 1>>>(value);
    cudaMemcpyFromSymbol(&value, result, sizeof value);
    return value;
})");
    const auto run = [&](const Lines& more, const std::string& input) {
        Lines arguments = {"run", "main.cpp", "-I", "my headers", "scale.cu", "-DFACTOR=6"};
        append(arguments, more);
        return course.clinic(arguments, input);
    };
    const ProcessResult plain = run({"--", "--json"}, "7");
    CHECK(plain.exit_code == 0);
    CHECK(plain.output == "--json 42\n");
    CHECK_THAT(plain.error_output, ContainsSubstring("ran ✓   (simulator"));

    const ProcessResult failed = run({"--json"}, "");
    CHECK(failed.exit_code == 1);
    const auto json = nlohmann::json::parse(failed.output);
    CHECK(json["format"] == 1);
    CHECK(json["verdict"] == "fail");
    CHECK(json["stage"] == "run");
    CHECK(json["exit_code"] == 3);

    const std::string profile = run({"--profile"}, "7").error_output;
    CHECK_THAT(profile, ContainsSubstring("1 launch from scale.cu:4") &&
                            ContainsSubstring("\n  scale.cu:2 ") &&
                            ContainsSubstring("4 to the host") && ContainsSubstring("Timeline"));
}

TEST_CASE("a profile blames a maths function that nvcc spells out", "[.run]") {
    const TestCourse course;
    write_file_atomically(course.root() / "waves.cu", R"(__global__ void waves(float* out) {
    float sum = 0;
    for (int i = 1; i < 30; ++i)
        sum += logf(threadIdx.x + i);
    out[threadIdx.x] = sum;
}
int main() { float* out; cudaMalloc(&out, 1024); waves<<<1, 256>>>(out); cudaFree(out); })");
    const ProcessResult result =
        course.clinic({"run", "waves.cu", "--profile", "--card", "H100", "--json"});
    const auto advice =
        nlohmann::json::parse(result.output)["profile"]["kernels"][0]["estimate"]["advice"].at(0);
    CHECK(advice["habit"] == "slow_maths");
    CHECK(advice["location"]["line"] == 4);
}

TEST_CASE("run names an endless kernel, and copes with output that is not text", "[.run]") {
    const TestCourse course;
    write_file_atomically(course.root() / "spin.cu", R"(#include <cstdio>
__device__ volatile int flag = 0;
__global__ void spin() { while (flag == 0) {} }
int main() { std::puts("\xFF"); std::fflush(stdout); spin<<<1, 1>>>(); cudaDeviceSynchronize(); })");
    const ProcessResult result = course.clinic({"run", "spin.cu", "--max-steps", "1000", "--json"});
    CHECK(result.exit_code == 1);
    const auto json = nlohmann::json::parse(result.output);
    CHECK(json["findings"][0]["kind"] == "timeout");
    CHECK(json["findings"][0]["locations"][0]["line"] == 3);
    CHECK(json["stdout"] == "\xEF\xBF\xBD\n");
}

TEST_CASE("run says where a build failed, and which lesson teaches it", "[.run]") {
    const TestCourse course;
    write_file_atomically(course.root() / "main.cpp",
                          "void launch(int);\nint main() { launch(1); }\n");
    const auto json = nlohmann::json::parse(course.clinic({"run", "main.cpp", "--json"}).output);
    CHECK(json["stage"] == "link");
    CHECK(json["exit_code"].is_null());
    CHECK(json["findings"][0]["lesson"] == "undefined_reference");
}

}  // namespace
}  // namespace clinic::runner
