// Checks and times the contestants for one row, on the same buffers.
//
// The request holds "input" and "expected" (both small: see tiling.hpp), "width" and "height",
// "tolerance", "outliers" (the share of values that may exceed it), "timed" and "estimated".
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cuda/device_buffer.hpp"
#include "cuda/image_view.hpp"
#include "worker/adapter.hpp"

namespace clinic::bench {

// The picture of this size that a small one stands for.
worker::Buffer enlarged(const worker::Buffer& small, int width, int height);

// An input and an output in device memory, with no padding between rows.
struct Frames {
    int width = 0;
    int height = 0;
    void* input = nullptr;
    void* output = nullptr;

    template <typename T>
    ImageView<const T> source() const {
        return {static_cast<const T*>(input), width, height, width * static_cast<int>(sizeof(T))};
    }
    template <typename T>
    ImageView<T> target() const {
        return {static_cast<T*>(output), width, height, width * static_cast<int>(sizeof(T))};
    }
};

class Trial {
public:
    using Run = std::function<void(const Frames&)>;
    using Translate = std::function<void(worker::Buffer&)>;

    Trial(const worker::Message& request, worker::Message& reply);

    // Calls take these in turn, so that none finds its data in the L2 cache.
    const std::vector<Frames>& frames() const { return frames_; }

    // The first contestant is the lesson's code, and the others are its peers. `translate` brings
    // an output into the reference's form.
    void enter(const std::string& name, const Run& run, const Translate& translate = {});

    // For a row whose least time is not that of a copy within the device.
    void time_floor(const Run& run);

    // For a peer that has no rule for the border: excuses this many pixels on every side.
    Translate without_border(int margin) const;

private:
    double wrong_share(const Run& run, const Translate& translate) const;
    double median_ms(const Run& run) const;

    const worker::Message& request_;
    worker::Message& reply_;
    worker::Buffer expected_;
    std::vector<DeviceBuffer<unsigned char>> memory_;
    std::vector<Frames> frames_;
    int contestants_ = 0;
};

}  // namespace clinic::bench
