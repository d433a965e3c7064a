#include "ui/views/profile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "ui/views/estimate.hpp"
#include "ui/views/maths_calls.hpp"

namespace clinic {
namespace {

using sim::Counters;

std::string grouped(std::uint64_t value) {
    std::string digits = std::to_string(value);
    for (auto at = static_cast<int>(digits.size()) - 3; at > 0; at -= 3) digits.insert(at, ",");
    return digits;
}

std::string place(const std::string& file, int line) {
    if (file.empty()) return "";
    return printable(std::filesystem::path(file).filename().string()) + ":" + std::to_string(line);
}

Lines totals_view(const sim::KernelProfile& kernel) {
    const Counters& sum = kernel.counters;
    Lines lines;
    const auto row = [&](bool used, const char* name, const std::string& text) {
        if (used) lines.push_back(fmt::format("  {:<16}{}", name, text));
    };
    row(true, "occupancy",
        fmt::format("{:.0f}%{}", 100 * kernel.occupancy,
                    kernel.occupancy < 1 ? ", limited by " + kernel.occupancy_limit : ""));
    row(true, "instructions",
        fmt::format("{} by warps, {} by threads", grouped(sum.warp_instructions),
                    grouped(sum.thread_instructions)));
    row(sum.special_functions > 0, "special maths", grouped(sum.special_functions) + " by warps");
    row(sum.double_instructions > 0, "doubles", grouped(sum.double_instructions) + " by warps");
    row(sum.matrix_multiply_adds > 0, "tensor cores",
        grouped(sum.matrix_multiply_adds) + " multiply-adds");
    row(sum.branches > 0, "branches",
        fmt::format("{}, of which {} diverged", grouped(sum.branches),
                    grouped(sum.divergent_branches)));
    row(sum.ideal_sectors > 0, "global memory",
        fmt::format("{} sectors, {:.2f} times the {} needed", grouped(sum.global_sectors),
                    static_cast<double>(sum.global_sectors) /
                        static_cast<double>(std::max<std::uint64_t>(sum.ideal_sectors, 1)),
                    grouped(sum.ideal_sectors)));
    row(sum.shared_requests > 0, "shared memory",
        fmt::format("{} requests, {} bank conflicts", grouped(sum.shared_requests),
                    grouped(sum.bank_conflicts)));
    row(sum.bulk_bytes_loaded > 0, "bulk copies",
        grouped(sum.bulk_bytes_loaded) + " bytes into shared memory");
    row(sum.local_bytes > 0, "local memory", grouped(sum.local_bytes) + " bytes");
    row(sum.global_atomics + sum.shared_atomics > 0, "atomics",
        fmt::format("{} global, {} shared", grouped(sum.global_atomics),
                    grouped(sum.shared_atomics)));
    row(sum.texture_fetches > 0, "texture fetches", grouped(sum.texture_fetches));
    row(sum.barriers > 0, "barriers", grouped(sum.barriers) + " by warps");
    return lines;
}

struct Column {
    const char* title;
    std::uint64_t Counters::*counter;
};

constexpr std::array<Column, 10> columns = {{{"instructions", &Counters::warp_instructions},
                                             {"doubles", &Counters::double_instructions},
                                             {"diverged", &Counters::divergent_branches},
                                             {"sectors", &Counters::global_sectors},
                                             {"needed", &Counters::ideal_sectors},
                                             {"conflicts", &Counters::bank_conflicts},
                                             {"local bytes", &Counters::local_bytes},
                                             {"atomics", &Counters::global_atomics},
                                             {"shared atomics", &Counters::shared_atomics},
                                             {"fetches", &Counters::texture_fetches}}};

// A row for each source line, and a column for each counter that the kernel moved.
Lines lines_view(const sim::KernelProfile& kernel, const Style& style) {
    if (kernel.lines.empty()) return {};
    Lines rows = {"  line"};
    for (const sim::LineProfile& line : kernel.lines)
        rows.push_back("  " + place(line.file, line.line));
    int width = 0;
    for (const std::string& row : rows) width = std::max(width, width_of(row));
    for (std::string& row : rows) row = padded(row, width);
    for (const Column& column : columns) {
        const std::uint64_t total = kernel.counters.*column.counter;
        if (total == 0) continue;
        const int room = std::max(width_of(column.title), width_of(grouped(total))) + 2;
        rows[0] += fmt::format("{:>{}}", column.title, room);
        for (std::size_t i = 0; i < kernel.lines.size(); ++i) {
            const std::uint64_t value = kernel.lines[i].counters.*column.counter;
            rows[i + 1] += fmt::format("{:>{}}", value == 0 ? "." : grouped(value), room);
        }
    }
    rows[0] = style(Ink::faint, rows[0]);
    rows.insert(rows.begin(), "");
    return rows;
}

Lines timeline_view(const std::vector<sim::TimelineEntry>& timeline, const Style& style) {
    constexpr std::size_t most_entries = 60;
    constexpr int name_width = 18;
    constexpr int span_width = 20;
    if (timeline.empty()) return {};
    const std::size_t shown = std::min(timeline.size(), most_entries);
    double span = 1e-9;
    for (std::size_t i = 0; i < shown; ++i) span = std::max(span, timeline[i].end_us);
    Lines lines = {"", style(Ink::bold, "Timeline") + ", in estimated microseconds",
                   style(Ink::faint, fmt::format("  stream {:<{}} {:>8} {:>8}", "work", name_width,
                                                 "start", "end"))};
    for (std::size_t i = 0; i < shown; ++i) {
        const sim::TimelineEntry& entry = timeline[i];
        const int first =
            std::min(span_width - 1, static_cast<int>(entry.start_us / span * span_width));
        const int last = std::max(first + 1, static_cast<int>(entry.end_us / span * span_width));
        const bool on_host =
            entry.kind == "wait" || entry.kind == "elapsed" || entry.kind == "host_call";
        const std::string name =
            entry.kind == "kernel" ? printable(entry.name) : replaced(entry.kind, "_", " ");
        lines.push_back(fmt::format(
            "  {:>6} {} {:8.1f} {:8.1f} {} {}", on_host ? "host" : std::to_string(entry.stream),
            padded(clipped(name, name_width), name_width), entry.start_us, entry.end_us,
            padded(repeated(" ", first) + repeated(on_host ? "░" : "█", last - first), span_width),
            place(entry.location.file, entry.location.line)));
    }
    if (shown < timeline.size())
        lines.push_back(fmt::format("  and {} more, which --json lists", timeline.size() - shown));
    return lines;
}

}  // namespace

Lines profile_view(const sim::Report& report, const Style& style) {
    Lines lines;
    for (const sim::KernelProfile& kernel : report.kernels) {
        lines.push_back(fmt::format(
            "{}: {} launch{} from {}, {} threads", style(Ink::bold, printable(kernel.name)),
            grouped(kernel.launches), kernel.launches == 1 ? "" : "es",
            place(kernel.launch.file, kernel.launch.line), grouped(kernel.threads)));
        append(lines, totals_view(kernel));
        append(lines, lines_view(kernel, style));
        append(lines, estimate_view(with_maths_calls(kernel), report.card, style));
        lines.emplace_back();
    }
    if (report.kernels.empty()) lines = {"No kernel ran.", ""};
    lines.push_back(
        fmt::format("{}: {} to the device, {} to the host, {} within the device",
                    style(Ink::bold, "Bytes copied"), grouped(report.work.bytes_to_device),
                    grouped(report.work.bytes_to_host), grouped(report.work.bytes_within_device)));
    append(lines, advice_view(report.copy_advice, 0, style));
    append(lines, timeline_view(report.timeline, style));
    return lines;
}

}  // namespace clinic
