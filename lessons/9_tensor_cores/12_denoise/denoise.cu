// Non-local means: each pixel becomes a mean of the pixels nearby whose surroundings look alike.
#include "denoise.hpp"

#include "cuda/check.hpp"
#include "cuda/fragment_layout.hpp"
#include "cuda/grid.hpp"
#include "cuda/mma.cuh"
#include "cuda/power_of_two.cuh"
#include "cuda/to_byte.cuh"

// TODO: Write this function and its kernel, as README.md specifies.
void denoise(ImageView<const uchar4> source, ImageView<uchar4> target, float strength) {}
