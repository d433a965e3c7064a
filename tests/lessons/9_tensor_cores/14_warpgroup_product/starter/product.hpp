#pragma once

#include <cuda_fp16.h>

#include "cuda/image_view.hpp"

// c = a x b, on the device. Every row of all three starts at a multiple of 16 bytes.
void multiply(ImageView<const __half> a, ImageView<const __half> b, ImageView<float> c);
