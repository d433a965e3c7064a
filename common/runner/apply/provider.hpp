// Which lesson's code a filter runs.
#pragma once

#include "runner/apply/filter.hpp"

namespace clinic::runner {

// The one that --lesson names; or else the last that provides the filter and suits the device; or
// under --mine the last of those that the learner has passed. Its architecture is that of the code
// to be run. Throws Error.
Lesson choose_provider(const Filter& filter, const Arguments& arguments,
                       const worker::Message& options, Device device);

}  // namespace clinic::runner
