// What the bench measures.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "worker/message.hpp"

namespace clinic::bench {

// A file of programs/, built with a lesson's sources.
struct Contestant {
    std::string lesson;  // empty: none
    std::string program;
    std::string name = {};  // as a peer
    std::string variant = "solution";
};

struct Row {
    std::string name;
    std::string filter;
    Contestant ours;
    double bytes_per_pixel = 0;  // that must be read and written in device memory
    double goal = 0;             // the least speed, as a multiple of the peer's; 0: there is none
    // For programs/trial.hpp, given the side of a square picture.
    std::function<worker::Message(int side)> request;
    double copy_share_goal = 0;  // the least share of the copy's rate
    bool has_steps = true;
    Contestant peer = {};             // if it is not a library that our program calls
    std::string earlier_lesson = {};  // whose steps come first
    double floors_goal = 0;           // the most time, in floors, where no peer's output is right
    bool starter_is_right = true;     // and so is the first of the steps
    std::vector<std::string> earlier_solutions = {};  // lessons whose solutions are steps too
    std::shared_ptr<const Row> for_older_gpus = {};   // which cannot run our lesson
};

// The yardstick for the floors.
Row copy_row();

// The rows with these names or filters, or all for none. Throws std::runtime_error.
std::vector<Row> select_rows(const std::vector<std::string>& words);

}  // namespace clinic::bench
