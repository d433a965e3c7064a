// Non-local means as attention. A warp's 16 queries are 8 x 2 pixels, and it meets their keys 8 x 2
// at a time. One product gives minus the squared distances, and another the weighted colours.
#include "denoise.hpp"

#include "cuda/check.hpp"
#include "cuda/fragment_layout.hpp"
#include "cuda/mma.cuh"
#include "cuda/power_of_two.cuh"
#include "cuda/tall_grid.cuh"
#include "cuda/to_byte.cuh"

constexpr int warp_size = 32;
constexpr int block_warps = 8;
constexpr int block_threads = block_warps * warp_size;
constexpr int tile_width = 32;
constexpr int tile_height = 32;
constexpr int halo = reach + 1;  // a key's patch reaches one pixel further
constexpr int cells_across = tile_width + 2 * halo;
constexpr int cells_down = tile_height + 2 * halo;

constexpr int radix = 1024;  // a half holds every whole number up to 2048
constexpr float largest_half = 65504;

// All that the products need to know of a pixel, as eight halves.
struct alignas(16) Cell {
    uint2 colour;  // red, green, blue, 1
    uint2 extras;  // squares / radix, squares % radix, largest_half if outside the picture, 0
};
using Cells = Cell[cells_down][cells_across];

__device__ uint2 four_halves(float a, float b, float c, float d) {
    return {pair_of_halves(a, b), pair_of_halves(c, d)};
}

__device__ float2 as_floats(unsigned pair) {
    const __half2_raw halves = {static_cast<unsigned short>(pair),
                                static_cast<unsigned short>(pair >> 16)};
    return __half22float2(halves);
}

// `squares` is the sum of the squares of the colours of the pixel and its left and right neighbours.
__device__ Cell make_cell(ImageView<const uchar4> source, int x, int y) {
    const uchar4* row = source.clamped_row(y);
    unsigned squares = 0;
#pragma unroll
    for (int dx = -1; dx <= 1; ++dx) {
        const uchar4 pixel = row[clamp_index(x + dx, source.width)];
        squares += pixel.x * pixel.x + pixel.y * pixel.y + pixel.z * pixel.z;
    }
    const uchar4 pixel = row[clamp_index(x, source.width)];
    const float outside = source.contains(x, y) ? 0 : largest_half;
    return {four_halves(pixel.x, pixel.y, pixel.z, 1),
            four_halves(squares / radix, squares % radix, outside, 0)};
}

// One row of a patch fills the 16 places of an operand. Each of four lanes holds a part of it:
// the left pixel, the middle one, the right one, or the extras.
__device__ uint2 part_of(const Cell* middle, int part) {
    return *(part < 3 ? &middle[part - 1].colour : &middle->extras);
}

// What a query multiplies that part of a key's row by.
__device__ uint2 factors_for(const Cell* middle, int part, bool is_middle_row) {
    if (part == 3) return four_halves(-radix, -1, is_middle_row ? -largest_half : 0, 0);
    const uint2 colour = part_of(middle, part);
    const float2 red_green = as_floats(colour.x);
    return four_halves(2 * red_green.x, 2 * red_green.y, 2 * as_floats(colour.y).x, 0);
}

__device__ float squared_length(const Cells& cells, int x, int y) {
    float sum = 0;
#pragma unroll
    for (int dy = -1; dy <= 1; ++dy) {
        const float2 digits = as_floats(cells[y + dy][x].extras.x);
        sum += digits.x * radix + digits.y;
    }
    return sum;
}

// For the 8 x 2 queries from cell (left, top) on: the weighted sums of red, green, blue and 1.
__device__ FragmentSums weighted_sums(const Cells& cells, int left, int top, float scale) {
    const int lane = threadIdx.x % warp_size;
    const int column = lane / 4;  // of the lane's two queries, and of the keys that it loads
    const int part = lane % 4;

    FragmentA queries[3];
#pragma unroll
    for (int dy = 0; dy < 3; ++dy) {
        const uint2 upper = factors_for(&cells[top + dy - 1][left + column], part, dy == 1);
        const uint2 lower = factors_for(&cells[top + dy][left + column], part, dy == 1);
        queries[dy] = {{upper.x, lower.x, upper.y, lower.y}};
    }
    const float lengths[2] = {squared_length(cells, left + column, top),
                              squared_length(cells, left + column, top + 1)};

    FragmentSums sums = {};
#pragma unroll 1
    for (int strip = -reach; strip <= reach; strip += 8) {
        FragmentSums start;
#pragma unroll
        for (int i = 0; i < fragment::sum_elements; ++i) {
            const int dx = strip + fragment::place_in_sums(lane, i).column - column;
            start.values[i] = abs(dx) <= reach ? -lengths[i / 2] : -INFINITY;
        }
        const auto key_row = [&](int dy) {
            const uint2 halves = part_of(&cells[top + dy][left + strip + column], part);
            return FragmentB{{halves.x, halves.y}};
        };
        FragmentB rows[3] = {{}, key_row(-reach - 1), key_row(-reach)};
#pragma unroll
        for (int pair = -reach; pair <= reach; pair += 2) {
            FragmentA weights;
#pragma unroll
            for (int half = 0; half < 2; ++half) {
                const int dy = pair + half;
                rows[0] = rows[1];
                rows[1] = rows[2];
                rows[2] = key_row(dy + 1);
                FragmentSums scores = start;
#pragma unroll
                for (int i = 0; i < 3; ++i) multiply_add(scores, queries[i], rows[i]);
#pragma unroll
                for (int query = 0; query < 2; ++query) {
                    const float* two = scores.values + 2 * query;
                    weights.pairs[2 * half + query] =
                        abs(dy - query) > reach ? 0
                                                : pair_of_halves(power_of_two(two[0] * scale),
                                                                 power_of_two(two[1] * scale));
                }
            }
            FragmentB colours, unused;
            const Cell& key = cells[top + pair + lane / 8 % 2][left + strip + lane % 8];
            load_b(colours, unused, reinterpret_cast<const __half*>(&key));
            multiply_add(sums, weights, colours);
        }
    }
    return sums;
}

__global__ void __launch_bounds__(block_threads)
    denoise_tiles(ImageView<const uchar4> source, ImageView<uchar4> target, float scale) {
    __shared__ Cells cells;
    const int left = blockIdx.x * tile_width;
    const int top = block_y() * tile_height;
    for (int i = threadIdx.x; i < cells_down * cells_across; i += block_threads) {
        const int x = i % cells_across;
        const int y = i / cells_across;
        cells[y][x] = make_cell(source, left + x - halo, top + y - halo);
    }
    __syncthreads();

    constexpr int groups_across = tile_width / 8;
    const int lane = threadIdx.x % warp_size;
    for (int group = threadIdx.x / warp_size; group < groups_across * tile_height / 2;
         group += block_warps) {
        const int x = group % groups_across * 8;
        const int y = group / groups_across * 2;
        if (!source.contains(left + x, top + y)) continue;  // the whole warp
        const FragmentSums sums = weighted_sums(cells, halo + x, halo + y, scale);
#pragma unroll
        for (int query = 0; query < 2; ++query) {
            // Lane 4 n has red and green, and the next one has blue and the total weight.
            const float* two = sums.values + 2 * query;
            const float blue = __shfl_down_sync(0xffffffff, two[0], 1);
            const float total = __shfl_down_sync(0xffffffff, two[1], 1);
            const int column = left + x + lane / 4;
            const int row = top + y + query;
            if (lane % 4 != 0 || !target.contains(column, row)) continue;
            const float share = 1 / total;
            target.row(row)[column] = {to_byte(two[0] * share), to_byte(two[1] * share),
                                       to_byte(blue * share), source.row(row)[column].w};
        }
    }
}

void denoise(ImageView<const uchar4> source, ImageView<uchar4> target, float strength) {
    if (source.empty()) return;
    const float scale = log2_e / (patch_length * strength * strength);
    const dim3 grid = tall_grid_for(source.width, source.height, dim3(tile_width, tile_height));
    denoise_tiles<<<grid, block_threads>>>(source, target, scale);
    CUDA_CHECK(cudaGetLastError());
}
