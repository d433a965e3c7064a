#include "ui/views/estimate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "ui/views/roofline.hpp"

namespace clinic {
namespace {

using sim::Habit;

struct Remedy {
    Habit habit;
    const char* lesson;
    const char* name;
    const char* text;  // {} is Advice::measure
};

const std::vector<Remedy> remedies = {
    {Habit::scattered_access, "coalescing", "scattered access",
     "A warp touches {:.1f} times the sectors that its bytes need. Neighbouring lanes should use "
     "neighbouring addresses. Look at how this line's index is made: threadIdx.x should run along "
     "a "
     "row, and the grid's x should cover the width."},
    {Habit::narrow_access, "wide_loads", "narrow access",
     "Each thread moves only {:.0f} of the 16 bytes that one access can, so requests are many and "
     "small. Give a thread several neighbouring values, in one wide access."},
    {Habit::global_rereads, "halo_tile", "reading the same values again",
     "The block keeps loading what it has loaded already. The cache answers, but each load takes a "
     "turn. Keep a value that one thread reuses in a variable, and load the block's tile once."},
    {Habit::shared_rereads, "register_tiles", "many small reads of shared memory",
     "Shared memory serves a warp 128 bytes in a cycle. Let a thread compute several outputs from "
     "each value that it reads, or read several values at once."},
    {Habit::bank_conflicts, "bank_conflicts", "bank conflicts",
     "Lanes want different words of one bank, so this takes {:.1f} times the passes that it needs. "
     "Pad or swizzle the rows, or let neighbouring lanes use neighbouring words."},
    {Habit::contended_atomics, "private_histogram", "atomics that queue up",
     "Updates of one place take turns. Combine them first, in a variable, a warp or the block's "
     "shared memory, and then make fewer."},
    {Habit::local_memory, "read_the_assembly", "an array in local memory",
     "An index that is not known at compile time keeps a thread's array out of registers. Give its "
     "loops fixed bounds and unroll them, or do without the array."},
    {Habit::spills, "read_the_assembly", "spilled registers",
     "The kernel has more values than registers, so {:.0f} bytes of each thread go to local "
     "memory. Give a thread less to hold. If it has __launch_bounds__ or -maxrregcount, loosen "
     "that."},
    {Habit::doubles, "saturate", "double precision",
     "This line calculates in doubles, as does every line with a count of doubles in the table. If "
     "floats will do, end each constant with an f, as in 2.0f, and call expf or sqrtf for exp or "
     "sqrt."},
    {Habit::slow_maths, "fast_flow", "slow arithmetic",
     "A division, a root, or a function such as powf, expf or sinf takes many instructions. Write "
     "x * x for powf(x, 2), work out once what does not change, and multiply by a reciprocal. "
     "__expf is a quicker expf, and a little less exact."},
    {Habit::divergence, "divergence", "divergence",
     "The lanes of a warp part at this branch, and each side runs while the others idle. Give "
     "neighbouring threads the same kind of work."},
    {Habit::low_occupancy, "occupancy", "too few warps",
     "A multiprocessor holds too few of this kernel's warps to hide their waits. The line on "
     "occupancy above says what limits them."},
    {Habit::repeated_upload, "stipple", "a needless copy",
     "This uploads {:.0f} bytes that the device already holds in that place. Upload them once."},
    {Habit::round_trip, "stipple", "a needless copy",
     "This uploads {:.0f} bytes that were downloaded, and not changed. Keep them on the device."}};

const Remedy& remedy_for(Habit habit) {
    return *std::find_if(remedies.begin(), remedies.end(),
                         [&](const Remedy& remedy) { return remedy.habit == habit; });
}

std::string meaning_of(const std::string& bound) {
    const std::map<std::string, std::string> meanings = {
        {"memory", "the speed of the GPU's memory"},
        {"L2", "the path from the multiprocessors to the L2 cache"},
        {"L1 and shared", "the L1 cache and shared memory, which are one piece of hardware"},
        {"instructions", "the number of instructions"},
        {"doubles", "double-precision arithmetic"},
        {"special functions", "the unit for roots, exponentials and conversions"},
        {"atomics", "atomics that wait for each other"},
        {"latency", "latency: its warps mostly wait for their own results"},
        {"block starts", "the rate at which blocks start: each does very little"}};
    const auto found = meanings.find(bound);
    return found == meanings.end() ? "the " + bound : found->second;
}

std::string duration_text(double us) {
    if (us >= 1e6) return fmt::format("{:.3g} s", us / 1e6);
    return us >= 999.5 ? fmt::format("{:.3g} ms", us / 1e3) : fmt::format("{:.3g} µs", us);
}

Lines indented(const std::string& text, int depth, const Style& style) {
    Lines lines = wrapped(text, style.width - depth);
    for (std::string& line : lines) line.insert(0, depth, ' ');
    return lines;
}

Lines limits_view(const sim::Estimate& estimate) {
    constexpr int longest_bar = 30;
    constexpr std::size_t most_limits = 4;
    std::vector<std::pair<double, std::string>> limits;
    for (const auto& [name, us] : estimate.limits_us) limits.emplace_back(us, name);
    std::sort(limits.rbegin(), limits.rend());
    limits.resize(std::min(limits.size(), most_limits));
    Lines lines;
    for (const auto& [us, name] : limits) {
        const double share = us / estimate.working_us;
        lines.push_back(
            fmt::format("    {:<18}{:>4.0f}% {}", name, 100 * share,
                        repeated("█", static_cast<int>(std::lround(share * longest_bar)))));
    }
    return lines;
}

}  // namespace

std::string lesson_for(Habit habit) { return remedy_for(habit).lesson; }

Lines advice_view(const std::vector<sim::Advice>& advice, double total_us, const Style& style) {
    constexpr std::size_t most_shown = 3;
    Lines lines;
    for (std::size_t i = 0; i < std::min(advice.size(), most_shown); ++i) {
        const sim::Advice& one = advice[i];
        const Remedy& remedy = remedy_for(one.habit);
        const std::string cost =
            one.habit == Habit::spills ? ""
            : total_us > 0
                ? fmt::format(", up to {:.0f}% of the time", 100 * std::min(one.us / total_us, 1.0))
                : ", about " + duration_text(one.us);
        lines.push_back("");
        lines.push_back(fmt::format("  {} {}{}",
                                    style(Ink::yellow, i == 0 ? "costliest habit:" : "also:"),
                                    remedy.name, cost));
        const Location& place = one.location;
        if (!place.file.empty()) {
            lines.push_back(
                fmt::format("    --> {}:{}", printable(shown_path(place.file)), place.line));
            const Lines source = shown_lines(fs::exists(place.file) ? read_text(place.file) : "");
            if (place.line >= 1 && static_cast<std::size_t>(place.line) <= source.size())
                lines.push_back(
                    fmt::format("    {} | {}", place.line, trimmed(source[place.line - 1])));
        }
        append(lines, indented(fmt::format(fmt::runtime(remedy.text), one.measure), 4, style));
        lines.push_back("    The lesson for it: ./clinic show " + std::string(remedy.lesson));
    }
    return lines;
}

Lines estimate_view(const sim::KernelProfile& kernel, const std::string& card, const Style& style) {
    const sim::Estimate& estimate = kernel.estimate;
    if (card.empty()) return {};
    if (estimate.us == 0)
        return {
            "",
            "  There is no estimate for a kernel that allocates, launches or signals the host."};
    std::string text =
        fmt::format("{} {}{} on NVIDIA's {}. ", style(Ink::bold, "Estimate, not measured:"),
                    duration_text(estimate.us), kernel.launches > 1 ? " in all" : "", card);
    text += estimate.is_small ? "That is too little work to fill the GPU. With a large input it "
                                "would be bound by "
                              : "It is bound by ";
    Lines lines = {""};
    append(lines, indented(text + meaning_of(estimate.bound()) +
                               ". Each limit alone would take this share of the time:",
                           2, style));
    append(lines, limits_view(estimate));
    append(lines, roofline_view(estimate, style));
    std::vector<sim::Advice> advice = estimate.advice;
    for (sim::Advice& one : advice) {
        if (one.location.file.empty()) one.location = kernel.launch;
    }
    append(lines, advice_view(advice, estimate.working_us, style));
    if (advice.empty()) append(lines, {"", "  No single habit takes a tenth of its time."});
    append(lines, {"", "  docs/learner/estimates.md explains these figures."});
    return lines;
}

}  // namespace clinic
