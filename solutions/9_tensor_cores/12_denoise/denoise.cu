// Non-local means as attention. A warp's 16 queries are 8 x 2 pixels, and it meets their keys 8 at
// a time. One product gives minus the squared distances, and another the weighted colours.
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

// Four lanes share a column of queries, and of the keys that they load.
__device__ int lane_column() { return threadIdx.x % warp_size / 4; }
__device__ int lane_part() { return threadIdx.x % 4; }

__device__ uint2 four_halves(float a, float b, float c, float d) {
    return {pair_of_halves(a, b), pair_of_halves(c, d)};
}

__device__ float2 as_floats(unsigned pair) {
    const __half2_raw halves = {static_cast<unsigned short>(pair),
                                static_cast<unsigned short>(pair >> 16)};
    return __half22float2(halves);
}

// sm_75 has only an mma of half the depth. With two of those, `clinic apply` works there too.
__device__ void add_product(FragmentSums& sums, const FragmentA& a, const FragmentB& b) {
#if __CUDA_ARCH__ >= 800
    multiply_add(sums, a, b);
#else
    for (int i = 0; i < 2; ++i) {
        asm volatile(
            "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 "
            "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
            : "+f"(sums.values[0]), "+f"(sums.values[1]), "+f"(sums.values[2]), "+f"(sums.values[3])
            : "r"(a.pairs[2 * i]), "r"(a.pairs[2 * i + 1]), "r"(b.pairs[i]));
    }
#endif
}

// `squares` sums the squared colours of the pixel and of its left and right neighbours.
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

// The lane's share of a patch row of 8 keys, from cell (x, y) on.
__device__ FragmentB key_row(const Cells& cells, int x, int y) {
    const uint2 halves = part_of(&cells[y][x + lane_column()], lane_part());
    return {{halves.x, halves.y}};
}

// The 8 x 2 queries from cell (x, y) on. A lane holds a part of the two in its column.
struct Queries {
    FragmentA rows[3];
    float lengths[2];

    __device__ Queries(const Cells& cells, int x, int y) {
        x += lane_column();
#pragma unroll
        for (int i = 0; i < 3; ++i) {
            const uint2 upper = factors_for(&cells[y + i - 1][x], lane_part(), i == 1);
            const uint2 lower = factors_for(&cells[y + i][x], lane_part(), i == 1);
            rows[i] = {{upper.x, lower.x, upper.y, lower.y}};
        }
        lengths[0] = squared_length(cells, x, y);
        lengths[1] = squared_length(cells, x, y + 1);
    }

    // What the scores start from, for the 8 keys that begin `offset` columns to the right.
    __device__ FragmentSums starting_scores(int offset) const {
        FragmentSums scores;
#pragma unroll
        for (int i = 0; i < fragment::sum_elements; ++i) {
            const int key = offset + fragment::place_in_sums(threadIdx.x % warp_size, i).column;
            scores.values[i] = abs(key - lane_column()) <= reach ? -lengths[i / 2] : -INFINITY;
        }
        return scores;
    }
};

// Adds weight x (red, green, blue, 1) for a strip of keys that is 8 wide. The strip begins at cell
// column x, and y is the row of the upper queries.
__device__ void add_strip(FragmentSums& sums, const Cells& cells, const Queries& queries,
                          const FragmentSums& start, int x, int y, float scale) {
    FragmentB rows[3] = {{}, key_row(cells, x, y - reach - 1), key_row(cells, x, y - reach)};
    FragmentA weights;
#pragma unroll
    for (int dy = -reach; dy <= reach + 1; ++dy) {
        rows[0] = rows[1];
        rows[1] = rows[2];
        rows[2] = key_row(cells, x, y + dy + 1);
        FragmentSums scores = start;
#pragma unroll
        for (int i = 0; i < 3; ++i) add_product(scores, queries.rows[i], rows[i]);

        const int turn = (dy + reach) % 2;  // two rows of keys fill one operand
#pragma unroll
        for (int query = 0; query < 2; ++query) {
            const float* two = scores.values + 2 * query;
            const unsigned pair =
                pair_of_halves(power_of_two(two[0] * scale), power_of_two(two[1] * scale));
            weights.pairs[2 * turn + query] = abs(dy - query) <= reach ? pair : 0;
        }
        if (turn == 0) continue;
        const Cell& key = cells[y + dy - 1 + threadIdx.x / 8 % 2][x + threadIdx.x % 8];
        FragmentB colours, unused;
        load_b(colours, unused, reinterpret_cast<const __half*>(&key));
        add_product(sums, weights, colours);
    }
}

// Makes the 8 x 2 pixels from (left, top) on. Their cells begin at (x, y).
__device__ void denoise_group(ImageView<const uchar4> source, ImageView<uchar4> target, int left,
                              int top, const Cells& cells, int x, int y, float scale) {
    const Queries queries(cells, x, y);
    FragmentSums sums = {};
#pragma unroll 1
    for (int offset = -reach; offset <= reach; offset += 8)
        add_strip(sums, cells, queries, queries.starting_scores(offset), x + offset, y, scale);

#pragma unroll
    for (int query = 0; query < 2; ++query) {
        // Lane 4 n has red and green, and the next one has blue and the total weight.
        const float* two = sums.values + 2 * query;
        const float blue = __shfl_down_sync(0xffffffff, two[0], 1);
        const float total = __shfl_down_sync(0xffffffff, two[1], 1);
        const int column = left + lane_column();
        const int row = top + query;
        if (lane_part() != 0 || !target.contains(column, row)) continue;
        const float share = 1 / total;
        target.row(row)[column] = {to_byte(two[0] * share), to_byte(two[1] * share),
                                   to_byte(blue * share), source.row(row)[column].w};
    }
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
    constexpr int groups = groups_across * tile_height / 2;
    for (int group = threadIdx.x / warp_size; group < groups; group += block_warps) {
        const int x = group % groups_across * 8;
        const int y = group / groups_across * 2;
        if (source.contains(left + x, top + y))  // the same for the whole warp
            denoise_group(source, target, left + x, top + y, cells, halo + x, halo + y, scale);
    }
}

void denoise(ImageView<const uchar4> source, ImageView<uchar4> target, float strength) {
    if (source.empty()) return;
    const float scale = log2_e / (patch_length * strength * strength);
    const dim3 grid = tall_grid_for(source.width, source.height, dim3(tile_width, tile_height));
    denoise_tiles<<<grid, block_threads>>>(source, target, scale);
    CUDA_CHECK(cudaGetLastError());
}
