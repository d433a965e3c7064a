#pragma once

#include "image/image.hpp"

namespace clinic::reference {

constexpr int denoise_reach = 8;  // of the window, from its middle
constexpr double least_denoise_strength = 0.1;
constexpr double largest_denoise_strength = 1000;

// The non-local means of Buades, Coll and Morel. Each pixel becomes a mean of the window around it,
// which is clipped to the picture. A pixel's weight is exp(-d / strength^2), where d is the mean
// squared difference between the two pixels' 3 x 3 patches. Alpha is copied.
Image8 denoise(const Image8& image, double strength = 17);

}  // namespace clinic::reference
