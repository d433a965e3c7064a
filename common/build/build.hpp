// Builds a CUDA program on demand, recompiling only what has changed.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/process.hpp"
#include "build/nvcc_line.hpp"
#include "build/toolchain.hpp"
#include "finding/finding.hpp"
#include "finding/verdict.hpp"

namespace clinic {

struct BuildRequest {
    std::vector<std::filesystem::path> sources;  // .cu for nvcc; .cpp, .cc, .cxx for the host
    std::vector<std::filesystem::path> include_folders;
    std::vector<std::string> definitions;  // NAME or NAME=VALUE
    std::vector<std::string> libraries;    // for the linker: paths of archives, or -lNAME
    bool relocatable = false;              // as -rdc=true, for code that has no `own_options`
    // The other options of a user's own program, which may also have .c files. On the simulator,
    // such a program is compiled once more, optimised, to learn its registers and stack.
    std::optional<NvccLine> own_options;
    // Links the library behind own/picture.hpp if the program uses it. Build clinic_picture first.
    bool may_read_pictures = false;
    // For a user's program, if the simulator will leave some blocks unchecked.
    bool with_optimised_ptx = false;
    Device device = Device::sim;
    Mode mode = Mode::debug;
    // Receives the objects and the program. Use one for each program, device and mode.
    std::filesystem::path folder;
    // More sources, which many programs have in common. They see only `shared_include_folders`, and
    // their objects go to `shared_folder`, so that each is compiled once.
    std::vector<std::filesystem::path> shared_sources;
    std::vector<std::filesystem::path> shared_include_folders;
    std::filesystem::path shared_folder;
    bool warnings_as_errors = false;
    // What the sources need, where they have no `own_options`. The simulator runs as just that.
    std::string least_architecture = base_architecture;
    // For the GPU. Empty: the environment's CLINIC_GPU_ARCH, or else the one for this GPU.
    std::string gpu_architecture;
    const Cancellation* cancellation = nullptr;
};

struct Program {
    std::filesystem::path executable;
    Device device = Device::sim;
};

struct BuildResult {
    std::optional<Program> program;        // absent if the build failed or is unsupported
    std::optional<Stage> failed_at;        // compile or link
    std::vector<Finding> findings;         // errors in the tools' order, then warnings
    std::vector<std::string> unsupported;  // what the program needs and the simulator lacks
    std::string log;                       // as the tools printed it
    std::string resources;                 // what ptxas printed, if the options ask to see it
    std::vector<std::filesystem::path> compiled;  // the sources that were not up to date
    bool killed = false;                          // a tool was killed from outside

    Verdict verdict() const;
};

// Faults in the program are in the result. Throws std::runtime_error if a source or a tool is
// missing, and Cancelled. Builds that share a folder take turns.
BuildResult build_program(const BuildRequest& request);

// What one of the request's `sources` is compiled to.
std::filesystem::path object_for(const BuildRequest& request, const std::filesystem::path& source);

// The compiler and its options for one source, without the options that name outputs.
std::vector<std::string> compile_command(const BuildRequest& request,
                                         const std::filesystem::path& source);

}  // namespace clinic
