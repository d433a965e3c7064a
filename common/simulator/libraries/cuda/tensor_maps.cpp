// Tensor maps, which the runtime's entry points give too.
#include "simulator/libraries/cuda/driver.hpp"

#include "simulator/runtime/tensor_maps.hpp"

using namespace clinic::sim::library;

CLINIC_IN_CONTEXT(cuTensorMapEncodeTiled, encode_tensor_map);
CLINIC_IN_CONTEXT(cuTensorMapReplaceAddress, replace_tensor_address);
