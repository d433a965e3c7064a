#pragma once

#include "cuda/image_view.hpp"

constexpr int reach = 8;          // of the window, from its middle: it has 17 x 17 pixels
constexpr int patch_length = 27;  // 3 x 3 pixels, with red, green and blue

// Non-local means, as README.md specifies. `strength` is from 0.1 to 1000. The two images have the
// same size, and each may have any pitch that is a multiple of 4. Alpha, in .w, is copied.
void denoise(ImageView<const uchar4> source, ImageView<uchar4> target, float strength);
