#include "exposure.hpp"

#include "cuda/check.hpp"
#include "cuda/grid.hpp"

__global__ void average_pixels(const __half* __restrict__ frames, int frame_count, int pixel_count,
                               __half* __restrict__ mean) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pixel_count) return;
    float sum = 0;
    for (std::size_t frame = 0; frame < frame_count; ++frame) {
        sum += __half2float(frames[frame * pixel_count + i]);
    }
    mean[i] = __float2half(sum / frame_count);
}

void average(const __half* frames, int frame_count, int pixel_count, __half* mean) {
    constexpr int block_size = 256;
    const int blocks = blocks_for(pixel_count, block_size);
    average_pixels<<<blocks, block_size>>>(frames, frame_count, pixel_count, mean);
    CUDA_CHECK(cudaGetLastError());
}
