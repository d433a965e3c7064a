// The bodies of cuTensorMapEncodeTiled and cuTensorMapReplaceAddress, for a library's `call`.
#pragma once

#include <cuda.h>

#include "simulator/runtime/library_calls.hpp"

#pragma GCC visibility push(default)
namespace clinic::sim::library {

void encode_tensor_map(CUtensorMap* place, CUtensorMapDataType type, cuuint32_t rank, void* address,
                       const cuuint64_t* sizes, const cuuint64_t* strides, const cuuint32_t* box,
                       const cuuint32_t* steps, CUtensorMapInterleave interleave,
                       CUtensorMapSwizzle swizzle, CUtensorMapL2promotion promotion,
                       CUtensorMapFloatOOBfill fill);
void replace_tensor_address(CUtensorMap* place, void* address);

}  // namespace clinic::sim::library
#pragma GCC visibility pop
