#include "tiles.cuh"

// A block's turns go round the stages. A barrier's phase is the number of the lap.
__device__ int stage_of(unsigned turn) { return turn % stage_count; }
__device__ int parity_of(unsigned turn) { return turn / stage_count % 2; }

// One thread keeps the stages full.
__device__ void produce(const Job& job, Shared& shared) {
    unsigned turn = 0;
    for (int tile = blockIdx.x; tile < job.tiles(); tile += gridDim.x) {
        const int2 corner = job.corner_of(tile);
        for (int step = 0; step < job.steps; ++step, ++turn) {
            const int stage = stage_of(turn);
            if (turn >= stage_count) shared.empty[stage].wait(parity_of(turn - stage_count));
            shared.full[stage].arrive_expecting(sizeof(Stage));
            load_stage(shared.stages[stage], job, corner, step, shared.full[stage]);
        }
    }
}

// Each warp sends its 16 rows out through two slices, and fills one while the other is copied.
__device__ __forceinline__ void store_sums(const Job& job, Shared& shared, const wgmma::Sums& sums,
                                           int2 corner) {
    const int warp = threadIdx.x / 32;
    const int y = corner.y + warp * Slice::rows;
    const bool is_first_lane = threadIdx.x % 32 == 0;
#pragma unroll
    for (int i = 0; i < tile_columns / Slice::columns; ++i) {
        Slice& slice = shared.slices[warp][i % 2];
        if (is_first_lane) wait_for_stores<1>();
        __syncwarp();
        slice.fill(sums, i);
        __syncwarp();
        if (is_first_lane) store_slice(job, slice, corner.x + i * Slice::columns, y);
    }
}

__device__ void hand_back(Shared& shared, unsigned turn) {
    if (threadIdx.x % 32 == 0) shared.empty[stage_of(turn)].arrive();
}

// TODO: The products are started, but their sums are not what gets stored.
__device__ __forceinline__ void consume(const Job& job, Shared& shared) {
    wgmma::Sums sums{};
    unsigned turn = 0;
    for (int tile = blockIdx.x; tile < job.tiles(); tile += gridDim.x) {
        for (int step = 0; step < job.steps; ++step, ++turn) {
            shared.full[stage_of(turn)].wait(parity_of(turn));
            wgmma::fence();
            start_products(sums, shared.stages[stage_of(turn)], step > 0);
            wgmma::commit();
            hand_back(shared, turn);
        }
        store_sums(job, shared, sums, job.corner_of(tile));
    }
    wait_for_stores();  // shared memory must outlast the copies that read it
}

__global__ void __launch_bounds__(block_size) multiply_tiles(const __grid_constant__ Job job) {
    extern __shared__ __align__(1024) unsigned char shared_memory[];
    Shared& shared = *reinterpret_cast<Shared*>(shared_memory);
    if (threadIdx.x < stage_count) {
        shared.full[threadIdx.x].init(1);
        shared.empty[threadIdx.x].init(consumer_warps);
    }
    __syncthreads();
    if (threadIdx.x < consumer_warps * 32) {
        consume(job, shared);
    } else if (threadIdx.x == consumer_warps * 32) {
        produce(job, shared);
    }
}

// A block stays on its multiprocessor, and takes one tile after another.
void multiply(ImageView<const __half> a, ImageView<const __half> b, ImageView<float> c) {
    const Job job(a, b, c);
    int device = 0;
    int blocks = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&blocks, cudaDevAttrMultiProcessorCount, device));
    CUDA_CHECK(cudaFuncSetAttribute(multiply_tiles, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    sizeof(Shared)));
    multiply_tiles<<<min(blocks, job.tiles()), block_size, sizeof(Shared)>>>(job);
    CUDA_CHECK(cudaGetLastError());
}
