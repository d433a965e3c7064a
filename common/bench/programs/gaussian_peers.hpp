// Each of NPP's ways to a Gaussian blur.
#pragma once

#include <cmath>
#include <utility>

#include "npp_peer.hpp"
#include "trial.hpp"

namespace clinic::bench {

template <typename T, typename Function, typename... More>
void call_with_border(Function function, const Frames& f, const void* in, void* out, More... more) {
    static const NppStreamContext context = npp_context();
    const int pitch = f.source<T>().pitch;
    check_npp(function(static_cast<const T*>(in), pitch, size_of(f), NppiPoint{0, 0},
                       static_cast<T*>(out), pitch, size_of(f), more..., NPP_BORDER_REPLICATE,
                       context));
}

// Each way comes with a rule for the border, and without.
template <typename T, typename Bordered, typename Inside, typename... Taps>
void enter_one_call(Trial& trial, const std::string& name, Bordered bordered, Inside inside,
                    Taps... taps) {
    trial.enter(name + "Border", [&](const Frames& f) {
        call_with_border<T>(bordered, f, f.input, f.output, taps...);
    });
    const auto run = [&, context = npp_context()](const Frames& f) {
        call_inside<T>(inside, f, margin, f.input, f.output, taps..., context);
    };
    trial.enter(name, run, trial.without_border(margin));
}

// Each pair is the pass along the rows, and the pass down the columns.
template <typename T, typename Bordered, typename Inside, typename... Taps>
void enter_two_calls(Trial& trial, const std::string& suffix,
                     std::pair<Bordered, Bordered> bordered, std::pair<Inside, Inside> inside,
                     Taps... taps) {
    const Frames& first = trial.frames()[0];
    DeviceBuffer<T> between(static_cast<std::size_t>(first.width) * first.height);
    trial.enter("nppiFilterRowBorder" + suffix + ", ColumnBorder" + suffix, [&](const Frames& f) {
        call_with_border<T>(bordered.first, f, f.input, between.data(), taps...);
        call_with_border<T>(bordered.second, f, between.data(), f.output, taps...);
    });
    const auto run = [&, context = npp_context()](const Frames& f) {
        call_inside<T>(inside.first, f, margin / 2, f.input, between.data(), taps..., context);
        call_inside<T>(inside.second, f, margin, between.data(), f.output, taps..., context);
    };
    trial.enter("nppiFilterRow" + suffix + ", Column" + suffix, run, trial.without_border(margin));
}

inline void enter_npp_for_floats(Trial& trial, const std::vector<float>& weights) {
    const DeviceBuffer<float> reals(weights.data(), weights.size());
    const int taps = static_cast<int>(weights.size());
    enter_one_call<Npp32f>(trial, "nppiFilterGauss", nppiFilterGaussBorder_32f_C1R_Ctx,
                           nppiFilterGauss_32f_C1R_Ctx, NPP_MASK_SIZE_15_X_15);
    enter_one_call<Npp32f>(trial, "nppiFilterGaussAdvanced",
                           nppiFilterGaussAdvancedBorder_32f_C1R_Ctx,
                           nppiFilterGaussAdvanced_32f_C1R_Ctx, taps, reals.data());
    enter_two_calls<Npp32f>(
        trial, "", std::pair(nppiFilterRowBorder_32f_C1R_Ctx, nppiFilterColumnBorder_32f_C1R_Ctx),
        std::pair(nppiFilterRow_32f_C1R_Ctx, nppiFilterColumn_32f_C1R_Ctx), reals.data(), taps,
        taps / 2);
}

inline void enter_npp_for_bytes(Trial& trial, const std::vector<float>& weights) {
    const DeviceBuffer<float> reals(weights.data(), weights.size());
    const int taps = static_cast<int>(weights.size());
    enter_one_call<Npp8u>(trial, "nppiFilterGauss", nppiFilterGaussBorder_8u_C1R_Ctx,
                          nppiFilterGauss_8u_C1R_Ctx, NPP_MASK_SIZE_15_X_15);
    enter_one_call<Npp8u>(trial, "nppiFilterGaussAdvanced",
                          nppiFilterGaussAdvancedBorder_8u_C1R_Ctx,
                          nppiFilterGaussAdvanced_8u_C1R_Ctx, taps, reals.data());
    enter_two_calls<Npp8u>(
        trial, "32f",
        std::pair(nppiFilterRowBorder32f_8u_C1R_Ctx, nppiFilterColumnBorder32f_8u_C1R_Ctx),
        std::pair(nppiFilterRow32f_8u_C1R_Ctx, nppiFilterColumn32f_8u_C1R_Ctx), reals.data(), taps,
        taps / 2);

    std::vector<Npp32s> scaled;
    Npp32s divisor = 0;
    for (const float weight : weights) divisor += scaled.emplace_back(std::lround(weight * 65536));
    const DeviceBuffer<Npp32s> integers(scaled.data(), scaled.size());
    enter_two_calls<Npp8u>(
        trial, "", std::pair(nppiFilterRowBorder_8u_C1R_Ctx, nppiFilterColumnBorder_8u_C1R_Ctx),
        std::pair(nppiFilterRow_8u_C1R_Ctx, nppiFilterColumn_8u_C1R_Ctx), integers.data(), taps,
        taps / 2, divisor);
}

}  // namespace clinic::bench
