// The options that `clinic run`, `clinic exec` and a filter of one's own share.
#pragma once

#include "build/run.hpp"
#include "cli/command.hpp"

namespace clinic::runner {

// As against a lesson.
bool names_files(const std::vector<std::string>& operands);

Option check_all_option();
Option awkward_option();
Option card_option();
Option max_steps_option();
Option all_errors_option();
// For a single program: those above, with --device, --profile and --timeout.
std::vector<Option> run_option_list();

// With what follows "--" as the arguments. Throws Error.
RunOptions own_run_options(const Arguments& arguments);
// The same, with --timeout and --profile.
RunOptions limited_run_options(const Arguments& arguments);

// As devices_for, but a profile needs the simulator alone. Throws Error.
std::vector<Device> devices_for_run(const Arguments& arguments);

}  // namespace clinic::runner
