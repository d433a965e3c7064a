// Describes an image, and the box in which to copy it, to sm_90's copy engine. Taught in bulk_copy.
#pragma once

#include <cuda.h>

#include "cuda/check.hpp"
#include "cuda/image_view.hpp"

// The encoder belongs to the driver. Asking the runtime for it spares a program -lcuda.
inline decltype(&cuTensorMapEncodeTiled) find_tensor_map_encoder() {
    constexpr const char* name = "cuTensorMapEncodeTiled";
    void* encoder = nullptr;
#if CUDART_VERSION >= 12050
    CUDA_CHECK(cudaGetDriverEntryPointByVersion(name, &encoder, 12000, cudaEnableDefault, nullptr));
#else
    CUDA_CHECK(cudaGetDriverEntryPoint(name, &encoder, cudaEnableDefault, nullptr));
#endif
    if (encoder == nullptr) throw CudaError(cudaErrorNotSupported, name, __FILE__, __LINE__);
    return reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(encoder);
}

// The image's address and pitch, and the bytes in a row of the box, must be multiples of 16. A box
// is at most 256 elements each way, and its rows are no wider than its swizzle, if it has one.
template <typename T>
CUtensorMap tensor_map_of(ImageView<T> image, int box_width, int box_height,
                          CUtensorMapSwizzle swizzle = CU_TENSOR_MAP_SWIZZLE_NONE) {
    static_assert(sizeof(T) == 1 || sizeof(T) == 2 || sizeof(T) == 4,
                  "T must have 1, 2 or 4 bytes");
    // A copy only moves bits, so any type of the right size will do.
    constexpr CUtensorMapDataType type = sizeof(T) == 1   ? CU_TENSOR_MAP_DATA_TYPE_UINT8
                                         : sizeof(T) == 2 ? CU_TENSOR_MAP_DATA_TYPE_UINT16
                                                          : CU_TENSOR_MAP_DATA_TYPE_UINT32;
    static const auto encode = find_tensor_map_encoder();
    const cuuint64_t sizes[] = {cuuint64_t(image.width), cuuint64_t(image.height)};
    const cuuint64_t pitch = image.pitch;
    const cuuint32_t box[] = {cuuint32_t(box_width), cuuint32_t(box_height)};
    const cuuint32_t steps[] = {1, 1};
    CUtensorMap map;
    const CUresult status =
        encode(&map, type, 2, const_cast<std::remove_const_t<T>*>(image.data), sizes, &pitch, box,
               steps, CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
               CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    // The driver and the runtime number this call's errors alike.
    check_cuda(static_cast<cudaError_t>(status), "cuTensorMapEncodeTiled", __FILE__, __LINE__);
    return map;
}
