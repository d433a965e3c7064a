// Runs one suite on whichever runtime it is linked with, and prints its recording.
#include <cstdio>

#include "matrices.hpp"
#include "textures.hpp"

namespace fidelity {
namespace {

constexpr const char* usage =
    "usage: probe FORMS_FILE|textures|surfaces|matrices [--save FILE | --against FILE]\n"
    "       probe FORMS_FILE|matrices --ptx\n";

// Which operand's NaN comes out of double-precision arithmetic is the compiler's choice.
void merge_double_nans(const Form& form, Column& results) {
    constexpr std::uint64_t infinity = 0x7FF0000000000000;
    constexpr std::uint64_t nan = 0x7FFFFFFFFFFFFFFF;
    std::size_t next = 0;
    for (const std::string& type : form.result_types) {
        for (std::size_t i = 0; i < case_count && !type.empty(); ++i, ++next) {
            if (type == "f64" && (results[next] & nan) > infinity) results[next] = nan;
        }
    }
}

void probe_forms(const std::string& file, Recorder& recorder) {
    for (const Kernel& kernel : load_kernels(read_forms(file))) {
        const Form& form = kernel.form;
        Sources sources;
        for (std::size_t i = 0; i < most_sources; ++i) {
            if (!form.source_types[i].empty()) sources[i] = operands_of(form.source_types[i], i);
        }
        Column results = kernel.run(sources);
        if (form.text.find("cvt") == std::string::npos) merge_double_nans(form, results);
        recorder.add({form.text, form.result_types[0], form.tolerance, results}, sources);
    }
}

int run(const std::vector<std::string>& arguments) {
    Recorder recorder;
    if (arguments.size() == 2 && arguments[1] == "--ptx") {
        const std::string& suite = arguments[0];
        std::fputs((suite == "matrices" ? matrices_ptx() : ptx_of(read_forms(suite))).c_str(),
                   stdout);
        return 0;
    }
    if (arguments.size() == 3 && arguments[1] == "--save") {
        recorder.save_to(arguments[2]);
    } else if (arguments.size() == 3 && arguments[1] == "--against") {
        recorder.compare_with(arguments[2]);
    } else if (arguments.size() != 1) {
        std::fputs(usage, stderr);
        return 2;
    }
    if (arguments[0] == "textures") {
        probe_textures(recorder);
    } else if (arguments[0] == "surfaces") {
        probe_surfaces(recorder);
    } else if (arguments[0] == "matrices") {
        probe_matrices(recorder);
    } else {
        probe_forms(arguments[0], recorder);
    }
    return 0;
}

}  // namespace
}  // namespace fidelity

int main(int argc, char** argv) {
    try {
        return fidelity::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "probe: %s\n", error.what());
        return 1;
    }
}
