#include <fmt/format.h>

#include "bench/results.hpp"

namespace clinic::bench {
namespace {

std::string number(std::optional<double> value, int decimals, const char* unit = "") {
    return value ? fmt::format("{:.{}f}{}", *value, decimals, unit) : "-";
}

std::string goal_of(const Results& results, const RowResult& row) {
    const std::optional<bool> met = results.meets_goal(row);
    if (!met) return "-";
    return (row.floors_goal > 0 ? fmt::format("{:g} floors ", row.floors_goal)
                                : fmt::format("{:g}x ", row.goal)) +
           (*met ? "met" : "missed");
}

// Near 1, a tenth can decide whether a goal is met.
std::string speedup_of(const RowResult& row) {
    const std::optional<double> speedup = row.speedup();
    return number(speedup, speedup.value_or(0) < 2 ? 2 : 1, "x");
}

// The lines below a row's own.
std::vector<Score> others_of(const RowResult& row) {
    std::vector<Score> others = row.steps;
    if (row.solution) others.insert(others.begin(), *row.solution);
    return others;
}

std::string timed_lines(const Results& results) {
    constexpr const char* line = "{:<30}{:>8}{:>9}{:>9}{:>9}  {:<19}{}\n";
    std::string text =
        fmt::format("{}, CUDA {}, {}x{} pixels. A copy moves {} GB/s.\n\n", results.gpu,
                    results.toolkit, results.side, results.side, number(results.copy_gbps, 0));
    text += fmt::format(line, "", results.mine ? "your ms" : "ms", "floor ms", "peer ms", "speedup",
                        "goal", "peer");
    for (const RowResult& row : results.rows) {
        const Score* peer = row.peer();
        text +=
            fmt::format(line, row.name, number(row.ours.ms, 3), number(results.floor_ms(row), 3),
                        number(peer != nullptr ? peer->ms : std::nullopt, 3), speedup_of(row),
                        goal_of(results, row), peer != nullptr ? peer->name : "-");
        for (const Score& step : others_of(row)) {
            text += fmt::format("  {:<28}{:>8}\n", step.name, number(step.ms, 3));
        }
    }
    text +=
        "\nThe floor is the time that a copy of the row's bytes takes. The goals are set for an"
        "\nH100 or H200.\n";
    if (!results.has_npp) text += "This CUDA Toolkit has no NPP, so most rows have no peer.\n";
    return text;
}

std::string counted_line(const std::string& name, const Score& score, double pixels) {
    if (!score.work) return fmt::format("{:<30}{:>13}\n", name, "-");
    const sim::Counters& work = *score.work;
    std::string line = fmt::format("{:<30}{:>13.1f}", name,
                                   static_cast<double>(work.thread_instructions) / pixels);
    for (const std::uint64_t count :
         {work.global_requests, work.global_sectors, work.bank_conflicts, work.global_atomics,
          work.texture_fetches}) {
        line += fmt::format("{:>11.3f}", static_cast<double>(count) / pixels);
    }
    return line + "\n";
}

std::string counted_lines(const Results& results) {
    std::string text = fmt::format(
        "Nothing was timed, because that takes a GPU. This is the work that the simulator counted\n"
        "in {}, for each pixel of pictures of up to {}x{}.\n\n",
        results.mine ? "your code" : "the solutions", results.side, results.side);
    text += fmt::format("{:<30}{:>13}{:>11}{:>11}{:>11}{:>11}{:>11}\n", "", "instructions",
                        "requests", "sectors", "conflicts", "atomics", "fetches");
    for (const RowResult& row : results.rows) {
        text += counted_line(row.name, row.ours, row.pixels);
        for (const Score& step : others_of(row))
            text += counted_line("  " + step.name, step, row.pixels);
    }
    return text +
           "\nRequests, sectors and atomics are those of global memory. Conflicts are in "
           "shared memory's\nbanks, and fetches are from textures.\n";
}

std::string estimated_lines(const Results& results) {
    std::string text = fmt::format(
        "Nothing was timed. These are the simulator's estimates for NVIDIA's {}, in ms, of\n{} on "
        "pictures of up to {}x{}.\n\n",
        results.card, results.mine ? "your code" : "the solutions", results.side, results.side);
    for (const RowResult& row : results.rows) {
        text += fmt::format("{:<30}{:>8}\n", row.name, number(row.ours.estimated_ms, 3));
        for (const Score& other : others_of(row))
            text += fmt::format("  {:<28}{:>8}\n", other.name, number(other.estimated_ms, 3));
    }
    return text;
}

std::string problems_of(const RowResult& row) {
    std::string text;
    const auto add = [&](const std::string& who, const Score& score) {
        if (!score.problem.empty()) text += fmt::format("\n{}: {}\n", who, score.problem);
    };
    add(row.name, row.ours);
    for (const Score& step : row.steps) add(row.name + ", " + step.name, step);
    if (const Score* peer = row.peer()) add(row.name + ", " + peer->name, *peer);
    return text;
}

}  // namespace

std::string as_table(const Results& results) {
    std::string text = !results.gpu.empty()   ? timed_lines(results)
                       : results.card.empty() ? counted_lines(results)
                                              : estimated_lines(results);
    for (const RowResult& row : results.rows) text += problems_of(row);
    return text;
}

}  // namespace clinic::bench
