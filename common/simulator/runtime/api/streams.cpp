// Streams and events.
#include "simulator/runtime/api/streams.hpp"

#include "simulator/machine/hardware.hpp"
#include "simulator/ptx/unsupported.hpp"
#include "simulator/runtime/api/capture.hpp"

using namespace clinic::sim;
using clinic::Kind;

namespace {

// Handles are numbers that no small integer, and no handle of the other sort, can be taken for.
constexpr std::uint64_t first_stream_handle = 0x5100'0000'0000;
constexpr std::uint64_t first_event_handle = 0x5200'0000'0000;

Event& event_of(Device& device, cudaEvent_t handle) {
    const std::uint64_t index = address_of(handle) - first_event_handle;
    if (index >= device.streams.events.size())
        refuse(cudaErrorInvalidResourceHandle, "the event was never created");
    Event& event = device.streams.events[index];
    if (event.destroyed)
        refuse(cudaErrorInvalidResourceHandle, "the event has been destroyed",
               Kind::use_after_free);
    return event;
}

cudaError_t create_stream(const char* name, cudaStream_t* handle, unsigned flags, int priority) {
    return call(name, [&](Device& device) {
        if (flags > cudaStreamNonBlocking)
            refuse(cudaErrorInvalidValue,
                   "the flags must be cudaStreamDefault or cudaStreamNonBlocking");
        required(handle, "the result") =
            pointer_to<CUstream_st>(first_stream_handle + device.streams.streams.size());
        Stream& stream = device.streams.streams.emplace_back();
        stream.waits_for_default = flags != cudaStreamNonBlocking;
        stream.priority = std::clamp(priority, hardware::highest_stream_priority, 0);
    });
}

// Waiting for the default stream includes the streams that it would itself wait for.
Point end_of(const Device& device, std::size_t stream) {
    return stream == Streams::default_stream ? device.streams.predecessors(stream)
                                             : device.streams.streams[stream].tail;
}

// Work that has run is still called unfinished this often, as it would be on a GPU. A program that
// asks and ignores the answer is then found out, and one that polls soon gets its answer.
constexpr int queries_not_ready = 3;

bool is_ready(Device& device, const Point& point, Queries& queries) {
    if (device.streams.host().clock.covers(queries.first_asked)) queries = {0, point.clock};
    const bool is_early = queries.count < queries_not_ready && device.pending_error == 0 &&
                          device.streams.has_unawaited_work(point.clock);
    if (is_early && queries.count++ == 0)
        device.notify(&Checker::told_not_ready, call_name(), point.clock, call_trace());
    if (!device.queue.poll(point.clock) || is_early) return false;
    device.wait_for(point);
    return true;
}

// "Not ready" is an answer, and so neither a finding nor the last error.
cudaError_t query(const char* name, const std::function<bool(Device&)>& ask) {
    bool ready = true;
    const cudaError_t error = call(name, [&](Device& device) { ready = ask(device); });
    return error == cudaSuccess && !ready ? cudaErrorNotReady : error;
}

// The function is told of any kernel's fault before it.
Command host_command(Device& device, std::function<void(cudaError_t)> function) {
    const auto status = std::make_shared<cudaError_t>();
    Command command = command_of(Operation::Kind::step, [&device, status](const Operation&) {
        *status = static_cast<cudaError_t>(device.pending_error);
        return 0.0;
    });
    command.host_function = [function = std::move(function), status] {
        in_host_function() = true;
        function(*status);
        in_host_function() = false;
    };
    return command;
}

// Says whether the flags ask for a node of the graph that the stream is being captured into.
bool is_external(Device& device, std::size_t stream, unsigned flags, unsigned external) {
    check_flags(flags, external);
    if (flags == external && !is_captured(device, stream))
        refuse(cudaErrorIllegalState, "its flag is only for a stream that is being captured");
    return flags == external;
}

cudaError_t record_event(const char* name, cudaEvent_t handle, cudaStream_t stream,
                         unsigned flags) {
    return call(name, [&](Device& device) {
        const std::size_t index = stream_index(device, stream);
        const bool is_node = is_external(device, index, flags, cudaEventRecordExternal);
        const Event& event = event_of(device, handle);
        if (is_captured(device, index) && !is_node) return capture_record(index, event);
        forget_captured_record(event);
        enqueue(device, stream, record_command(device, handle));
    });
}

// For the calls that wait or ask.
std::size_t awaited_stream(Device& device, cudaStream_t handle) {
    const std::size_t stream = stream_index(device, handle);
    forbid_in_captured_stream(device, stream);
    forbid_during_strict_capture();
    return stream;
}

Event& awaited_event(Device& device, cudaEvent_t handle) {
    Event& event = event_of(device, handle);
    forbid_captured_event(event);
    forbid_during_strict_capture();
    return event;
}

}  // namespace

namespace clinic::sim {

bool& default_stream_is_own() {
    thread_local bool is_own = false;
    return is_own;
}

std::size_t stream_index(Device& device, cudaStream_t handle) {
    std::deque<Stream>& streams = device.streams.streams;
    if (handle == nullptr)
        handle = default_stream_is_own() ? cudaStreamPerThread : cudaStreamLegacy;
    if (handle == cudaStreamLegacy) return Streams::default_stream;
    if (handle == cudaStreamPerThread) {
        thread_local const std::size_t own = (streams.emplace_back(), streams.size() - 1);
        return own;
    }
    const std::uint64_t index = address_of(handle) - first_stream_handle;
    if (index >= streams.size() || streams[index].is_lane)
        refuse(cudaErrorInvalidResourceHandle, "the stream was never created");
    if (streams[index].destroyed)
        refuse(cudaErrorInvalidResourceHandle, "the stream has been destroyed",
               Kind::use_after_free);
    return index;
}

Command record_command(Device& device, cudaEvent_t event) {
    Command command = command_of(Operation::Kind::event);
    command.records = &event_of(device, event);
    command.details = event;
    return command;
}

Command wait_command(Device& device, cudaEvent_t event) {
    Command command = command_of(Operation::Kind::step);
    command.awaits = &event_of(device, event);
    command.details = event;
    return command;
}

Command host_function_command(Device& device, cudaHostFn_t function, void* data) {
    required(function, "the function");
    Command command = host_command(device, [=](cudaError_t status) {
        if (status == cudaSuccess) function(data);
    });
    command.details = cudaHostNodeParams{function, data};
    return command;
}

}  // namespace clinic::sim

cudaError_t cudaStreamCreate(cudaStream_t* pStream) {
    return create_stream("cudaStreamCreate", pStream, 0, 0);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* pStream, unsigned flags) {
    return create_stream("cudaStreamCreateWithFlags", pStream, flags, 0);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* pStream, unsigned flags, int priority) {
    return create_stream("cudaStreamCreateWithPriority", pStream, flags, priority);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return call("cudaStreamDestroy", [&](Device& device) {
        if (address_of(stream) <= address_of(cudaStreamPerThread))
            refuse(cudaErrorInvalidResourceHandle, "the default stream cannot be destroyed");
        const std::size_t index = stream_index(device, stream);
        device.streams.streams[index].destroyed = true;
        leave_capture(index);
    });
}

cudaError_t cudaStreamGetFlags(cudaStream_t hStream, unsigned* flags) {
    return call("cudaStreamGetFlags", [&](Device& device) {
        const bool waits = device.streams.streams[stream_index(device, hStream)].waits_for_default;
        required(flags, "the result") = waits ? cudaStreamDefault : cudaStreamNonBlocking;
    });
}

cudaError_t cudaStreamGetPriority(cudaStream_t hStream, int* priority) {
    return call("cudaStreamGetPriority", [&](Device& device) {
        required(priority, "the result") =
            device.streams.streams[stream_index(device, hStream)].priority;
    });
}

cudaError_t cudaStreamGetId(cudaStream_t hStream, unsigned long long* streamId) {
    return call("cudaStreamGetId", [&](Device& device) {
        required(streamId, "the result") = stream_index(device, hStream) + 1;
    });
}

#if CUDART_VERSION >= 12080
cudaError_t cudaStreamGetDevice(cudaStream_t hStream, int* device) {
    return call("cudaStreamGetDevice", [&](Device& simulated) {
        stream_index(simulated, hStream);
        required(device, "the result") = 0;
    });
}
#endif

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return call("cudaStreamSynchronize", [&](Device& device) {
        const std::size_t index = awaited_stream(device, stream);
        device.wait_explicitly(end_of(device, index), call_name(), index);
    });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return query("cudaStreamQuery", [&](Device& device) {
        const std::size_t index = awaited_stream(device, stream);
        return is_ready(device, end_of(device, index), device.streams.streams[index].queries);
    });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    return call("cudaStreamWaitEvent", [&](Device& device) {
        const std::size_t index = stream_index(device, stream);
        if (is_external(device, index, flags, cudaEventWaitExternal))
            return capture_task(index, task_of(wait_command(device, event)));
        const Event& awaited = event_of(device, event);
        if (!capture_wait(device, index, awaited)) device.streams.follow(index, awaited.point);
    });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void* userData) {
    return call("cudaLaunchHostFunc", [&](Device& device) {
        enqueue(device, stream, host_function_command(device, fn, userData));
    });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void* userData, unsigned flags) {
    return call("cudaStreamAddCallback", [&](Device& device) {
        required(callback, "the function");
        check_flags(flags, 0);
        forbid_in_captured_stream(device, stream_index(device, stream));
        enqueue(device, stream, host_command(device, [=](cudaError_t status) {
                    callback(stream, status, userData);
                }));
    });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return call("cudaEventCreate", [&](Device& device) {
        if ((flags & cudaEventInterprocess) != 0)
            throw Unsupported("events shared between processes");
        if (flags > (cudaEventBlockingSync | cudaEventDisableTiming))
            refuse(cudaErrorInvalidValue, "the flags are not those of an event");
        required(event, "the result") =
            pointer_to<CUevent_st>(first_event_handle + device.streams.events.size());
        device.streams.events.emplace_back().timed = (flags & cudaEventDisableTiming) == 0;
    });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return call("cudaEventDestroy",
                [&](Device& device) { event_of(device, event).destroyed = true; });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return record_event("cudaEventRecord", event, stream, 0);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    return record_event("cudaEventRecordWithFlags", event, stream, flags);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return call("cudaEventSynchronize", [&](Device& device) {
        const Event& awaited = awaited_event(device, event);
        device.wait_explicitly(awaited.point, call_name(), awaited.record.stream);
    });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return query("cudaEventQuery", [&](Device& device) {
        Event& asked = awaited_event(device, event);
        return is_ready(device, Point(asked.point), asked.queries);
    });
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
    return call("cudaEventElapsedTime", [&](Device& device) {
        float& result = required(ms, "the result");
        const Event& first = event_of(device, start);
        const Event& last = event_of(device, end);
        for (const Event* event : {&last, &first}) {
            const char* which = event == &first ? "start" : "end";
            forbid_captured_event(*event);
            if (!event->recorded)
                refuse(cudaErrorInvalidResourceHandle,
                       fmt::format("the {} event was never recorded", which));
            if (!event->timed)
                refuse(cudaErrorInvalidResourceHandle,
                       fmt::format("the {} event was made with cudaEventDisableTiming", which));
        }
        // An earlier start in another stream may not be covered, but in practice it has passed.
        if (!device.streams.host().clock.covers(last.record)) {
            refuse(cudaErrorNotReady, "the host has not waited for the end event",
                   Kind::unsynchronised);
        }
        result = static_cast<float>((last.point.time_us - first.point.time_us) / 1000);
        device.note_clock_was_read();
        device.timeline.add("elapsed", call_name(), last.record.stream, first.point.time_us,
                            last.point.time_us, call_trace());
    });
}

#if CUDART_VERSION >= 12080 && CUDART_VERSION < 13000
cudaError_t cudaEventElapsedTime_v2(float* ms, cudaEvent_t start, cudaEvent_t end) {
    return cudaEventElapsedTime(ms, start, end);
}
#endif
