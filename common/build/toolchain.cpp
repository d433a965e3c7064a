#include "build/toolchain.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>

namespace clinic {
namespace {

constexpr int oldest_architecture = 75;

template <typename... Arguments>
bool driver_call(void* driver, const char* name, Arguments... arguments) {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(::dlsym(driver, name));
    return function != nullptr && function(arguments...) == 0;
}

GpuStatus ask_driver() {
    GpuStatus status;
    void* const driver = ::dlopen("libcuda.so.1", RTLD_LAZY);
    if (driver == nullptr) {
        status.problem = "no NVIDIA driver is installed";
        return status;
    }
    driver_call(driver, "cuDriverGetVersion", &status.driver_version);
    int device = 0;
    if (!driver_call(driver, "cuInit", 0U) || !driver_call(driver, "cuDeviceGet", &device, 0)) {
        status.problem = "the NVIDIA driver finds no GPU";
        return status;
    }
    std::array<char, 256> name{};
    driver_call(driver, "cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
    status.name = name.data();

    int major = 0;
    int minor = 0;
    driver_call(driver, "cuDeviceComputeCapability", &major, &minor, device);
    status.capability = major * 10 + minor;
    const int toolkit_major = std::stoi(toolchain().cuda_version);
    if (status.driver_version / 1000 < toolkit_major) {
        status.problem = "the driver runs CUDA " + std::to_string(status.driver_version / 1000) +
                         " at most, and nvcc is " + toolchain().cuda_version;
    } else if (major > 0 && status.capability < oldest_architecture) {
        status.problem = status.name + " has compute capability " + std::to_string(major) + "." +
                         std::to_string(minor) + ", and the course needs 7.5 or newer";
    }
    status.usable = status.problem.empty();
    return status;
}

}  // namespace

std::string_view name_of(Device device) { return device == Device::sim ? "sim" : "gpu"; }

std::string_view name_of(Mode mode) { return mode == Mode::debug ? "debug" : "optimised"; }

std::optional<Device> device_named(std::string_view name) {
    for (const Device device : {Device::sim, Device::gpu}) {
        if (name == name_of(device)) return device;
    }
    return std::nullopt;
}

std::optional<Mode> mode_named(std::string_view name) {
    for (const Mode mode : {Mode::debug, Mode::optimised}) {
        if (name == name_of(mode)) return mode;
    }
    return std::nullopt;
}

std::string cmake_tool(const std::string& name) {
    const std::filesystem::path tool = toolchain().cmake.parent_path() / name;
    return std::filesystem::exists(tool) ? tool.string() : name;
}

const GpuStatus& gpu_status() {
    static const GpuStatus status = ask_driver();
    return status;
}

std::string why_unfit(const GpuStatus& gpu, const std::string& architecture) {
    const int needed = std::stoi(architecture.substr(architecture.find('_') + 1));
    const bool is_exact = architecture.back() == 'a';
    if (is_exact ? gpu.capability == needed : gpu.capability >= needed) return "";
    return "it needs " + architecture + (is_exact ? "" : " or newer") + ", and this GPU is sm_" +
           std::to_string(gpu.capability);
}

std::string architecture_for(const GpuStatus& gpu, const Toolchain& tools) {
    int nearest = 0;
    for (const int known : tools.architectures) {
        if (known <= gpu.capability) nearest = std::max(nearest, known);
    }
    return nearest == 0 || nearest == gpu.capability ? "native" : "sm_" + std::to_string(nearest);
}

}  // namespace clinic
