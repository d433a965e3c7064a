// The results of a warp's wgmma products that have not been waited for. A debug build copies them
// between registers and the stack, so they are followed as undefined values are, with an origin of
// their own. Optimised code is not watched, because its compiler moves instructions past a wait.
#pragma once

#include <algorithm>
#include <vector>

#include "simulator/machine/async_work.hpp"

namespace clinic::sim {

class Accumulators {
public:
    void clear();
    bool any_in_flight() const { return !groups_.empty(); }
    bool is_in_flight(OriginId origin) const {
        return std::any_of(groups_.begin(), groups_.end(),
                           [origin](const Group& group) { return group.origin == origin; });
    }

    // Gives the origin for the product's results.
    OriginId begin(Warp& warp, const Instruction& product);
    void commit() { ++commits_; }
    // The results of all but the `allowed` latest groups become defined.
    void wait(Warp& warp, std::uint64_t allowed);

    // Each reports a misuse if the value is a result in flight.
    void check_read(const Warp& warp, const Instruction& reader, int lane, OriginId origin) const;
    void check_stack_write(const Warp& warp, const Instruction& writer, int lane,
                           std::uint64_t place) const;

    bool has_fenced = false;

private:
    struct Group {
        OriginId origin;
        std::uint64_t number;
    };

    void report(const Warp& warp, const Instruction& instruction, int lane, OriginId origin,
                Misuse::Problem problem) const;

    std::vector<Group> groups_;
    std::uint64_t commits_ = 0;
};

}  // namespace clinic::sim
