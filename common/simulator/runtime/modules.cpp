#include "simulator/runtime/modules.hpp"

#include <fmt/format.h>

#include "simulator/ptx/fatbinary.hpp"
#include "simulator/ptx/unsupported.hpp"

namespace clinic::sim {

Modules::Module& Modules::add_module(const void* fatbinary) {
    try {
        for (const std::string_view container : ptx::unwrap_fatbinary(fatbinary))
            require_architecture(ptx::architecture_in(container));
    } catch (const Unsupported&) {
        // It is refused again if the program ever uses it.
    }
    return modules_.emplace_back(Module{fatbinary, {}, nullptr});
}

Modules::Module& Modules::add_ptx(std::vector<std::string> texts) {
    Module& module = modules_.emplace_back(Module{nullptr, std::move(texts), nullptr});
    program_of(module);
    return module;
}

void Modules::require_architecture(int architecture) {
    architecture_ = std::max(architecture_, architecture);
    machine_.target = machine_.target_for(architecture_);
}

void Modules::describe_target(Report& report) const {
    report.architecture = machine_.target->architecture;
    if (machine_.settings.estimates) report.card = machine_.target->card;
    if (const std::string& card = machine_.settings.card;
        !card.empty() && card != machine_.target->card) {
        report.notes.push_back(
            fmt::format("The {} cannot run code for sm_{}, so the simulator ran as the {}.", card,
                        architecture_, machine_.target->card));
    }
    if (architecture_ <= report.architecture) return;
    report.notes.push_back(
        fmt::format("The program was built for sm_{}, and ran as the nearest GPU that the "
                    "simulator models: an sm_{} ({}).",
                    architecture_, report.architecture, machine_.target->card));
}

Program& Modules::program_of(Module& module) {
    if (module.program) return *module.program;
    std::vector<ptx::Module> parsed;
    const ptx::Variables variables = machine_.settings.trace_request.empty()
                                         ? ptx::Variables::undescribed
                                         : ptx::Variables::described;
    for (const std::string& text : module.texts) parsed.push_back(ptx::parse(text, variables));
    if (module.fatbinary != nullptr) {
        for (const std::string_view container : ptx::unwrap_fatbinary(module.fatbinary))
            parsed.push_back(ptx::parse(ptx::extract_ptx(container), variables));
    }
    for (const ptx::Module& part : parsed) require_architecture(part.architecture);
    module.program = std::make_unique<Program>(std::move(parsed), machine_);
    return *module.program;
}

const Kernel* Modules::kernel(const void* host_function) {
    const auto found = kernels_.find(host_function);
    if (found == kernels_.end()) return nullptr;
    return &program_of(*found->second.module).kernel(found->second.name);
}

Allocation* Modules::variable(const void* host_variable) {
    const auto found = variables_.find(host_variable);
    if (found == variables_.end()) return nullptr;
    return program_of(*found->second.module).variable(found->second.name);
}

void Modules::initialise_variables() {
    for (Module& module : modules_) {
        if (module.program) module.program->initialise_variables();
    }
}

}  // namespace clinic::sim
