#include "denoise.hpp"
#include "worker/four_channels.hpp"
#include "worker/pitched.hpp"

using namespace clinic::worker;

CLINIC_ENTRY(denoise) {
    constexpr unsigned char white = 255;
    const Buffer& picture = request.buffer("image");
    const Buffer rgba = to_four_channels(picture, white);
    const Buffer result = run_pitched<uchar4>(
        request, reply, rgba, rgba.shape(),
        [&](auto source, auto target) { denoise(source, target, request.real("strength")); });
    reply.set("image", from_four_channels(result, white, picture));
}
