// The tools and folders that CMake found, and the devices that a program can be built for.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clinic {

enum class Device { sim, gpu };
// Debug builds (-G) show faults that the optimiser would erase. Optimised ones are for speed and
// for counting work.
enum class Mode { debug, optimised };

std::string_view name_of(Device device);
std::string_view name_of(Mode mode);
std::optional<Device> device_named(std::string_view name);
std::optional<Mode> mode_named(std::string_view name);

struct Toolchain {
    std::filesystem::path source_root;  // holds lessons/, solutions/, common/ and tests/
    std::filesystem::path build_root;   // CMake's binary folder
    std::filesystem::path cmake;
    std::filesystem::path nvcc;
    std::string cuda_version;  // such as "13.0.88"
    std::filesystem::path host_compiler;
    std::string host_compiler_version;
    std::filesystem::path nvcc_host_compiler;  // empty: nvcc chooses
    std::vector<std::filesystem::path> cuda_include_folders;
    std::vector<int> architectures;           // that nvcc compiles for, as 75 for sm_75
    std::string nvcc_options;                 // the heading of each in `nvcc --help`, one to a line
    std::string no_compress_option;           // its spelling depends on the toolkit
    std::filesystem::path simulator_library;  // target clinic_cudart
    std::filesystem::path cudart_library;     // NVIDIA's static runtime
    std::filesystem::path worker_library;     // target clinic_worker_main
    std::filesystem::path fmt_library;        // which the simulator loads; empty if it is built in
};

const Toolchain& toolchain();

// "cmake" or "ctest", from the installation that configured this build.
std::string cmake_tool(const std::string& name);

struct GpuStatus {
    bool usable = false;
    std::string name;        // of the first GPU, if there is one
    int driver_version = 0;  // the newest CUDA that the driver runs, as 12040 for 12.4
    std::string problem;     // why it is not usable
    int capability = 0;      // as 75 for 7.5
};

// Asks the driver, once. With no driver installed this takes no noticeable time.
const GpuStatus& gpu_status();

// What every lesson runs on, unless it says otherwise.
constexpr const char* base_architecture = "sm_75";

// Why the GPU cannot run code for an architecture such as "sm_80", or empty if it can. Code for
// one that ends in "a" runs on that generation alone.
std::string why_unfit(const GpuStatus& gpu, const std::string& architecture);

// The value of -arch for this GPU: "native" if nvcc knows it, or else the newest older one, whose
// PTX the driver can translate.
std::string architecture_for(const GpuStatus& gpu, const Toolchain& tools = toolchain());

}  // namespace clinic
