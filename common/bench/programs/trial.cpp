#include "trial.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "../tiling.hpp"

namespace clinic::bench {
namespace {

using worker::Buffer;
using worker::Element;

constexpr int cache_multiple = 4;  // the rotated buffers hold this many times the L2 cache
constexpr int most_pairs = 64;
constexpr float warm_up_ms = 25;
constexpr float slow_call_ms = 5;
constexpr int repeats = 21;
constexpr int repeats_if_slow = 5;

class Event {
public:
    Event() { CUDA_CHECK(cudaEventCreate(&event_)); }
    ~Event() { cudaEventDestroy(event_); }
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;

    void record() { CUDA_CHECK(cudaEventRecord(event_)); }
    float ms_since(const Event& start) const {
        float ms = 0;
        CUDA_CHECK(cudaEventSynchronize(event_));
        CUDA_CHECK(cudaEventElapsedTime(&ms, start.event_, event_));
        return ms;
    }

private:
    cudaEvent_t event_ = nullptr;
};

int pairs_for(std::size_t bytes) {
    int cache = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&cache, cudaDevAttrL2CacheSize, 0));
    const std::size_t enough = std::size_t{cache_multiple} * cache / bytes + 1;
    return static_cast<int>(std::clamp<std::size_t>(enough, 2, most_pairs));
}

template <typename T>
std::size_t count_wrong(const Buffer& expected, const Buffer& actual, double tolerance) {
    const T* right = expected.data<T>();
    const T* found = actual.data<T>();
    const std::size_t count = expected.count();
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double error = static_cast<double>(right[i]) - static_cast<double>(found[i]);
        if (!(std::abs(error) <= tolerance)) ++wrong;  // also for NaN
    }
    return wrong;
}

std::size_t count_wrong(const Buffer& expected, const Buffer& actual, double tolerance) {
    switch (expected.element()) {
    case Element::u8: return count_wrong<std::uint8_t>(expected, actual, tolerance);
    case Element::i32: return count_wrong<std::int32_t>(expected, actual, tolerance);
    case Element::u32: return count_wrong<std::uint32_t>(expected, actual, tolerance);
    case Element::u64: return count_wrong<std::uint64_t>(expected, actual, tolerance);
    case Element::f32: return count_wrong<float>(expected, actual, tolerance);
    default: throw worker::ProtocolError("the bench cannot compare values of this type");
    }
}

}  // namespace

Buffer enlarged(const Buffer& small, int width, int height) {
    if (small.width() == width && small.height() == height) return small;
    Buffer large(small.element(), {width, height, small.channels()});
    const std::size_t pixel = small.channels() * size_of(small.element());
    const auto* from = static_cast<const char*>(small.raw());
    auto* to = static_cast<char*>(large.raw());
    for (int y = 0; y < height; ++y) {
        const char* row = from + pixel * small.width() * small_index(y, height, small.height());
        for (int x = 0; x < width; x += tile_side) {
            const std::size_t bytes = pixel * std::min(tile_side, width - x);
            std::memcpy(to, row + pixel * small_index(x, width, small.width()), bytes);
            to += bytes;
        }
    }
    return large;
}

Trial::Trial(const worker::Message& request, worker::Message& reply)
    : request_(request), reply_(reply) {
    const int width = request.integer("width");
    const int height = request.integer("height");
    const Buffer input = enlarged(request.buffer("input"), width, height);
    const Buffer& expected = request.buffer("expected");
    const bool is_picture = expected.height() > 1;
    expected_ = is_picture ? enlarged(expected, width, height) : expected;

    const int pairs = request.flag("timed") ? pairs_for(input.bytes()) : 1;
    for (int i = 0; i < pairs; ++i) {
        const auto* bytes = static_cast<const unsigned char*>(input.raw());
        void* const in = memory_.emplace_back(bytes, input.bytes()).data();
        void* const out = memory_.emplace_back(expected_.bytes()).data();
        frames_.push_back({width, height, in, out});
    }
}

void Trial::enter(const std::string& name, const Run& run, const Translate& translate) {
    Event start;
    Event stop;
    const bool is_estimated = request_.flag("estimated");
    const auto between_events = [&](const Frames& frames) {
        start.record();
        run(frames);
        stop.record();
    };
    const double wrong = wrong_share(is_estimated ? between_events : run, translate);
    const bool right = wrong <= request_.number("outliers");
    const bool is_peer = contestants_ > 0;
    const std::string number = std::to_string(contestants_++);
    reply_.set("name " + number, name).set("wrong " + number, right ? 0 : wrong);
    // A peer's time is of interest even if its result differs. Ours is not.
    if (request_.flag("timed") && (right || is_peer)) reply_.set("ms " + number, median_ms(run));
    if (is_estimated && right) reply_.set("estimated ms " + number, stop.ms_since(start));
}

void Trial::time_floor(const Run& run) {
    if (request_.flag("timed")) reply_.set("floor ms", median_ms(run));
}

Trial::Translate Trial::without_border(int margin) const {
    return [this, margin](Buffer& actual) {
        const std::size_t row = actual.bytes() / actual.height();
        const std::size_t edge = row / actual.width() * margin;
        for (int y = 0; y < actual.height(); ++y) {
            const char* right = static_cast<const char*>(expected_.raw()) + y * row;
            char* found = static_cast<char*>(actual.raw()) + y * row;
            const bool inner = y >= margin && y < actual.height() - margin;
            std::memcpy(found, right, inner ? edge : row);
            std::memcpy(found + row - edge, right + row - edge, edge);
        }
    };
}

double Trial::wrong_share(const Run& run, const Translate& translate) const {
    Buffer actual(expected_.element(), expected_.shape());
    CUDA_CHECK(cudaMemset(frames_[0].output, worker::poison_byte, actual.bytes()));
    run(frames_[0]);
    CUDA_CHECK(cudaMemcpy(actual.raw(), frames_[0].output, actual.bytes(), cudaMemcpyDeviceToHost));
    if (translate) translate(actual);
    const std::size_t wrong = count_wrong(expected_, actual, request_.number("tolerance"));
    return static_cast<double>(wrong) / static_cast<double>(actual.count());
}

double Trial::median_ms(const Run& run) const {
    std::size_t calls = 0;
    // Nothing waits between the calls, so the GPU is never idle while the host prepares one.
    const auto time = [&](int count) {
        std::vector<Event> marks(count + 1);
        for (Event& mark : marks) {
            run(frames_[calls++ % frames_.size()]);
            mark.record();
        }
        std::vector<float> times;
        for (int i = 0; i < count; ++i) times.push_back(marks[i + 1].ms_since(marks[i]));
        std::sort(times.begin(), times.end());
        return times[count / 2];
    };
    const float roughly = time(1);
    if (roughly > slow_call_ms) return time(repeats_if_slow);
    time(static_cast<int>(warm_up_ms / std::max(roughly, 0.01F)));
    return time(repeats);
}

}  // namespace clinic::bench
