// A barrier in shared memory at which arriving and waiting are separate, and which can count a bulk
// copy's bytes. It needs sm_90. Taught in bulk_copy.
#pragma once

#include <cstdint>

// The 32-bit form of a pointer to shared memory, which instructions take.
__device__ inline unsigned shared_address(const void* pointer) {
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

class Mbarrier {
public:
    // One thread calls this, and __syncthreads() must follow. The fence shows it to bulk copies.
    __device__ void init(int arrivals_in_a_phase) {
        asm volatile("mbarrier.init.shared.b64 [%0], %1; fence.proxy.async.shared::cta;"
                     :
                     : "r"(shared_address(&state_)), "r"(arrivals_in_a_phase)
                     : "memory");
    }

    __device__ void arrive() {
        asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(shared_address(&state_))
                     : "memory");
    }

    // Arrives, and keeps the present phase open until copies have brought this many more bytes.
    __device__ void arrive_expecting(int bytes) {
        asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;"
                     :
                     : "r"(shared_address(&state_)), "r"(bytes)
                     : "memory");
    }

    // Waits as long as the present phase has this parity, which is 0 or 1.
    __device__ void wait(int parity) {
        for (int has_ended = 0; has_ended == 0;) {
            asm volatile(
                "{ .reg .pred ended;"
                "mbarrier.try_wait.parity.shared.b64 ended, [%1], %2;"
                "selp.s32 %0, 1, 0, ended; }"
                : "=r"(has_ended)
                : "r"(shared_address(&state_)), "r"(parity)
                : "memory");
        }
    }

private:
    std::uint64_t state_;
};
