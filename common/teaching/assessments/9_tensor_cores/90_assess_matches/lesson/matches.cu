// Finds the candidate that matches each query best.
#include <cuda_fp16.h>

#include "cuda/check.hpp"
#include "cuda/device_buffer.hpp"
#include "cuda/fragment_layout.hpp"
#include "cuda/grid.hpp"
#include "cuda/image_view.hpp"
#include "cuda/mma.cuh"

using Halves = ImageView<const __half>;

// TODO: Write this function and its kernels, as README.md specifies.
void find_matches(Halves queries, Halves candidates, int* matches, float* scores) {}
