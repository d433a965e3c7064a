#include "bench/results.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace clinic::bench {
namespace {

using Json = nlohmann::ordered_json;

template <typename T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json json_of(const Score& score, double pixels) {
    Json json{{"name", score.name}, {"ms", or_null(score.ms)}, {"problem", or_null(score.problem)}};
    if (score.estimated_ms) json["estimated_ms"] = *score.estimated_ms;
    if (score.work) {
        const auto each = [&](std::uint64_t count) { return static_cast<double>(count) / pixels; };
        json["per_pixel"] = {{"thread_instructions", each(score.work->thread_instructions)},
                             {"global_requests", each(score.work->global_requests)},
                             {"global_sectors", each(score.work->global_sectors)},
                             {"bank_conflicts", each(score.work->bank_conflicts)},
                             {"global_atomics", each(score.work->global_atomics)},
                             {"texture_fetches", each(score.work->texture_fetches)}};
    }
    return json;
}

Json json_of(const Results& results, const RowResult& row) {
    Json json = json_of(row.ours, row.pixels);
    const Score* peer = row.peer();
    json["name"] = row.name;
    json["peer"] = peer != nullptr ? Json(peer->name) : Json();
    json["peer_ms"] = peer != nullptr ? or_null(peer->ms) : Json();
    json["floor_ms"] = or_null(results.floor_ms(row));
    json["goal"] = row.goal > 0 ? Json(row.goal) : Json();
    json["floors_goal"] = row.floors_goal > 0 ? Json(row.floors_goal) : Json();
    json["meets_goal"] = or_null(results.meets_goal(row));
    if (row.solution) json["solution"] = json_of(*row.solution, row.pixels);
    json["peers"] = json["steps"] = Json::array();
    for (const Score& score : row.peers) json["peers"].push_back(json_of(score, row.pixels));
    for (const Score& score : row.steps) json["steps"].push_back(json_of(score, row.pixels));
    return json;
}

}  // namespace

const Score* RowResult::peer() const {
    const auto rank = [](const Score& score) {
        return std::pair(!score.problem.empty(), score.ms);
    };
    const Score* best = nullptr;
    for (const Score& score : peers) {
        if (score.ms && (best == nullptr || rank(score) < rank(*best))) best = &score;
    }
    return best;
}

std::optional<double> RowResult::speedup() const {
    const Score* best = peer();
    if (best == nullptr || !best->problem.empty() || !best->ms || !ours.ms) return std::nullopt;
    return *best->ms / *ours.ms;
}

std::optional<double> Results::floor_ms(const RowResult& row) const {
    if (!copy_gbps || row.bytes == 0) return row.ours.floor_ms;
    return row.bytes / (*copy_gbps * 1e6);
}

std::optional<bool> Results::meets_goal(const RowResult& row) const {
    if (const std::optional<double> floor = floor_ms(row);
        row.floors_goal > 0 && floor && row.ours.ms)
        return *row.ours.ms <= row.floors_goal * *floor;
    const std::optional<double> speedup = row.speedup();
    if (!speedup || !row.ours.ms || row.goal == 0) return std::nullopt;
    const double copy_share = floor_ms(row).value_or(0) / *row.ours.ms;
    return *speedup >= row.goal && copy_share >= row.copy_share_goal;
}

bool Results::all_right() const {
    const auto right = [](const Score& score) { return score.problem.empty(); };
    return std::all_of(rows.begin(), rows.end(), [&](const RowResult& row) {
        return right(row.ours) && std::all_of(row.steps.begin(), row.steps.end(), right);
    });
}

std::string as_json(const Results& results) {
    Json json{{"format", 1},
              {"gpu", or_null(results.gpu)},
              {"card", or_null(results.card)},
              {"toolkit", results.toolkit},
              {"side", results.side},
              {"mine", results.mine},
              {"copy_gbps", or_null(results.copy_gbps)},
              {"rows", Json::array()}};
    for (const RowResult& row : results.rows) json["rows"].push_back(json_of(results, row));
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace clinic::bench
