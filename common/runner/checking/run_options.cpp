#include "runner/checking/run_options.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/words.hpp"
#include "runner/checking/devices.hpp"

namespace clinic::runner {
namespace {

constexpr int default_stalled_seconds = 120;

}  // namespace

Option check_all_option() {
    return {"--check-all", "", "Check every block of every launch, however long the run is."};
}

Option awkward_option() {
    return {"--awkward", "",
            "Simulate a small GPU that runs blocks and warps in reverse, and passes stores on as "
            "late as CUDA allows."};
}

Option card_option() {
    return {
        "--card",
        "NAME",
        "The GPU that the simulator is, and estimates times for (default: by the architecture).",
        {sim::modelled_cards.begin(), sim::modelled_cards.end()}};
}

Option max_steps_option() {
    return {"--max-steps", "N",
            "The warp instructions that one block may run before it counts as endless (default " +
                std::to_string(sim::default_max_steps) + ")."};
}

Option all_errors_option() {
    return {"--verbose", "", "Show every compiler error, not just the first."};
}

// A lesson's number has a dot too, but no letter after it.
bool names_files(const Lines& operands) {
    return std::any_of(operands.begin(), operands.end(), [](const std::string& word) {
        return fs::is_regular_file(word) ||
               is_among(fs::path(word).extension(), {".cu", ".cpp", ".cuh"});
    });
}

std::vector<Option> run_option_list() {
    return {
        device_option(),
        {"--profile", "",
         "Build with optimisation, count the work of each kernel and line, estimate its time, and "
         "say what would make it faster."},
        card_option(),
        check_all_option(),
        awkward_option(),
        max_steps_option(),
        {"--timeout", "SECONDS",
         "The processor time that the program may use; 0 for no limit. By default it is stopped "
         "only after " +
             std::to_string(default_stalled_seconds) + " in which no kernel gets further."},
        all_errors_option()};
}

RunOptions own_run_options(const Arguments& arguments) {
    constexpr long long highest_step_limit = 1'000'000'000'000'000;
    RunOptions options;
    options.command.arguments = arguments.after_dashes;
    options.command.inherit_input = true;
    if (!arguments.flag("--json")) {
        options.command.echo = Echo::same_streams;
        options.command.limits.output_bytes = 0;
    }
    options.simulator.check_budget = arguments.flag("--check-all") ? 0 : sim::usual_check_budget;
    options.simulator.estimates = true;
    options.simulator.card = arguments.value("--card").value_or("");
    options.simulator.awkward = arguments.flag("--awkward");
    options.simulator.max_steps =
        arguments.integer("--max-steps", sim::default_max_steps, 1, highest_step_limit);
    return options;
}

RunOptions limited_run_options(const Arguments& arguments) {
    constexpr int day = 24 * 60 * 60;
    RunOptions options = own_run_options(arguments);
    options.command.limits.cpu_seconds =
        static_cast<int>(arguments.integer("--timeout", 0, 0, day));
    if (!arguments.value("--timeout"))
        options.command.limits.stalled_seconds = default_stalled_seconds;
    options.simulator.profile = arguments.flag("--profile");
    if (options.simulator.profile) options.simulator.check_budget = 0;  // a count needs all blocks
    return options;
}

std::vector<Device> devices_for_run(const Arguments& arguments) {
    if (!arguments.flag("--profile")) return devices_for(arguments);
    if (arguments.value("--device") == "gpu") {
        throw Error(
            "--profile counts work on the simulator. On a GPU, use Nsight Compute: see "
            "docs/learner/after-the-course.md.");
    }
    return {Device::sim};
}

}  // namespace clinic::runner
