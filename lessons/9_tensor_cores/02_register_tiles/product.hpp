#pragma once

#include "cuda/image_view.hpp"

// The matrix product c = a b. `a` is as wide as `b` is high, and `c` has the height of `a` and the
// width of `b`. None is empty, and `c` overlaps neither of the others.
void multiply(ImageView<const float> a, ImageView<const float> b, ImageView<float> c);

#ifdef __CUDACC__
// Zeros add nothing to a sum, so a tile may hang over any edge.
__device__ inline float at_or_zero(ImageView<const float> matrix, int x, int y) {
    return matrix.contains(x, y) ? matrix.row(y)[x] : 0.0f;
}
#endif
