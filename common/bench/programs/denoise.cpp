#include "denoise.hpp"

#include "trial.hpp"

using namespace clinic::bench;

CLINIC_ENTRY(bench) {
    const float strength = request.real("strength");
    Trial(request, reply).enter("ours", [&](const Frames& f) {
        denoise(f.source<uchar4>(), f.target<uchar4>(), strength);
    });
}
