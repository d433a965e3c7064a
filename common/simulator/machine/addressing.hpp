// From the addresses of a warp's access to the regions that they fall in.
#pragma once

#include "simulator/machine/block.hpp"

namespace clinic::sim {

// Where an access goes, for an instruction that has more than one address.
struct Addressing {
    const Operand& base;
    std::uint64_t offset;
    Space space;
    std::uint32_t size;                               // of which the address must be a multiple
    std::uint32_t reach;                              // to the last byte that is used
    const Lanes<std::uint64_t>* distances = nullptr;  // that each lane adds to the offset
};

// Hands out the lanes of an access, one region at a time. A lane whose address is bad is reported
// and left out, or ends the launch where a GPU would end it too.
class AccessSplitter {
public:
    // The address is the instruction's first source plus its offset.
    AccessSplitter(Warp& warp, const Instruction& instruction, Mask lanes, AccessKind kind);
    AccessSplitter(Warp& warp, const Instruction& instruction, Mask lanes, AccessKind kind,
                   const Addressing& addressing);

    bool next();
    // For local memory these count from the warp's stack, which is where the region's data points.
    const Lanes<std::uint64_t>& offsets() const { return offsets_; }
    Region& region() const { return *region_; }
    Mask lanes() const { return lanes_; }
    Mask refused() const { return refused_; }

    // Counts the access, and shows it to the observers.
    void announce(Mask unchanged = 0) const;

private:
    void refuse(int lane, BadAccess::Problem problem);

    alignas(32) Lanes<std::uint64_t> addresses_;
    alignas(32) Lanes<std::uint64_t> offsets_;
    Warp& warp_;
    const Instruction& instruction_;
    const Operand& base_;
    AccessKind kind_;
    std::uint32_t size_;
    std::uint32_t reach_;
    Mask remaining_;
    Mask lanes_ = 0;
    Mask refused_ = 0;
    Region* region_ = nullptr;
    Region local_;
};

void announce(const Access& access);

// The region that a generic address is in or nearest to, or null. A local one is built in `local`.
Region* find_region(Warp& warp, std::uint64_t address, Region& local);

}  // namespace clinic::sim
