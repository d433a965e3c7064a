// What a trace keeps of one instruction that one warp ran.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "simulator/machine/lanes.hpp"

namespace clinic::sim::trace {

using Json = nlohmann::json;

// A number for each of some lanes.
struct LaneValues {
    Mask lanes = 0;
    Mask undefined = 0;  // of those, the lanes that have none
    Lanes<std::uint64_t> values{};

    void take(const LaneValues& newer);
    // Roughly the bytes of its JSON.
    std::size_t weight() const;
};

// A variable's new values.
struct Change {
    std::uint32_t depth = 0;  // of the call
    std::uint32_t field = 0;
    LaneValues values;
};

// An access to one number in each lane.
struct Touch {
    enum class Kind { read, write, update, copy_begins, copy_lands };

    Kind kind = Kind::read;
    std::uint64_t order = 0;
    std::uint32_t warp = 0;
    std::uint32_t place = 0;
    std::uint32_t region = 0;
    bool is_shared = false;
    std::uint32_t size = 0;
    LaneValues offsets;
    LaneValues values;  // afterwards; of no lane if they are not known
};

struct Matrix {
    std::string name;
    int columns = 0;
    std::vector<std::string> values;  // row by row; "?" for one that has none
    std::vector<int> holders;         // 32 times the element's number in its lane, plus the lane
};

struct Step {
    std::uint32_t warp = 0;
    std::uint32_t place = 0;
    Mask lanes = 0;
    Mask waits = 0;              // the lanes that it brings to a barrier
    std::vector<Mask> released;  // by warp, if a barrier opened after it
    std::vector<Change> changes;
    std::vector<std::shared_ptr<Touch>> touches;
    std::vector<Matrix> matrices;

    std::size_t weight() const;
};

void to_json(Json& json, const LaneValues& values);
void to_json(Json& json, const Change& change);
void to_json(Json& json, const Touch& touch);
void to_json(Json& json, const Step& step);

}  // namespace clinic::sim::trace
