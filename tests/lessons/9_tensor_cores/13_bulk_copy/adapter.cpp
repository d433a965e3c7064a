#include "worker/pitched.hpp"

using namespace clinic::worker;

void sharpen(ImageView<const float> in, ImageView<float> out);

CLINIC_ENTRY(sharpen) { run_on_channels<float>(request, reply, sharpen); }
