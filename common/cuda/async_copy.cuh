// The instruction cp.async, which copies from global to shared memory while the thread goes on.
// It needs sm_80. Taught in async_copy.
#pragma once

// Starts a copy of `size` bytes, which is 4, 8 or 16. Both addresses must be multiples of it. Only
// the first `present` bytes are read, and the rest of the target is filled with zeros.
// compute-sanitizer checks all `size` bytes even so, and reports any that are not there.
template <int size = 16>
__device__ inline void start_copy(void* shared, const void* global, int present = size) {
    static_assert(size == 4 || size == 8 || size == 16, "cp.async copies 4, 8 or 16 bytes");
    const auto to = static_cast<unsigned>(__cvta_generic_to_shared(shared));
    const auto from = __cvta_generic_to_global(global);
    if constexpr (size == 16) {  // only this size can bypass the L1 cache
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
                     :
                     : "r"(to), "l"(from), "r"(present)
                     : "memory");
    } else {
        asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;"
                     :
                     : "r"(to), "l"(from), "n"(size), "r"(present)
                     : "memory");
    }
}

// Makes one group of the copies that this thread has started since its last commit. A group may
// be empty.
__device__ inline void commit_copies() { asm volatile("cp.async.commit_group;" ::: "memory"); }

// Waits until all of this thread's groups have arrived, except for the `newest` last ones. It
// says nothing about other threads' copies.
template <int newest = 0>
__device__ inline void wait_for_copies() {
    asm volatile("cp.async.wait_group %0;" : : "n"(newest) : "memory");
}
