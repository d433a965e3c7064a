#include "worker/adapter.hpp"
#include "attention.hpp"
#include "worker/halves.hpp"
#include "worker/notes.hpp"

using namespace clinic::worker;

static DeviceArray as_halves(const Buffer& floats) {
    const Buffer halves = to_halves(floats);
    note_input(halves);
    return DeviceArray(halves);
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
    reply.set("results", from_halves(results.download()));
}
