#include "reference/denoise.hpp"

#include "runner/apply/filter.hpp"

namespace clinic::runner {
namespace {

Filter denoise_filter() {
    return {"denoise",
            "Remove noise, and keep edges and textures.",
            {real_option("--strength", 17,
                         {reference::least_denoise_strength, reference::largest_denoise_strength},
                         "A little below the noise's standard deviation, in levels")},
            "photo.jpg out.png --strength 10"};
}

const bool denoise_registered = register_filter(denoise_filter);

}  // namespace
}  // namespace clinic::runner
