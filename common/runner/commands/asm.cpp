#include <algorithm>

#include "course/variant.hpp"
#include "explain/catalogue.hpp"
#include "runner/checking/own_program.hpp"
#include "runner/checking/run_options.hpp"
#include "runner/commands/registry.hpp"
#include "runner/views/assembly.hpp"
#include "runner/views/json.hpp"

namespace clinic::runner {
namespace {

Assembly assemble_lesson(Arguments arguments) {
    if (arguments.operands.size() > 1) throw Error("asm takes one lesson, or any number of files.");
    const Lesson lesson = open_learner().chosen(arguments);
    const Variant variant = open_variant(
        lesson, arguments.flag("--solution") ? "solution" : "learner", scratch_for(lesson));
    const SourceList list = sources_of(lesson, variant.folder);
    if (!list.findings.empty()) return {{}, list.findings, ""};

    arguments.operands.clear();
    BuildRequest request = own_program(arguments);
    request.least_architecture = lesson.architecture;
    request.sources = list.sources;
    request.relocatable = list.relocatable;
    request.include_folders.insert(request.include_folders.end(),
                                   {variant.folder, toolchain().source_root / "common"});
    return assemble(request);
}

void keep_kernel(const std::string& wanted, std::vector<AssembledKernel>& kernels) {
    Lines names;
    std::vector<AssembledKernel> kept;
    for (const AssembledKernel& kernel : kernels) {
        names.push_back(kernel.name);
        if (contains(kernel.name, wanted)) kept.push_back(kernel);
    }
    if (kept.empty())
        throw Error("no kernel's name contains '" + wanted + "'. There " +
                    (names.size() == 1 ? "is " : "are ") + listed(names, "and") + ".");
    kernels = kept;
}

int show_assembly(const Arguments& arguments) {
    const bool has_files = names_files(arguments.operands);
    if (has_files && arguments.flag("--solution"))
        throw Error("--solution goes with a lesson, and not with files.");
    Assembly assembly = has_files ? assemble(own_program(arguments)) : assemble_lesson(arguments);
    attach_explanations(assembly.findings);
    const std::optional<std::string> wanted = arguments.value("--kernel");
    if (wanted && !assembly.kernels.empty()) keep_kernel(*wanted, assembly.kernels);

    const bool failed = has_error(assembly.findings);
    const Style style = style_of(stdout);
    const Detail detail = arguments.flag("--all") ? Detail::everything : Detail::folded;
    if (arguments.flag("--json")) {
        print({assembly_json(assembly)});
    } else if (failed) {
        print(findings_view(assembly.findings, detail, style));
    } else if (assembly.kernels.empty()) {
        note("There is no kernel here. A template becomes one only where it is launched.");
    } else {
        for (const AssembledKernel& kernel : assembly.kernels) {
            print(assembly_view(kernel, detail, style));
            print({""});
        }
        std::fflush(stdout);
        note(assembly.why_no_sass);
    }
    return failed ? exit_failed : exit_passed;
}

CliCommand asm_command() {
    CliCommand command;
    command.name = "asm";
    command.summary =
        "Show each kernel's source beside its PTX and SASS, with its registers and spills.";
    command.operands = {Operand::file, "[FILE... | LESSON]", 0, any_number};
    command.options = {
        {"-I", "FOLDER",
         "Look for headers here too. nvcc's other options also work, such as -arch=sm_90."},
        {"--kernel", "TEXT", "Only the kernels whose names contain this."},
        {"--all", "", "Show every instruction, and not just the first few of each line."},
        {"--solution", "", "The lesson's solution, in place of your code."},
        json_option()};
    command.run = show_assembly;
    accept_nvcc_options(command);
    return command;
}

const bool asm_registered = register_command(asm_command);

}  // namespace
}  // namespace clinic::runner
