// Bulk copies, tensor maps and the mbarriers that count their bytes. It needs sm_90.
#include <cooperative_groups.h>

#include <new>  // which CUDA 12.0's <cuda/barrier> needs first

#include <cuda/barrier>
#include <cuda/pipeline>

#include "cases.cuh"
#include "cuda/bulk_copy.cuh"

constexpr int threads = 64;
constexpr int rows = 5;

enum class Slip {
    none,
    whole_warp,
    no_wait,
    stale_phase,
    no_barrier,
    few_bytes,
    many_bytes,
    no_fence,
    unordered,
    reused,
    untold,
    before_start,
    two_arrivals,
    early_release,
};

static CUtensorMap map_of(int* data, int height = rows) {
    return tensor_map_of(ImageView<int>{data, threads, height, threads * 4}, threads, 1);
}

__global__ void sum_rows(const __grid_constant__ CUtensorMap in, int* out, Slip slip) {
    __shared__ __align__(128) int row[threads];
    __shared__ Mbarrier arrived;
    const int i = threadIdx.x;
    const int bytes = 4 * threads + (slip == Slip::few_bytes    ? -16
                                     : slip == Slip::many_bytes ? 16
                                                                : 0);
    if (i == 0) arrived.init(1);
    __syncthreads();
    int sum = 0;
    for (int y = 0; y < rows; ++y) {
        if (i == 0) {
            arrived.arrive_expecting(bytes);   // <- few_bytes <- many_bytes
            load_box(row, in, 0, y, arrived);  // <- refilled <- too_tall .. no_wait .. stale_phase
        }
        if (slip == Slip::no_wait) __syncthreads();
        const int parity = slip == Slip::stale_phase ? 0 : y % 2;
        if (slip != Slip::no_wait) arrived.wait(parity);  // .. stale_phase
        sum += row[threads - 1 - i];                      // <- no_wait <- stale_phase .. refilled
        if (slip != Slip::no_barrier) __syncthreads();
    }
    out[i] = sum;
}

static int sum_with(Slip slip, int height = rows, int claimed = rows) {
    Buffer<> in(height * threads, 1), out(threads);
    sum_rows<<<1, threads>>>(map_of(in, claimed), out, slip);
    return slip == Slip::none ? out.fetch()[threads - 1] : 0;
}

CORRECT(row_by_row) { EXPECT(sum_with(Slip::none) == 10 * threads); }
CORRECT(zeros_below_the_image) { EXPECT(sum_with(Slip::none, 3, 3) == 3 * threads); }
FAULT(no_wait, "race", "without waiting for the bulk copy") { sum_with(Slip::no_wait); }
FAULT(stale_phase, "race", "phase 1, whose parity is 1") { sum_with(Slip::stale_phase); }
FAULT(refilled, "race", "refills shared memory") { sum_with(Slip::no_barrier); }
FAULT(few_bytes, "barrier", "expects 240 bytes, but its copies bring 256") {
    sum_with(Slip::few_bytes);
}
FAULT(many_bytes, "barrier", "deadlock: an mbarrier expects 272") { sum_with(Slip::many_bytes); }
FAULT(too_tall, "out-of-bounds", "past the end") { sum_with(Slip::none, 3); }

__global__ void two_copies(const __grid_constant__ CUtensorMap in) {
    __shared__ __align__(128) int row[threads];
    __shared__ Mbarrier arrived;
    arrived.init(1);
    arrived.arrive_expecting(2 * sizeof row);
    load_box(row, in, 0, 0, arrived);  // .. copied_twice
    load_box(row, in, 0, 1, arrived);  // <- copied_twice
    arrived.wait(0);
}

FAULT(copied_twice, "race", "An earlier copy to the same place") {
    two_copies<<<1, 1>>>(map_of(Buffer<>(rows * threads)));
}

__global__ void one_box(const __grid_constant__ CUtensorMap in, int x, int offset) {
    __shared__ __align__(128) int row[2 * threads];
    __shared__ Mbarrier arrived;
    arrived.init(1);
    load_box(row + offset, in, x, 0, arrived);  // <- odd_column <- odd_box <- no_map
}

FAULT(odd_column, "misaligned", "4 bytes into a row") {
    one_box<<<1, 1>>>(map_of(Buffer<>(rows * threads)), 1, 0);
}
FAULT(odd_box, "misaligned", "multiple of 128") {
    one_box<<<1, 1>>>(map_of(Buffer<>(rows * threads)), 0, 4);
}
FAULT(no_map, "crash", "never encoded") { one_box<<<1, 1>>>(CUtensorMap{}, 0, 0); }

FAULT(odd_pitch, "api-error", "a stride of 260 bytes") {
    Buffer<> data(4 * threads);
    try {
        tensor_map_of(ImageView<int>{data, threads, 2, 260}, threads, 1);  // <- odd_pitch
    } catch (const CudaError& error) {
        EXPECT(error.status() == cudaErrorInvalidValue);
    }
}

__global__ void count_rows(const __grid_constant__ CUtensorMap out, Slip slip) {
    __shared__ __align__(128) int row[threads];
    const int i = threadIdx.x;
    for (int y = slip == Slip::before_start ? -1 : 0; y <= rows; ++y) {
        row[i] = y * threads + i;  // <- reused <- untold .. no_fence .. unordered
        if (slip != Slip::no_fence) fence_proxy();
        if (slip != Slip::unordered) __syncthreads();
        if (i < (slip == Slip::whole_warp ? 32 : 1)) {
            store_box(out, 0, y, row);  // <- no_fence <- unordered <- before_start .. reused
            if (slip != Slip::reused) wait_for_stores();
        }
        if (slip != Slip::untold) __syncthreads();
        if (slip == Slip::unordered) break;
    }
}

static void count_with(Slip slip) {
    Buffer<> out(rows * threads);
    count_rows<<<1, threads>>>(map_of(out), slip);
    if (slip <= Slip::whole_warp) EXPECT(out.fetch()[rows * threads - 1] == rows * threads - 1);
}

CORRECT(stores_past_the_bottom) { count_with(Slip::none); }
CORRECT(a_warp_stores_one_box) { count_with(Slip::whole_warp); }
FAULT(no_fence, "race", "no proxy fence") { count_with(Slip::no_fence); }
FAULT(unordered, "race", "nothing ordering them") { count_with(Slip::unordered); }
FAULT(reused, "race", "cp.async.bulk.wait_group") { count_with(Slip::reused); }
FAULT(untold, "race", "nothing tells the writer") { count_with(Slip::untold); }
FAULT(before_start, "out-of-bounds", "starts before its tensor") { count_with(Slip::before_start); }

__global__ void by_value(CUtensorMap out) {
    __shared__ __align__(128) int row[threads];
    store_box(out, 0, 0, row);  // <- local_map
}

FAULT(local_map, "crash", "__grid_constant__") {
    by_value<<<1, 1>>>(map_of(Buffer<>(rows * threads)));
}

#define LOAD_RUN(to, from, bytes, barrier)                                  \
    asm volatile(                                                           \
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes" \
        " [%0], [%1], %2, [%3];" ::"r"(shared_address(to)),                 \
        "l"(from), "r"(bytes), "r"(shared_address(barrier))                 \
        : "memory")

__global__ void copy_run(const int* in, int* out, int bytes, int shown) {
    __shared__ __align__(16) int run[threads];
    __shared__ Mbarrier arrived;
    arrived.init(1);
    arrived.arrive_expecting(bytes);
    LOAD_RUN(run, in, bytes, &arrived);  // <- odd_size <- odd_source <- too_long
    arrived.wait(0);
    out[run[shown]] = 1;  // <- beyond_the_copy
}

CORRECT(a_run_of_bytes) {
    Buffer<> out(threads);
    copy_run<<<1, 1>>>(Buffer<>(threads, 1), out, 32, 7);
    EXPECT(out.fetch()[7] == 1);
}
FAULT(odd_size, "misaligned", "asks for 20 bytes") {
    copy_run<<<1, 1>>>(Buffer<>(threads), Buffer<>(1), 20, 0);
}
FAULT(odd_source, "misaligned", "byte 4 of the 256-byte buffer") {
    copy_run<<<1, 1>>>(Buffer<>(threads) + 1, Buffer<>(1), 16, 0);
}
FAULT(too_long, "out-of-bounds", "'run'") {
    copy_run<<<1, 1>>>(Buffer<>(2 * threads), Buffer<>(1), 272, 0);
}
FAULT(beyond_the_copy, "uninitialised", "shared memory") {
    copy_run<<<1, 1>>>(Buffer<>(threads), Buffer<>(1), 32, 8);
}

// The last warp copies, and the block never meets again.
__global__ void specialised(const __grid_constant__ CUtensorMap in, int* out, Slip slip) {
    __shared__ __align__(128) int stages[2][threads];
    __shared__ Mbarrier full[2], empty[2];
    const int i = threadIdx.x;
    if (i < 2) full[i].init(1);
    if (i < 2) empty[i].init(slip == Slip::two_arrivals ? 2 * threads : threads);
    __syncthreads();
    int sum = 0;
    for (int y = 0; y < rows && i == threads; ++y) {
        empty[y % 2].wait(1 - y / 2 % 2);  // .. lost_arrivals
        full[y % 2].arrive_expecting(sizeof stages[0]);
        load_box(stages[y % 2], in, 0, y, full[y % 2]);  // <- early_release
    }
    for (int y = 0; y < rows && i < threads; ++y) {
        full[y % 2].wait(y / 2 % 2);  // <- lost_arrivals
        if (slip == Slip::early_release) empty[y % 2].arrive();
        sum += stages[y % 2][threads - 1 - i];  // .. early_release
        if (slip != Slip::early_release) empty[y % 2].arrive();
    }
    if (i < threads) out[i] = sum;
}

static void specialise_with(Slip slip) {
    Buffer<> in(rows * threads, 1), out(threads);
    specialised<<<1, threads + 32>>>(map_of(in), out, slip);
    if (slip == Slip::none) EXPECT(out.fetch()[threads - 1] == 10 * threads);
}

CORRECT(producer_and_consumers) { specialise_with(Slip::none); }
FAULT(early_release, "race", "refills shared memory") { specialise_with(Slip::early_release); }
FAULT(lost_arrivals, "barrier", "64 of 128 arrivals") { specialise_with(Slip::two_arrivals); }

#pragma nv_diag_suppress static_var_with_dynamic_init

// From sm_90, an aligned memcpy_async on a barrier is a bulk copy.
__global__ void with_libraries(const int* in, int* out, bool waits) {
    __shared__ __align__(16) int tile[threads];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    const auto block = cooperative_groups::this_thread_block();
    if (threadIdx.x == 0) init(&barrier, threads);
    block.sync();
    const cuda::aligned_size_t<16> size(sizeof tile);
    int sum = 0;
    for (int y = 0; y < rows; ++y) {
        cuda::memcpy_async(block, tile, in + y * threads, size, barrier);  // .. library_unawaited
        if (waits) barrier.arrive_and_wait();
        sum += tile[threads - 1 - threadIdx.x];  // <- library_unawaited
        barrier.arrive_and_wait();
    }
    const bool produces = threadIdx.x < 32;
    auto pipeline = cuda::make_pipeline(block, &state, 32);
    for (int y = 0; y < rows; ++y) {
        int* const own = &tile[y % 2 * 32 + threadIdx.x % 32];
        if (produces) {
            pipeline.producer_acquire();
            cuda::memcpy_async(own, in + y, sizeof(int), pipeline);
            pipeline.producer_commit();
        } else {
            pipeline.consumer_wait();
            sum += *own;
            pipeline.consumer_release();
        }
    }
    out[threadIdx.x] = sum;
}

CORRECT(barriers_and_pipelines) {
    Buffer<> out(threads);
    with_libraries<<<1, threads>>>(Buffer<>(rows * threads, 1), out, true);
    EXPECT(out.fetch()[threads - 1] == 10 * threads + 10);
}
FAULT(library_unawaited, "race", "without waiting") {
    with_libraries<<<1, threads>>>(Buffer<>(rows * threads, 1), Buffer<>(threads), false);
}
