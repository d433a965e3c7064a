// Faults whose finding must name the cause, and not only the symptom.
#include <new>

#include "cases.cuh"

__global__ void reserve(int* out, int ints) {
    int* list = static_cast<int*>(malloc(ints * sizeof(int)));  // .. heap_runs_out
    list[0] = threadIdx.x;                                      // <- heap_runs_out
    out[threadIdx.x] = list[0];
    __syncthreads();
    free(list);
}

FAULT(heap_runs_out, "out-of-bounds", "cudaLimitMallocHeapSize") {
    reserve<<<1, 32>>>(Buffer<>(32), 1 << 17);
}

CORRECT(heap_is_enough) {
    Buffer<> out(32);
    reserve<<<1, 32>>>(out, 1 << 10);
    EXPECT(out.fetch()[31] == 31);
}

struct Doubler {
    __host__ __device__ virtual int apply(int value) const { return 2 * value; }
};

__global__ void construct(Doubler* place) { new (place) Doubler; }

__global__ void call_virtual(const Doubler* object, int* out) {
    *out = object->apply(21);  // <- object_made_on_host <- object_left_on_host
}

FAULT(object_made_on_host, "host-pointer", "virtual function") {
    const Buffer<long> place(1);
    const Doubler object;
    cudaMemcpy(place, &object, sizeof object, cudaMemcpyHostToDevice);
    call_virtual<<<1, 1>>>(reinterpret_cast<Doubler*>(static_cast<long*>(place)), Buffer<>(1));
}

FAULT(object_left_on_host, "host-pointer", "pointer to host memory") {
    static const Doubler object;
    call_virtual<<<1, 1>>>(&object, Buffer<>(1));
}

CORRECT(object_made_in_a_kernel) {
    const Buffer<long> place(1);
    Buffer<> out(1);
    Doubler* object = reinterpret_cast<Doubler*>(static_cast<long*>(place));
    construct<<<1, 1>>>(object);
    call_virtual<<<1, 1>>>(object, out);
    EXPECT(out.fetch()[0] == 42);
}

__global__ void mark_row(char* image, int row, int pitch) {
    image[row * pitch] = 1;  // <- index_overflows
}

FAULT(index_overflows, "out-of-bounds", "overflows") {
    char* image = nullptr;
    cudaMalloc(&image, size_t{3} << 30);
    mark_row<<<1, 1>>>(image, 40'000, 1 << 16);
    cudaFree(image);
}

__global__ void two_names(int* out, int apart) {
    extern __shared__ int high[];
    extern __shared__ int low[];  // <- arrays_share_a_start
    high[threadIdx.x] = 5;
    low[threadIdx.x + apart] = 3;                                     // .. arrays_share_a_start
    out[threadIdx.x] = high[threadIdx.x] - low[threadIdx.x + apart];  // .. arrays_share_a_start
    __syncthreads();
    // The other name may take the memory over, once it has been read.
    low[threadIdx.x] = 10;
    out[threadIdx.x] += high[threadIdx.x];
}

WARNING(arrays_share_a_start, "race", "extern __shared__") {
    two_names<<<1, 32, 256>>>(Buffer<>(32), 0);
}

CORRECT(two_names_on_purpose) {
    Buffer<> out(32);
    two_names<<<1, 32, 256>>>(out, 32);
    EXPECT(out.fetch()[0] == 12);
}

__device__ __noinline__ unsigned fold(const int* values, int count) {
    if (count == 0) return 1;
    const unsigned rest = fold(values + 1, count - 1);  // <- deeper_than_the_stack
    return (rest * 31 + *values) ^ (rest >> 3);
}

__device__ __noinline__ int sum_by_tail_calls(const int* values, int count) {
    return count == 0 ? 0 : *values + sum_by_tail_calls(values + 1, count - 1);
}

__global__ void recurse(int* values, int folded, int summed) {
    values[0] = (fold(values, folded) != 0) + sum_by_tail_calls(values, summed);
}

FAULT(deeper_than_the_stack, "crash", "cudaLimitStackSize") {
    recurse<<<1, 1>>>(Buffer<>(400, 1), 400, 0);
}

// It fits once optimised, when the tail calls have become a loop. On a GPU, its -G build does not.
CORRECT(recursion_that_fits) {
    Buffer<> values(400, 1);
    recurse<<<1, 1>>>(values, 20, 400);
    EXPECT(values.fetch()[0] == 1 + 399 * 200);
    EXPECT(cudaDeviceSetLimit(cudaLimitStackSize, 32 << 10) == cudaSuccess);
    recurse<<<1, 1>>>(values, 400, 0);
    EXPECT(values.fetch()[0] == 1);
    EXPECT(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 10) == cudaSuccess);
}
