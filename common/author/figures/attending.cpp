// Figures of filters on tensor cores, of the softmax and of attention.
#include <cmath>

#include "author/figures/catalogue.hpp"
#include "cuda/fragment_layout.hpp"
#include "reference/attention.hpp"
#include "reference/denoise.hpp"

namespace clinic::author {
namespace {

struct Holder {
    int lane = 0;
    int element = 0;
};

Holder holder_of(fragment::Place (*place_of)(int, int), int row, int column) {
    for (int i = 0;; ++i) {
        const fragment::Place place = place_of(i / 4, i % 4);
        if (place.row == row && place.column == column) return {i / 4, i % 4};
    }
}

Figure band_of_weights() {
    constexpr int weights = 5;
    constexpr int results = 4;
    constexpr int inputs = results + weights - 1;
    Figure figure;
    figure.label({0, 1}, "the band");
    figure.grid({0, 2}, inputs, results, [](int input, int result) {
        const int tap = input - result;
        return tap >= 0 && tap < weights ? Cell{letter(tap), Tone::blue} : number_cell(0);
    });
    figure.label({34, 3}, "times");
    figure.grid({41, 0}, 1, inputs, [](int, int i) {
        return Cell{fmt::format("p{}", i), Tone::orange};
    });
    figure.label({47, 3}, "=");
    for (int i = 0; i < results; ++i) {
        figure.box({50, 2 + i}, 28,
                   {fmt::format("a p{} + b p{} + ... + e p{}", i, i + 1, i + weights - 1)});
    }
    return figure;
}

Figure sums_become_an_operand() {
    constexpr int side = 8;
    Figure figure;
    for (const bool is_sums : {true, false}) {
        const int left = is_sums ? 6 : 46;
        figure.label({left, 0},
                     is_sums ? "the sums, with y = 0 to 7 across" : "B, with x = 0 to 7 across");
        figure.grid({left, 1}, side, side, [&](int column, int row) -> Cell {
            const int lane =
                holder_of(is_sums ? fragment::place_in_sums : fragment::place_in_b, row, column)
                    .lane;
            return number_cell(lane, lane == 9 ? Tone::orange : Tone::plain);
        });
        for (int row = 0; row < side; ++row)
            figure.label({left - 6, 1 + row}, fmt::format("{} = {}", is_sums ? 'x' : 'y', row));
    }
    figure.label({0, 10}, "Each cell gives its lane. Only the first 8 of the 16 rows are shown.");
    figure.key({0, 11}, Tone::orange, "In both, lane 9 has x = 2, with y = 2 and 3.");
    return figure;
}

Figure order_of_pixels() {
    constexpr int left = 10;
    const auto holder = [](int row) { return holder_of(fragment::place_in_b, row, 0); };
    Figure figure;
    figure.ruler("row of B", {left, 0}, fragment::depth);
    figure.list("lane", {left, 1}, fragment::depth, [&](int row) {
        return number_cell(holder(row).lane, blue_if(holder(row).lane == 1));
    });
    figure.list("pixel", {left, 2}, fragment::depth, [&](int row) {
        const auto [lane, element] = holder(row);
        return number_cell(lane * fragment::b_elements + element, blue_if(lane == 1));
    });
    return figure;
}

Figure shifted_scores() {
    constexpr int left = 22;
    constexpr int width = 9;
    const ImageF scores(3, 1, 1, {88, 90, 91});
    const ImageF weights = reference::softmax_rows(scores);
    Figure figure;
    const auto list = [&](const char* name, int row, Tone tone, const auto& value_at) {
        const auto cell = [&](int i) { return Cell{fmt::format("{:.2g}", value_at(i)), tone}; };
        figure.list(name, {left, row}, scores.width(), cell, width);
    };
    list("score", 0, Tone::plain, [&](int i) { return scores(i, 0); });
    list("expf(score)", 1, Tone::orange, [&](int i) { return std::exp(scores(i, 0)); });
    list("score - 91", 3, Tone::plain, [&](int i) { return scores(i, 0) - 91; });
    list("expf(score - 91)", 4, Tone::plain, [&](int i) { return std::exp(scores(i, 0) - 91); });
    list("divided by the total", 5, Tone::blue, [&](int i) { return weights(i, 0); });
    return figure;
}

Figure running_maximum(bool is_solved) {
    constexpr int left = 16;
    constexpr int width = 8;
    const std::vector<int> scores = {2, 1, 2, 5, 4};
    Figure figure;
    figure.label({0, 0}, "score");
    figure.label({0, 1}, "maximum so far");
    figure.label({0, 2}, "total");
    int maximum = scores[0];
    double total = 0;
    bool is_known = true;
    for (int i = 0; i < static_cast<int>(scores.size()); ++i) {
        const int column = left + i * width;
        const bool is_record = scores[i] > maximum;
        if (is_record) {
            const double shrunk = total * std::exp(maximum - scores[i]);
            figure.label({0, 4},
                         is_solved
                             ? fmt::format("At the record, {:.2f} x exp({} - {}) + 1 = {:.2f}.",
                                           total, maximum, scores[i], shrunk + 1)
                             : fmt::format("{:.2f} is a sum of exp(score - {}). From the record "
                                           "on, we need exp(score - {}).",
                                           total, maximum, scores[i]));
            total = shrunk;
            maximum = scores[i];
            is_known = is_solved;
        }
        total += std::exp(scores[i] - maximum);
        const Tone tone = is_record ? Tone::orange : Tone::plain;
        figure.box({column, 0}, width, number_cell(scores[i]));
        figure.box({column, 1}, width, number_cell(maximum, tone));
        figure.box({column, 2}, width, {is_known ? fmt::format("{:.2f}", total) : "?", tone});
    }
    return figure;
}

Figure steps_of_attention() {
    constexpr int steps = 4;
    constexpr int now = 1;
    constexpr int width = 9;
    constexpr int left = 13;
    const auto tone_of = [](int step) { return step == now ? Tone::orange : Tone::plain; };
    Figure figure;
    figure.list(
        "", {left, 0}, steps,
        [&](int i) {
            return Cell{fmt::format("keys {}", i), tone_of(i)};
        },
        width);
    figure.box({0, 2}, 11, {"queries", Tone::blue});
    figure.list(
        "", {left, 2}, steps,
        [](int i) {
            if (i == now) return Cell{"scores", Tone::orange};
            return Cell{i < now ? "gone" : "to come", Tone::absent};
        },
        width);
    figure.link({middle(left, now, width), 0}, {middle(left, now, width), 2});
    figure.label({50, 2}, "x");
    figure.grid(
        {52, 2}, 1, steps,
        [&](int, int i) {
            return Cell{fmt::format("values {}", i), tone_of(i)};
        },
        11);
    figure.stroke({64, 2}, {67, 2}, Stroke::arrow);
    figure.box({69, 2}, 8, {"sums", Tone::blue});
    figure.key({0, 4}, Tone::blue, "in the warp's registers throughout");
    figure.key({0, 5}, Tone::orange, "this step");
    return figure;
}

Figure lanes_of_rows() {
    constexpr int left = 8;
    Figure figure;
    figure.ruler("column", {left, 0}, 2 * fragment::columns);
    int line = 1;
    for (const int row : {0, 1, 8, 16, 24}) {
        figure.list(fmt::format("row {}", row), {left, line++}, 2 * fragment::columns, [&](int x) {
            const int lane =
                holder_of(fragment::place_in_sums, row % fragment::rows, x % fragment::columns)
                    .lane;
            return number_cell(lane, blue_if(lane == 0));
        });
    }
    figure.key({0, 7}, Tone::blue, "Lane 0. Its r = 0 to 3 are rows 0, 8, 16 and 24,");
    figure.label({5, 8}, "and its i = 0, 1, 2, 3... are columns 0, 1, 8, 9...");
    return figure;
}

Figure mask_of_a_reach() {
    constexpr int keys = 4;
    constexpr int left = 9;
    Figure figure;
    figure.ruler("key", {left, 0}, keys);
    for (int query = 0; query < 7; ++query) {
        figure.list(fmt::format("query {}", query), {left, 1 + query}, keys, [&](int key) {
            return Cell{"", std::abs(query - key) <= 1 ? Tone::blue : Tone::absent};
        });
    }
    figure.key({30, 1}, Tone::blue, "seen");
    figure.key({30, 2}, Tone::absent, "hidden: its score is minus infinity");
    return figure;
}

Figure windows_of_a_square() {
    constexpr int reach = reference::denoise_reach;
    constexpr int square = 4;
    constexpr int side = square + 2 * reach;
    constexpr int query_x = reach + 1;
    constexpr int query_y = reach + 2;
    Figure figure;
    const auto cell = [&](int x, int y) -> Cell {
        if (x / square == reach / square && y / square == reach / square)
            return {x == query_x && y == query_y ? "Q" : "", Tone::orange};
        const bool seen = std::abs(x - query_x) <= reach && std::abs(y - query_y) <= reach;
        return {"", seen ? Tone::blue : Tone::absent};
    };
    figure.grid({0, 0}, side, side, cell, 3);
    figure.key({0, side + 1}, Tone::orange, "the 16 queries");
    figure.key({22, side + 1}, Tone::blue, "the rest of Q's window");
    figure.key({52, side + 1}, Tone::absent, "masked for Q");
    return figure;
}

Figure terms_of_a_patch_row() {
    constexpr int left = 7;
    constexpr int width = 9;
    const std::vector<std::string> parts = {"left", "middle", "right", "extras"};
    const std::vector<std::vector<std::string>> key = {{"red", "green", "blue", "1"},
                                                       {"high", "low", "outside", "0"}};
    const std::vector<std::vector<std::string>> query = {{"2 red", "2 green", "2 blue", "0"},
                                                         {"-1024", "-1", "-65504", "0"}};
    Figure figure;
    figure.label({left + 8, 0}, "in a key's cells");
    figure.label({left + 8, 6}, "what a query multiplies them by");
    for (int row = 0; row < fragment::depth; ++row) {
        const auto [lane, element] = holder_of(fragment::place_in_b, row, 0);
        for (const bool is_key : {true, false}) {
            const int line = (is_key ? 1 : 7) + lane;
            figure.box({left + 8 + element * width, line}, width,
                       {(is_key ? key : query)[lane / 3][element], by_turns(lane / 3)});
            if (element == 0)
                figure.label({0, line}, fmt::format("lane {}: {}", lane, parts[lane]));
        }
    }
    return figure;
}

}  // namespace

std::vector<LessonFigure> attending_figures() {
    return {{"tensor_gaussian", "band.svg", band_of_weights()},
            {"tensor_gaussian", "handover.svg", sums_become_an_operand()},
            {"tensor_gaussian", "order.svg", order_of_pixels(), Shown::in_solution},
            {"online_softmax", "shift.svg", shifted_scores()},
            {"online_softmax", "record.svg", running_maximum(false)},
            {"online_softmax", "running.svg", running_maximum(true), Shown::in_solution},
            {"attention", "steps.svg", steps_of_attention()},
            {"attention", "lanes.svg", lanes_of_rows()},
            {"attention", "mask.svg", mask_of_a_reach()},
            {"denoise", "windows.svg", windows_of_a_square()},
            {"denoise", "terms.svg", terms_of_a_patch_row(), Shown::in_solution}};
}

}  // namespace clinic::author
