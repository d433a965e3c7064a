// Right programs that are slow for one reason each, which a profile must name at the marked line,
// and programs that time themselves.
#include <vector>

#include "cases.cuh"

constexpr int blocks = 160;
constexpr int threads = 256;
constexpr int count = blocks * threads;

__global__ void touch(float* values, int stride) {
    const float value = values[thread_index()];
    values[count + thread_index() * stride] = value + 1;  // <- scattered_access
}

CORRECT(tidy) { touch<<<blocks, threads>>>(Buffer<float>(2 * count), 1); }
CORRECT(scattered_access) { touch<<<blocks, threads>>>(Buffer<float>(33 * count), 32); }

__global__ void sum_columns(float* out) {
    __shared__ float tile[32][32];
    for (int i = threadIdx.x; i < 1024; i += threads) tile[i / 32][i % 32] = i;
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 32; k += 2) sum += tile[threadIdx.x % 32][k];  // <- bank_conflicts
    out[thread_index()] = sum;
}

CORRECT(bank_conflicts) { sum_columns<<<blocks, threads>>>(Buffer<float>(count)); }

__global__ void fade(float* values) {
    float value = values[thread_index()];
    for (int i = 0; i < 16; ++i) value = value * 0.9 + 0.1;  // <- doubles
    values[thread_index()] = value;
}

CORRECT(doubles) { fade<<<blocks, threads>>>(Buffer<float>(count)); }

__global__ void total(const float* values, float* sum) {
    atomicAdd(sum, values[thread_index()]);  // <- contended_atomics
}

CORRECT(contended_atomics) { total<<<blocks, threads>>>(Buffer<float>(count), Buffer<float>(1)); }

__global__ void tally(int* values, int rounds) {
    int own[16] = {};
    const int first = values[thread_index()];
    for (int i = 0; i < rounds; ++i) own[(first + i) % 16] += i;  // <- local_memory
    values[thread_index()] = own[first % 16];
}

CORRECT(local_memory) { tally<<<blocks, threads>>>(Buffer<>(count, 1), 32); }

__global__ void alternate(float* values, int rounds) {
    float value = values[thread_index()];
    if (threadIdx.x % 32 == 0) {  // <- divergence
        for (int i = 0; i < rounds; ++i) value = value * value + 1;
    }
    values[thread_index()] = value;
}

CORRECT(divergence) { alternate<<<blocks, threads>>>(Buffer<float>(count), 400); }

// It has far more values than the 64 registers that these bounds leave it.
__global__ void __launch_bounds__(1024, 1) mix(float* values, int rounds) {
    float own[96];
#pragma unroll
    for (int i = 0; i < 96; ++i) own[i] = values[i * 1024 + threadIdx.x];
    for (int round = 0; round < rounds; ++round) {
#pragma unroll
        for (int i = 0; i < 96; ++i) own[i] += own[(i + 37) % 96] * own[(i + 11) % 96];
    }
#pragma unroll
    for (int i = 0; i < 96; ++i) values[i * 1024 + threadIdx.x] = own[i];
}

CORRECT(spills) { mix<<<1, 1024>>>(Buffer<float>(96 * 1024), 2); }

// The assembler rounds its 28 bytes of stack up, and spills nothing.
__global__ void tally_seven(int* values, int rounds) {
    int own[7] = {};
    for (int i = 0; i < rounds; ++i) own[(values[thread_index()] + i) % 7] += i;
    values[thread_index()] = own[rounds % 7];
}

CORRECT(odd_stack) { tally_seven<<<blocks, threads>>>(Buffer<>(count, 1), 4); }

CORRECT(round_trip) {
    const Buffer<float> values(2 * count, 1);
    std::vector<float> host(2 * count);
    touch<<<blocks, threads>>>(values, 1);
    cudaMemcpy(host.data(), values, 8 * count, cudaMemcpyDeviceToHost);
    cudaMemcpy(values, host.data(), 8 * count, cudaMemcpyHostToDevice);  // <- round_trip
}

CORRECT(repeated_upload) {
    const Buffer<float> values(2 * count);
    const std::vector<float> host(count, 2);
    for (int i = 0; i < 2; ++i) {
        cudaMemcpy(values, host.data(), 4 * count, cudaMemcpyHostToDevice);  // <- repeated_upload
        touch<<<blocks, threads>>>(values, 1);
    }
}

template <class Work>
static float milliseconds_of(Work&& work) {
    cudaEvent_t marks[2];
    for (cudaEvent_t& mark : marks) cudaEventCreate(&mark);
    cudaEventRecord(marks[0]);
    work();
    cudaEventRecord(marks[1]);
    cudaEventSynchronize(marks[1]);
    float ms = 0;
    cudaEventElapsedTime(&ms, marks[0], marks[1]);
    for (cudaEvent_t mark : marks) cudaEventDestroy(mark);
    return ms;
}

// This holds for the T4's estimates. On an H200, launching takes longer than either kernel.
CORRECT(events_see_a_stride) {
    const Buffer<float> values(33 * count);
    const auto time = [&](int stride) {
        return milliseconds_of([&] { touch<<<blocks, threads>>>(values, stride); });
    };
    time(1);
    EXPECT(time(32) > 1.5f * time(1));
}

__global__ void wait_ticks(long long ticks, int* calls) {
    const long long begin = clock64();
    while (clock64() - begin < ticks) continue;
    std::printf("%s", ++*calls == 1 ? "" : "twice");
}

CORRECT(events_agree_with_the_clock) {
    int khz = 0;
    cudaDeviceGetAttribute(&khz, cudaDevAttrClockRate, 0);
    wait_ticks<<<1, 1>>>(0, Buffer<>(1));
    Buffer<> calls(1);
    const float ms = milliseconds_of([&] { wait_ticks<<<1, 1>>>(10LL * khz, calls); });
    EXPECT(ms >= 10 && ms < 10.5f && calls.fetch()[0] == 1);
}

__global__ void time_reads(int stride, int* cycles) {
    __shared__ int words[1024];
    for (int i = threadIdx.x; i < 1024; i += 32) words[i] = i;
    __syncthreads();
    int at = threadIdx.x * stride;
    const long long begin = clock64();
    for (int i = 0; i < 64; ++i) at = words[at];
    cycles[threadIdx.x] = at < 0 ? 0 : clock64() - begin;
}

CORRECT(the_clock_sees_conflicts) {
    Buffer<> cycles(32);
    time_reads<<<1, 32>>>(1, cycles);
    const int plain = cycles.fetch()[0];
    time_reads<<<1, 32>>>(32, cycles);
    EXPECT(cycles.fetch()[0] > plain * 5 / 4);
}
