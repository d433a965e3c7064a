// Streams and events. These record what a GPU would have been obliged to finish before each piece
// of work, and when that would have run on a simple model of one.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "simulator/machine/device_memory.hpp"
#include "simulator/machine/geometry.hpp"

namespace clinic::sim {

struct Operation;

// For each stream, the last operation that is known to have finished.
class Clock {
public:
    bool covers(const Operation& operation) const;
    std::uint64_t at(std::size_t stream) const { return stream < ids_.size() ? ids_[stream] : 0; }
    void advance(std::size_t stream, std::uint64_t id);
    void join(const Clock& other);
    bool covers(const Clock& other) const;

private:
    std::vector<std::uint64_t> ids_;
};

struct Operation {
    // A step, such as cudaFreeAsync, only takes its turn in the stream.
    enum class Kind { kernel, to_device, to_host, within_device, memset, event, step };

    std::uint64_t id = 0;  // counts up from 1, over all streams
    std::size_t stream = 0;
    Kind kind = Kind::kernel;
    std::string name;  // of the kernel, or of the call
    HostTrace issued_at;
    Shape shape;
    Clock after;                  // what has finished when it starts
    HostTrace graph_launched_at;  // empty unless it is a node of a graph
    double start_us = 0;
    double end_us = 0;
};

inline bool Clock::covers(const Operation& operation) const {
    return operation.id <= at(operation.stream);
}

// A place in a stream: what has finished by then, and when that is.
struct Point {
    Clock clock;
    double time_us = 0;
    bool is_captured = false;  // into a graph, so that nothing can wait for it

    void join(const Point& other);
};

// The queries that were told "not ready", since the host last had all that they asked about.
struct Queries {
    int count = 0;
    Clock first_asked;
};

struct Stream {
    bool waits_for_default = true;
    int priority = 0;
    bool destroyed = false;
    bool is_lane = false;  // carries a branch of a graph, and has no handle
    Queries queries;
    Point tail;
    std::deque<std::uint64_t> unawaited;       // operations that the host has not waited for
    std::deque<std::uint64_t> unawaited_work;  // those of them that take time
};

struct Event {
    bool timed = true;
    bool destroyed = false;
    bool recorded = false;
    Operation record;
    Point point;
    Queries queries;
};

class Streams {
public:
    static constexpr std::size_t default_stream = 0;

    std::deque<Stream> streams{1};
    std::deque<Event> events;

    // Gives the operation its id, and its place after all that its stream waits for.
    void issue(Operation& operation);
    // The same after the point alone. The operation moves to a lane if its stream has other work.
    void issue_after(Operation& operation, const Point& point);
    void end(Operation& operation, double duration_us);
    // Gives the operation an id at the end of its stream, and makes nothing wait.
    void mark(Operation& operation);
    // Makes the stream's later work wait for the point.
    void follow(std::size_t stream, const Point& point);

    // Everything that an operation issued to the stream now would wait for.
    Point predecessors(std::size_t stream) const;
    Point everything() const;
    // Whether the clock covers a kernel, copy or memset that the host has not waited for.
    bool has_unawaited_work(const Clock& clock) const;
    void host_waits_for(const Point& point);
    const Point& host() const { return host_; }

    // The id of the oldest operation that the clock does not cover, or of the next one.
    std::uint64_t oldest_outside(const Clock& clock) const;

private:
    void append(Operation& operation, Point point);

    Point host_;
    std::uint64_t next_id_ = 1;
    std::array<double, 3> engine_free_us_{};  // kernels, uploads and downloads
};

}  // namespace clinic::sim
