#pragma once

#include "cuda/image_view.hpp"

constexpr int largest_radius = 8;

// Blurs along both axes with the 2 * radius + 1 `weights`, which are in host memory. They are
// symmetric, none is negative, and their sum is 1. The border is clamped. The two images have the
// same size, and each may have any pitch. Throws std::invalid_argument if the radius is too large.
void gaussian(ImageView<const unsigned char> source, ImageView<unsigned char> target,
              const float* weights, int radius);
