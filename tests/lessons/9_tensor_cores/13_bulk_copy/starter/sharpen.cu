#include "cuda/bulk_copy.cuh"
#include "cuda/grid.hpp"

constexpr int tile_width = 32;
constexpr int tile_height = 8;
// A box must start at a multiple of 16 bytes, so the halo at each side is four floats wide.
constexpr int side_halo = 4;
constexpr int box_width = tile_width + 2 * side_halo;
constexpr int box_height = tile_height + 2;

struct alignas(128) Stage {
    float box[box_height][box_width];
};

__device__ void fetch(const CUtensorMap& in, int tile, Stage& stage, Mbarrier& arrived) {
    arrived.arrive_expecting(tile_width * tile_height * sizeof(float));
    load_box(stage.box, in, blockIdx.x * tile_width - side_halo, tile * tile_height - 1, arrived);
}

// TODO: The barriers do not keep the threads in step with the copies.
// A block works down one strip of the picture. The next tile arrives while it sharpens this one.
__global__ void sharpen_strips(const __grid_constant__ CUtensorMap in, ImageView<float> out,
                               int tiles) {
    __shared__ Stage stages[2];
    __shared__ Mbarrier arrived[2];
    const bool copies = threadIdx.x == 0 && threadIdx.y == 0;
    if (copies) {
        arrived[0].init(1);
        arrived[1].init(1);
        fetch(in, 0, stages[0], arrived[0]);
    }
    __syncthreads();

    for (int tile = 0; tile < tiles; ++tile) {
        const int now = tile % 2;
        const int next = 1 - now;
        if (copies && tile + 1 < tiles) fetch(in, tile + 1, stages[next], arrived[next]);
        arrived[now].wait(0);

        const float* const p = &stages[now].box[threadIdx.y + 1][threadIdx.x + side_halo];
        const float sharp = 5 * p[0] - p[-1] - p[1] - p[-box_width] - p[box_width];
        const int x = blockIdx.x * tile_width + threadIdx.x;
        const int y = tile * tile_height + threadIdx.y;
        if (out.contains(x, y)) out.row(y)[x] = sharp;
        __syncthreads();
    }
}

// Pixels outside the picture count as 0. Every row starts at a multiple of 16 bytes.
void sharpen(ImageView<const float> in, ImageView<float> out) {
    sharpen_strips<<<blocks_for(in.width, tile_width), dim3(tile_width, tile_height)>>>(
        tensor_map_of(in, box_width, box_height), out, blocks_for(in.height, tile_height));
    CUDA_CHECK(cudaGetLastError());
}
