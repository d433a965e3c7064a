// The order in which a launch's blocks start, and which of them are checked.
#pragma once

#include "simulator/machine/launch.hpp"

namespace clinic::sim {

bool may_talk_to_host(const Launch& launch);

// Checked blocks come first, one at a time. While the program's budget lasts, that is all of them.
// After that it is the first, last and edge blocks of a kernel's first launches.
class BlockQueue {
public:
    explicit BlockQueue(Launch& launch);

    bool checks_none() const { return !may_sample_ && !has_budget(); }
    // `is_awaited`: a checked block waits, perhaps for one that is not in the sample.
    std::optional<std::uint64_t> take_checked(bool is_awaited);
    // From any thread.
    std::optional<std::uint64_t> take_next();
    std::uint64_t remaining() const { return blocks_ - launch_.blocks_started; }
    bool has_budget() const;
    // While the budget lasts, take_next gives block_at(next_turn()).
    std::uint64_t next_turn() const { return next_turn_; }
    std::uint64_t block_at(std::uint64_t turn) const;

private:
    bool is_thrifty() const;

    Launch& launch_;
    std::uint64_t blocks_;
    bool checks_all_ = false;
    bool may_sample_ = false;
    std::atomic<std::uint64_t> next_turn_ = 0;
    std::vector<std::uint64_t> edges_;  // that are still to be checked
    std::vector<std::uint64_t> taken_early_;
};

}  // namespace clinic::sim
