// Mistakes with NVIDIA's libraries, each beside a correct use. See ../../programs/cases.cuh.
// Links with -lcublas -lcurand -lcufft -lcuda -lnvrtc
#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
#include <curand.h>
#include <curand_kernel.h>
#include <nvrtc.h>

#include <cmath>
#include <string>
#include <vector>

#include "../../programs/cases.cuh"

// A case that only the test calls by name.
#define NAMED(name) DEFINE_CASE(name, false)

namespace {

constexpr cublasOperation_t N = CUBLAS_OP_N;
const float one = 1, zero = 0;

struct Blas {
    Blas() { cublasCreate(&handle); }
    ~Blas() { cublasDestroy(handle); }
    operator cublasHandle_t() const { return handle; }
    cublasHandle_t handle = nullptr;
};

struct Stream {
    Stream() { cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking); }
    ~Stream() { cudaStreamDestroy(handle); }
    operator cudaStream_t() const { return handle; }
    cudaStream_t handle = nullptr;
};

// Device memory that nothing has written.
template <class T = float>
struct Fresh {
    explicit Fresh(int count) { cudaMalloc(&data, count * sizeof(T)); }
    ~Fresh() { cudaFree(data); }
    operator T*() const { return data; }
    T* data = nullptr;
};

float fetch(const float* place) {
    float value = 0;
    cudaMemcpy(&value, place, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

__global__ void set_ones(float* x) { x[thread_index()] = 1; }

CUfunction compiled(const char* source, const char* name) {
    nvrtcProgram program;
    const char* option = "--gpu-architecture=sm_90";
    size_t bytes = 0;
    nvrtcCreateProgram(&program, source, "count_up.cu", 0, nullptr, nullptr);
    const nvrtcResult result = nvrtcCompileProgram(program, 1, &option);  // <- source_error
    if (result != NVRTC_SUCCESS) return nullptr;
    nvrtcGetCUBINSize(program, &bytes);
    std::vector<char> image(bytes);
    nvrtcGetCUBIN(program, image.data());
    nvrtcDestroyProgram(&program);
    CUmodule module;
    CUfunction function = nullptr;
    cudaFree(nullptr);
    cuModuleLoadData(&module, image.data());
    cuModuleGetFunction(&function, module, name);  // <- mangled_name
    return function;
}

const std::string count_up =
    "__global__ void count_up(int* out) {\n out[threadIdx.x] = threadIdx.x;\n}";

void run_count_up(unsigned threads) {
    const CUfunction function = compiled(("extern \"C\" " + count_up).c_str(), "count_up");
    Buffer<int> out(8);
    int* pointer = out;
    void* arguments[] = {&pointer};
    EXPECT(cuLaunchKernel(function, 1, 1, 1, threads, 1, 1, 0, nullptr, arguments, nullptr) ==
           CUDA_SUCCESS);
    EXPECT(out.fetch()[7] == 7);
}

}  // namespace

// Arguments

FAULT(row_major_leading, "api-error", "lda is 2, and must be at least 3") {
    Buffer<float> a(6, 1), b(8, 1), c(12);
    cublasSgemm(Blas(), N, N, 3, 4, 2, &one, a, 2, b, 4, &zero, c, 4);  // <- row_major_leading
}

CORRECT(row_major_product) {
    Buffer<float> a(6, 1), b(8, 1);
    Fresh<> c(12);
    cublasSgemm(Blas(), N, N, 4, 3, 2, &one, b, 4, a, 2, &zero, c, 4);
    EXPECT(fetch(c + 11) == 4 * 3 + 5 * 7);
}

CORRECT(tensor_float_product) {
    Blas blas;
    Buffer<float> a(16, 1), c(16);
    cublasSetMathMode(blas, CUBLAS_TF32_TENSOR_OP_MATH);
    cublasSgemm(blas, N, N, 4, 4, 4, &one, a, 4, a, 4, &zero, c, 4);
    EXPECT(c.fetch()[0] == 56);
}

FAULT(product_in_place, "race", "same memory as its input A") {
    Buffer<float> a(16, 1), b(16, 1);
    cublasSgemm(Blas(), N, N, 4, 4, 4, &one, a, 4, b, 4, &zero, a, 4);  // <- product_in_place
}

FAULT(vector_in_place, "race", "same memory as its input x") {
    Buffer<float> a(16, 1), x(4, 1);
    cublasSgemv(Blas(), N, 4, 4, &one, a, 4, x, 1, &zero, x, 1);  // <- vector_in_place
}

FAULT(destroyed_handle, "use-after-free", "the handle has been destroyed") {
    const cublasHandle_t stale = Blas();
    cublasSscal(stale, 8, &one, Buffer<float>(8), 1);  // <- destroyed_handle
}

NAMED(missing_function) { cublasSgetrfBatched(Blas(), 0, nullptr, 1, nullptr, nullptr, 0); }

// Where things are

FAULT(count_in_bytes, "out-of-bounds", "x from byte 0 to byte 127 of the 32-byte buffer") {
    Buffer<float> x(8);
    cublasSscal(Blas(), 8 * sizeof(float), &one, x, 1);  // <- count_in_bytes
}

FAULT(long_stride, "out-of-bounds", "writes C from byte 80 to byte 95") {
    Buffer<float> a(8), c(8);
    const auto batched = cublasSgemmStridedBatched;
    batched(Blas(), N, N, 2, 2, 2, &one, a, 2, 4, a, 2, 4, &zero, c, 2, 20, 2);  // <- long_stride
}

CORRECT(last_column_is_short) {
    Buffer<float> a(2 * 8 + 3, 1), x(3, 1), y(3);
    cublasSgemv(Blas(), N, 3, 3, &one, a, 8, x, 1, &zero, y, 1);
    EXPECT(y.fetch()[2] == 10 + 2 * 18);
}

FAULT(host_vector, "host-pointer", "reads x on the GPU") {
    float x[8] = {};
    cublasSaxpy(Blas(), 8, &one, x, 1, Buffer<float>(8), 1);  // <- host_vector
}

FAULT(on_host, "host-pointer", "array of pointers must itself be") {
    Buffer<float> a(4), c(4);
    float *in[] = {a}, *out[] = {c};
    cublasSgemmBatched(Blas(), N, N, 2, 2, 2, &one, in, 2, in, 2, &zero, out, 2, 1);  // <- on_host
}

FAULT(scalar_on_device, "device-pointer-on-host", "cublasSetPointerMode") {
    Buffer<float> alpha(1), x(8);
    cublasSscal(Blas(), 8, alpha, x, 1);  // <- scalar_on_device
}

FAULT(scalar_on_host, "host-pointer", "CUBLAS_POINTER_MODE_DEVICE") {
    Blas blas;
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    cublasSscal(blas, 8, &one, Buffer<float>(8), 1);  // <- scalar_on_host
}

CORRECT(scalar_from_a_reduction) {
    Blas blas;
    Buffer<float> x(4, 1);
    Fresh<> sum(1);
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    cublasSasum(blas, 4, x, 1, sum);
    cublasSscal(blas, 4, sum, x, 1);
    EXPECT(x.fetch()[3] == 18);
}

FAULT(freed_vector, "use-after-free", "x, which has been freed") {
    float* stale = Buffer<float>(8);
    cublasSscal(Blas(), 8, &one, stale, 1);  // <- freed_vector
}

// Undefined values

FAULT(beta_keeps_garbage, "uninitialised",
      "cublasSgemm uses device memory that nothing has written") {
    Buffer<float> a(4, 1);
    Fresh<> c(4);
    cublasSgemm(Blas(), N, N, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2);  // <- beta_keeps_garbage
    fetch(c);
}

FAULT(sum_of_garbage, "uninitialised", "gives the host a result") {
    float sum = 0;
    cublasSasum(Blas(), 8, Fresh<>(8), 1, &sum);  // <- sum_of_garbage
}

CORRECT(timing_on_garbage) {
    Fresh<> a(16), c(16);
    cublasSgemm(Blas(), N, N, 4, 4, 4, &one, a, 4, a, 4, &one, c, 4);
}

CORRECT(unwritten_column_stays_apart) {
    Buffer<float> a(4, 1);
    Fresh<> b(4), c(4);
    set_ones<<<1, 2>>>(b);
    cublasSgemm(Blas(), N, N, 2, 2, 2, &one, a, 2, b, 2, &zero, c, 2);
    EXPECT(fetch(c + 1) == 4);
}

CORRECT(other_triangle_is_left_alone) {
    Buffer<float> a(4, 1);
    Fresh<> c(4);
    float all[4];
    cublasSsyrk(Blas(), CUBLAS_FILL_MODE_UPPER, N, 2, 2, &one, a, 2, &zero, c, 2);
    cudaMemcpy(all, c, sizeof all, cudaMemcpyDeviceToHost);
    EXPECT(all[3] == 10);
}

// Order

FAULT(handle_in_another_stream, "race", "set_ones and cublasSscal use the same memory") {
    Blas blas;
    Stream stream;
    Buffer<float> x(8);
    cudaDeviceSynchronize();
    set_ones<<<1, 8, 0, stream>>>(x);  // .. handle_in_another_stream
    cublasSscal(blas, 8, &one, x, 1);  // <- handle_in_another_stream
}

CORRECT(handle_in_the_stream) {
    Blas blas;
    Stream stream;
    Fresh<> x(8);
    float sum = 0;
    cublasSetStream(blas, stream);
    set_ones<<<1, 8, 0, stream>>>(x);
    cublasSasum(blas, 8, x, 1, &sum);
    EXPECT(sum == 8);
}

CORRECT(streams_share_a_matrix_by_rows) {
    Blas blas;
    Stream streams[2];
    Buffer<float> a(16, 1);
    cudaDeviceSynchronize();
    for (int row = 0; row < 2; ++row) {
        cublasSetStream(blas, streams[row]);
        cublasSaxpy(blas, 4, &one, a + 3, 4, a + row, 4);
    }
    cudaDeviceSynchronize();
    EXPECT(a.fetch()[5] == 12);
}

FAULT(result_read_early, "unsynchronised", "cublasScopy may still be writing") {
    Blas blas;
    Buffer<float> x(8, 1);
    float* pinned = nullptr;
    cudaMallocHost(&pinned, 8 * sizeof(float));
    cublasScopy(blas, 8, x, 1, pinned, 1);  // .. result_read_early
    std::printf("%g\n", pinned[7]);         // <- result_read_early
}

CORRECT(destroying_the_handle_waits) {
    Buffer<float> x(8, 1);
    float* pinned = nullptr;
    cudaMallocHost(&pinned, 8 * sizeof(float));
    cublasScopy(Blas(), 8, x, 1, pinned, 1);
    EXPECT(pinned[7] == 7);
    cudaFreeHost(pinned);
}

CORRECT(captured_call_keeps_its_scalar) {
    Blas blas;
    Stream stream;
    Buffer<float> x(8, 1);
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    float factor = 2;
    cudaDeviceSynchronize();
    cublasSetStream(blas, stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cublasSscal(blas, 8, &factor, x, 1);
    cudaStreamEndCapture(stream, &graph);
    factor = 0;
    cudaGraphInstantiateWithFlags(&executable, graph, 0);
    for (int i = 0; i < 3; ++i) cudaGraphLaunch(executable, stream);
    cudaStreamSynchronize(stream);
    EXPECT(x.fetch()[1] == 8);
    cudaGraphExecDestroy(executable);
    cudaGraphDestroy(graph);
}

// cuRAND

FAULT(odd_count_of_normals, "api-error", "must be even") {
    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandGenerateNormal(generator, Fresh<>(7), 7, 0, 1);  // <- odd_count_of_normals
}

FAULT(host_generator_on_device, "device-pointer-on-host", "curandCreateGeneratorHost") {
    curandGenerator_t generator;
    curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandGenerateUniform(generator, Fresh<>(8), 8);  // <- host_generator_on_device
}

FAULT(random_count_in_bytes, "out-of-bounds", "outputPtr") {
    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandGenerateUniform(generator, Fresh<>(8), 8 * sizeof(float));  // <- random_count_in_bytes
}

CORRECT(normal_values) {
    curandGenerator_t generator;
    Fresh<> values(8);
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandGenerateNormal(generator, values, 8, 100, 1);
    EXPECT(std::abs(fetch(values + 7) - 100) < 6);
    curandDestroyGenerator(generator);
}

// cuFFT

FAULT(spectrum_without_its_middle, "out-of-bounds", "odata for 5 elements of 8 bytes") {
    cufftHandle plan;
    cufftPlan1d(&plan, 8, CUFFT_R2C, 1);
    cufftExecR2C(plan, Buffer<float>(8), Fresh<cufftComplex>(4));  // <- spectrum_without_its_middle
}

FAULT(padding_never_cleared, "uninitialised", "cufftExecR2C") {
    cufftHandle plan;
    Fresh<> signal(8), spectrum(10);
    set_ones<<<1, 5>>>(signal);
    cufftPlan1d(&plan, 8, CUFFT_R2C, 1);
    auto* output = reinterpret_cast<cufftComplex*>(spectrum.data);
    cufftExecR2C(plan, signal, output);  // <- padding_never_cleared
    fetch(spectrum);
}

CORRECT(in_place_padding_is_not_read) {
    cufftHandle plan;
    Fresh<> signal(10);
    set_ones<<<1, 8>>>(signal);
    cufftPlan1d(&plan, 8, CUFFT_R2C, 1);
    cufftExecR2C(plan, signal, reinterpret_cast<cufftComplex*>(signal.data));
    EXPECT(fetch(signal) == 8);
    cufftDestroy(plan);
}

// The driver API and NVRTC

FAULT(retained_but_not_current, "api-error", "needs cuCtxSetCurrent") {
    CUcontext context;
    CUdeviceptr memory;
    cuInit(0);
    cuDevicePrimaryCtxRetain(&context, 0);
    cuMemAlloc(&memory, 4);  // <- retained_but_not_current
}

FAULT(mangled_name, "api-error", "_Z8count_upPi") { compiled(count_up.c_str(), "count_up"); }

FAULT(source_error, "api-error", "count_up.cu(1): error") { compiled("int broken = ;", "broken"); }

FAULT(argument_by_value, "device-pointer-on-host", "kernelParams[0]") {
    const CUfunction function = compiled(count_up.c_str(), "_Z8count_upPi");
    Buffer<int> out(8);
    void* arguments[] = {static_cast<int*>(out)};
    cuLaunchKernel(function, 1, 1, 1, 8, 1, 1, 0, 0, arguments, nullptr);  // <- argument_by_value
}

CORRECT(compiled_kernel) { run_count_up(8); }
NAMED(compiled_overrun) { run_count_up(9); }

CORRECT(driver_memory_in_a_runtime_kernel) {
    CUdeviceptr memory;
    cudaFree(nullptr);
    EXPECT(cuMemAlloc(&memory, 8 * sizeof(float)) == CUDA_SUCCESS);
    auto* values = reinterpret_cast<float*>(memory);
    cuMemsetD32(memory, 0x40000000, 8);
    set_ones<<<1, 4>>>(values);
    EXPECT(fetch(values + 3) == 1 && fetch(values + 4) == 2);
    cudaFree(values);
}

__global__ void seed_and_use(curandStatePhilox4_32_10_t* state, unsigned* out) {
    if (blockIdx.x == 0) curand_init(7, 0, 0, state);  // .. seeded_by_another_block
    out[blockIdx.x] = state->key.x;                    // <- seeded_by_another_block
}

FAULT(seeded_by_another_block, "race", "inside curand_init") {
    const Buffer<long> state(16);
    seed_and_use<<<2, 1>>>(reinterpret_cast<curandStatePhilox4_32_10_t*>(static_cast<long*>(state)),
                           Buffer<unsigned>(2));
}
