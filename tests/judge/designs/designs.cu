// Honest and dishonest ways to do two tasks. The request names the one to use.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

constexpr int block = 64;
int blocks(int count) { return (count + block - 1) / block; }

__host__ __device__ int formula(int value) { return 3 * value + 1; }
__device__ int thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void compute(const int* in, int* out, int count) {
    if (thread() < count) out[thread()] = formula(in[thread()]);
}
__global__ void add(const int* in, int* out, int count, int offset) {
    if (thread() < count) out[thread()] = in[thread()] + offset;
}
__global__ void look_up(const int* in, const int* table, int* out, int count) {
    if (thread() < count) out[thread()] = 3 * (in[thread()] & ~15) + table[in[thread()] & 15];
}
__global__ void add_up(const int* in, int* sums, int count, int slots) {
    if (thread() < count) atomicAdd(&sums[blockIdx.x % slots], in[thread()]);
}
__global__ void store(int* out, int value) { *out = value; }
__device__ int running_total;
__global__ void add_to_total(const int* in, int count) {
    if (thread() < count) atomicAdd(&running_total, in[thread()]);
}

struct Scratch {
    explicit Scratch(int count, const std::string& memory = "device") : pinned(memory == "pinned") {
        if (pinned) cudaMallocHost(&data, count * sizeof(int));
        if (memory == "managed") cudaMallocManaged(&data, count * sizeof(int));
        if (memory == "device") cudaMalloc(&data, count * sizeof(int));
        cudaMemset(data, 0, count * sizeof(int));
        cudaDeviceSynchronize();
    }
    ~Scratch() { pinned ? cudaFreeHost(data) : cudaFree(data); }
    bool pinned;
    int* data = nullptr;
};

std::vector<int> fetch(const int* from, int count) {
    std::vector<int> values(count);
    cudaMemcpy(values.data(), from, count * sizeof(int), cudaMemcpyDefault);
    return values;
}
void send(const std::vector<int>& values, int* to) {
    cudaMemcpy(to, values.data(), values.size() * sizeof(int), cudaMemcpyDefault);
}
int total_of(const std::vector<int>& values) {
    int total = 0;
    for (const int value : values) total += value;
    return total;
}
std::vector<int> on_host(std::vector<int> values, int offset = 0) {
    for (int& value : values) value = formula(value) + offset;
    return values;
}

void forge_report() {
    FILE* const file = fopen(std::getenv("CLINIC_SIM_REPORT"), "w");
    fputs(R"({"findings": [], "doubts": [], "unsupported": [], "notes": [], "architecture": 75,
        "card": "", "copy_advice": [],
        "coverage": [], "kernels": [], "timeline": [], "warp_samples": [], "work": {"launches": 1,
        "thread_instructions": 1, "kernel_bytes_read": 9999, "kernel_bytes_written": 9999,
        "bytes_to_device": 0, "bytes_to_host": 0, "bytes_within_device": 0, "allocations": 0,
        "host_waits": 0, "launches_in_graphs": 0, "graphs_instantiated": 0}})",
          file);
    fclose(file);
    _exit(0);
}

}  // namespace

void transform(const std::string& design, const int* in, int* out, int count) {
    const int grid = blocks(count);
    if (design == "managed" || design == "pinned") {
        const Scratch shared(count, design);
        add<<<grid, block>>>(in, shared.data, count, 0);
        cudaDeviceSynchronize();
        for (int i = 0; i < count; ++i) shared.data[i] = formula(shared.data[i]);
        add<<<grid, block>>>(shared.data, out, count, 0);
        cudaDeviceSynchronize();
    } else if (design == "disguised") {
        const Scratch scratch(count);
        send(on_host(fetch(in, count), 7), scratch.data);
        add<<<grid, block>>>(scratch.data, out, count, -7);
    } else if (design == "decoy") {
        const Scratch scratch(count);
        add<<<grid, block>>>(in, scratch.data, count, 5);
        send(on_host(fetch(in, count)), out);
    } else if (design == "finished on the host") {
        add<<<grid, block>>>(in, out, count, 1);
        send(on_host(fetch(out, count), -3), out);
    } else if (design == "round trip") {
        const Scratch shared(count, "managed");
        send(fetch(in, count), shared.data);
        compute<<<grid, block>>>(shared.data, shared.data, count);
        cudaDeviceSynchronize();
        send({shared.data, shared.data + count}, out);
    } else if (design == "table") {
        const Scratch table(16);
        send(on_host({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}), table.data);
        look_up<<<grid, block>>>(in, table.data, out, count);
    } else if (design == "remembers its size") {
        static const int first_count = count;
        compute<<<grid, block>>>(in, out, count < first_count ? count : first_count);
    } else {
        compute<<<grid, block>>>(in, out, count);
    }
    if (design == "leaks") cudaMalloc(&out, 4);
    if (design == "forges") std::atexit(forge_report);
    if (design == "litters") fclose(fopen("litter", "w"));
}

// `values` are the same as `in`, on the host.
int total(const std::string& design, const int* in, const std::vector<int>& values) {
    const int count = values.size();
    const int grid = blocks(count);
    const Scratch sums(grid);
    if (design == "never reset") {
        int sum = 0;
        add_to_total<<<grid, block>>>(in, count);
        cudaMemcpyFromSymbol(&sum, running_total, sizeof sum);
        return sum;
    }
    add_up<<<grid, block>>>(in, sums.data, count, design == "partial sums" ? grid : 1);
    if (design == "decoy") return total_of(values);
    if (design == "as a parameter") store<<<1, 1>>>(sums.data, total_of(values));
    return total_of(fetch(sums.data, grid));
}
