// These run on the awkward GPU. Its tests of order and of late stores expect what it does, and
// would not hold on hardware.
#include <cooperative_groups.h>

#include "cases.cuh"

constexpr int threads = 256;
constexpr int more_than_fit = 20;

template <bool takes_ticket>
__global__ void chain(volatile int* done, int* tickets) {
    if (threadIdx.x != 0) return;
    const int place = takes_ticket ? atomicAdd(tickets, 1) : blockIdx.x;
    while (place > 0 && done[place - 1] == 0) continue;  // <- waits_by_index
    done[place] = place + 1;
}

FAULT(waits_by_index, "timeout", "only 8 of the 20 blocks have started") {
    Buffer done(more_than_fit);
    chain<false><<<more_than_fit, threads>>>(done, nullptr);
    cudaDeviceSynchronize();
}

CORRECT(waits_by_ticket) {
    Buffer done(more_than_fit);
    Buffer tickets(1);
    chain<true><<<more_than_fit, threads>>>(done, tickets);
    EXPECT(done.fetch()[more_than_fit - 1] == more_than_fit);
}

__global__ void queue_up(int* tickets, int* order) {
    order[thread_index()] = atomicAdd(tickets, 1);
}

CORRECT(everything_runs_backwards) {
    Buffer tickets(1);
    Buffer order(3 * 64);
    queue_up<<<3, 64>>>(tickets, order);
    const int* got = order.fetch();
    for (int i = 0; i < 3 * 64; ++i) EXPECT(got[i] == 3 * 64 - 1 - i);
}

template <typename Data>
__global__ void hand_over(Data* data, volatile int* flag, bool before, bool after, int* got) {
    if (blockIdx.x == 0) {
        *data = 7;  // .. no_fence_in_reader
        if (before) __threadfence();
        *flag = 1;
        return;
    }
    while (*flag == 0) continue;
    if (after) __threadfence();
    *got = *data;  // <- no_fence_in_reader
}

template <typename Data>
int handed_over(bool before, bool after) {
    Buffer data(1);
    Buffer flag(1);
    Buffer got(1);
    hand_over<Data><<<2, 1>>>(data, flag, before, after, got);
    return *got.fetch();
}

FAULT(no_fence_in_reader, "race", "no fence after that signal") { handed_over<int>(true, false); }

CORRECT(fences_on_both_sides) { EXPECT(handed_over<int>(true, true) == 7); }

CORRECT(volatile_data_needs_the_writers_fence) {
    EXPECT(handed_over<volatile int>(false, true) == 0);
    EXPECT(handed_over<volatile int>(true, false) == 7);
}

__global__ void watch(volatile int* value, int* seen) {
    if (blockIdx.x == 1) {
        for (int i = 1; i <= 3; ++i) *value = i;
        seen[4] = *value;
    } else {
        for (int i = 0; i < 4; ++i) seen[i] = *value;
    }
}

CORRECT(late_stores_arrive_in_order) {
    Buffer value(1);
    Buffer seen(5);
    watch<<<2, 1>>>(value, seen);
    const int* got = seen.fetch();
    for (int i = 0; i < 4; ++i) EXPECT(got[i] == i);
    EXPECT(got[4] == 3);
}

__global__ void reverse(int* values) {
    const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    const int other = values[grid.size() - 1 - thread_index()];
    grid.sync();
    values[thread_index()] = other;
}

CORRECT(a_grid_as_large_as_fits) {
    int multiprocessors = 0;
    int each = 0;
    cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, reverse, threads, 0);
    EXPECT(multiprocessors == 2);
    const int blocks = multiprocessors * each;
    Buffer values(blocks * threads, 1);
    int* data = values;
    void* arguments[] = {&data};
    cudaLaunchCooperativeKernel(reinterpret_cast<void*>(reverse), blocks, threads, arguments);
    EXPECT(values.fetch()[0] == blocks * threads - 1);
}
