#include "worker/adapter.hpp"
#include "attention.hpp"
#include "worker/notes.hpp"

using namespace clinic::worker;

static DeviceArray as_halves(const Buffer& floats) {
    Buffer halves(Element::u16, floats.shape());
    for (std::size_t i = 0; i < floats.count(); ++i)
        halves.data<__half>()[i] = __float2half(floats.data<float>()[i]);
    note_input(halves);
    return DeviceArray(halves);
}

static Buffer as_floats(const Buffer& halves) {
    note_result(halves);
    Buffer floats(Element::f32, halves.shape());
    for (std::size_t i = 0; i < halves.count(); ++i)
        floats.data<float>()[i] = __half2float(halves.data<__half>()[i]);
    return floats;
}

CLINIC_ENTRY(attention) {
    const DeviceArray queries = as_halves(request.buffer("queries"));
    const DeviceArray keys = as_halves(request.buffer("keys"));
    const DeviceArray values = as_halves(request.buffer("values"));
    const DeviceArray results = DeviceArray::like(queries);
    const int heads = request.integer("heads");
    attention({queries.data<__half>(), keys.data<__half>(), values.data<__half>(),
               results.data<__half>(), heads, queries.height() / heads, keys.height() / heads,
               request.integer("reach")});
    reply.set("results", as_floats(results.download()));
}
