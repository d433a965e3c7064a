// What a run of the bench found, and the three ways to show it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simulator/report/report.hpp"

namespace clinic::bench {

// One contestant's outcome.
struct Score {
    std::string name;
    std::string problem = {};       // why its output is not the reference's; empty if it is
    std::optional<double> ms = {};  // only on a GPU
    std::optional<sim::Counters> work = {};  // only on the simulator
    std::optional<double> floor_ms = {};     // if the program has a floor of its own
    std::optional<double> estimated_ms = {};
};

struct RowResult {
    std::string name;
    double pixels = 0;
    double bytes = 0;  // that must move
    double goal = 0;
    double copy_share_goal = 0;
    Score ours = {};
    std::vector<Score> peers = {};
    std::vector<Score> steps = {};  // from the starter on
    double floors_goal = 0;
    std::optional<Score> solution = {};  // if `ours` is the learner's

    // The fastest with the right output, or else the fastest. Null if none was timed.
    const Score* peer() const;
    // Only over a peer whose output is right.
    std::optional<double> speedup() const;
};

struct Results {
    std::string gpu;   // empty: the simulator counted work
    std::string card;  // if not empty, it estimated times for that GPU instead
    std::string toolkit;
    int side = 0;
    bool mine = false;
    bool has_npp = false;
    std::optional<double> copy_gbps;
    std::vector<RowResult> rows;

    std::optional<double> floor_ms(const RowResult& row) const;
    // Empty if something that it takes was not timed.
    std::optional<bool> meets_goal(const RowResult& row) const;
    bool all_right() const;  // peers aside
};

std::string as_table(const Results& results);
std::string as_json(const Results& results);
// SVG. It has a bar for each row that has a speedup.
std::string as_chart(const Results& results);

}  // namespace clinic::bench
