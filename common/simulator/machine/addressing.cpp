#include "simulator/machine/addressing.hpp"

#include "simulator/machine/journal.hpp"
#include "simulator/machine/stack.hpp"
#include "simulator/machine/timing/rehearsal.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

using Problem = BadAccess::Problem;

// Addresses this close to zero come from indexing a null pointer.
constexpr std::uint64_t near_null = std::uint64_t{1} << 22;

Region* find_local(const Warp& warp, std::uint64_t address, Region& local) {
    const std::size_t number = (address - window::local) / window::local_cell;
    const auto place = [&](std::uint64_t offset, std::uint64_t bytes) {
        local = warp.stack;
        local.begin = window::local + window::local_address(number, offset);
        local.size = bytes;
        local.index = number;
    };
    const LocalVariable* variable = warp.block.kernel.program->local_variable(number);
    if (variable == nullptr) {
        const Function& function = *warp.frame->function;
        const std::uint32_t own =
            function.syntax->is_kernel ? function.local_bytes : function.stack_bytes;
        place(0, number == 0 ? warp.frame->stack_base + own : 0);
        return &local;
    }
    // With recursion there are several of the variable; after a return there is none.
    place(0, 0);
    for (const Frame* frame = warp.frame; frame != nullptr; frame = frame->caller) {
        if (frame->function != variable->function) continue;
        place(frame->stack_base + variable->range.offset, variable->range.bytes);
        if (address >= local.begin) break;
    }
    local.name = variable->name;
    return &local;
}

Region* find_shared(Block& block, std::uint64_t address) {
    const auto distance = [address](const Region& region) {
        return address < region.begin ? region.begin - address : address - region.begin;
    };
    Region* nearest = &block.shared_regions.front();
    for (Region& region : block.shared_regions) {
        if (distance(region) < window::shared_cell / 2) return &region;
        if (distance(region) < distance(*nearest)) nearest = &region;
    }
    return nearest;
}

// An unsigned index that wrapped around lands up to 16 windows further on.
bool is_near_window(std::uint64_t address) { return address >> 40 == window::shared >> 40; }

Addressing addressing_of(const Instruction& instruction) {
    const std::uint32_t size = instruction.type.bytes * instruction.elements;
    std::uint32_t reach = size;
    while ((instruction.unused_bytes >> (reach - 1) & 1) != 0) --reach;
    return {instruction.sources[0], instruction.offset, instruction.space, size, reach};
}

// What an unchecked block stores is not followed, so all of the buffer gets the benefit of the
// doubt.
void count_as_defined(Machine& machine, Region& region) {
    const std::lock_guard<std::mutex> lock(machine.mutex);
    if (region.wholly_defined) return;
    std::fill_n(region.defined, region.size, 0xFF);
    region.wholly_defined = true;
}

}  // namespace

Region* find_region(Warp& warp, std::uint64_t address, Region& local) {
    Block& block = warp.block;
    if (window::holds(window::shared, address)) return find_shared(block, address);
    if (window::holds(window::local, address)) return find_local(warp, address, local);
    if (window::holds(window::param, address)) return &block.parameters_at(address);
    Region*& recent = block.recent_region(address);
    if (recent != nullptr && recent->contains(address, 1)) return recent;
    Allocation* allocation = warp.machine.memory.near(address);
    if (allocation == nullptr) return nullptr;
    if (!block.is_watched) block.touched.insert(allocation);
    return recent = &allocation->region;
}

AccessSplitter::AccessSplitter(Warp& warp, const Instruction& instruction, Mask lanes,
                               AccessKind kind)
    : AccessSplitter(warp, instruction, lanes, kind, addressing_of(instruction)) {}

AccessSplitter::AccessSplitter(Warp& warp, const Instruction& instruction, Mask lanes,
                               AccessKind kind, const Addressing& addressing)
    : warp_(warp),
      instruction_(instruction),
      base_(addressing.base),
      kind_(kind),
      size_(addressing.size),
      reach_(addressing.reach),
      remaining_(lanes) {
    const Operand& base = base_;
    require_defined(warp, instruction, base, lanes, Use::address);
    const std::uint64_t start = window::of(addressing.space);
    const std::uint64_t kept = start == 0 ? all_bits : window::size - 1;
    const std::uint64_t offset = addressing.offset;
    const auto fill = [&](const auto& words) {
        for (int lane = 0; lane < warp_size; ++lane) {
            addresses_[lane] = start + ((words[lane] + offset) & kept);
        }
    };
    base.wide ? fill(warp.words<std::uint64_t>(base)) : fill(warp.words<std::uint32_t>(base));
    if (warp.block.is_cluster) {
        for (std::uint64_t& address : addresses_) address = warp.in_own_block(address);
    }
    if (addressing.distances == nullptr) return;
    for (int lane = 0; lane < warp_size; ++lane) addresses_[lane] += (*addressing.distances)[lane];
}

bool AccessSplitter::next() {
    while (remaining_ != 0) {
        const int first = first_lane(remaining_);
        const std::uint64_t address = addresses_[first];
        region_ = find_region(warp_, address, local_);
        if (region_ == nullptr) {
            const bool is_null = address + near_null < 2 * near_null;
            refuse(first, is_null                   ? Problem::null_pointer
                          : is_near_window(address) ? Problem::outside
                                                    : Problem::host_pointer);
        } else if (region_->allocation != nullptr && region_->allocation->freed) {
            refuse(first, Problem::freed);
        } else if (address % size_ != 0 && region_->contains(address, 1)) {
            refuse(first, Problem::misaligned);
        } else if (!region_->contains(address, reach_)) {
            refuse(first, Problem::outside);
        } else {
            break;
        }
    }
    if (remaining_ == 0) return false;

    // The top bit of `bad` is set by an offset that is negative, too large or misaligned.
    const std::uint64_t begin = region_->begin;
    const std::uint64_t last = region_->size - reach_;
    const std::uint64_t low = size_ - 1;
    const auto bad = [&](int lane) {
        return offsets_[lane] | (last - offsets_[lane]) | -(addresses_[lane] & low);
    };
    std::uint64_t any_bad = 0;
    for (int lane = 0; lane < warp_size; ++lane) offsets_[lane] = addresses_[lane] - begin;
    for (int lane = 0; lane < warp_size; ++lane) any_bad |= bad(lane);
    lanes_ = remaining_;
    if (any_bad >> 63 != 0) lanes_ &= lanes_where([&](int lane) { return bad(lane) >> 63 == 0; });
    remaining_ &= ~lanes_;
    if (UndoLog* undo = warp_.block.launch.undo; undo != nullptr && kind_ != AccessKind::read)
        undo->keep(*region_, offsets_, lanes_, reach_);
    if (region_->space == Space::local) {
        const std::uint64_t start = stack_offset_of(*region_);
        for (int lane = 0; lane < warp_size; ++lane)
            offsets_[lane] = stack_place(start + offsets_[lane], lane);
    }
    return true;
}

void AccessSplitter::refuse(int lane, Problem problem) {
    remaining_ &= ~bit_of(lane);
    refused_ |= bit_of(lane);
    // An address that is undefined has been reported as that.
    const bool explained = warp_.checked && has_lane(undefined_lanes(warp_, base_), lane);
    if (!explained) {
        warp_.machine.notify_fault(
            &Observer::refused,
            BadAccess{warp_, instruction_, problem, kind_, lane, addresses_[lane], size_, region_});
    }
    if (problem == Problem::misaligned) throw LaunchAborted{Fault::misaligned_address};
    if (problem == Problem::host_pointer || problem == Problem::null_pointer) {
        throw LaunchAborted{Fault::illegal_address};
    }
}

void AccessSplitter::announce(Mask unchanged) const {
    sim::announce({warp_, instruction_, *region_, kind_, lanes_, size_, offsets_, unchanged});
}

SiteId Access::site() const {
    return earlier_site != no_site ? earlier_site : warp.site_of(instruction);
}

void announce(const Access& access) {
    Block& block = access.warp.block;
    const Space space = access.region.space;
    if (space == Space::global || space == Space::constant) {
        const std::uint64_t bytes = std::uint64_t{access.size} * lane_count(access.lanes);
        if (access.kind != AccessKind::write) block.tally.bytes_read += bytes;
        if (access.kind != AccessKind::read) block.tally.bytes_written += bytes;
    }
    if (access.kind != AccessKind::read && space != Space::local) {
        block.changed_memory |= access.unchanged != access.lanes;
    }
    Machine& machine = access.warp.machine;
    if (!block.is_watched) {
        Region& region = access.region;
        if (access.kind != AccessKind::read && region.defined != nullptr && !region.wholly_defined)
            count_as_defined(machine, region);
        return;
    }
    if (block.journal != nullptr) return block.journal->note_access(access);
    if (space == Space::shared) {
        if (!block.pending_copies.empty() && block.pending_copies.is_disturbed_by(access)) return;
        if (access.instruction.alias != 0) machine.notify(&Observer::alias_used, access);
    }
    for (Observer* observer : machine.access_observers) observer->accessed(access);
}

}  // namespace clinic::sim
