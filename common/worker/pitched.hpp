// For the adapters of lessons whose functions take an ImageView.
#pragma once

#include <algorithm>
#include <climits>
#include <cstring>
#include <stdexcept>

#include "cuda/image_view.hpp"
#include "worker/adapter.hpp"

namespace clinic::worker {

// Counted in a buffer's elements. With both at 0, every row starts at a multiple of 128 bytes,
// or of `short_alignment` if it is shorter than that.
struct Placement {
    int offset = 0;  // before the first row
    int skew = 0;    // added to the pitch
    int short_alignment = 16;

    // From the request's optional numbers NAME_offset and NAME_skew.
    static Placement of(const Message& request, const std::string& name) {
        const auto number = [&](const std::string& key) {
            return request.has(key) ? request.integer(key) : 0;
        };
        return {number(name + "_offset"), number(name + "_skew")};
    }
};

// An image in device memory, with poison between its rows. The memory ends with its last pixel.
class PitchedArray {
public:
    PitchedArray(const Buffer& image, Placement placement)
        : element_(image.element()),
          shape_(image.shape()),
          row_bytes_(size_of(element_) * image.width() * image.channels()),
          offset_(size_of(element_) * placement.offset),
          pitch_(padded(row_bytes_, placement) + size_of(element_) * placement.skew),
          memory_(spread(image)) {}

    // T is a whole pixel.
    template <typename T>
    ImageView<T> view() const {
        return {reinterpret_cast<T*>(memory_.data<unsigned char>() + offset_), shape_.width,
                shape_.height, static_cast<int>(pitch_)};
    }

    // Adds the bytes between the rows that are no longer poison to the reply's "strays".
    Buffer download(Message& reply) const {
        Buffer bytes = memory_.download();
        auto* const first = bytes.data<unsigned char>();
        Buffer image(element_, shape_);
        for (int y = 0; y < shape_.height; ++y) {
            unsigned char* const row = first + offset_ + y * pitch_;
            std::memcpy(static_cast<char*>(image.raw()) + y * row_bytes_, row, row_bytes_);
            std::memset(row, poison_byte, row_bytes_);
        }
        const std::size_t strays =
            bytes.count() - std::count(first, first + bytes.count(), poison_byte);
        const double before = reply.has("strays") ? reply.number("strays") : 0;
        reply.set("strays", before + static_cast<double>(strays));
        return image;
    }

private:
    static std::size_t padded(std::size_t bytes, Placement placement) {
        const std::size_t unit = bytes < 128 ? placement.short_alignment : 128;
        return (bytes + unit - 1) / unit * unit;
    }

    Buffer spread(const Buffer& image) const {
        const std::size_t size = offset_ + (shape_.height - 1) * pitch_ + row_bytes_;
        if (size > INT_MAX) throw std::length_error("the picture takes more than 2 GiB");
        Buffer bytes(Element::u8, {static_cast<int>(size)});
        for (int y = 0; y < shape_.height; ++y) {
            std::memcpy(bytes.data<unsigned char>() + offset_ + y * pitch_,
                        static_cast<const char*>(image.raw()) + y * row_bytes_, row_bytes_);
        }
        return bytes;
    }

    Element element_;
    Shape shape_;
    std::size_t row_bytes_;
    std::size_t offset_;
    std::size_t pitch_;
    DeviceArray memory_;
};

// Calls filter(source, target) with views of T, placed as the request says, and returns the target.
template <typename T, typename Filter>
Buffer run_pitched(const Message& request, Message& reply, const Buffer& image, Shape result,
                   Filter filter) {
    const PitchedArray source(image, Placement::of(request, "source"));
    const PitchedArray target(Buffer(image.element(), result), Placement::of(request, "target"));
    filter(source.view<const T>(), target.view<T>());
    return target.download(reply);
}

// The same for each channel of the request's "image" in turn. Sets the reply's "image".
template <typename T, typename Filter>
void run_on_channels(const Message& request, Message& reply, Filter filter) {
    const Buffer& image = request.buffer("image");
    const T* const in = image.data<T>();
    const std::size_t channels = image.channels();
    Buffer result(image.element(), image.shape());
    T* const out = result.data<T>();
    std::vector<T> plane(image.shape().pixels());
    const Shape shape{image.width(), image.height()};
    for (std::size_t c = 0; c < channels; ++c) {
        for (std::size_t i = 0; i < plane.size(); ++i) plane[i] = in[i * channels + c];
        plane = run_pitched<T>(request, reply, {plane, shape}, shape, filter).template values<T>();
        for (std::size_t i = 0; i < plane.size(); ++i) out[i * channels + c] = plane[i];
    }
    reply.set("image", result);
}

}  // namespace clinic::worker
