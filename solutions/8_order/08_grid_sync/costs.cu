// The cost of the cheapest path from the top of the picture to each pixel.
#include "carve.hpp"

#include <cooperative_groups.h>

#include "cuda/check.hpp"
#include "cuda/grid.hpp"

constexpr int block_size = 256;

__device__ long long least_around(const long long* row, int width, int x) {
    return min(row[x], min(row[max(x - 1, 0)], row[min(x + 1, width - 1)]));
}

__global__ void add_rows(const int* energy, int width, int height, long long* costs) {
    const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    const int first = blockIdx.x * blockDim.x + threadIdx.x;
    for (int y = 0; y < height; ++y) {
        for (int x = first; x < width; x += gridDim.x * blockDim.x) {
            const long long above = y > 0 ? least_around(costs + (y - 1) * width, width, x) : 0;
            costs[y * width + x] = energy[y * width + x] + above;
        }
        grid.sync();
    }
}

// How many blocks of the kernel this GPU can hold at once.
static int resident_blocks() {
    int device = 0;
    int multiprocessors = 0;
    int on_each = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&on_each, add_rows, block_size, 0));
    return multiprocessors * on_each;
}

void seam_costs(const int* energy, int width, int height, long long* costs) {
    const int blocks = min(blocks_for(width, block_size), resident_blocks());
    void* arguments[] = {&energy, &width, &height, &costs};
    CUDA_CHECK(cudaLaunchCooperativeKernel((void*)add_rows, blocks, block_size, arguments));
}
