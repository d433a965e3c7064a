#include "simulator/machine/streams.hpp"

#include <algorithm>

namespace clinic::sim {
namespace {

constexpr double issue_us = 0.5;

std::size_t engine_of(Operation::Kind kind) {
    if (kind == Operation::Kind::to_device) return 1;
    return kind == Operation::Kind::to_host ? 2 : 0;
}

bool takes_time(const Operation& operation) {
    return operation.kind != Operation::Kind::event && operation.kind != Operation::Kind::step;
}

}  // namespace

void Clock::advance(std::size_t stream, std::uint64_t id) {
    if (ids_.size() <= stream) ids_.resize(stream + 1);
    ids_[stream] = std::max(ids_[stream], id);
}

void Clock::join(const Clock& other) {
    for (std::size_t stream = other.ids_.size(); stream-- > 0;) advance(stream, other.ids_[stream]);
}

bool Clock::covers(const Clock& other) const {
    for (std::size_t stream = 0; stream < other.ids_.size(); ++stream) {
        if (other.ids_[stream] > at(stream)) return false;
    }
    return true;
}

void Point::join(const Point& other) {
    clock.join(other.clock);
    time_us = std::max(time_us, other.time_us);
}

Point Streams::predecessors(std::size_t stream) const {
    Point point = host_;
    point.join(streams[stream].tail);
    if (stream != default_stream) {
        if (streams[stream].waits_for_default) point.join(streams[default_stream].tail);
        return point;
    }
    for (const Stream& other : streams) {
        if (other.waits_for_default && !other.unawaited.empty()) point.join(other.tail);
    }
    return point;
}

Point Streams::everything() const {
    Point point = host_;
    for (const Stream& stream : streams) {
        if (!stream.unawaited.empty()) point.join(stream.tail);
    }
    return point;
}

bool Streams::has_unawaited_work(const Clock& clock) const {
    for (std::size_t stream = 0; stream < streams.size(); ++stream) {
        const std::deque<std::uint64_t>& ids = streams[stream].unawaited_work;
        if (!ids.empty() && ids.front() <= clock.at(stream)) return true;
    }
    return false;
}

void Streams::issue(Operation& operation) {
    host_.time_us += issue_us;
    append(operation, predecessors(operation.stream));
}

// A clock holds one id for each stream, so all that shares a lane must be in order.
void Streams::issue_after(Operation& operation, const Point& point) {
    const auto is_passed = [&](std::size_t stream) {
        return streams[stream].tail.clock.at(stream) <= point.clock.at(stream);
    };
    if (!is_passed(operation.stream)) {
        std::size_t lane = 0;
        while (lane < streams.size() && !(streams[lane].is_lane && is_passed(lane))) ++lane;
        if (lane == streams.size()) {
            streams.emplace_back().is_lane = true;
            streams.back().waits_for_default = false;
        }
        operation.stream = lane;
    }
    append(operation, point);
}

void Streams::append(Operation& operation, Point point) {
    operation.id = next_id_++;
    operation.after = point.clock;
    operation.start_us = operation.end_us = point.time_us;
    Stream& stream = streams[operation.stream];
    stream.tail = std::move(point);
    stream.tail.clock.advance(operation.stream, operation.id);
    stream.unawaited.push_back(operation.id);
    if (takes_time(operation)) stream.unawaited_work.push_back(operation.id);
}

void Streams::end(Operation& operation, double duration_us) {
    operation.end_us = operation.start_us;
    if (takes_time(operation)) {
        double& engine_free_us = engine_free_us_[engine_of(operation.kind)];
        operation.start_us = std::max(operation.start_us, engine_free_us);
        operation.end_us = engine_free_us = operation.start_us + duration_us;
    }
    double& tail_us = streams[operation.stream].tail.time_us;
    tail_us = std::max(tail_us, operation.end_us);
}

// The wait has an id, like work, so that it orders the default stream and the blocking ones.
void Streams::follow(std::size_t stream, const Point& point) {
    Stream& waiting = streams[stream];
    if (stream == default_stream) waiting.tail = predecessors(stream);
    waiting.tail.join(point);
    Operation wait;
    wait.stream = stream;
    mark(wait);
}

void Streams::mark(Operation& operation) {
    operation.id = next_id_++;
    streams[operation.stream].tail.clock.advance(operation.stream, operation.id);
    streams[operation.stream].unawaited.push_back(operation.id);
}

void Streams::host_waits_for(const Point& point) {
    host_.join(point);
    for (std::size_t stream = 0; stream < streams.size(); ++stream) {
        for (auto* ids : {&streams[stream].unawaited, &streams[stream].unawaited_work}) {
            while (!ids->empty() && ids->front() <= host_.clock.at(stream)) ids->pop_front();
        }
    }
}

std::uint64_t Streams::oldest_outside(const Clock& clock) const {
    std::uint64_t oldest = next_id_;
    for (std::size_t stream = 0; stream < streams.size(); ++stream) {
        const std::deque<std::uint64_t>& ids = streams[stream].unawaited;
        const auto first = std::upper_bound(ids.begin(), ids.end(), clock.at(stream));
        if (first != ids.end()) oldest = std::min(oldest, *first);
    }
    return oldest;
}

}  // namespace clinic::sim
