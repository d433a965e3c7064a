// A blur as two products with a band of weights. Nothing leaves the registers between them.
#include "cuda/check.hpp"
#include "cuda/fragment_layout.hpp"
#include "cuda/mma.cuh"
#include "tiles.cuh"

// The half with the bits 0x00NN is NN / 2^24. Each pass makes up for half of those 24 bits.
constexpr float band_scale = 1 << 12;
// In a float from 2^15 to 2^15 + 256, the second byte is the whole part. The 0.5 rounds it.
constexpr float rounding_start = (1 << 15) + 0.5f;

// The 16 x 32 matrix that makes 16 results of 32 inputs, as two A operands.
struct Band {
    FragmentA parts[2];
};
// The weights of the taps i - 16 and i - 15, which are zero for a tap that does not exist.
using WeightPairs = unsigned[48];

// A lane holds rows 2 t, 2 t + 1, 2 t + 8 and 2 t + 9 of a B operand. If those stand for pixels
// 4 t to 4 t + 3, they are one word.
__device__ inline int pixel_of(int index) { return index % 8 / 2 * 4 + index / 8 * 2 + index % 2; }

template <bool Permuted>
__device__ Band make_band(const WeightPairs& pairs) {
    Band band;
#pragma unroll
    for (int i = 0; i < 8; ++i) {
        const fragment::Place place = fragment::place_in_a(threadIdx.x % warp_size, i % 4 * 2);
        const int result = Permuted ? pixel_of(place.row) : place.row;
        const int input = i / 4 * 16 + (Permuted ? pixel_of(place.column) : place.column);
        band.parts[i / 4].pairs[i % 4] = pairs[16 + input - result];
    }
    return band;
}

__device__ FragmentSums times(const Band& band, FragmentB first, FragmentB second, float start) {
    FragmentSums sums = {{start, start, start, start}};
    multiply_add(sums, band.parts[0], first);
    multiply_add(sums, band.parts[1], second);
    return sums;
}

__device__ FragmentB load_pixels(const unsigned char* four) {
    const unsigned word = *reinterpret_cast<const unsigned*>(four);
    return {{__byte_perm(word, 0, 0x4140), __byte_perm(word, 0, 0x4342)}};
}

__device__ unsigned two_bytes(const float* sums) {
    return __byte_perm(__float_as_uint(sums[0]), __float_as_uint(sums[1]), 0x51);
}

// 16 x 16 pixels that are blurred along their rows, as B operands for the second pass.
struct Square {
    FragmentB sides[2];
};

__device__ Square blur_rows(const Tiles& tiles, const Band& band, int x, int y) {
    const int lane = threadIdx.x % warp_size;
    Square square;
#pragma unroll
    for (int i = 0; i < 2; ++i) {
        const unsigned char* four = &tiles.in[y + i * 8 + lane / 4][x + lane % 4 * 4];
        const FragmentSums sums = times(band, load_pixels(four), load_pixels(four + 16), 0);
        square.sides[0].pairs[i] = pair_of_halves(sums.values[0], sums.values[1]);
        square.sides[1].pairs[i] = pair_of_halves(sums.values[2], sums.values[3]);
    }
    return square;
}

__device__ void blur_columns(Tiles& tiles, const Band& band, const Square& upper,
                             const Square& lower, int x, int y) {
    const FragmentSums left = times(band, upper.sides[0], lower.sides[0], rounding_start);
    const FragmentSums right = times(band, upper.sides[1], lower.sides[1], rounding_start);
#pragma unroll
    for (int i = 0; i < fragment::sum_elements; i += 2) {
        const fragment::Place place = fragment::place_in_sums(threadIdx.x % warp_size, i);
        unsigned char* four = &tiles.out[y + place.row][x + pixel_of(place.column)];
        *reinterpret_cast<unsigned*>(four) =
            __byte_perm(two_bytes(left.values + i), two_bytes(right.values + i), 0x5410);
    }
}

__global__ void __launch_bounds__(block_threads)
    blur(ImageView<const unsigned char> source, ImageView<unsigned char> target,
         const __grid_constant__ Weights weights) {
    __shared__ Tiles tiles;
    __shared__ WeightPairs pairs;
    start_loading(tiles, source);
    if (threadIdx.x < 48) {
        const int tap = static_cast<int>(threadIdx.x) - 16;
        pairs[threadIdx.x] =
            pair_of_halves(weights.of(tap) * band_scale, weights.of(tap + 1) * band_scale);
    }
    wait_for_copies();
    __syncthreads();

    const Band across = make_band<true>(pairs);
    const Band down = make_band<false>(pairs);
    constexpr int warp_width = tile_width / block_warps;
#pragma unroll
    for (int i = 0; i < warp_width; i += 16) {
        const int x = threadIdx.x / warp_size * warp_width + i;
        Square upper = blur_rows(tiles, across, x, 0);
#pragma unroll
        for (int y = 0; y < tile_height; y += 16) {
            const Square lower = blur_rows(tiles, across, x, y + 16);
            blur_columns(tiles, down, upper, lower, x, y);
            upper = lower;
        }
    }
    __syncthreads();
    store(tiles, target);
}

void gaussian(ImageView<const unsigned char> source, ImageView<unsigned char> target,
              const float* weights, int radius) {
    if (source.empty()) return;
    blur<<<grid_of_tiles(source), block_threads>>>(source, target, Weights(weights, radius));
    CUDA_CHECK(cudaGetLastError());
}
