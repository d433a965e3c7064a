// Kernels that each lean on one part of a GPU. It prints the microseconds of each, as measured on a
// GPU or as estimated by the simulator. The rates in machine/timing/rates.hpp are fitted to these.
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

constexpr int threads = 256;
constexpr int full_grid = 132 * 8;  // one wave on an H100

__device__ int thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void nothing() {}

template <class T>
__global__ void copy(const T* in, T* out) {
    out[thread_index()] = in[thread_index()];
}

// Every element is moved once, whatever the strides.
__global__ void permute(const float* in, float* out, int count, int in_stride, int out_stride) {
    const auto place = [&](unsigned stride) {
        const unsigned jump = thread_index() * stride;
        return jump % count + jump / count;
    };
    out[place(out_stride)] = in[place(in_stride)];
}

__global__ void touch(float* values, int stride) {
    values[thread_index() * stride] += 1;  // all on one line, this kernel crashes ptxas 12.0
}

__global__ void copy_in_loop(const float* in, float* out, int count) {
#pragma unroll 1
    for (int i = thread_index(); i < count; i += gridDim.x * blockDim.x) out[i] = in[i];
}

// All blocks go round the same `words`.
__global__ void reread(const float* __restrict__ in, float* out, int words, int stride, int laps) {
    float sum = 0;
    for (int lap = 0; lap < laps; ++lap)
        sum += in[(thread_index() * stride + lap * (words / 64 + 32)) & (words - 1)];
    out[thread_index()] = sum;
}

__global__ void chase(const int* next, int* out, int hops, int step) {
    int at = 0;
    for (int hop = 0; hop < hops; ++hop) at += next[at] + step;
    *out = at;
}

enum Sum { fused, logic, root, quotient, exponential, rounding, shuffled };

template <Sum sum, class T>
__device__ T step(T x, T y) {
    if constexpr (sum == fused) return x * y + y;
    if constexpr (sum == logic) return (x ^ y) >> 1 | y;
    if constexpr (sum == root) return rsqrtf(x);
    if constexpr (sum == quotient) return y / x + y;
    if constexpr (sum == exponential) return expf(-x);
    if constexpr (sum == rounding) return rintf(x * y);
    if constexpr (sum == shuffled) return __shfl_xor_sync(~0U, x, 1) + y;
}

template <Sum sum, class T, int chains>
__global__ void calculate(T* out, T y, int laps) {
    T x[chains];
    for (int i = 0; i < chains; ++i) x[i] = threadIdx.x + i + 1;
#pragma unroll 4
    for (int lap = 0; lap < laps; ++lap) {
        for (int i = 0; i < chains; ++i) x[i] = step<sum>(x[i], y);
    }
    for (int i = 1; i < chains; ++i) x[0] += x[i];
    out[thread_index()] = x[0];
}

template <class T>
__global__ void read_shared(float* out, int stride, int laps) {
    constexpr int count = 8192 / sizeof(T);
    __shared__ T tile[count];
    for (int i = threadIdx.x; i < count; i += threads) tile[i] = {1};
    __syncthreads();
    float sum = 0;
    for (int lap = 0; lap < laps; ++lap) {
        const T value = tile[(threadIdx.x * stride + lap) % count];
        for (int i = 0; i < sizeof(T) / 4; ++i) sum += reinterpret_cast<const float*>(&value)[i];
    }
    out[thread_index()] = sum;
}

__global__ void meet(float* out, int laps) {
    __shared__ float tile[threads];
    float value = 1;
    for (int lap = 0; lap < laps; ++lap) {
        tile[threadIdx.x] = value;
        __syncthreads();
        value += tile[threads - 1 - threadIdx.x];
        __syncthreads();
    }
    out[thread_index()] = value;
}

__global__ void use_local(float* out, int scatter, int laps) {
    float own[32];
    for (int i = 0; i < 32; ++i) own[i] = i;
    for (int lap = 0; lap < laps; ++lap) own[(lap * 7 + threadIdx.x * scatter) % 32] += lap;
    out[thread_index()] = own[laps % 32];
}

__device__ unsigned scrambled(unsigned x) { return (x * 2654435761U >> 7) * 2246822519U >> 9; }

template <class T>
__global__ void count_globally(T* bins, int count) {
    atomicAdd(&bins[scrambled(thread_index()) & (count - 1)], T(threadIdx.x));
}

template <class T>
__global__ void count_in_shared(T* out, int count, int amount, int laps) {
    __shared__ T bins[threads];
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (int lap = 0; lap < laps; ++lap)
        atomicAdd(&bins[scrambled(threadIdx.x + lap) & (count - 1)], T(amount));
    __syncthreads();
    out[thread_index()] = bins[threadIdx.x];
}

__device__ float total(float texel) { return texel; }
__device__ float total(float2 texel) { return texel.x + texel.y; }
__device__ float total(float4 texel) { return texel.x + texel.y + texel.z + texel.w; }

template <class T>
__global__ void sample(cudaTextureObject_t texture, float* out, int laps) {
    float sum = 0;
    for (int lap = 0; lap < laps; ++lap)
        sum += total(tex2D<T>(texture, threadIdx.x % 16 + 0.3f * lap, threadIdx.x / 16 + 0.2f));
    out[thread_index()] = sum;
}

__global__ void multiply(float* out, unsigned factor, int laps) {
    float sums[8][4] = {};
    for (int lap = 0; lap < laps; ++lap) {
        for (float* d : sums) {
            asm volatile(
                "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4,%4,%4},"
                "{%4,%4}, {%0,%1,%2,%3};"
                : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                : "r"(factor));
        }
    }
    for (float* d : sums) out[thread_index()] += d[0];
}

static int repeats = 1;

// Calls follow each other with no wait, as in the course's benchmark.
template <class Work>
void time(const std::string& name, Work&& work) {
    std::vector<cudaEvent_t> marks(repeats + 1);
    for (cudaEvent_t& mark : marks) cudaEventCreate(&mark);
    for (cudaEvent_t& mark : marks) {
        if (repeats > 1 || &mark != marks.data()) work();
        cudaEventRecord(mark);
    }
    cudaDeviceSynchronize();
    std::vector<float> times(repeats);
    for (int i = 0; i < repeats; ++i) cudaEventElapsedTime(&times[i], marks[i], marks[i + 1]);
    for (cudaEvent_t mark : marks) cudaEventDestroy(mark);
    std::sort(times.begin(), times.end());
    std::printf("%s\t%.2f\n", name.c_str(), 1000 * times[repeats / 2]);
}

#define TIME(name, ...) time(name, [&] { __VA_ARGS__; })

static std::string with(const char* name, int number) {
    return name + (' ' + std::to_string(number));
}

static void time_memory(float* in, float* out) {
    constexpr int large = 1 << 24;
    constexpr int small = 1 << 21;
    TIME("empty", nothing<<<1, 32>>>());
    for (const int size : {32, 256})
        TIME(with("empty blocks of", size), nothing<<<1 << 16, size>>>());
    for (const int count : {small, large}) {
        const std::string where = count == small ? " in L2" : "";
        const int blocks = count / threads;
        TIME("copy bytes" + where, copy<<<blocks, threads>>>((char*)in, (char*)out));
        TIME("copy words" + where, copy<<<blocks, threads>>>(in, out));
        TIME("copy vectors" + where, copy<<<blocks / 4, threads>>>((float4*)in, (float4*)out));
        for (const int stride : {2, 8, 32}) {
            TIME(with("read by", stride) + where,
                 permute<<<blocks, threads>>>(in, out, count, stride, 1));
            TIME(with("write by", stride) + where,
                 permute<<<blocks, threads>>>(in, out, count, 1, stride));
        }
    }
    for (const int stride : {1, 32})
        TIME(with("touch by", stride), touch<<<1024, threads>>>(out, stride));
    for (const int blocks : {33, 132, 528})
        TIME(with("copy with blocks", blocks), copy_in_loop<<<blocks, threads>>>(in, out, large));
    for (const int stride : {1, 8, 32}) {
        TIME(with("reread L1 by", stride),
             reread<<<full_grid, threads>>>(in, out, 2048, stride, 64));
        TIME(with("reread L2 by", stride),
             reread<<<full_grid, threads>>>(in, out, small, stride, 64));
    }
    for (const int step : {0, 64})
        TIME(with("chase by", step), chase<<<1, 1>>>((int*)in, (int*)out, 1000, step));
    TIME("memcpy", cudaMemcpyAsync(out, in, large * sizeof(float), cudaMemcpyDeviceToDevice));
}

template <Sum sum, class T>
void time_sum(const std::string& name, float* out, int laps) {
    TIME(name, calculate<sum, T, 8><<<full_grid, threads>>>((T*)out, 3, laps));
    TIME(name + " alone", calculate<sum, T, 1><<<1, 32>>>((T*)out, 3, 2000));
}

static void time_arithmetic(float* out) {
    time_sum<fused, float>("floats", out, 400);
    time_sum<fused, double>("doubles", out, 200);
    time_sum<logic, int>("logic", out, 100);
    time_sum<root, float>("roots", out, 50);
    time_sum<quotient, float>("float quotients", out, 50);
    time_sum<quotient, double>("double quotients", out, 20);
    time_sum<quotient, int>("int quotients", out, 20);
    time_sum<exponential, float>("exponentials", out, 40);
    time_sum<rounding, float>("roundings", out, 50);
    time_sum<shuffled, float>("shuffles", out, 50);
    TIME("products", multiply<<<full_grid, threads>>>(out, 0x3C00BC00, 40));
}

static void time_block(float* out) {
    for (const int stride : {0, 1, 4, 32})
        TIME(with("shared words by", stride),
             read_shared<float><<<full_grid, threads>>>(out, stride, 256));
    for (const int stride : {0, 1})
        TIME(with("shared vectors by", stride),
             read_shared<float4><<<full_grid, threads>>>(out, stride, 256));
    for (const int blocks : {1, full_grid})
        TIME(with("barriers in blocks", blocks), meet<<<blocks, threads>>>(out, 200));
    for (const int scatter : {0, 1})
        TIME(with("local by", scatter), use_local<<<full_grid, threads>>>(out, scatter, 64));
}

static void time_atomics(float* out) {
    for (const int bins : {1, 8, 256, 4096, 1 << 20}) {
        TIME(with("int atomics on", bins), count_globally<<<4096, threads>>>((int*)out, bins));
        TIME(with("float atomics on", bins), count_globally<<<4096, threads>>>(out, bins));
    }
    for (const int bins : {1, 8, 256}) {
        TIME(with("shared int atomics on", bins),
             count_in_shared<<<full_grid, threads>>>((int*)out, bins, 3, 64));
        TIME(with("shared float atomics on", bins),
             count_in_shared<<<full_grid, threads>>>(out, bins, 3, 16));
    }
}

template <class Stored, class Read = Stored>
void time_texture(const char* name, cudaTextureFilterMode filter, float* in, float* out) {
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {in, cudaCreateChannelDesc<Stored>(), 256, 256, 256 * sizeof(Stored)};
    cudaTextureDesc sampling{};
    sampling.filterMode = filter;
    if (sizeof(Read) != sizeof(Stored)) sampling.readMode = cudaReadModeNormalizedFloat;
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    TIME(name, sample<Read><<<full_grid, threads>>>(texture, out, 64));
    cudaDestroyTextureObject(texture);
}

static void time_textures(float* in, float* out) {
    time_texture<float>("blended floats", cudaFilterModeLinear, in, out);
    time_texture<float2>("blended pairs", cudaFilterModeLinear, in, out);
    time_texture<float4>("blended vectors", cudaFilterModeLinear, in, out);
    time_texture<uchar4, float4>("blended colours", cudaFilterModeLinear, in, out);
    time_texture<float>("nearest floats", cudaFilterModePoint, in, out);
    time_texture<float2>("nearest pairs", cudaFilterModePoint, in, out);
    time_texture<float4>("nearest vectors", cudaFilterModePoint, in, out);
}

// The argument is how often to time each, of which the median is printed.
int main(int argc, char** argv) {
    if (argc > 1) repeats = std::stoi(argv[1]);
    constexpr std::size_t bytes = 64 << 20;
    float* in = nullptr;
    float* out = nullptr;
    for (float** buffer : {&in, &out}) {
        cudaMalloc(buffer, bytes);
        cudaMemset(*buffer, 0, bytes);
    }
    time_memory(in, out);
    time_arithmetic(out);
    time_block(out);
    time_atomics(out);
    time_textures(in, out);
    cudaFree(in);
    cudaFree(out);
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
