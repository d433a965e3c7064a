#include "build/commands.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/files.hpp"
#include "base/text.hpp"
#include "build/libraries.hpp"
#include "build/simulated_line.hpp"

namespace clinic {
namespace {

constexpr int tool_cpu_seconds = 180;
constexpr int tool_wall_seconds = 900;

using Words = std::vector<std::string>;

std::string architecture_of(const BuildRequest& request) {
    const std::string& least = request.least_architecture;
    if (request.device == Device::sim || least.back() == 'a') return least;
    if (!request.gpu_architecture.empty()) return request.gpu_architecture;
    const char* const chosen = std::getenv("CLINIC_GPU_ARCH");
    return chosen != nullptr && *chosen != '\0' ? chosen : architecture_for(gpu_status());
}

Words architecture_options(const std::string& name) {
    if (name.back() != 'a') return {"-arch=" + name};
    return {code_option(name.substr(3), "sm_"), code_option(name.substr(3), "compute_")};
}

// On the simulator, host code is never optimised: findings name its lines.
bool optimises_host(const BuildRequest& request) {
    return request.device == Device::gpu && request.mode == Mode::optimised;
}

// Under -G, nvcc 12.0 and 12.1 copy a __grid_constant__ tensor map to the stack, where a GPU cannot
// use it. The simulator allows for that.
bool debugging_breaks_tensor_maps(const BuildRequest& request) {
    const std::string& version = toolchain().cuda_version;
    if (request.device != Device::gpu) return false;
    if (!starts_with(version, "12.0.") && !starts_with(version, "12.1.")) return false;
    return request.own_options ? gpu_status().capability >= 90
                               : starts_with(request.least_architecture, "sm_90");
}

std::string line_option(const BuildRequest& request) {
    const bool debugs = request.mode == Mode::debug && !debugging_breaks_tensor_maps(request);
    return debugs ? "-G" : "-lineinfo";
}

// The options that every compilation and the device link have.
Words nvcc_base(const NvccLine& own) {
    const Toolchain& tools = toolchain();
    Words words = {tools.nvcc};
    if (!own.has("std")) words.emplace_back("-std=c++17");
    if (!tools.nvcc_host_compiler.empty() && !own.has("compiler-bindir")) {
        append(words, {"-ccbin", tools.nvcc_host_compiler});
    }
    return words;
}

NvccLine own_compiler_options(const BuildRequest& request) {
    return request.own_options.value_or(NvccLine())
        .without({"library", "library-path", "linker-options", "cudart", "cudadevrt"});
}

Words course_device_options(const BuildRequest& request) {
    Words words = architecture_options(architecture_of(request));
    if (request.relocatable) words.emplace_back("-rdc=true");
    if (request.device == Device::sim) {
        words.push_back(toolchain().no_compress_option);
        // nvcc takes this one to mean that there is no device link either.
        if (!request.relocatable) append(words, {"-cudart", "none"});
    }
    append(words, {line_option(request), "-g", "-Xcompiler", debug_format});
    return words;
}

// On a GPU the user's options stand, and the course's fill in for those that are missing.
Words own_gpu_options(const BuildRequest& request, const NvccLine& own) {
    const bool is_chosen = !own.first_of({"gpu-architecture", "generate-code"}).empty() &&
                           own.value("gpu-architecture") != "native" &&
                           !choose_architecture(own).is_too_old;
    Words words = (is_chosen ? own : without_architectures(own)).words();
    if (!is_chosen) words.push_back("-arch=" + architecture_of(request));
    if (own.first_of({"optimize", "generate-line-info", "device-debug", "ptxas-options"}).empty()) {
        words.push_back(line_option(request));
    }
    append(words, {"-g", "-Xcompiler", debug_format});
    return words;
}

Words device_options(const BuildRequest& request, const NvccLine& own) {
    if (!request.own_options) return course_device_options(request);
    return request.device == Device::sim ? simulated_words(own, request.mode)
                                         : own_gpu_options(request, own);
}

Words nvcc_command(const BuildRequest& request, const fs::path& source) {
    NvccLine own = own_compiler_options(request);
    Words words = nvcc_base(own);
    if (source.extension() == ".c" && !own.has("x")) {
        own = own.without({"std"});  // which is C++'s
        words.erase(std::remove(words.begin(), words.end(), "-std=c++17"), words.end());
    }
    append(words, device_options(request, own));
    // Otherwise a host call made through a template is a warning, and the kernel does nothing.
    append(words, {"-Werror", "cross-execution-space-call"});
    // Under the user's -Werror, more warnings would fail a build that passes elsewhere.
    if (!contains(joined(own.words(), " "), "-Werror")) {
        words.emplace_back("-Xcompiler=-Wall,-Wextra,-Wno-unused-parameter,-Wno-unknown-pragmas");
    }
    return words;
}

Words host_command() {
    Words words = {toolchain().host_compiler, "-std=c++17", debug_format, "-Wall", "-Wextra",
                   "-Wno-unused-parameter"};
    for (const fs::path& folder : toolchain().cuda_include_folders) {
        // As a system folder, /usr/include would move ahead of the C++ library's own headers.
        if (folder != "/usr/include") append(words, {"-isystem", folder});
    }
    return words;
}

Words preprocessor_options(const BuildRequest& request) {
    Words words;
    for (const fs::path& folder : request.include_folders) {
        append(words, {"-I", fs::absolute(folder).lexically_normal()});
    }
    for (const std::string& definition : request.definitions) words.push_back("-D" + definition);
    return words;
}

Words device_command(const BuildRequest& request, const Words& options) {
    Words words = nvcc_base(own_compiler_options(request));
    append(words, preprocessor_options(request));
    append(words, options);
    return words;
}

void add_linker_words(Words& command, const Words& words) {
    for (const std::string& word : words) append(command, {"-Xlinker", word});
}

void add_simulated_libraries(Words& command, const Words& libraries) {
    const fs::path& runtime = toolchain().simulator_library;
    if (!fs::exists(runtime)) {
        throw std::runtime_error("the simulator has not been built: " + runtime.string());
    }
    for (const std::string& word : libraries) {
        const NvidiaLibrary* library = nvidia_library_in(word);
        if (library == nullptr) {
            command.push_back(word);
        } else if (!library->target.empty()) {
            add_linker_words(command, stand_in_words(library->stand_in()));
        }
    }
    add_linker_words(command, stand_in_words(runtime));
}

void add_real_libraries(Words& command, const Words& libraries) {
    const fs::path& runtime = toolchain().cudart_library;
    if (!fs::exists(runtime))
        throw std::runtime_error("this CUDA Toolkit has no libcudart_static.a");
    const fs::path folder = runtime.parent_path();
    if (std::any_of(libraries.begin(), libraries.end(), nvidia_library_in)) {
        append(command, {"-L", folder, "-L", folder / "stubs"});
        add_linker_words(command, {"-rpath", folder});
    }
    std::copy_if(libraries.begin(), libraries.end(), std::back_inserter(command),
                 [](const std::string& word) { return !starts_with(word, "-lcudart"); });
    append(command, {runtime, "-ldl", "-lrt"});
}

}  // namespace

Words compile_command(const BuildRequest& request, const fs::path& source) {
    const bool needs_nvcc = source.extension() == ".cu" || source.extension() == ".c" ||
                            !own_compiler_options(request).words().empty();
    Words words = needs_nvcc ? nvcc_command(request, source) : host_command();
    if (optimises_host(request)) words.emplace_back("-O2");
    append(words, preprocessor_options(request));
    append(words, {"-c", fs::absolute(source).lexically_normal()});
    return words;
}

Words measure_command(const BuildRequest& request, const fs::path& source) {
    return device_command(request, measuring_words(own_compiler_options(request), source));
}

Words optimised_ptx_command(const BuildRequest& request, const fs::path& source) {
    return device_command(request, optimised_ptx_words(own_compiler_options(request), source));
}

Words assembly_command(const BuildRequest& request, const fs::path& source) {
    const NvccLine own = own_compiler_options(request);
    Words words = own.words();
    if (own.first_of({"gpu-architecture", "generate-code"}).empty())
        words.push_back(code_option(request.least_architecture.substr(3), "sm_"));
    if (own.first_of({"device-debug", "generate-line-info"}).empty())
        words.emplace_back("-lineinfo");
    if (request.relocatable) words.emplace_back("-rdc=true");
    words.push_back(source);
    return device_command(request, words);
}

Words start_up_command(const fs::path& source) {
    return {toolchain().host_compiler, "-x", "c", "-fPIC", "-c", source};
}

Words device_link_command(const BuildRequest& request, const std::vector<fs::path>& objects) {
    const NvccLine own = request.own_options.value_or(NvccLine())
                             .without({"x", "library", "linker-options", "cudart", "cudadevrt"});
    Words words = nvcc_base(own);
    append(words, device_options(request, own));
    words.emplace_back("-dlink");
    words.insert(words.end(), objects.begin(), objects.end());
    for (const std::string& word : request.libraries) {
        if (nvidia_library_in(word) == nullptr && !contains(word, ".so")) words.push_back(word);
    }
    return words;
}

Words link_command(const BuildRequest& request, const std::vector<fs::path>& objects) {
    const NvccLine own = request.own_options.value_or(NvccLine());
    const std::string chosen = own.value("compiler-bindir").value_or("");
    Words words = {contains(chosen, "++") ? chosen : toolchain().host_compiler.string()};
    append(words, own.passed_on("compiler-options"));
    words.insert(words.end(), objects.begin(), objects.end());
    for (const std::string& folder : own.items("library-path")) {
        append(words, {"-L", fs::absolute(folder)});
        add_linker_words(words, {"-rpath", fs::absolute(folder)});
    }
    add_linker_words(words, own.passed_on("linker-options"));
    if (request.relocatable || is_relocatable(own)) {
        words.push_back(toolchain().cudart_library.parent_path() / "libcudadevrt.a");
    }
    if (request.may_read_pictures) {
        add_linker_words(words,
                         {"--push-state", "--as-needed", "-Bdynamic",
                          toolchain().build_root / "lib/libclinic_picture.so", "--pop-state"});
    }
    if (request.device == Device::sim) {
        add_simulated_libraries(words, request.libraries);
    } else {
        add_real_libraries(words, request.libraries);
    }
    words.emplace_back("-pthread");
    return words;
}

void throw_if_tool_is_broken(const ProcessResult& outcome) {
    for (const std::string& line : lines_of(outcome.output)) {
        const bool about_option = contains(line, "option") || contains(line, "architecture");
        if (starts_with(line, "nvcc fatal") && about_option) {
            throw std::runtime_error("nvcc refuses its options: " +
                                     line.substr(line.find(':') + 2));
        }
        const bool setup = contains(line, "host_config.h") && contains(line, "#error");
        if (setup || starts_with(line, "nvcc fatal") ||
            ends_with(line, "No space left on device")) {
            throw std::runtime_error("the compiler cannot work here: " + line);
        }
    }
}

ProcessResult run_tool(Words arguments, const Cancellation* cancellation,
                       const fs::path& directory) {
    const TempFolder temporary;  // nvcc leaves its files behind when it is stopped
    Command command;
    command.arguments = std::move(arguments);
    command.environment = {{"LC_ALL", "C"}, {"TMPDIR", temporary.path()}};
    command.directory = directory;
    command.merge_streams = true;
    command.limits.cpu_seconds = tool_cpu_seconds;
    command.limits.wall_seconds = tool_wall_seconds;
    command.limits.output_bytes = std::size_t{4} << 20;
    command.cancellation = cancellation;
    return run_process(command);
}

}  // namespace clinic
