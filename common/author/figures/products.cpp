// Figures of matrix products: number formats, tiles in registers, fragments and swizzles.
#include <array>

#include "author/figures/catalogue.hpp"
#include "cuda/fragment_layout.hpp"
#include "cuda/swizzle.hpp"
#include "cuda/warp_tile.hpp"

namespace clinic::author {
namespace {

constexpr int lanes_in_warp = 32;

Figure bits_of_the_formats() {
    struct Format {
        const char* name;
        int exponent;
        int fraction;
    };
    Figure figure;
    int row = 0;
    for (const Format format : {Format{"float", 8, 23}, Format{"TF32", 8, 10},
                                Format{"bfloat16", 8, 7}, Format{"half", 5, 10}}) {
        figure.strip(format.name, {10, row++},
                     {{2, {"", Tone::dark}},
                      {2 * format.exponent, number_cell(format.exponent, Tone::orange)},
                      {2 * format.fraction, number_cell(format.fraction, Tone::blue)}});
    }
    figure.key({10, 5}, Tone::dark, "sign");
    figure.key({22, 5}, Tone::orange, "exponent: range");
    figure.key({45, 5}, Tone::blue, "fraction: precision");
    return figure;
}

Figure results_of_one_thread() {
    constexpr int each = 4;
    constexpr int width = 7;
    Figure figure;
    const auto square = [&](int left, int count) {
        figure.grid(
            {left + 5, 1}, count, 1,
            [](int j, int) {
                return Cell{fmt::format("b{}", j), Tone::orange};
            },
            width);
        figure.grid({left, 2}, 1, count, [](int, int i) {
            return Cell{fmt::format("a{}", i), Tone::blue};
        });
        figure.grid(
            {left + 5, 2}, count, count,
            [](int j, int i) { return Cell{fmt::format("a{} b{}", i, j)}; }, width);
        figure.label({left, 0}, fmt::format("{} reads feed {}", 2 * count, count * count));
    };
    square(0, 1);
    square(24, each);
    return figure;
}

Figure squares_of_a_warp() {
    using namespace warp_tile;
    constexpr int each = 8;
    Figure figure;
    figure.label({0, 0},
                 fmt::format("Each cell is {0} x {0} results, and shows its lane.", square));
    for (int lane = 0; lane < lanes_in_warp; ++lane) {
        for (int i = 0; i < each; i += square) {
            for (int j = 0; j < each; j += square) {
                figure.box({column_of(lane, j) / square * Figure::cell_width,
                            1 + row_of(lane, i) / square},
                           Figure::cell_width, number_cell(lane, blue_if(lane == 0)));
            }
        }
    }
    return figure;
}

Figure from_source_to_sass() {
    Figure figure;
    figure.strip("", {0, 1},
                 {{14, {"product.cu", Tone::blue}},
                  {14},
                  {14, {"PTX", Tone::orange}},
                  {14},
                  {14, {"SASS", Tone::orange}}});
    for (const int column : {14, 42}) {
        figure.stroke({column, 1}, {column + 13, 1}, Stroke::arrow);
        figure.box({column, 0}, 14, bare(column == 14 ? "nvcc" : "ptxas"));
    }
    figure.box({0, 2}, 14, bare("you write it"));
    figure.box({24, 2}, 22, bare("the simulator runs it"));
    figure.box({55, 2}, 16, bare("a GPU runs it"));
    return figure;
}

Figure fragments_over_the_edge() {
    constexpr int side = 16;
    constexpr int width = 56;
    constexpr int height = 48;
    Figure figure;
    figure.label({0, 0},
                 fmt::format("The columns and rows that exist, of a c of {} x {}:", width, height));
    figure.grid(
        {0, 1}, 4, 4,
        [&](int x, int y) -> Cell {
            const int columns = std::min(side, width - x * side);
            const int rows = std::min(side, height - y * side);
            if (rows <= 0) return {"", Tone::absent};
            return {fmt::format("{} x {}", columns, rows),
                    columns == side && rows == side ? Tone::blue : Tone::orange};
        },
        11);
    figure.key({47, 1}, Tone::blue, "a whole fragment");
    figure.key({47, 2}, Tone::orange, "over the edge");
    figure.key({47, 3}, Tone::absent, "wholly outside");
    return figure;
}

struct FragmentLayout {
    fragment::Place (*place_of)(int lane, int element);
    int elements;
    int columns_in_cell;  // a cell holds neighbours from one lane
    int rows_in_cell;
    int cell_width;
};

Figure lanes_of_a_fragment(const FragmentLayout& layout) {
    constexpr int left = 10;
    const int together = layout.columns_in_cell * layout.rows_in_cell;
    const auto run = [](int first, int count) {
        return count == 1 ? std::to_string(first) : fmt::format("{}-{}", first, first + count - 1);
    };
    Figure figure;
    figure.label({0, 0}, "column");
    int bottom = 0;
    for (int lane = 0; lane < lanes_in_warp; ++lane) {
        for (int element = 0; element < layout.elements; element += together) {
            const auto [row, column] = layout.place_of(lane, element);
            const Figure::Place at = {left + column / layout.columns_in_cell * layout.cell_width,
                                      1 + row / layout.rows_in_cell};
            figure.box(at, layout.cell_width,
                       {fmt::format("{}:{}", lane, run(element, together)), blue_if(lane == 0)});
            if (column == 0) figure.label({0, at.row}, "row " + run(row, layout.rows_in_cell));
            if (row == 0) {
                figure.box({at.column, 0}, layout.cell_width,
                           bare(run(column, layout.columns_in_cell)));
            }
            bottom = std::max(bottom, at.row);
        }
    }
    figure.label({0, bottom + 2}, "Each cell is lane:element.");
    figure.key({30, bottom + 2}, Tone::blue, "lane 0");
    return figure;
}

Figure lanes_that_give_addresses() {
    constexpr int quarter = 8;
    constexpr int width = 22;
    Figure figure;
    for (int lane = 0; lane < lanes_in_warp; lane += quarter) {
        const auto [row, column] = fragment::place_to_load(lane);
        const Figure::Place at = {11 + column / quarter * width, 1 + row / quarter};
        figure.box(at, width,
                   {fmt::format("lanes {}-{}", lane, lane + quarter - 1),
                    by_turns((row + column) / quarter)});
        if (column == 0) figure.label({0, at.row}, fmt::format("rows {}-{}", row, row + 7));
        if (row == 0) {
            figure.box({at.column, 0}, width,
                       bare(fmt::format("columns {}-{}", column, column + 7)));
        }
    }
    return figure;
}

Figure copies_beside_products() {
    constexpr int steps = 3;
    constexpr int width = 10;
    Figure figure;
    for (const bool overlaps : {false, true}) {
        const int row = overlaps ? 5 : 1;
        figure.label({0, row - 1}, overlaps ? "Two stages" : "One stage");
        figure.label({0, row}, "copy");
        figure.label({0, row + 1}, "multiply");
        for (int step = 0; step < steps; ++step) {
            const int column = 10 + step * width * (overlaps ? 1 : 2);
            const Cell cell = {fmt::format("step {}", step), by_turns(overlaps ? step : 0)};
            figure.box({column, row}, width, cell);
            figure.box({column + width, row + 1}, width, cell);
        }
    }
    figure.key({0, 8}, Tone::blue, "in stage 0");
    figure.key({19, 8}, Tone::orange, "in stage 1");
    figure.label({38, 8}, "Time runs to the right.");
    return figure;
}

Figure chunks_in_the_banks(bool is_swizzled) {
    constexpr int chunks = 8;
    constexpr int left = 7;
    constexpr int width = 7;
    Figure figure;
    figure.list(
        "banks", {left, 0}, chunks,
        [](int i) { return bare(fmt::format("{}-{}", 4 * i, 4 * i + 3)); }, width);
    for (int row = 0; row < chunks; ++row) {
        figure.label({0, 1 + row}, fmt::format("row {}", row));
        for (int chunk = 0; chunk < chunks; ++chunk) {
            const int place = is_swizzled ? swizzled<chunks>(row, chunk) % chunks : chunk;
            figure.box({left + place * width, 1 + row}, width,
                       number_cell(chunk, blue_if(chunk == 2)));
        }
    }
    figure.label({0, 10}, "Each cell is a chunk, with its number.");
    figure.key({41, 10}, Tone::blue, "one matrix of 8 x 8");
    return figure;
}

Figure masks_times_windows() {
    Figure figure;
    figure.label({0, 0}, "a: 16 masks x 32 taps");
    figure.label({28, 0}, "b: 32 taps x 8 pixels");
    figure.label({54, 0}, "sums: 16 x 8");
    figure.grid(
        {0, 1}, 1, 4,
        [](int, int y) {
            return Cell{std::array{"mask 0", "mask 1", "...", "mask 15"}[y], blue_if(y == 1)};
        },
        22);
    figure.label({24, 2}, "x");
    for (int x = 0; x < 4; ++x) {
        figure.box({28 + 5 * x, 1}, 5,
                   {std::array{"w0", "w1", "...", "w7"}[x], x == 1 ? Tone::orange : Tone::plain},
                   4);
    }
    figure.label({50, 2}, "=");
    figure.grid({54, 1}, 4, 4, [](int x, int y) {
        return Cell{"", x == 1 && y == 1 ? Tone::dark : Tone::plain};
    });
    figure.key({0, 6}, Tone::orange, "the window of pixel 1");
    figure.key({30, 6}, Tone::dark, "mask 1's response at pixel 1");
    return figure;
}

}  // namespace

std::vector<LessonFigure> product_figures() {
    using namespace fragment;
    return {
        {"half_precision", "formats.svg", bits_of_the_formats()},
        {"register_tiles", "results.svg", results_of_one_thread()},
        {"register_tiles", "warp.svg", squares_of_a_warp(), Shown::in_solution},
        {"read_the_assembly", "compilers.svg", from_source_to_sass()},
        {"first_fragment", "edge.svg", fragments_over_the_edge()},
        {"fragment_layout", "sums.svg",
         lanes_of_a_fragment({place_in_sums, sum_elements, 1, 1, 6})},
        {"fragment_layout", "a.svg", lanes_of_a_fragment({place_in_a, a_elements, 2, 1, 8})},
        {"fragment_layout", "b.svg", lanes_of_a_fragment({place_in_b, b_elements, 1, 2, 8})},
        {"fragment_layout", "addresses.svg", lanes_that_give_addresses()},
        {"async_copy", "stages.svg", copies_beside_products()},
        {"swizzle", "banks.svg", chunks_in_the_banks(false)},
        {"swizzle", "swizzled.svg", chunks_in_the_banks(true), Shown::in_solution},
        {"int8_filter_bank", "product.svg", masks_times_windows()},
        {"int8_filter_bank", "b.svg", lanes_of_a_fragment({place_in_byte_b, 8, 1, 4, 8})},
    };
}

}  // namespace clinic::author
