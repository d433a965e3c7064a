#include "cuda/check.hpp"
#include "cuda/grid.hpp"
#include "operands.cuh"

constexpr int warps = 4;  // each takes eight pixels of a row

// sums += a b. The four types are those of the new sums, of a, of b, and of the old sums.
__device__ void multiply_add(int (&sums)[4], const Masks& a, const Windows& b) {
    asm volatile(
        "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
        : "r"(a.fours[0]), "r"(a.fours[1]), "r"(a.fours[2]), "r"(a.fours[3]), "r"(b.fours[0]),
          "r"(b.fours[1]));
}

// TODO: The responses are right only where the picture is dark, and only if its zero point is 0.
__global__ void respond(Quantised picture, const Bank* __restrict__ bank,
                        ImageView<float> responses) {
    const int left = (blockIdx.x * warps + threadIdx.x / 32) * fragment::columns;
    const int y = blockIdx.y;
    const Masks masks = load_masks(*bank);
    int sums[4] = {};
    multiply_add(sums, masks, gather_windows(picture.bytes, left, y));

#pragma unroll
    for (int element = 0; element < 4; ++element) {
        const auto [mask, pixel] = fragment::place_in_sums(threadIdx.x % 32, element);
        if (left + pixel >= responses.width) continue;
        const int sum = sums[element];
        responses.row(mask * picture.bytes.height + y)[left + pixel] =
            bank->scales[mask] * picture.scale * sum;
    }
}

void apply_bank(Quantised picture, const Bank* bank, ImageView<float> responses) {
    const dim3 pixels(warps * fragment::columns, 1);
    const dim3 grid = grid_for(picture.bytes.width, picture.bytes.height, pixels);
    respond<<<grid, warps * 32>>>(picture, bank, responses);
    CUDA_CHECK(cudaGetLastError());
}
