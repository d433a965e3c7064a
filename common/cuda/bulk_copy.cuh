// Copies of a whole box between an image and shared memory, which one thread starts. They need
// sm_90. Taught in bulk_copy.
#pragma once

#include "cuda/mbarrier.cuh"
#include "cuda/tensor_map.hpp"

// For both directions, `shared` must be a multiple of 128, and x elements a multiple of 16 bytes.
// The map must be a kernel's `const __grid_constant__` parameter, or lie in global memory.

// Starts to copy the box whose top left element is (x, y). Whatever lies outside the image arrives
// as zeros. The barrier counts the bytes.
__device__ inline void load_box(void* shared, const CUtensorMap& map, int x, int y,
                                Mbarrier& barrier) {
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
        " [%0], [%1, {%2, %3}], [%4];"
        :
        : "r"(shared_address(shared)), "l"(&map), "r"(x), "r"(y), "r"(shared_address(&barrier))
        : "memory");
}

// Starts the opposite copy, as a group of its own. Whatever lies past the image's right or bottom
// edge is dropped.
__device__ inline void store_box(const CUtensorMap& map, int x, int y, const void* shared) {
    asm volatile(
        "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];"
        "cp.async.bulk.commit_group;"
        :
        : "l"(&map), "r"(x), "r"(y), "r"(shared_address(shared))
        : "memory");
}

// Waits until this thread's stores have read their shared memory, except for the `newest` last.
template <int newest = 0>
__device__ inline void wait_for_stores() {
    asm volatile("cp.async.bulk.wait_group.read %0;" : : "n"(newest) : "memory");
}

// Orders this thread's own use of shared memory before that of later bulk copies and products.
__device__ inline void fence_proxy() {
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}
