#pragma once

#include <cuda_fp16.h>

#include "cuda/image_view.hpp"

using Halves = ImageView<const __half>;

// The matrix product c = a b, summed in floats. `a` is as wide as `b` is high, and `c` has the
// height of `a` and the width of `b`. None is empty, and `c` overlaps neither of the others. The
// sizes may be any, but every row of all three starts at a multiple of 32 bytes.
void multiply(Halves a, Halves b, ImageView<float> c);
