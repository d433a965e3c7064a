#include "ui/views/roofline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace clinic {
namespace {

// Both axes are logarithmic. A row is a factor of 2, and so are four columns.
constexpr int roof_rows = 8;
constexpr int roof_columns = 52;
constexpr int columns_per_row = 4;
constexpr int ridge_column = (roof_rows - 1) * columns_per_row;

std::string rate_text(double per_us) {
    if (per_us >= 1e9) return fmt::format("{:.3g} P", per_us / 1e9);
    return per_us >= 1e6 ? fmt::format("{:.3g} T", per_us / 1e6)
                         : fmt::format("{:.3g} G", per_us / 1e3);
}

std::string intensity_text(double intensity) {
    return intensity < 100 ? fmt::format("{:.3g}", intensity) : fmt::format("{:.0f}", intensity);
}

}  // namespace

Lines roofline_view(const sim::Estimate& estimate, const Style& style) {
    if (estimate.operations == 0 || estimate.memory_bytes == 0) return {};
    const double peak = estimate.peak_operations_per_us;
    const double ridge = peak / estimate.peak_bytes_per_us;
    const double intensity = estimate.operations / estimate.memory_bytes;
    const double rate = estimate.operations / estimate.working_us;
    const auto roof_row = [](int column) {
        return std::max(0, (ridge_column - column + columns_per_row / 2) / columns_per_row);
    };
    const int own_column =
        std::clamp<int>(ridge_column + std::lround(columns_per_row * std::log2(intensity / ridge)),
                        0, roof_columns - 1);
    const int own_row =
        std::clamp<int>(std::lround(std::log2(peak / rate)), roof_row(own_column), roof_rows - 1);

    Lines lines = {
        "", fmt::format("    Roofline, in {} operations a second", estimate.operations_kind)};
    for (int row = 0; row < roof_rows; ++row) {
        std::string cells;
        for (int column = 0; column < roof_columns; ++column) {
            const bool is_roof = roof_row(column) == row;
            cells += row == own_row && column == own_column ? style(Ink::yellow, "●")
                     : is_roof ? (column >= ridge_column ? "━" : "·")
                               : " ";
        }
        cells.erase(cells.find_last_not_of(' ') + 1);
        const bool is_labelled = row == 0 || row == roof_rows / 2;
        lines.push_back(
            fmt::format("    {:>7} │{}", is_labelled ? rate_text(peak / (1 << row)) : "", cells));
    }
    lines.push_back("            └" + repeated("─", ridge_column) + "┴" +
                    repeated("─", roof_columns - ridge_column - 1));
    lines.push_back(fmt::format("{:>{}.0f} operations a byte", ridge, 14 + ridge_column));
    const double roof = std::min(peak, intensity * estimate.peak_bytes_per_us);
    for (const std::string& line : wrapped(
             fmt::format("● does {} operations for each byte of memory, at {} a second. That is "
                         "{:.0f}% of the roof above it, which {} sets.",
                         intensity_text(intensity), rate_text(rate), 100 * rate / roof,
                         intensity < ridge ? "memory" : "arithmetic"),
             style.width - 4))
        lines.push_back("    " + line);
    return lines;
}

}  // namespace clinic
