// Figures of bulk copies, mbarriers and warpgroup products.
#include "author/figures/catalogue.hpp"
#include "cuda/fragment_layout.hpp"

namespace clinic::author {
namespace {

Figure box_at_the_corner() {
    constexpr int side_halo = 4;
    constexpr int tile_width = 8;
    constexpr int tile_height = 3;
    constexpr int left = 6;
    constexpr int box_width = tile_width + 2 * side_halo;
    Figure figure;
    figure.ruler("x", {left, 0}, box_width, -side_halo);
    for (int y = -1; y <= tile_height; ++y) {
        figure.list(fmt::format("y {:2}", y), {left, y + 2}, box_width, [&](int i) -> Cell {
            const int x = i - side_halo;
            if (x < 0 || y < 0) return {"0", Tone::absent};
            return {"", x < tile_width && y < tile_height ? Tone::blue : Tone::orange};
        });
    }
    figure.key({left, tile_height + 4}, Tone::blue, "the tile");
    figure.key({left + 16, tile_height + 4}, Tone::orange, "its halo");
    figure.key({left + 32, tile_height + 4}, Tone::absent, "outside the picture");
    figure.label({left, tile_height + 5}, "A small box, whose corner is (-4, -1).");
    return figure;
}

Figure barrier_phases() {
    constexpr int phases = 3;
    constexpr int left = 10;
    constexpr int width = 22;
    Figure figure;
    figure.list(
        "barrier", {left, 0}, phases,
        [](int phase) -> Cell {
            return {fmt::format("phase {}, parity {}", phase, phase % 2), by_turns(phase)};
        },
        width);
    figure.list(
        "", {left, 1}, phases,
        [](int phase) { return bare(fmt::format("copy {} is under way", phase)); }, width);
    for (const int parity : {0, 1}) {
        figure.list(
            fmt::format("wait({})", parity), {left, 3 + parity}, phases,
            [&](int phase) {
                return phase % 2 == parity ? Cell{"waits for it", by_turns(phase)}
                                           : Cell{"returns at once", Tone::absent};
            },
            width);
    }
    figure.label({left, 6}, "Time runs to the right. A phase ends when its copy has arrived.");
    return figure;
}

Figure laps_of_stages() {
    constexpr int tiles = 6;
    Figure figure;
    figure.ruler("tile", {8, 0}, tiles);
    figure.list("stage", {8, 1}, tiles, [](int tile) { return number_cell(tile % 2); });
    figure.list("phase", {8, 2}, tiles, [](int tile) { return number_cell(tile / 2); });
    figure.list("parity", {8, 3}, tiles,
                [](int tile) { return number_cell(tile / 2 % 2, by_turns(tile / 2)); });
    return figure;
}

Figure warpgroup_sums() {
    constexpr int left = 20;
    constexpr int width = 13;
    constexpr int lane = 5;
    const std::vector<int> shown = {0, 1, -1, 31};
    Figure figure;
    figure.list(
        "columns", {left, 0}, 4,
        [&](int i) {
            const int first = shown[i] * fragment::columns;
            return bare(shown[i] < 0 ? ""
                                     : fmt::format("{}-{}", first, first + fragment::columns - 1));
        },
        width);
    for (int warp = 0; warp < 4; ++warp) {
        const int top = warp * fragment::rows;
        figure.list(
            fmt::format("warp {}, rows {}-{}", warp, top, top + fragment::rows - 1),
            {left, 1 + warp}, 4,
            [&](int i) {
                if (shown[i] < 0) return bare("...");
                return Cell{fmt::format("fragment {}", shown[i]), blue_if(warp == 1 && i == 1)};
            },
            width);
    }
    figure.key({0, 6}, Tone::blue,
               fmt::format("Of this one, lane {} holds these rows and columns:", lane));
    figure.list(
        "", {left, 7}, fragment::sum_elements,
        [&](int element) {
            const fragment::Place place = fragment::place_in_sums(lane, element);
            return Cell{fmt::format("{}, {}", fragment::rows + place.row,
                                    fragment::columns + place.column)};
        },
        width);
    return figure;
}

Figure stage_handover() {
    Figure figure;
    figure.box({0, 0}, 18, {"producer", Tone::orange}, 7);
    figure.box({58, 0}, 18, {"consumers", Tone::blue}, 7);
    figure.box({33, 1}, 10, {"full"});
    figure.box({33, 5}, 10, {"empty"});
    figure.stroke({19, 1}, {31, 1}, Stroke::arrow);
    figure.stroke({44, 1}, {56, 1}, Stroke::arrow);
    figure.stroke({56, 5}, {44, 5}, Stroke::arrow);
    figure.stroke({31, 5}, {19, 5}, Stroke::arrow);
    figure.label({19, 0}, "1. copies");
    figure.label({45, 0}, "2. wait");
    figure.label({45, 2}, "and multiply");
    figure.label({45, 4}, "3. arrive,");
    figure.label({45, 6}, "once a warp");
    figure.label({19, 4}, "4. waits");
    return figure;
}

Figure overlapped_products() {
    constexpr int steps = 4;
    constexpr int left = 12;
    constexpr int width = 13;
    const auto row = [](const std::string& text, int delay) {
        return [=](int i) {
            const int step = i - delay;
            if (step < 0 || step >= steps) return bare("");
            return Cell{fmt::format("{} {}", text, step), by_turns(step)};
        };
    };
    Figure figure;
    figure.list(
        "", {left, 0}, steps + 1,
        [](int i) { return bare(i < steps ? fmt::format("step {}", i) : "afterwards"); }, width);
    figure.list("start", {left, 1}, steps + 1, row("group", 0), width);
    figure.list("wait for", {left, 2}, steps + 1, row("group", 1), width);
    figure.list("hand back", {left, 3}, steps + 1, row("stage", 1), width);
    return figure;
}

}  // namespace

std::vector<LessonFigure> hopper_figures() {
    return {{"bulk_copy", "box.svg", box_at_the_corner()},
            {"bulk_copy", "phases.svg", barrier_phases()},
            {"bulk_copy", "laps.svg", laps_of_stages(), Shown::in_solution},
            {"warpgroup_product", "sums.svg", warpgroup_sums()},
            {"warpgroup_product", "handover.svg", stage_handover()},
            {"warpgroup_product", "overlap.svg", overlapped_products(), Shown::in_solution}};
}

}  // namespace clinic::author
