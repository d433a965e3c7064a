#include "simulator/machine/repeats.hpp"

#include <algorithm>

namespace clinic::sim {
namespace {

constexpr int most_changing_repeats = 3;
// Comparing this many bytes takes about as long as a warp's instruction.
constexpr std::uint64_t bytes_per_instruction = 64;
constexpr std::uint64_t most_bytes_kept = 256 << 20;

bool is_worth_comparing(const Launch& launch, const KernelRecord::Run& last) {
    std::uint64_t bytes = 0;
    for (const Allocation* allocation : last.touched) {
        if (allocation->freed) return false;
        bytes += allocation->region.size;
    }
    return bytes <
               std::min(last.tally.warp_instructions * bytes_per_instruction, most_bytes_kept) &&
           launch.parameters == last.parameters && launch.shape.grid == last.shape.grid &&
           launch.shape.block == last.shape.block && launch.shape.cluster == last.shape.cluster &&
           launch.dynamic_shared_bytes == last.dynamic_shared_bytes;
}

std::string_view bytes_in(const Allocation& allocation) {
    return {reinterpret_cast<const char*>(allocation.region.data), allocation.region.size};
}

bool still_hold(const std::set<Allocation*>& allocations, std::string_view contents) {
    for (const Allocation* allocation : allocations) {
        if (contents.substr(0, allocation->region.size) != bytes_in(*allocation)) return false;
        contents.remove_prefix(allocation->region.size);
    }
    return true;
}

}  // namespace

void run_unless_repeated(Launch& launch, const std::function<void()>& run) {
    const Habits& habits = launch.kernel.habits;
    KernelRecord& record = launch.machine.records[&launch.kernel];
    if (habits.uses_heap || habits.samples || habits.launches ||
        record.changing_repeats >= most_changing_repeats)
        return run();

    KernelRecord::Run& last = record.last;
    std::optional<std::string> before;
    if (is_worth_comparing(launch, last)) {
        if (last.contents && still_hold(last.touched, *last.contents)) {
            launch.was_repeat = true;
            launch.tally = last.tally;
            if (launch.show_progress) launch.show_progress(volume_of(cluster_grid(launch.shape)));
            return;
        }
        before.emplace();
        for (const Allocation* allocation : last.touched) *before += bytes_in(*allocation);
    }
    // Only one large copy is kept, or a program of many kernels would need many.
    for (auto& [kernel, other] : launch.machine.records) {
        if (before && kernel != &launch.kernel && other.last.contents &&
            other.last.contents->size() > most_bytes_kept / 16)
            other.last.contents.reset();
    }
    const std::size_t printed = launch.machine.printed.size();
    run();
    if (before) {
        const bool changed_nothing = launch.touched == last.touched &&
                                     launch.machine.printed.size() == printed &&
                                     still_hold(last.touched, *before);
        record.changing_repeats = changed_nothing ? 0 : record.changing_repeats + 1;
        if (!changed_nothing) before.reset();
    }
    last = {launch.shape,      launch.dynamic_shared_bytes,
            launch.parameters, launch.touched,
            launch.tally,      std::move(before)};
}

}  // namespace clinic::sim
