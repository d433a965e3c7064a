#include "worker/halves.hpp"
#include "worker/pitched.hpp"

using namespace clinic::worker;

void find_matches(ImageView<const __half> queries, ImageView<const __half> candidates, int* matches,
                  float* scores);

CLINIC_ENTRY(matches) {
    const auto placed = [&](const char* name) {
        Placement placement = Placement::of(request, name);
        placement.short_alignment = 32;
        return PitchedArray(to_halves(request.buffer(name)), placement);
    };
    const PitchedArray queries = placed("queries");
    const PitchedArray candidates = placed("candidates");
    const int count = request.buffer("queries").height();
    const DeviceArray matches = DeviceArray::of<int>({count});
    const DeviceArray scores = DeviceArray::of<float>({count});
    find_matches(queries.view<const __half>(), candidates.view<const __half>(), matches.data<int>(),
                 scores.data<float>());
    reply.set("matches", matches.download());
    reply.set("scores", scores.download());
}
