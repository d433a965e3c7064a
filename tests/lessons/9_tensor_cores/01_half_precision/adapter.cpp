#include "worker/adapter.hpp"
#include "exposure.hpp"
#include "worker/halves.hpp"

using namespace clinic::worker;

CLINIC_ENTRY(average) {
    const Shape shape = request.buffer("first_frame").shape();
    const DeviceArray frames(to_halves(request.buffer("frames")));
    const DeviceArray mean(Element::u16, shape);
    average(frames.data<__half>(), frames.count() / mean.count(), mean.count(),
            mean.data<__half>());
    reply.set("image", from_halves(mean.download()));
}
