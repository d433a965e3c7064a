// Tensor maps. They are the driver's, but programs that do not link it get there by its entry
// points.
#include "simulator/runtime/api/call.hpp"

#include <cuda.h>

#include "simulator/machine/tensor_map.hpp"
#include "simulator/runtime/tensor_maps.hpp"

namespace clinic::sim::library {
namespace {

template <class... Values>
void require_of_map(bool holds, fmt::format_string<Values...> reason, Values&&... values) {
    if (holds) return;
    refuse({CUDA_ERROR_INVALID_VALUE, fmt::format(reason, std::forward<Values>(values)...),
            "The map was not filled. The driver tells of this only through the status that the "
            "call returns. Sizes and boxes count elements, and strides count bytes. All start with "
            "the dimension whose elements are neighbours, which has no stride."});
}

void set_map_address(TensorMap& map, const void* address) {
    map.address = address_of(address);
    require_of_map(map.address % chunk_bytes == 0, "the tensor's address is not a multiple of 16");
}

void require_map_place(const CUtensorMap* place) {
    require_of_map(place != nullptr, "the pointer to the map is null");
    require_of_map(address_of(place) % TensorMap::alignment == 0,
                   "the map's own address is not a multiple of 64");
}

void set_map_type(TensorMap& map, int type, int fill) {
    constexpr std::array<std::uint8_t, 13> sizes = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};
    require_of_map(type >= 0 && type < static_cast<int>(sizes.size()),
                   "{} is not a type of element that this GPU has", type);
    map.element_bytes = sizes[type];
    map.rounds_to_tf32 = type >= CU_TENSOR_MAP_DATA_TYPE_TFLOAT32;
    require_of_map(fill == 0 || fill == 1, "{} is not a way to fill", fill);
    map.fills_with_nan = fill == 1;
    require_of_map(fill == 0 || type >= CU_TENSOR_MAP_DATA_TYPE_FLOAT16,
                   "integers cannot be filled with NaN");
}

void set_map_axis(TensorMap& map, int axis, std::uint64_t size, std::uint64_t stride,
                  std::uint32_t box, std::uint32_t step) {
    require_of_map(size != 0 && size <= std::uint64_t{1} << 32,
                   "dimension {} has the size {}, and must have 1 to 2^32", axis, size);
    require_of_map(
        axis == 0 || (stride % chunk_bytes == 0 && stride < std::uint64_t{1} << 40),
        "dimension {} has a stride of {} bytes, and must have a multiple of 16 below 2^40", axis,
        stride);
    require_of_map(box != 0 && box <= 256,
                   "the box has {} elements in dimension {}, and must have 1 to 256", box, axis);
    require_of_map(step != 0 && step <= 8,
                   "the element stride of dimension {} is {}, and must be 1 to 8", axis, step);
    map.sizes[axis] = size;
    map.strides[axis] = stride;
    map.box[axis] = static_cast<std::uint16_t>(box);
    map.steps[axis] = static_cast<std::uint8_t>(step);
}

}  // namespace

void encode_tensor_map(CUtensorMap* place, CUtensorMapDataType type, cuuint32_t rank, void* address,
                       const cuuint64_t* sizes, const cuuint64_t* strides, const cuuint32_t* box,
                       const cuuint32_t* steps, CUtensorMapInterleave interleave,
                       CUtensorMapSwizzle swizzle, CUtensorMapL2promotion promotion,
                       CUtensorMapFloatOOBfill fill) {
    require_map_place(place);
    TensorMap map;
    set_map_type(map, type, fill);
    require_of_map(rank >= 1 && rank <= TensorMap::most_dimensions,
                   "the rank is {}, and must be 1 to 5", rank);
    map.rank = static_cast<std::uint8_t>(rank);
    set_map_address(map, address);
    require_of_map(sizes != nullptr && strides != nullptr && box != nullptr && steps != nullptr,
                   "one of its four arrays is a null pointer");
    for (int axis = 0; axis < map.rank; ++axis) {
        set_map_axis(map, axis, sizes[axis], axis == 0 ? map.element_bytes : strides[axis - 1],
                     box[axis], steps[axis]);
    }
    require_of_map(interleave == 0 || (static_cast<unsigned>(interleave) <= 2 && rank >= 3),
                   "interleaving is by 16 or 32 bytes, and needs three dimensions");
    if (interleave != 0) lack("an interleaved tensor map");
    require_of_map(static_cast<unsigned>(swizzle) <= 3, "this GPU does not have that swizzle");
    require_of_map(static_cast<unsigned>(promotion) <= 3, "that is not a size of L2 promotion");
    map.swizzle = static_cast<std::uint8_t>(chunk_bytes << swizzle);
    const std::uint32_t row_bytes = box[0] * map.element_bytes;
    require_of_map(row_bytes % chunk_bytes == 0,
                   "a row of the box has {} bytes, which is not a multiple of 16", row_bytes);
    require_of_map(swizzle == 0 || row_bytes <= map.swizzle,
                   "a row of the box has {} bytes, which is more than the swizzle's {}", row_bytes,
                   map.swizzle);
    std::uint64_t box_bytes = row_bytes;
    for (int axis = 1; axis < map.rank; ++axis) box_bytes *= (box[axis] - 1) / steps[axis] + 1;
    require_of_map(box_bytes <= nearest_target(90).shared_per_multiprocessor,
                   "the box has {} bytes, which is more than all of shared memory", box_bytes);
    *place = {};
    store_as(reinterpret_cast<std::uint8_t*>(place), map);
}

void replace_tensor_address(CUtensorMap* place, void* address) {
    require_map_place(place);
    auto map = load_as<TensorMap>(reinterpret_cast<const std::uint8_t*>(place));
    set_map_address(map, address);
    store_as(reinterpret_cast<std::uint8_t*>(place), map);
}

namespace {

template <auto Function, const char* const* Name, class... Arguments>
CUresult as_entry_point(Arguments... arguments) {
    static const Interface interface {
        [](int) -> std::string { return "CUDA_ERROR_INVALID_VALUE"; },
            [](cudaError_t error) { return static_cast<int>(error); }
    };
    return static_cast<CUresult>(call(interface, *Name, [&] { Function(arguments...); }));
}

constexpr const char* encoder_name = "cuTensorMapEncodeTiled";
constexpr const char* replacer_name = "cuTensorMapReplaceAddress";

// Null for a name that cannot be the driver's.
void* entry_point_named(std::string_view name) {
    const decltype(&cuTensorMapEncodeTiled) encoder =
        as_entry_point<encode_tensor_map, &encoder_name>;
    const decltype(&cuTensorMapReplaceAddress) replacer =
        as_entry_point<replace_tensor_address, &replacer_name>;
    if (name == encoder_name) return reinterpret_cast<void*>(encoder);
    if (name == replacer_name) return reinterpret_cast<void*>(replacer);
    if (name.size() < 3 || name.substr(0, 2) != "cu" || std::isupper(name[2]) == 0) return nullptr;
    throw Unsupported(fmt::format("the driver's entry point {}", name));
}

cudaError_t find_entry_point(const char* caller, const char* symbol, void** function,
                             unsigned version, unsigned long long flags,
                             cudaDriverEntryPointQueryResult* status) {
    constexpr unsigned first_with_tensor_maps = 12000;
    return sim::call(caller, [&](Device& /*device*/) {
        if (flags > cudaEnablePerThreadDefaultStream)
            sim::refuse(cudaErrorInvalidValue, fmt::format("{:#x} is not one of its flags", flags));
        void* const found = entry_point_named(&required(symbol, "the name"));
        const bool is_old = version < first_with_tensor_maps;
        required(function, "the result") = is_old ? nullptr : found;
        if (status == nullptr) return;
        *status = found == nullptr ? cudaDriverEntryPointSymbolNotFound
                  : is_old         ? cudaDriverEntryPointVersionNotSufficent
                                   : cudaDriverEntryPointSuccess;
    });
}

}  // namespace
}  // namespace clinic::sim::library

cudaError_t cudaGetDriverEntryPoint(const char* symbol, void** funcPtr, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult* driverStatus) {
    return clinic::sim::library::find_entry_point(__func__, symbol, funcPtr, CUDART_VERSION, flags,
                                                  driverStatus);
}

#if CUDART_VERSION >= 12050
cudaError_t cudaGetDriverEntryPointByVersion(const char* symbol, void** funcPtr,
                                             unsigned int cudaVersion, unsigned long long flags,
                                             cudaDriverEntryPointQueryResult* driverStatus) {
    return clinic::sim::library::find_entry_point(__func__, symbol, funcPtr, cudaVersion, flags,
                                                  driverStatus);
}
#endif
