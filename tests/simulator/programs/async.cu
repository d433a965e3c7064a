// Asynchronous copies to shared memory. It needs sm_80.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_pipeline.h>

#include <new>  // which CUDA 12.0's <cuda/barrier> needs first

#include <cuda/barrier>
#include <cuda/pipeline>

#include "cases.cuh"

namespace cg = cooperative_groups;

constexpr int threads = 64;

enum Steps { commits = 1, waits = 2, meets = 4 };

__global__ void mirror(const int* in, int* out, int steps) {
    __shared__ int tile[threads];
    const int i = threadIdx.x;
    __pipeline_memcpy_async(tile + i, in + i, 4);  // .. no_wait .. no_commit .. no_barrier
    if (steps & commits) __pipeline_commit();
    if (!(steps & meets)) __syncthreads();
    if (steps & waits) __pipeline_wait_prior(0);
    if (steps & meets) __syncthreads();
    const int partner = steps & meets ? threads - 1 - threadIdx.x : threadIdx.x ^ 1;
    out[threadIdx.x] = tile[partner];  // <- no_wait <- no_commit <- no_barrier
}

static void launch_mirror(int* out, int steps) {
    mirror<<<1, threads>>>(Buffer<>(threads, 1), out, steps);
}

FAULT(no_wait, "race", "still pending") { launch_mirror(Buffer<>(threads), commits | meets); }
FAULT(no_commit, "race", "still pending") { launch_mirror(Buffer<>(threads), waits | meets); }
FAULT(no_barrier, "race", "nothing ordering them") {
    launch_mirror(Buffer<>(threads), commits | waits);
}

CORRECT(commit_wait_and_barrier) {
    Buffer<> out(threads);
    launch_mirror(out, commits | waits | meets);
    EXPECT(out.fetch()[1] == threads - 2);
}

template <int in_flight, bool meets_before_refill>
__global__ void double_buffered(const int* in, int* out, int tiles) {
    __shared__ int stages[2][threads];
    const int i = threadIdx.x;
    int sum = 0;
    for (int tile = 0; tile <= tiles; ++tile, in += threads) {
        if (tile < tiles) {
            __pipeline_memcpy_async(&stages[tile % 2][i], in + i, 4);  // .. too_few .. refilled
        }
        __pipeline_commit();
        if (tile == 0) continue;
        __pipeline_wait_prior(in_flight);
        __syncthreads();
        sum += stages[(tile - 1) % 2][threads - 1 - i];  // <- too_few <- refilled
        if (meets_before_refill) __syncthreads();
    }
    out[i] = sum;
}

FAULT(too_few, "race", "still pending") {
    double_buffered<2, true><<<1, threads>>>(Buffer<>(4 * threads, 1), Buffer<>(threads), 4);
}

FAULT(refilled, "race", "shared memory") {
    double_buffered<1, false><<<1, threads>>>(Buffer<>(4 * threads, 1), Buffer<>(threads), 4);
}

CORRECT(two_stages) {
    Buffer<> out(threads);
    double_buffered<1, true><<<1, threads>>>(Buffer<>(4 * threads, 1), out, 4);
    EXPECT(out.fetch()[threads - 1] == 6 * threads);
}

// The last thread's source has only 8 of the 16 bytes.
__global__ void own_copy(const int* in, int* out, int missing_bytes) {
    __shared__ int4 tile[threads];
    const int i = threadIdx.x;
    const int zeros = i == threads - 1 ? missing_bytes : 0;
    __pipeline_memcpy_async(&tile[i], in + 4 * i, 16, zeros);  // <- source_too_short
    __pipeline_commit();
    __pipeline_wait_prior(0);
    out[i] = tile[i].x + tile[i].w;
}

CORRECT(own_read_and_zero_fill) {
    Buffer<> out(threads);
    own_copy<<<1, threads>>>(Buffer<>(4 * threads - 2, 1), out, 8);
    EXPECT(out.fetch()[1] == 11 && out.fetch()[threads - 1] == 4 * (threads - 1));
}

FAULT(source_too_short, "out-of-bounds", "past the end") {
    own_copy<<<1, threads>>>(Buffer<>(4 * threads - 2, 1), Buffer<>(threads), 0);
}

#pragma nv_diag_suppress static_var_with_dynamic_init

__global__ void with_barrier(const int* in, int* out, bool waits_first) {
    __shared__ int tile[threads];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    const cg::thread_block block = cg::this_thread_block();
    if (threadIdx.x == 0) init(&barrier, threads);
    block.sync();
    int sum = 0;
    for (int round = 0; round < 3; ++round, in += threads) {
        cuda::memcpy_async(block, tile, in, sizeof tile, barrier);  // .. only_arrived
        auto token = barrier.arrive();
        if (waits_first) barrier.wait(std::move(token));
        sum += tile[threads - 1 - threadIdx.x];  // <- only_arrived
        if (!waits_first) barrier.wait(std::move(token));
        barrier.arrive_and_wait();
    }
    out[thread_index()] = sum;
}

CORRECT(barrier_in_shared_memory) {
    Buffer<> out(2 * threads);
    with_barrier<<<2, threads>>>(Buffer<>(3 * threads, 1), out, true);
    EXPECT(out.fetch()[2 * threads - 1] == 3 * threads);
}

FAULT(only_arrived, "race", "shared memory") {
    with_barrier<<<1, threads>>>(Buffer<>(3 * threads, 1), Buffer<>(threads), false);
}

__global__ void with_libraries(const int* in, int* out) {
    __shared__ int tile[threads];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 1> state;
    const cg::thread_block block = cg::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    int sum = 0;
    for (int round = 0; round < 2; ++round) {
        pipeline.producer_acquire();
        cuda::memcpy_async(block, tile, in + round * threads, sizeof tile, pipeline);
        pipeline.producer_commit();
        pipeline.consumer_wait();
        sum += tile[threads - 1 - threadIdx.x];
        pipeline.consumer_release();
    }
    block.sync();
    cg::memcpy_async(block, tile, in, sizeof tile);
    cg::wait(block);
    sum += cg::reduce(cg::tiled_partition<32>(block), tile[threadIdx.x ^ 32], cg::plus<int>());
    out[threadIdx.x] =
        sum +
        static_cast<int>(__bfloat162float(__hmul(__float2bfloat16(1.5F), __float2bfloat16(4))));
}

__global__ void wide_tiles(int* out) {
    const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    out[threadIdx.x] = cg::reduce(tile, static_cast<int>(threadIdx.x), cg::greater<int>());
    tile.sync();
    if (tile.thread_rank() == 0) out[threadIdx.x] += out[threadIdx.x + 63];
}

CORRECT(tiles_of_several_warps) {
    Buffer<> out(128);
    wide_tiles<<<1, 128>>>(out);
    EXPECT(out.fetch()[1] == 63 && out.fetch()[64] == 254);
}

CORRECT(pipelines_and_groups) {
    Buffer<> out(threads);
    with_libraries<<<1, threads>>>(Buffer<>(2 * threads, 1), out);
    EXPECT(out.fetch()[threads - 1] == threads + 31 * 16 + 6);
}
