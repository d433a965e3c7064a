// One check of a lesson, as the views show it.
#pragma once

#include "base/files.hpp"
#include "build/toolchain.hpp"
#include "course/check_result.hpp"
#include "course/lesson.hpp"

namespace clinic {

struct Check {
    Lesson lesson;
    CheckResult result;           // of the last device
    std::vector<Device> devices;  // that ran
    std::string why_no_gpu;       // if there is one, and the lesson needs another generation
    // Of the files that were judged. Empty for a solution, and if they changed meanwhile.
    std::string fingerprint;
    fs::path page;
    std::optional<sim::Report> profile;  // if it was asked for, and the results were right
};

}  // namespace clinic
