// How a user's own nvcc options become those of a build for the simulator.
#pragma once

#include "build/nvcc_line.hpp"
#include "build/toolchain.hpp"

namespace clinic {

// Findings take host lines from addr2line and ld. Given version 5, those of binutils 2.40 name the
// wrong file for an object's first functions: under CUDA 12.0, a temporary one of nvcc's.
constexpr const char* debug_format = "-gdwarf-4";

// The one architecture that stands for all those that -arch, -code and -gencode name.
struct ChosenArchitecture {
    std::string name = "75";  // to compile for: "80" or "90a"
    int gpu = 75;             // to run as, which -code may make newer
    bool is_too_old = false;  // all that were asked for are
    std::string note;         // if it is not what was asked for
};

// Throws Error if a value is no architecture.
ChosenArchitecture choose_architecture(const NvccLine& line);

// For the name "90a" and the kind "sm_" or "compute_". Unlike this option, -arch=sm_90a would also
// compile for plain compute_90.
std::string code_option(const std::string& name, const std::string& kind);

NvccLine without_architectures(const NvccLine& line);
// Whether device code is left for a device link.
bool is_relocatable(const NvccLine& line);

// The line, changed so that its output holds the PTX and the line tables that the simulator reads.
// Unless a device link needs machine code there is none, so only the measuring build runs ptxas.
Lines simulated_words(const NvccLine& line, Mode mode);

// Compiles one source's device code as the user's own build would, and prints what ptxas made of
// it.
Lines measuring_words(const NvccLine& line, const std::string& source);

// Makes the optimised PTX of one source, which the simulator runs in the blocks that it does not
// check. That is not for relocatable code.
Lines optimised_ptx_words(const NvccLine& line, const std::string& source);

}  // namespace clinic
