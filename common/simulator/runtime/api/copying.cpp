#include "simulator/runtime/api/copying.hpp"

#include <algorithm>

#include "simulator/machine/timing/durations.hpp"
#include "simulator/runtime/api/arrays.hpp"
#include "simulator/runtime/api/capture.hpp"
#include "simulator/runtime/api/host_buffers.hpp"

namespace clinic::sim {
namespace {

constexpr std::uint64_t largest_pitch = INT32_MAX;

const char* role_of(End end) { return end == End::source ? "source" : "destination"; }

const char* name_of(cudaMemcpyKind direction) {
    constexpr std::array<const char*, 4> names = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                                  "cudaMemcpyDeviceToHost",
                                                  "cudaMemcpyDeviceToDevice"};
    return names[direction];
}

bool is_on_device(const CopySide& side) {
    return side.allocation != nullptr && (!side.allocation->host_can_reach() ||
                                          side.allocation->kind == Allocation::Kind::managed);
}

bool is_device_only(const CopySide& side) {
    return side.allocation != nullptr && !side.allocation->host_can_reach();
}

void carry_definedness(const Copy& copy) {
    if (copy.target.allocation == nullptr || copy.target.allocation->region.defined == nullptr)
        return;
    Region& target = copy.target.allocation->region;
    const Region* source =
        copy.source.allocation == nullptr ? nullptr : &copy.source.allocation->region;
    const bool all_defined =
        source == nullptr || source->defined == nullptr || source->wholly_defined;
    if (all_defined && target.wholly_defined) return;
    copy.for_each_row([&](std::uint64_t from, std::uint64_t to) {
        from += copy.source.offset;
        to += copy.target.offset;
        if (all_defined) {
            std::fill_n(target.defined + to, copy.width, 0xFF);
            return;
        }
        for (std::uint64_t i = 0; i < copy.width; ++i) {
            target.defined[to + i] = source->defined[from + i];
            if (target.defined[to + i] != 0xFF) target.origins[to + i] = source->origins[from + i];
        }
    });
    target.wholly_defined = all_defined && copy.bytes() == target.size;
}

// A graph's copy may outlive its memory, and a graph's own memory moves from launch to launch.
void find_data(CopySide& side, End end) {
    if (side.allocation == nullptr) return;
    if (side.allocation->freed) {
        refuse_silently(fmt::format("its {} has been freed", role_of(end)), Kind::use_after_free,
                        side.allocation);
    }
    side.data = side.allocation->region.data + side.offset;
}

Command moving_command(Device& device, Operation::Kind kind, const Copy& planned,
                       std::function<void(const Copy&)> move) {
    return command_of(kind, [&device, planned, move = std::move(move)](const Operation& operation) {
        if (device.pending_error != 0) return 0.0;
        Copy copy = planned;
        find_data(copy.target, End::target);
        find_data(copy.source, End::source);
        device.notify(&Checker::copying, operation, copy);
        move(copy);
        carry_definedness(copy);
        const bool pageable = copy.target.allocation == nullptr ||
                              (copy.source.data != nullptr && copy.source.allocation == nullptr);
        const bool crosses = operation.kind == Operation::Kind::to_device ||
                             operation.kind == Operation::Kind::to_host;
        const Route route = !crosses   ? Route::within_device
                            : pageable ? Route::pageable
                                       : Route::pinned;
        return copy_duration_us(device.machine, route, copy.bytes());
    });
}

Operation::Kind direction_of(const Copy& copy) {
    return !is_on_device(copy.target)  ? Operation::Kind::to_host
           : is_on_device(copy.source) ? Operation::Kind::within_device
                                       : Operation::Kind::to_device;
}

void describe_end(const Copy& copy, const CopySide& side, cudaArray_t& array, cudaPos& corner,
                  cudaPitchedPtr& linear) {
    const Allocation* allocation = side.allocation;
    if (allocation != nullptr && allocation->kind == Allocation::Kind::array) {
        array = pointer_to<cudaArray>(allocation->region.begin);
        corner = {side.offset % side.pitch / array_of(array).grid.format.bytes(),
                  side.offset % side.layer_pitch / side.pitch, side.offset / side.layer_pitch};
        return;
    }
    const std::uint64_t pitch = std::max(side.pitch, copy.width);
    linear = {
        allocation == nullptr ? side.data : pointer_to(allocation->region.begin + side.offset),
        pitch, copy.width, std::max(side.layer_pitch / pitch, copy.height)};
}

cudaMemcpy3DParms parameters_of(const Copy& copy) {
    cudaMemcpy3DParms p{};
    describe_end(copy, copy.source, p.srcArray, p.srcPos, p.srcPtr);
    describe_end(copy, copy.target, p.dstArray, p.dstPos, p.dstPtr);
    cudaArray_const_t array = p.srcArray != nullptr ? p.srcArray : p.dstArray;
    const std::uint64_t unit = array != nullptr ? array_of(array).grid.format.bytes() : 1;
    p.extent = {copy.width / unit, copy.height, copy.depth};
    p.kind = static_cast<cudaMemcpyKind>(copy.direction);
    return p;
}

// The program may reuse ordinary host memory as soon as the call returns.
std::shared_ptr<void> stage_source(Copy& copy) {
    const auto staged = std::make_shared<std::vector<std::uint8_t>>();
    copy.for_each_row([&](std::uint64_t from, std::uint64_t /*to*/) {
        staged->insert(staged->end(), copy.source.data + from,
                       copy.source.data + from + copy.width);
    });
    copy.source = {staged->data(), nullptr, 0, copy.width, copy.width * copy.height};
    return staged;
}

}  // namespace

bool says_device(cudaMemcpyKind direction, End end) {
    return direction == cudaMemcpyDeviceToDevice ||
           direction == (end == End::source ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice);
}

void check_pitch(const Copy& copy, End end, std::uint64_t pitch) {
    if (pitch > largest_pitch && copy.height > 1) {
        refuse_silently(fmt::format("the pitch of its {} is {}, and must be 0 to {}", role_of(end),
                                    static_cast<std::int64_t>(pitch), largest_pitch));
    }
    if (copy.width <= pitch || (pitch == 0 && copy.height == 1)) return;
    refuse(copy.height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue,
           fmt::format("a row is {} bytes wide, but the pitch of its {} is only {}", copy.width,
                       role_of(end), pitch));
}

void check_direction(cudaMemcpyKind direction, End end, bool is_device_memory) {
    if (static_cast<unsigned>(direction) > cudaMemcpyDefault) {
        refuse(cudaErrorInvalidMemcpyDirection,
               "its direction is none of the cudaMemcpyKind values");
    }
    if (direction == cudaMemcpyDefault || says_device(direction, end) == is_device_memory) return;
    refuse(is_device_memory ? cudaErrorInvalidMemcpyDirection : cudaErrorInvalidValue,
           fmt::format("the direction is {}, but its {} is {} memory", name_of(direction),
                       role_of(end), is_device_memory ? "device" : "host"));
}

void set_linear_end(Device& device, Copy& copy, End end, const void* pointer,
                    cudaMemcpyKind direction, std::uint64_t pitch, std::uint64_t layer_pitch) {
    CopySide& side = end == End::source ? copy.source : copy.target;
    copy.direction = direction;
    side.pitch = pitch;
    side.layer_pitch = layer_pitch;
    side.allocation = allocation_holding(device, pointer, copy.span(side), role_of(end));
    // The runtime recognises its own memory, whatever the direction says of it.
    check_direction(direction, end, side.allocation != nullptr && says_device(direction, end));
    side.data = static_cast<std::uint8_t*>(const_cast<void*>(pointer));
    if (side.allocation == nullptr) return;
    side.offset = address_of(pointer) - side.allocation->region.begin;
    side.data = side.allocation->region.data + side.offset;
}

Command copy_command(Device& device, const Copy& planned, std::shared_ptr<void> staged) {
    const Operation::Kind kind = direction_of(planned);
    Work& work = device.work;
    std::uint64_t& total = kind == Operation::Kind::to_host     ? work.bytes_to_host
                           : kind == Operation::Kind::to_device ? work.bytes_to_device
                                                                : work.bytes_within_device;
    Command command = moving_command(
        device, kind, planned, [&total, staged = std::move(staged)](const Copy& copy) {
            total += copy.bytes();
            copy.for_each_row([&](std::uint64_t from, std::uint64_t to) {
                std::memmove(copy.target.data + to, copy.source.data + from, copy.width);
            });
        });
    command.details = parameters_of(planned);
    return command;
}

Command fill_command(Device& device, const Copy& planned, unsigned value, unsigned element_bytes) {
    const auto fill = [value, element_bytes](const Copy& copy) {
        copy.for_each_row([&](std::uint64_t /*from*/, std::uint64_t to) {
            std::uint8_t* const row = copy.target.data + to;
            if (element_bytes == 1) std::memset(row, static_cast<int>(value), copy.width);
            for (std::uint64_t x = 0; element_bytes != 1 && x < copy.width; x += element_bytes)
                std::memcpy(row + x, &value, element_bytes);
        });
    };
    Command command = moving_command(device, Operation::Kind::memset, planned, fill);
    const CopySide& target = planned.target;
    command.details = cudaMemsetParams{pointer_to(target.allocation->region.begin + target.offset),
                                       target.pitch,
                                       value,
                                       element_bytes,
                                       planned.width / element_bytes,
                                       planned.height};
    return command;
}

void perform_copy(Device& device, Copy copy, OptionalStream stream) {
    fit_to_host_buffers(device, copy);
    if (copy.bytes() == 0) return;
    const std::size_t index = stream_index(device, stream.value_or(nullptr));
    if (stream && is_captured(device, index))
        return capture_task(index, task_of(copy_command(device, copy)));
    forbid_in_captured_stream(device, index);
    // Even an asynchronous copy returns only when it is done if it is into ordinary host memory,
    // or within the host.
    copy.host_waits = stream ? copy.target.allocation == nullptr ||
                                   (!is_on_device(copy.source) && !is_on_device(copy.target))
                             : !is_device_only(copy.source) || !is_device_only(copy.target);
    const bool is_pageable = copy.source.allocation == nullptr;
    copy.arrives_late =
        !stream && is_pageable && is_device_only(copy.target) && index == Streams::default_stream;
    const Point start = device.streams.predecessors(index);
    std::shared_ptr<void> staged;
    if (is_pageable && !copy.host_waits && device.queue.holds_any_of(start.clock))
        staged = stage_source(copy);
    Point end =
        enqueue(device, stream.value_or(nullptr), copy_command(device, copy, std::move(staged)));
    if (copy.arrives_late) device.queue.finish(std::exchange(end.clock, start.clock));
    if (copy.host_waits) device.wait_for(end);
}

void perform_fill(Device& device, Copy planned, int value, OptionalStream stream) {
    if (planned.bytes() == 0) return;
    planned.host_waits = !stream && !is_on_device(planned.target);
    const Point end = enqueue(device, stream.value_or(nullptr),
                              fill_command(device, planned, static_cast<std::uint8_t>(value), 1));
    if (planned.host_waits) device.wait_for(end);
}

}  // namespace clinic::sim
