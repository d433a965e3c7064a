// Turns what one block does into steps.
#pragma once

#include <functional>

#include "simulator/checkers/trace/variable_watch.hpp"

namespace clinic::sim::trace {

class Recorder {
public:
    // `finished` gets each step once nothing more can be added to it.
    Recorder(const Block& block, std::function<void(Step)> finished);

    const Catalogue& catalogue() const { return catalogue_; }

    void executing(const Warp& warp, const Instruction& instruction, Mask lanes);
    void accessed(const Access& access);
    void copy_began();
    void leave_values_unknown() { touched_.clear(); }
    void bulk_load_began(const Mbarrier& barrier);
    void phase_completed(const Mbarrier& barrier);
    void executed(const Warp& warp, const Instruction& instruction);
    void barrier_opened(const std::vector<Waiting>& waiting);
    void flush();

private:
    const std::size_t warps_;
    const bool has_late_stores_;
    std::function<void(Step)> finished_;
    Catalogue catalogue_;
    VariableWatch variables_;
    std::optional<Step> step_;
    std::vector<const Region*> touched_;  // by each of the step's touches that has no values yet
    std::size_t latest_access_ = 0;       // its first touch
    bool may_have_stored_ = false;        // to the stack
    std::uint64_t touches_ = 0;
    std::unordered_map<const Instruction*, std::uint32_t> copy_places_;
    std::unordered_map<const Mbarrier*, std::vector<std::shared_ptr<Touch>>> bulk_loads_;
};

}  // namespace clinic::sim::trace
