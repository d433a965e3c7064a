// Runs a few of a launch's blocks under a Meter, before the launch itself, and leaves no trace.
// It runs the optimised build if there is one, because that is what a GPU would run.
#pragma once

#include "simulator/machine/timing/meter.hpp"

namespace clinic::sim {

// The bytes of global memory that a rehearsal has overwritten.
class UndoLog {
public:
    // Before they are written.
    void keep(const Region& region, std::uint64_t offset, std::uint64_t size);
    void keep(const Region& region, const Lanes<std::uint64_t>& offsets, Mask lanes,
              std::uint64_t size);
    void put_back();

private:
    std::vector<std::pair<std::uint8_t*, std::uint64_t>> places_;
    std::vector<std::uint8_t> bytes_;
};

// False for a kernel whose effects cannot be taken back, or that the host may be watching.
bool can_be_rehearsed(const Launch& launch);
// Gives the warp instructions that it took.
std::uint64_t rehearse(const Launch& launch, Meter& meter);

}  // namespace clinic::sim
