// A product whose left factor has a row that nothing wrote.
#include <mma.h>

using namespace nvcuda;

__global__ void square(float* out) {
    __shared__ __align__(32) __half tile[16][16];
    for (int i = threadIdx.x; i < 15 * 16; i += 32) tile[i / 16][i % 16] = i;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::row_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(right, 1);
    wmma::fill_fragment(sums, 0.5f);
    wmma::load_matrix_sync(left, tile[0], 16);
    wmma::mma_sync(sums, left, right, sums);
    if (sums.x[2] > 0) out[threadIdx.x] = 1;
}

int main() {
    float* out = nullptr;
    cudaMalloc(&out, 32 * sizeof(float));
    square<<<1, 32>>>(out);
    cudaFree(out);
}
