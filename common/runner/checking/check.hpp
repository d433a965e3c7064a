// Checks a lesson by running its judge.
#pragma once

#include <string>
#include <vector>
#include "course/check.hpp"
#include "judge/call/call.hpp"

namespace clinic::runner {

struct CheckOptions {
    bool solution = false;
    // Tried in order. The first on which the work fails is the last to run.
    std::vector<Device> devices = {Device::sim};
    const Cancellation* cancellation = nullptr;
    // Called while no other check can replace the pictures that the page shows.
    std::string (*make_page)(const Check&) = nullptr;
    bool profiles = false;
    std::string card = {};  // for the profile
};

// Where the lesson's workers are built.
fs::path scratch_for(const Lesson& lesson);

// Its judge must have been built. Throws Error if the judge could not judge, and Cancelled.
Check check_lesson(const Lesson& lesson, const CheckOptions& options);

}  // namespace clinic::runner
