#include "simulator/checkers/all.hpp"

namespace clinic::sim {

std::vector<CheckerPointer> make_checkers(const Context& context) {
    const Machine& machine = context.machine;
    std::vector<CheckerPointer> checkers;
    const auto add = [&](std::initializer_list<CheckerPointer (*)(const Context&)> makers) {
        for (const auto make : makers) checkers.push_back(make(context));
    };
    // It must have seen an access by the time that a checker blames it.
    if (!machine.settings.trace_request.empty()) add({make_tracer});
    if (!machine.settings.writer_query.empty()) add({make_writer_finder});
    // The order decides who explains a signal first; the crash checker explains any.
    if (machine.settings.checks) {
        add({make_race_checker, make_unsynchronised_checker, make_uninitialised_checker});
    }
    add({make_async_misuse_checker});
    add({make_timeout_checker, make_warp_mask_checker, make_barrier_checker, make_api_error_checker,
         make_host_pointer_checker, make_misaligned_checker, make_device_pointer_checker,
         make_use_after_free_checker, make_out_of_bounds_checker, make_child_launch_checker,
         make_matrix_checker, make_crash_checker});
    if (machine.settings.checks) {
        add({make_too_early_checker, make_leak_checker, make_pending_copy_checker,
             make_shared_alias_checker, make_twin_constant_checker, make_coverage_counter});
        if (!machine.settings.ledger_file.empty()) add({make_ledger_keeper});
    }
    if (machine.settings.profile) add({make_profiler});
    if (machine.settings.profile && machine.settings.estimates) add({make_needless_copy_finder});
    if (machine.is_watched()) add({make_warp_sampler});
    return checkers;
}

}  // namespace clinic::sim
