// What the time model says of a kernel: its time, what bounds it, and what would help.
#pragma once

#include "simulator/report/report.hpp"
#include "ui/terminal/style.hpp"

namespace clinic {

Lines estimate_view(const sim::KernelProfile& kernel, const std::string& card, const Style& style);
// `total_us` is what each habit's cost is a share of; with 0 the cost is shown as a time.
Lines advice_view(const std::vector<sim::Advice>& advice, double total_us, const Style& style);

// The id of the lesson that mends it.
std::string lesson_for(sim::Habit habit);

}  // namespace clinic
