#include "simulator/machine/warp.hpp"

#include <algorithm>
#include <limits>

#include "simulator/machine/block.hpp"
#include "simulator/machine/stack.hpp"

namespace clinic::sim {
namespace {

// A place in one frame's code. Being inside a call comes just after being at it.
struct Position {
    const Frame* frame;
    std::uint64_t order;

    explicit Position(const Path& path)
        : frame(path.frame), order(std::uint64_t{2} * path.next->rank) {}

    void step_out() {
        order = std::uint64_t{2} * frame->call->rank + 1;
        frame = frame->caller;
    }
};

bool comes_before(const Path& first, const Path& second) {
    Position a(first);
    Position b(second);
    while (a.frame != b.frame) (a.frame->depth >= b.frame->depth ? a : b).step_out();
    return a.order < b.order;
}

}  // namespace

Warp::Warp(Block& owner, std::uint32_t number)
    : block(owner),
      machine(owner.launch.machine),
      index(number),
      rank(number / warps_for_each_block(owner.launch.shape)),
      checked(owner.is_checked) {
    const Launch& launch = owner.launch;
    const Dim3& size = launch.shape.block;
    const Dim3& grid = launch.shape.grid;
    const Dim3& cluster = launch.shape.cluster;
    const Dim3 clusters = cluster_grid(launch.shape);
    const Dim3 in_cluster = position_of(rank, cluster);
    const std::uint32_t in_block = number % warps_for_each_block(launch.shape);
    const std::uint64_t workspace = launch.workspace != nullptr ? launch.workspace->begin : 0;
    banks[static_cast<std::size_t>(Bank::special)] = special.data();
    for (std::uint32_t lane = 0; lane < warp_size; ++lane) {
        const Dim3 thread = position_of(in_block * warp_size + lane, size);
        const Mask own = bit_of(static_cast<int>(lane));
        const Mask below = own - 1;
        const std::array<std::uint32_t, special_register_names.size() - block_register_count>
            values = {thread[0],
                      thread[1],
                      thread[2],
                      size[0],
                      size[1],
                      size[2],
                      grid[0],
                      grid[1],
                      grid[2],
                      lane,
                      in_block,
                      machine.target->threads_per_multiprocessor / warp_size,
                      machine.target->multiprocessors,
                      own,
                      below,
                      below | own,
                      ~(below | own),
                      ~below,
                      launch.dynamic_shared_bytes,
                      launch.dynamic_shared_bytes + launch.kernel.static_shared_bytes,
                      warp_size,
                      0,
                      static_cast<std::uint32_t>(workspace >> 32),
                      static_cast<std::uint32_t>(workspace),
                      in_cluster[0],
                      in_cluster[1],
                      in_cluster[2],
                      cluster[0],
                      cluster[1],
                      cluster[2],
                      clusters[0],
                      clusters[1],
                      clusters[2],
                      rank,
                      static_cast<std::uint32_t>(volume_of(cluster)),
                      truth(launch.shape.names_cluster)};
        for (std::size_t i = 0; i < values.size(); ++i) {
            special[block_register_count + i].words[lane] = values[i];
        }
    }
    stack.space = Space::local;
    owner.stacks.attach(stack, std::size_t{number} * warp_size * block.stack_bytes);
}

ThreadId Warp::thread_id(int lane) const {
    return {block.launch.shape, block.index, index * warp_size + lane, block.launch.number};
}

std::uint64_t Warp::in_own_block(std::uint64_t address) const {
    const bool is_own =
        block.is_cluster && window::holds(window::shared, address) && !window::names_block(address);
    return is_own ? window::in_block(address, rank) : address;
}

void Warp::reset() {
    const Shape& shape = block.launch.shape;
    const Dim3 position = block_position(shape, block.index, rank);
    const Dim3 of_cluster = position_of(block.index, cluster_grid(shape));
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
        special[axis].words.fill(position[axis]);
        special[position.size() + 1 + axis].words.fill(of_cluster[axis]);
    }
    special[position.size()].words.fill((block.index * volume_of(shape.cluster) + rank) %
                                        machine.target->multiprocessors);
    const auto threads = static_cast<int>(
        volume_of(shape.block) - std::uint64_t{index % warps_for_each_block(shape)} * warp_size);
    alive = static_cast<Mask>(low_bits(std::clamp(threads, 0, warp_size)));
    started = alive == 0;
    at_cluster_barrier = 0;
    accumulators.clear();
    last_polls = {};
    repeated_polls = 0;
    others_steps = stopped_at = 0;
    if (block.launch.kernel.habits.launches) last_errors = {};
}

Frame& Warp::open_frame(const Function& function, const Instruction* call, Mask lanes) {
    Frame& opened = block.frames.take(function);
    opened.call = call;
    opened.lanes = lanes;
    if (call != nullptr) {
        opened.caller = frame;
        opened.depth = frame->depth + 1;
        opened.stack_base = frame->stack_base + frame->function->stack_bytes;
        opened.call_site = site_of(*call);
        opened.entered = function_entered(*call);
        if (opened.entered.empty() && call->site != no_site) opened.entered = function.syntax->name;
        opened.gpu_stack_bytes =
            frame->gpu_stack_bytes +
            (function.is_recursive && !call->is_tail_call ? function.gpu_frame_bytes : 0);
        opened.in_library = call->in_library || (call->site == no_site && frame->in_library);
    }
    if (!checked) return opened;
    std::fill(opened.validity.begin() + 1, opened.validity.end(), Validity{});
    opened.validity[0].undefined = 0;
    if (function.local_bytes != 0)
        clear_stack(*this, opened.stack_base, function.local_bytes, lanes);
    return opened;
}

bool Warp::choose_path() {
    const Path* earliest = nullptr;
    for (const Path& path : paths) {
        if (path.wait != Wait::none) continue;
        if (earliest == nullptr || comes_before(path, *earliest)) earliest = &path;
    }
    if (earliest == nullptr) return false;
    next = earliest->next;
    select(*earliest->frame);
    active = 0;
    stop_rank = std::numeric_limits<std::uint32_t>::max();

    std::size_t kept = 0;
    for (const Path& path : paths) {
        if (path.wait <= Wait::turn && path.next == next && path.frame == frame) {
            active |= path.lanes;
            continue;
        }
        paths[kept++] = path;
        if (path.wait != Wait::none) continue;
        // A path in a caller is met on return, which always chooses again.
        Position other(path);
        while (other.frame->depth > frame->depth) other.step_out();
        if (other.frame != frame) continue;
        stop_rank = std::min(stop_rank, static_cast<std::uint32_t>((other.order + 1) / 2));
    }
    paths.resize(kept);
    return true;
}

void Warp::note_poll(const Instruction& instruction, std::uint64_t address, std::uint64_t value) {
    constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;
    const SiteId site = site_of(instruction);
    const std::uint64_t poll = (address * mixer + value) * mixer + address_of(&instruction);
    if (std::find(last_polls.begin(), last_polls.end(), poll + site) != last_polls.end()) {
        ++repeated_polls;
        return;
    }
    std::copy_backward(last_polls.begin(), last_polls.end() - 1, last_polls.end());
    last_polls.front() = poll + site;
}

void Warp::add_waiting(Wait wait, std::vector<Waiting>& list) {
    for (const Path& path : paths) {
        if (path.wait != wait) continue;
        const Instruction* at = path.next - 1;
        list.push_back(
            {this, at, at->site != no_site ? at->site : path.frame->call_site, path.lanes});
    }
}

}  // namespace clinic::sim
