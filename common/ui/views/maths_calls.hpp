// nvcc spells out functions such as powf in plain arithmetic, so only the source shows their cost.
#pragma once

#include "simulator/report/report.hpp"

namespace clinic {

// The kernel, with the lines that call such functions counted in its advice on slow arithmetic.
sim::KernelProfile with_maths_calls(sim::KernelProfile kernel);

}  // namespace clinic
