// Times a matrix product against cuBLAS, on the input of product_request.
#pragma once

#include <stdexcept>

#include "trial.hpp"
#include "worker/halves.hpp"

#ifdef CLINIC_BENCH_CUBLAS
#include <cublas_v2.h>
#endif

namespace clinic::bench {

// Whether the lesson's code takes b row by row, or transposed. cuBLAS gets the same.
enum class LayoutOfB { rows, transposed };

template <typename T>
ImageView<const T> second_factor(const Frames& frames) {
    ImageView<const T> b = frames.source<T>();
    b.data = b.row(b.height);
    return b;
}

template <typename T>
void upload_factors(const Trial& trial, worker::Buffer factors, LayoutOfB layout) {
    if (layout == LayoutOfB::transposed) {
        const std::size_t size = factors.width();
        float* const b = factors.data<float>() + size * size;
        for (std::size_t y = 0; y < size; ++y) {
            for (std::size_t x = 0; x < y; ++x) std::swap(b[y * size + x], b[x * size + y]);
        }
    }
    if (std::is_same_v<T, __half>) factors = worker::to_halves(factors);
    for (const Frames& frames : trial.frames()) {
        CUDA_CHECK(
            cudaMemcpy(frames.input, factors.raw(), factors.bytes(), cudaMemcpyHostToDevice));
    }
}

#ifdef CLINIC_BENCH_CUBLAS
inline void check_cublas(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
}

// cuBLAS stores matrices column by column, so it is asked for the transposed product. With these
// options it keeps floats off the tensor cores.
template <typename T>
void enter_cublas(Trial& trial, LayoutOfB layout) {
    constexpr cudaDataType type = std::is_same_v<T, __half> ? CUDA_R_16F : CUDA_R_32F;
    const cublasOperation_t on_b = layout == LayoutOfB::rows ? CUBLAS_OP_N : CUBLAS_OP_T;
    const float one = 1;
    const float zero = 0;
    cublasHandle_t handle = nullptr;
    check_cublas(cublasCreate(&handle));
    trial.enter("cublasGemmEx", [&](const Frames& f) {
        const int n = f.width;
        check_cublas(cublasGemmEx(
            handle, on_b, CUBLAS_OP_N, n, n, n, &one, second_factor<T>(f).data, type, n, f.input,
            type, n, &zero, f.output, CUDA_R_32F, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    });
    check_cublas(cublasDestroy(handle));
}
#endif

// T is float or __half.
template <typename T>
void time_product(const worker::Message& request, worker::Message& reply,
                  void (*multiply)(ImageView<const T>, ImageView<const T>, ImageView<float>),
                  LayoutOfB layout = LayoutOfB::rows) {
    Trial trial(request, reply);
    upload_factors<T>(trial, request.buffer("input"), layout);
    trial.enter("ours", [&](const Frames& f) {
        multiply(f.source<T>(), second_factor<T>(f), f.target<float>());
    });
#ifdef CLINIC_BENCH_CUBLAS
    enter_cublas<T>(trial, layout);
#endif
}

}  // namespace clinic::bench
