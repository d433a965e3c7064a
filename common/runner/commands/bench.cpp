
#include "base/words.hpp"
#include "course/project.hpp"
#include "runner/checking/devices.hpp"
#include "runner/commands/hand_over.hpp"
#include "runner/commands/registry.hpp"
#include "simulator/report/settings.hpp"
#include "ui/terminal/progress_bar.hpp"
#include "ui/terminal/style.hpp"

namespace clinic::runner {
namespace {

constexpr int shortest_side = 64;
constexpr int longest_side = 16384;

// common/bench does the work. It gets a device that is settled, and a side that is checked.
int run_bench(Arguments arguments) {
    if (!fs::is_directory(toolchain().source_root / "common/bench")) {
        throw Error("an assignment has no benchmarks. They are in the full course.");
    }
    const bool estimates = arguments.value("--card").has_value();
    if (estimates && arguments.value("--device") == "gpu")
        throw Error("--card is for the simulator's estimates, and a GPU is timed.");
    const Device device = estimates ? Device::sim : devices_for(arguments).back();
    const long long side = arguments.integer("--side", 0, shortest_side, longest_side);
    note(fallback_notice(arguments));
    arguments.options["--device"] = {std::string(name_of(device))};
    arguments.options["--side"] = {std::to_string(side)};

    Lines targets = {"clinic_bench"};
    if (device == Device::sim) targets.emplace_back("clinic_cudart");
    build_targets(targets, "Building the benchmarks");
    hand_over("clinic_bench", "bench", arguments);
}

CliCommand bench_command() {
    return {
        "bench",
        "Time the tuned kernels against NVIDIA's libraries. With no GPU, count their work.",
        {Operand::text, "[FILTER...]", 0, any_number},
        {{"--mine", "", "Measure your code, and the solutions beside it."},
         {"--card",
          "NAME",
          "Estimate times for this GPU, on the simulator.",
          {sim::modelled_cards.begin(), sim::modelled_cards.end()}},
         {"--steps", "", "Also measure each starter, and the steps from it to the solution."},
         {"--side", "N", "Use pictures of N x N pixels (default: 8192, or 512 with no GPU)."},
         {"--chart", "FILE", "Write the SVG chart here (default: bench.svg in the build folder)."},
         device_option(),
         {"--json", "", "Print JSON."}},
        run_bench};
}

const bool bench_registered = register_command(bench_command);

}  // namespace
}  // namespace clinic::runner
