// clinic_bench: carries out the command that runner/commands/bench.cpp describes and parses.
#include <fmt/format.h>

#include "base/files.hpp"
#include "bench/measure.hpp"
#include "bench/tiling.hpp"
#include "cli/command.hpp"
#include "course/project.hpp"
#include "ui/terminal/style.hpp"

namespace clinic::bench {
namespace {

constexpr int simulated_side = 512;

int run(const Arguments& arguments) {
    const bool gpu = arguments.value("--device") == "gpu";
    const bool json = arguments.flag("--json");
    const std::string chart =
        arguments.value("--chart").value_or(toolchain().build_root / "bench.svg");
    Plan plan;
    plan.root = course_root();
    plan.rows = select_rows(arguments.operands);
    plan.device = gpu ? Device::gpu : Device::sim;
    plan.mine = arguments.flag("--mine");
    plan.steps = arguments.flag("--steps");
    plan.card = arguments.value("--card").value_or("");
    plan.side = std::stoi(arguments.value("--side").value());
    if (plan.side == 0) plan.side = gpu ? full_side : simulated_side;
    const Results results = measure(plan);

    fmt::print("{}", json ? as_json(results) : as_table(results));
    std::fflush(stdout);
    if (gpu) {
        write_file_atomically(fs::absolute(chart), as_chart(results));
        fmt::print(stderr, "The chart is in {}\n", chart);
    }
    return results.all_right() ? 0 : 1;
}

}  // namespace
}  // namespace clinic::bench

int main(int argc, char** argv) {
    try {
        if (argc < 2) throw clinic::Error("./clinic bench starts this program.");
        return clinic::bench::run(clinic::unpacked({argv + 2, argv + argc}));
    } catch (const std::exception& error) {
        clinic::print_failure(error.what());
        return clinic::exit_cannot_judge;
    }
}
