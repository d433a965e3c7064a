// Clusters of blocks, and their use of each other's shared memory. It needs sm_90.
#include <cooperative_groups.h>

#include "cases.cuh"

namespace cg = cooperative_groups;

constexpr int threads = 96;

enum Meetings { at_start = 1, after_writing = 2, at_end = 4, in_block_only = 8 };

// Each block writes into the next, and reads its own and the next.
__global__ void __cluster_dims__(4) pass_on(int* out, int meetings, int step) {
    __shared__ int inbox[threads];
    const cg::cluster_group cluster = cg::this_cluster();
    int* next = cluster.map_shared_rank(inbox, (cluster.block_rank() + 1) % 4 + step);
    if (meetings & at_start) cluster.sync();
    next[threadIdx.x] = thread_index();  // <- not_started <- no_such_block .. not_met
    if (meetings & after_writing) cluster.sync();
    if (meetings & in_block_only) __syncthreads();
    out[thread_index()] = inbox[threads - 1 - threadIdx.x];               // <- not_met
    if (meetings & after_writing) out[thread_index()] += 1000 * next[0];  // <- ended
    if (meetings & at_end) cluster.sync();
}

static void launch_pass_on(int* out, int meetings, int step = 0, int blocks = 8) {
    pass_on<<<blocks, threads>>>(out, meetings, step);  // <- ragged_grid
}

constexpr int always = at_start | after_writing | at_end;

FAULT(not_started, "race", "may not have started") {
    launch_pass_on(Buffer<>(8 * threads), after_writing | at_end);
}
FAULT(ended, "race", "may have ended") {
    launch_pass_on(Buffer<>(8 * threads), at_start | after_writing);
}
FAULT(not_met, "race", "__syncthreads() reaches only its own block") {
    launch_pass_on(Buffer<>(8 * threads), at_start | in_block_only | at_end);
}
FAULT(no_such_block, "out-of-bounds", "rank 4, and the cluster has only 4") {
    launch_pass_on(Buffer<>(8 * threads), always, 1);
}
FAULT(ragged_grid, "api-error", "no multiple of its cluster") {
    launch_pass_on(Buffer<>(8 * threads), always, 0, 6);
    EXPECT(cudaGetLastError() == cudaErrorInvalidClusterSize);
}

CORRECT(meets_three_times) {
    Buffer<> out(8 * threads);
    launch_pass_on(out, always);
    const int* found = out.fetch();
    for (int i = 0; i < 8 * threads; ++i) {
        const int block = i / threads;
        const int before = block / 4 * 4 + (block + 3) % 4;
        EXPECT(found[i] == (before + 1) * threads - 1 - i % threads + 1000 * block * threads);
    }
}

// The bins are divided among the blocks, in dynamic shared memory.
__global__ void histogram(const int* values, int bins_each, bool meets, int* bins) {
    extern __shared__ int own[];
    const cg::cluster_group cluster = cg::this_cluster();
    for (int i = threadIdx.x; i < bins_each; i += blockDim.x) own[i] = 0;
    cluster.sync();
    const int bin = values[thread_index()] % (bins_each * cluster.num_blocks());
    atomicAdd(cluster.map_shared_rank(own, bin / bins_each) + bin % bins_each, 1);
    if (meets || cluster.block_rank() == 0) {
        cluster.sync();  // <- one_stays_away
    } else if (threadIdx.x < 32) {
        cluster.sync();
    } else {
        __syncthreads();
    }
    for (int i = threadIdx.x; i < bins_each; i += blockDim.x)
        atomicAdd(&bins[cluster.block_rank() * bins_each + i], own[i]);
}

template <class... Parameters, class... Arguments>
static cudaError_t launch_clusters(void (*kernel)(Parameters...), dim3 grid, dim3 cluster, int size,
                                   Arguments&&... arguments) {
    cudaLaunchAttribute attribute{cudaLaunchAttributeClusterDimension};
    attribute.val.clusterDim = {cluster.x, cluster.y, cluster.z};
    const cudaLaunchConfig_t config{grid, size, 256, nullptr, &attribute, 1};
    return cudaLaunchKernelEx(&config, kernel, arguments...);  // <- too_large
}

static cudaError_t launch_histogram(int cluster, int size, bool meets, int* bins) {
    const Buffer<> values(16 * size, 3);
    return launch_clusters(histogram, 16, cluster, size, static_cast<int*>(values), 64 / cluster,
                           meets, bins);
}

FAULT(one_stays_away, "barrier", "deadlock") { launch_histogram(2, 64, false, Buffer<>(64)); }
FAULT(too_large, "api-error", "the limit is 8") {
    EXPECT(launch_histogram(16, 64, true, Buffer<>(64)) == cudaErrorInvalidClusterSize);
}

CORRECT(distributed_histogram) {
    for (const int cluster : {1, 2, 8}) {
        const int size = cluster == 2 ? 1024 : 64;
        Buffer<> bins(64);
        EXPECT(launch_histogram(cluster, size, true, bins) == cudaSuccess);
        for (int i = 0; i < 64; ++i) EXPECT(bins.fetch()[i] == size / 4);
    }
}

__global__ void tell_places(int* out) {
    __shared__ int mark;
    const cg::cluster_group cluster = cg::this_cluster();
    const cg::grid_group grid = cg::this_grid();
    auto token = cluster.barrier_arrive();
    const int* last = cluster.map_shared_rank(&mark, cluster.num_blocks() - 1);
    int* own = out + 8 * (blockIdx.y * gridDim.x + blockIdx.x);
    if (threadIdx.x == 0) {
        const int places[] = {int(cluster.block_rank()),
                              int(cluster.block_index().x),
                              int(cluster.block_index().y),
                              int(cluster.dim_blocks().y),
                              int(grid.cluster_rank()),
                              int(grid.num_clusters()),
                              int(cluster.query_shared_rank(last)),
                              int(cluster.query_shared_rank(&mark))};
        for (int i = 0; i < 8; ++i) own[i] = places[i];
    }
    cluster.barrier_wait(static_cast<decltype(token)&&>(token));
}

CORRECT(places_in_two_dimensions) {
    Buffer<> out(8 * 24);
    launch_clusters(tell_places, dim3(4, 6), dim3(2, 3), 40, static_cast<int*>(out));
    const int* found = out.fetch();
    for (int block = 0; block < 24; ++block) {
        const int x = block % 4;
        const int y = block / 4;
        const int rank = y % 3 * 2 + x % 2;
        const int expected[] = {rank, x % 2, y % 3, 3, y / 3 * 2 + x / 2, 4, 5, rank};
        EXPECT(std::memcmp(found + 8 * block, expected, sizeof expected) == 0);
    }
}

__device__ void await_phase(unsigned barrier, int phase) {
    for (unsigned done = 0; done == 0;) {
        asm volatile(
            "{ .reg .pred p; mbarrier.try_wait.parity.acquire.cluster.shared.b64 p, [%1], %2;"
            "selp.u32 %0, 1, 0, p; }"
            : "=r"(done)
            : "r"(barrier), "r"(phase)
            : "memory");
    }
}

// Block 0 loads each row into both blocks, once both have said that they are done with the last.
__global__ void __cluster_dims__(2) share_rows(const int* in, int* out, bool awaits_readers) {
    __shared__ __align__(16) int row[threads];
    __shared__ __align__(8) unsigned long long barriers[2];
    const unsigned full = __cvta_generic_to_shared(&barriers[0]);
    const unsigned empty = full + 8;
    const bool leads = threadIdx.x == 0;
    if (leads) {
        asm volatile(
            "mbarrier.init.shared.b64 [%0], 1; mbarrier.init.shared.b64 [%1], 2;"
            "fence.mbarrier_init.release.cluster;" ::"r"(full),
            "r"(empty)
            : "memory");
    }
    cg::this_cluster().sync();
    int sum = 0;
    for (int y = 0; y < 3; ++y) {
        __syncthreads();
        if (leads) {
            asm volatile(
                "{ .reg .b32 there; mbarrier.arrive.expect_tx.shared.b64 _, [%0], %2;"
                "mapa.shared::cluster.u32 there, %1, 0;"
                "mbarrier.arrive.release.cluster.shared::cluster.b64 _, [there]; }" ::"r"(full),
                "r"(empty), "r"(threads * 4)
                : "memory");
        }
        if (leads && blockIdx.x == 0) {
            if (awaits_readers || y == 0) await_phase(empty, y % 2);
            // clang-format off
            asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [%0], [%1], %2, [%3], %4;" ::"r"(unsigned(__cvta_generic_to_shared(row))), "l"(in + y * threads), "r"(threads * 4), "r"(full), "h"(short{3}) : "memory");  // <- other_block_still_reads
            // clang-format on
        }
        await_phase(full, y % 2);
        sum += row[threads - 1 - threadIdx.x];
    }
    out[thread_index()] = sum;
    cg::this_cluster().sync();
}

FAULT(other_block_still_reads, "race", "may still be needed") {
    share_rows<<<2, threads>>>(Buffer<>(3 * threads, 1), Buffer<>(2 * threads), false);
}

CORRECT(multicast) {
    Buffer<> out(2 * threads);
    share_rows<<<2, threads>>>(Buffer<>(3 * threads, 1), out, true);
    const int* found = out.fetch();
    for (int i = 0; i < 2 * threads; ++i) EXPECT(found[i] == 3 * (2 * threads - 1 - i % threads));
}
