// For the adapters of lessons that multiply matrices of floats or of halves.
#pragma once

#include "worker/halves.hpp"
#include "worker/pitched.hpp"

namespace clinic::worker {

// Multiplies the request's "a" and "b", which are floats, and sets the reply's "image". Unless the
// request moves them, all rows start at multiples of 32 bytes.
template <typename T>
void run_product(const Message& request, Message& reply,
                 void (*multiply)(ImageView<const T>, ImageView<const T>, ImageView<float>)) {
    const auto placed = [&](const Buffer& matrix, const char* name) {
        Placement placement = Placement::of(request, name);
        placement.short_alignment = 32;
        return PitchedArray(matrix, placement);
    };
    const auto factor = [&](const char* name) {
        const Buffer& floats = request.buffer(name);
        return placed(std::is_same_v<T, __half> ? to_halves(floats) : floats, name);
    };
    const PitchedArray a = factor("a");
    const PitchedArray b = factor("b");
    const Shape shape{request.buffer("b").width(), request.buffer("a").height()};
    const PitchedArray c = placed(Buffer(Element::f32, shape), "c");
    multiply(a.view<const T>(), b.view<const T>(), c.view<float>());
    reply.set("image", c.download(reply));
}

}  // namespace clinic::worker
