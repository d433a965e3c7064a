#include "build/simulated_line.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"

namespace clinic {
namespace {

struct AskedArchitecture {
    std::string name;  // "90a"
    int number = 0;
    int gpu = 0;
};

std::string architecture_name(const std::string& value) {
    for (const std::string prefix : {"sm_", "compute_", "lto_"}) {
        std::string name = value.substr(std::min(prefix.size(), value.size()));
        const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
        if (starts_with(value, prefix) && digits >= 2 && digits <= 3 &&
            is_among(name.substr(digits), {"", "a", "f"})) {
            return name;
        }
    }
    throw Error("'" + value + "' is not a GPU architecture. Name one as in -arch=sm_80.");
}

AskedArchitecture asked_for(const std::string& architecture, const Lines& codes) {
    AskedArchitecture asked{architecture_name(architecture)};
    asked.number = std::atoi(asked.name.c_str());
    for (const std::string& code : codes) {
        const int number = std::atoi(architecture_name(code).c_str());
        asked.gpu = asked.gpu == 0 ? number : std::min(asked.gpu, number);
    }
    asked.gpu = std::max(asked.gpu, asked.number);
    return asked;
}

// Of a list that may have quotes or brackets around it.
Lines names_in(std::string list) {
    std::replace_if(
        list.begin(), list.end(),
        [](char one) {
            return contains("\\\"'[],=", {&one, 1});
        },
        ' ');
    return words_of(list);
}

// "arch=compute_80,code=[sm_80,sm_86]"
AskedArchitecture asked_by_gencode(const std::string& value) {
    Lines architectures;
    Lines codes;
    Lines* list = &codes;
    for (const std::string& word : names_in(value)) {
        if (word == "arch" || word == "code") {
            list = word == "arch" ? &architectures : &codes;
        } else {
            list->push_back(word);
        }
    }
    if (architectures.size() != 1 || codes.empty()) {
        throw Error("-gencode " + value + " should be like -gencode arch=compute_80,code=sm_80.");
    }
    return asked_for(architectures[0], codes);
}

NvccLine without_link_time_optimisation(const NvccLine& line) {
    return without_architectures(line).without({"dlink-time-opt", "lto", "gen-opt-lto"});
}

// Without the files, and the options that say what to make of them.
NvccLine device_options_of(const NvccLine& line) {
    return without_link_time_optimisation(line).without(
        {NvccLine::input,
         "output-file",
         "output-directory",
         "compile",
         "device-c",
         "device-w",
         "link",
         "lib",
         "run",
         "shared",
         "fatbin",
         "relocatable-device-code",
         "generate-dependencies-with-compile",
         "generate-nonsystem-dependencies-with-compile",
         "dependency-output",
         "generate-dependency-targets",
         "dependency-target-name",
         "keep",
         "keep-dir",
         "save-temps",
         "verbose",
         "time"});
}

}  // namespace

std::string code_option(const std::string& name, const std::string& kind) {
    return "-gencode=arch=compute_" + name + ",code=" + kind + name;
}

ChosenArchitecture choose_architecture(const NvccLine& line) {
    ChosenArchitecture chosen;
    std::vector<AskedArchitecture> asked;
    for (const std::string& value : line.values("generate-code")) {
        asked.push_back(asked_by_gencode(value));
    }
    const std::string named = line.value("gpu-architecture").value_or("");
    const Lines codes = names_in(joined(line.values("gpu-code"), ","));
    if (named == "native") {
        chosen.note =
            "-arch=native is sm_75 on the simulator. For a newer GPU, name it, as in "
            "-arch=sm_80.";
    }
    if (is_among(named, {"native", "all", "all-major"})) return chosen;
    if (line.has("gpu-architecture")) asked.push_back(asked_for(named, codes));
    if (named.empty() && !codes.empty()) asked.push_back(asked_for("compute_75", codes));
    if (asked.empty()) return chosen;

    std::stable_sort(asked.begin(), asked.end(),
                     [](const auto& a, const auto& b) { return a.number < b.number; });
    const auto modelled = std::find_if(asked.begin(), asked.end(),
                                       [&](const auto& one) { return one.number >= chosen.gpu; });
    if (modelled != asked.end()) return {modelled->name, modelled->gpu, false, ""};
    chosen.is_too_old = true;
    chosen.note = "The build asks for sm_" + asked.back().name +
                  ". It was compiled for sm_75, the oldest GPU that the simulator models.";
    return chosen;
}

NvccLine without_architectures(const NvccLine& line) {
    return line.without({"gpu-architecture", "gpu-code", "generate-code"});
}

bool is_relocatable(const NvccLine& line) {
    return line.value("relocatable-device-code") == "true" || line.has("device-c") ||
           line.has("device-link") || line.has("dlink-time-opt");
}

Lines simulated_words(const NvccLine& line, Mode mode) {
    Lines words =
        without_link_time_optimisation(line)
            .without({"device-debug", "generate-line-info", "dopt", "Ofast-compile", "optimize",
                      "ptxas-options", "maxrregcount", "resource-usage", "no-compress",
                      "fatbin-options", "compress-mode", "extra-device-vectorization"})
            .words();
    const Lines inputs = line.inputs();
    const bool needs_machine_code =
        is_relocatable(line) || std::any_of(inputs.begin(), inputs.end(), is_linker_input);
    const std::string name = choose_architecture(line).name;
    words.push_back(code_option(name, "compute_"));
    if (needs_machine_code) words.push_back(code_option(name, "sm_"));
    append(words, {toolchain().no_compress_option, mode == Mode::debug ? "-G" : "-lineinfo"});
    // Higher levels merge the host's lines, and a tail call leaves no trace of its caller.
    if (line.value("optimize").value_or("0") != "0") words.emplace_back("-O1");
    append(words, {"-g", "-Xcompiler", debug_format, "-Xcompiler", "-fno-optimize-sibling-calls"});
    return words;
}

Lines measuring_words(const NvccLine& line, const std::string& source) {
    Lines words = device_options_of(line).words();
    if (is_relocatable(line)) words.emplace_back("-rdc=true");
    append(words,
           {code_option(choose_architecture(line).name, "sm_"), "-Xptxas=-v", "-cubin", source});
    return words;
}

Lines optimised_ptx_words(const NvccLine& line, const std::string& source) {
    Lines words = device_options_of(line).without({"device-debug", "dopt", "fmad"}).words();
    // The debug build fuses no product with a sum, and both must give the same bits.
    append(words, {code_option(choose_architecture(line).name, "compute_"), "-lineinfo",
                   "-fmad=false", "-ptx", source});
    return words;
}

}  // namespace clinic
