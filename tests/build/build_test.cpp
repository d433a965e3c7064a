// With the real compilers and the simulator.
#include <algorithm>

#include "base/files.hpp"
#include "build/commands.hpp"
#include "build/run.hpp"
#include "judge/catch.hpp"

using namespace clinic;

namespace {

struct Project {
    Project() { request.folder = folder / "objects"; }

    void write(const std::string& name, const std::string& text) const {
        write_file_atomically(folder / name, text);
    }
    void add(const std::string& name, const std::string& text) {
        write(name, text);
        request.sources.push_back(folder / name);
    }

    TempFolder temporary;
    fs::path folder = temporary.path() / "José's course (copy)";
    BuildRequest request;
};

}  // namespace

TEST_CASE_METHOD(Project, "only what changed is compiled again") {
    write("value.hpp", "constexpr int value = 1;\n");
    add("kernel.cu",
        "\xEF\xBB\xBF__global__ void twice(int* p) { *p *= 2; }\r\n"
        "int doubled(int x) {\r\n"
        "    int* p; cudaMalloc(&p, 4); cudaMemcpy(p, &x, 4, cudaMemcpyHostToDevice);\r\n"
        "    twice<<<1, 1>>>(p);\r\n"
        "    cudaMemcpy(&x, p, 4, cudaMemcpyDeviceToHost); cudaFree(p); return x;\r\n"
        "}\r\n");
    add("main.cpp",
        "#include \"value.hpp\"\nint doubled(int);\nint main() { return doubled(value); }\n");
    const auto exit_code = [](const BuildResult& build) {
        INFO(build.log);
        REQUIRE(build.program);
        return run_program(*build.program, {}).process.exit_code;
    };

    const BuildResult first = build_program(request);
    CHECK(first.compiled.size() == 2);
    CHECK(exit_code(first) == 2);

    write("value.hpp", "constexpr int value = 1;\n");
    CHECK(build_program(request).compiled.empty());

    write("value.hpp", "constexpr int value = 4;\n");
    const BuildResult edited = build_program(request);
    CHECK(edited.compiled == std::vector<fs::path>{folder / "main.cpp"});
    CHECK(exit_code(edited) == 8);

    write("value.hpp", "\nconstexpr int value = ;\n");
    const BuildResult broken = build_program(request);
    CHECK(broken.failed_at == Stage::compile);
    CHECK_FALSE(broken.program);
    CHECK(broken.findings.at(0).locations.at(0).file == folder / "value.hpp");
    CHECK(broken.findings.at(0).locations.at(0).line == 2);
}

TEST_CASE_METHOD(Project, "a warning is kept with its object, and can be an error") {
    add("main.cpp", "int main() { int unused; }\n");
    CHECK(build_program(request).verdict() == Verdict::pass);
    request.warnings_as_errors = true;
    const BuildResult strict = build_program(request);
    CHECK(strict.compiled.empty());
    CHECK(strict.failed_at == Stage::compile);
}

TEST_CASE_METHOD(Project, "a need for separate compilation is explained") {
    add("a.cu",
        "__device__ int elsewhere(int);\n__global__ void k(int* p) { *p = elsewhere(1); }\n");
    const BuildResult result = build_program(request);
    CHECK(result.failed_at == Stage::compile);
    CHECK_THAT(result.findings.at(0).message, ContainsSubstring("elsewhere(int)"));
    CHECK_THAT(result.findings.at(0).explanation, ContainsSubstring("-rdc"));
}

TEST_CASE_METHOD(Project,
                 "a call that only NVIDIA's runtime has is unsupported, and a typo is not") {
    add("main.cpp",
        "extern \"C\" int cudaGraphicsGLRegisterBuffer(void*, unsigned, unsigned);\n"
        "int main() { return cudaGraphicsGLRegisterBuffer(0, 0, 0); }\n");
    CHECK(build_program(request).verdict() == Verdict::unsupported);

    write("main.cpp", "extern \"C\" int cudaMaloc();\nint main() { return cudaMaloc(); }\n");
    const BuildResult typo = build_program(request);
    CHECK(typo.failed_at == Stage::link);
    CHECK(typo.findings.at(0).locations.at(0).file == folder / "main.cpp");
    CHECK(typo.findings.at(0).locations.at(0).line == 2);
}

TEST_CASE_METHOD(Project, "a user's options also reach a build for a GPU") {
    add("a.cu",
        "__device__ int one();\n__global__ void k(int* p) { *p = one(); }\nint main() {}\n");
    add("b.cu", "#if __CUDA_ARCH__ == 800\n__device__ int one() { return 1; }\n#endif\n");
    request.device = Device::gpu;
    request.own_options = NvccLine({"-rdc=true", "-arch=sm_80", "-O2"});
    request.libraries = {"-lcudart", "-lm"};
    const BuildResult result = build_program(request);
    INFO(result.log);
    CHECK(result.verdict() == Verdict::pass);
}

TEST_CASE_METHOD(Project, "a debug build for a GPU leaves a tensor map where it is") {
    add("a.cu",
        "#include <cuda.h>\n"
        "__global__ void k(const __grid_constant__ CUtensorMap map, const void** out) {\n"
        "    *out = &map;\n"
        "}\n");
    request.device = Device::gpu;
    request.least_architecture = request.gpu_architecture = "sm_90";
    std::vector<std::string> command = compile_command(request, request.sources[0]);
    std::replace(command.begin(), command.end(), std::string("-c"), std::string("-ptx"));
    REQUIRE(run_tool(command, nullptr, folder).succeeded());
    CHECK_THAT(read_text(folder / "a.ptx"), ContainsSubstring("cvta.param"));
}

TEST_CASE_METHOD(Project, "a missing source is the caller's mistake") {
    request.sources = {folder / "absent.cu"};
    CHECK_THROWS_WITH(build_program(request), ContainsSubstring("absent.cu"));
}
