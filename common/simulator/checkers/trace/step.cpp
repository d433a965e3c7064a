#include "simulator/checkers/trace/step.hpp"

#include <nlohmann/json.hpp>
#include <optional>

namespace clinic::sim::trace {
namespace {

// JavaScript's numbers hold no more.
Json exactly(std::uint64_t value) {
    return value >> 53 == 0 ? Json(value) : Json(std::to_string(value));
}

// If the values rise by the same amount from each of the lanes to the next.
std::optional<std::uint64_t> stride_of(const LaneValues& row) {
    std::optional<std::uint64_t> stride;
    std::optional<std::uint64_t> previous;
    for (Mask left = row.lanes & ~row.undefined; left != 0; left &= left - 1) {
        const std::uint64_t value = row.values[first_lane(left)];
        if (previous) {
            if (value < *previous || stride.value_or(value - *previous) != value - *previous)
                return std::nullopt;
            stride = value - *previous;
        }
        previous = value;
    }
    return stride.value_or(0);
}

}  // namespace

void LaneValues::take(const LaneValues& newer) {
    lanes |= newer.lanes;
    undefined = (undefined & ~newer.lanes) | newer.undefined;
    for_each_lane(newer.lanes, [&](int lane) { values[lane] = newer.values[lane]; });
}

std::size_t LaneValues::weight() const {
    constexpr std::size_t of_masks = 28, of_number = 10;
    return of_masks + (stride_of(*this) ? 1 : lane_count(lanes)) * of_number;
}

std::size_t Step::weight() const {
    constexpr std::size_t of_step = 20, of_touch = 20;
    std::size_t sum = of_step + released.size() * 11;
    for (const Change& change : changes) sum += change.values.weight();
    for (const auto& touch : touches)
        sum += of_touch + touch->offsets.weight() + touch->values.weight();
    for (const Matrix& matrix : matrices) {
        constexpr std::size_t of_element = 8;
        for (const std::string& value : matrix.values) sum += of_element + value.size();
    }
    return sum;
}

void to_json(Json& json, const LaneValues& values) {
    const Mask known = values.lanes & ~values.undefined;
    Json numbers = Json::array();
    const std::optional<std::uint64_t> stride = stride_of(values);
    for_each_lane(known, [&](int lane) {
        if (!stride || numbers.empty()) numbers.push_back(exactly(values.values[lane]));
    });
    json = Json::array({values.lanes, values.undefined, numbers});
    if (stride) json.push_back(exactly(*stride));
}

void to_json(Json& json, const Change& change) {
    json = Json::array({change.depth, change.field, change.values});
}

void to_json(Json& json, const Touch& touch) {
    json = Json::array({touch.kind, touch.warp, touch.place, touch.region, touch.size,
                        touch.offsets, touch.values});
}

void to_json(Json& json, const Step& step) {
    json = Json::array({step.warp, step.place, step.lanes});
    Json more;
    if (!step.changes.empty()) more["changes"] = step.changes;
    for (const auto& touch : step.touches) more["touches"].push_back(*touch);
    for (const Matrix& matrix : step.matrices) {
        more["matrices"].push_back({{"name", matrix.name},
                                    {"columns", matrix.columns},
                                    {"values", matrix.values},
                                    {"holders", matrix.holders}});
    }
    if (!step.released.empty()) more["released"] = step.released;
    if (!more.is_null()) json.push_back(std::move(more));
}

}  // namespace clinic::sim::trace
