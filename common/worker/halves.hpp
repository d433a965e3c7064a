// A judge knows only floats. In a buffer for the learner's code, a half is a u16 with its bits.
#pragma once

#include <cuda_fp16.h>

#include "worker/message.hpp"

namespace clinic::worker {

inline Buffer to_halves(const Buffer& floats) {
    Buffer halves(Element::u16, floats.shape());
    const auto* const from = floats.data<float>();
    auto* const to = halves.data<__half>();
    for (std::size_t i = 0; i < floats.count(); ++i) to[i] = __float2half(from[i]);
    return halves;
}

inline Buffer from_halves(const Buffer& halves) {
    Buffer floats(Element::f32, halves.shape());
    const auto* const from = halves.data<__half>();
    auto* const to = floats.data<float>();
    for (std::size_t i = 0; i < halves.count(); ++i) to[i] = __half2float(from[i]);
    return floats;
}

}  // namespace clinic::worker
