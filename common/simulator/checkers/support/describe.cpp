#include "simulator/checkers/support/describe.hpp"

#include <fmt/format.h>

#include "simulator/machine/device_memory.hpp"

namespace clinic::sim {
namespace {

std::string position_in(const Dim3& at, const Dim3& size) {
    if (size[2] > 1) return fmt::format("({}, {}, {})", at[0], at[1], at[2]);
    return size[1] > 1 ? fmt::format("({}, {})", at[0], at[1]) : std::to_string(at[0]);
}

std::string extent_of(const Dim3& size, std::string_view noun) {
    if (size[2] != 1) return fmt::format("{} x {} x {} {}s", size[0], size[1], size[2], noun);
    return size[1] != 1 ? fmt::format("{} x {} {}s", size[0], size[1], noun)
                        : count_of(size[0], noun);
}

std::string_view noun_for(Allocation::Kind kind) {
    switch (kind) {
    case Allocation::Kind::pinned:
    case Allocation::Kind::registered: return "pinned buffer";
    case Allocation::Kind::managed: return "managed buffer";
    case Allocation::Kind::array: return "CUDA array";
    case Allocation::Kind::heap: return "block from a kernel's malloc";
    default: return "buffer";
    }
}

}  // namespace

std::string count_of(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe(const ThreadId& thread) {
    const Shape& shape = thread.shape;
    const std::uint32_t each = warps_for_each_block(shape) * warp_size;
    return fmt::format(
        "thread {} of block {}",
        position_in(position_of(thread.thread % each, shape.block), shape.block),
        position_in(block_position(shape, thread.block, thread.thread / each), shape.grid));
}

std::string describe(const Shape& shape) {
    return extent_of(shape.grid, "block") + " of " + extent_of(shape.block, "thread");
}

std::string describe(const Region& region) {
    const std::string size = count_of(region.size, "byte");
    if (!region.name.empty()) {
        const std::string_view space = region.space == Space::shared     ? "shared"
                                       : region.space == Space::local    ? "local"
                                       : region.space == Space::constant ? "constant"
                                                                         : "device";
        return fmt::format("the {} variable '{}' ({})", space, region.name, size);
    }
    if (region.space == Space::shared) return fmt::format("the dynamic shared memory ({})", size);
    if (region.space == Space::local) return "the thread's local variables";
    if (region.allocation == nullptr) return fmt::format("the kernel's parameters ({})", size);
    return fmt::format("the {}-byte {}", region.size, noun_for(region.allocation->kind));
}

std::string describe_lanes(Mask lanes) {
    std::string text = lane_count(lanes) == 1 ? "lane " : "lanes ";
    while (lanes != 0) {
        const int first = first_lane(lanes);
        int last = first;
        while (last + 1 < warp_size && has_lane(lanes, last + 1)) ++last;
        lanes &= ~static_cast<Mask>(low_bits(last + 1));
        text += first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
        if (lanes != 0) text += ", ";
    }
    return text;
}

std::string describe_place(std::int64_t offset, std::uint32_t size) {
    if (size == 1) return fmt::format("byte {}", offset);
    if (offset % size != 0) return fmt::format("{} bytes at byte {}", size, offset);
    return fmt::format("{}-byte element {}", size, offset / size);
}

std::string_view verb_for(AccessKind kind) {
    if (kind == AccessKind::read) return "reads";
    return kind == AccessKind::write ? "writes" : "updates";
}

std::string matrix_call_name(const Instruction& instruction) {
    const std::string_view text = instruction.text;
    if (text.rfind("wmma.load", 0) == 0) return "load_matrix_sync";
    if (text.rfind("wmma.store", 0) == 0) return "store_matrix_sync";
    if (text.rfind("wmma.mma", 0) == 0) return "mma_sync";
    return std::string(text.substr(0, text.find('.')));
}

std::string describe_actor(const BadAccess& access) {
    return fmt::format("{} {}", describe(access.warp.thread_id(access.lane)),
                       verb_for(access.kind));
}

}  // namespace clinic::sim
