#include "gaussian.hpp"

#include "trial.hpp"

#ifdef CLINIC_BENCH_NPP
#include "gaussian_peers.hpp"
#endif

using namespace clinic::bench;

CLINIC_ENTRY(bench) {
    const std::vector<float> weights = request.buffer("weights").values<float>();
    const int radius = static_cast<int>(weights.size()) / 2;
    Trial trial(request, reply);
    trial.enter("ours", [&](const Frames& f) {
        gaussian(f.source<unsigned char>(), f.target<unsigned char>(), weights.data(), radius);
    });
#ifdef CLINIC_BENCH_NPP
    enter_npp_for_bytes(trial, weights);
#endif
}
