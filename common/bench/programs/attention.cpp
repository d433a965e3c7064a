#include "attention.hpp"

#include "trial.hpp"
#include "worker/halves.hpp"

using namespace clinic::bench;
using namespace clinic::worker;

// The frames are sized for floats, and the halves fill their first part.
CLINIC_ENTRY(bench) {
    Trial trial(request, reply);
    const Buffer input = to_halves(request.buffer("input"));
    for (const Frames& f : trial.frames())
        CUDA_CHECK(cudaMemcpy(f.input, input.raw(), input.bytes(), cudaMemcpyHostToDevice));

    const int heads = request.integer("heads");
    const auto run = [&](const Frames& f) {
        const auto* queries = static_cast<const __half*>(f.input);
        const std::size_t matrix = input.shape().pixels();
        const int count = f.height / heads;
        attention({queries, queries + matrix, queries + 2 * matrix, static_cast<__half*>(f.output),
                   heads, count, count, count});
    };
    trial.enter("ours", run, [](Buffer& output) {
        output = from_halves(Buffer(Element::u16, output.shape(), output.raw()));
    });
}
