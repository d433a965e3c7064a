// Counts how much of each kernel's work was checked.
#include "simulator/checkers/all.hpp"

namespace clinic::sim {
namespace {

class CoverageCounter : public Checker {
public:
    using Checker::Checker;

    void launch_ended(const Launch& launch) override {
        std::vector<Coverage>& all = findings_.report.coverage;
        const auto [entry, is_new] = indices_.try_emplace(&launch.kernel, all.size());
        if (is_new) all.emplace_back().kernel = launch.kernel.name;
        Coverage& coverage = all[entry->second];
        // Blocks that a fault kept from starting were not passed over.
        const std::uint64_t blocks =
            launch.aborted ? launch.blocks_started.load() : volume_of(cluster_grid(launch.shape));
        ++coverage.launches;
        coverage.blocks += blocks;
        coverage.checked_blocks += launch.checked_blocks;
        if (launch.was_repeat) ++coverage.repeated_launches;
        if (launch.checked_blocks == 0) return;
        ++(launch.checked_blocks == blocks ? coverage.whole_launches : coverage.sampled_launches);
    }

private:
    std::map<const Kernel*, std::size_t> indices_;
};

}  // namespace

CheckerPointer make_coverage_counter(const Context& context) {
    return std::make_unique<CoverageCounter>(context);
}

}  // namespace clinic::sim
