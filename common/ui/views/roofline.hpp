// A kernel's place under the two roofs of a GPU: its memory's speed, and its arithmetic's.
#pragma once

#include "simulator/report/estimate.hpp"
#include "ui/terminal/style.hpp"

namespace clinic {

// Empty for a kernel that calculates nothing, or touches no memory.
Lines roofline_view(const sim::Estimate& estimate, const Style& style);

}  // namespace clinic
