#include "gaussian.hpp"
#include "worker/gaussian_weights.hpp"
#include "worker/pitched.hpp"

using namespace clinic::worker;

CLINIC_ENTRY(gaussian) {
    const std::vector<float> weights = gaussian_weights(request.number("sigma"));
    const auto blur = [&](auto source, auto target) {
        gaussian(source, target, weights.data(), static_cast<int>(weights.size() / 2));
    };
    if (request.buffer("image").element() == Element::f32) {
        run_on_channels<float>(request, reply, blur);
    } else {
        run_on_channels<unsigned char>(request, reply, blur);
    }
}
