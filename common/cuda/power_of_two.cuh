// The exponential that the hardware has. Taught in attention.
#pragma once

// e to the power x is power_of_two(x * log2_e).
constexpr float log2_e = 1.44269504f;

// One instruction, where exp2f adds three more for results below 1e-38. Here those become 0.
__device__ inline float power_of_two(float exponent) {
    float result;
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(exponent));
    return result;
}
