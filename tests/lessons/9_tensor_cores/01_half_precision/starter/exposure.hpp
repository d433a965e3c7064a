#pragma once

#include <cuda_fp16.h>

// Sets each pixel of `mean` to that pixel's mean over all the frames. The frames lie one after
// another in device memory, and each has `pixel_count` levels from 0 to 255. Neither count is 0.
void average(const __half* frames, int frame_count, int pixel_count, __half* mean);
