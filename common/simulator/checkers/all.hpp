// The checkers, each of which has a file of its own.
#pragma once

#include "simulator/checkers/checker.hpp"

namespace clinic::sim {

// Those that the machine's settings call for.
std::vector<CheckerPointer> make_checkers(const Context& context);

CheckerPointer make_api_error_checker(const Context& context);
CheckerPointer make_async_misuse_checker(const Context& context);
CheckerPointer make_barrier_checker(const Context& context);
CheckerPointer make_pending_copy_checker(const Context& context);
CheckerPointer make_child_launch_checker(const Context& context);
CheckerPointer make_shared_alias_checker(const Context& context);
CheckerPointer make_twin_constant_checker(const Context& context);
CheckerPointer make_crash_checker(const Context& context);
CheckerPointer make_device_pointer_checker(const Context& context);
CheckerPointer make_host_pointer_checker(const Context& context);
CheckerPointer make_leak_checker(const Context& context);
CheckerPointer make_matrix_checker(const Context& context);
CheckerPointer make_misaligned_checker(const Context& context);
CheckerPointer make_out_of_bounds_checker(const Context& context);
CheckerPointer make_race_checker(const Context& context);
CheckerPointer make_timeout_checker(const Context& context);
CheckerPointer make_too_early_checker(const Context& context);
CheckerPointer make_uninitialised_checker(const Context& context);
CheckerPointer make_unsynchronised_checker(const Context& context);
CheckerPointer make_use_after_free_checker(const Context& context);
CheckerPointer make_warp_mask_checker(const Context& context);
// These fill in the report, and find no faults.
CheckerPointer make_coverage_counter(const Context& context);
CheckerPointer make_ledger_keeper(const Context& context);
CheckerPointer make_needless_copy_finder(const Context& context);
CheckerPointer make_tracer(const Context&);
CheckerPointer make_writer_finder(const Context&);
CheckerPointer make_profiler(const Context& context);
CheckerPointer make_warp_sampler(const Context& context);

}  // namespace clinic::sim
