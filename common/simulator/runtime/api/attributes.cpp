// The attributes of streams and launches. Most only tune a real GPU: they are checked and kept.
#include "simulator/ptx/unsupported.hpp"
#include "simulator/runtime/api/descriptions.hpp"
#include "simulator/runtime/api/kernels.hpp"

using namespace clinic::sim;

namespace {

constexpr std::size_t largest_window = 128 << 20;

using StreamAttributes = std::map<cudaStreamAttrID, cudaStreamAttrValue>;

StreamAttributes& attributes_of(std::size_t stream) {
    static auto& all = *new std::map<std::size_t, StreamAttributes>;
    const auto [entry, is_new] = all.try_emplace(stream);
    if (is_new) {
        constexpr int none_chosen = -1;
        std::memcpy(&entry->second[cudaLaunchAttributeSynchronizationPolicy].syncPolicy,
                    &none_chosen, sizeof none_chosen);
    }
    return entry->second;
}

void check_window(const cudaAccessPolicyWindow& window) {
    if (window.num_bytes > largest_window) {
        refuse(cudaErrorInvalidValue, fmt::format("the window has {} bytes, and the limit is {}",
                                                  window.num_bytes, largest_window));
    }
    if (!(window.hitRatio >= 0 && window.hitRatio <= 1)) {
        refuse(cudaErrorInvalidValue,
               fmt::format("hitRatio is {}, and must be 0 to 1", window.hitRatio));
    }
    if (window.missProp == cudaAccessPropertyPersisting)
        refuse(cudaErrorInvalidValue, "missProp cannot be cudaAccessPropertyPersisting");
}

// The bytes of the union that the attribute uses.
std::size_t size_of_stream_attribute(cudaStreamAttrID id) {
    switch (id) {
    case cudaLaunchAttributeAccessPolicyWindow: return sizeof(cudaAccessPolicyWindow);
    case cudaLaunchAttributeMemSyncDomainMap: return sizeof(cudaLaunchMemSyncDomainMap);
    case cudaLaunchAttributeSynchronizationPolicy:
    case cudaLaunchAttributeMemSyncDomain:
    case cudaLaunchAttributePriority: return sizeof(int);
    default: refuse(cudaErrorInvalidValue, "the attribute is not one that a stream has");
    }
}

}  // namespace

namespace clinic::sim {

void apply_attribute(KernelCall& call, const cudaLaunchAttributeID& id,
                     const cudaLaunchAttributeValue& value) {
    constexpr std::uint32_t widest_cluster = 1024;  // far beyond any GPU's
    check_field("a launch attribute's id", id, most_enumerators, cudaErrorInvalidValue);
    switch (id) {
    case cudaLaunchAttributeCooperative: call.is_cooperative = value.cooperative != 0; return;
    case cudaLaunchAttributeAccessPolicyWindow: return check_window(value.accessPolicyWindow);
    case cudaLaunchAttributeSynchronizationPolicy:
        refuse(cudaErrorInvalidValue, "a policy for waiting belongs to a stream, not to a launch");
    case cudaLaunchAttributeClusterDimension:
        for (const unsigned side : {value.clusterDim.x, value.clusterDim.y, value.clusterDim.z})
            check_field("a side of the cluster", side, widest_cluster, cudaErrorInvalidValue);
        call.shape.cluster = {value.clusterDim.x, value.clusterDim.y, value.clusterDim.z};
        call.shape.names_cluster = true;
        return;
#if CUDART_VERSION >= 12050
    case cudaLaunchAttributePreferredSharedMemoryCarveout:
#endif
    case cudaLaunchAttributeClusterSchedulingPolicyPreference:
    case cudaLaunchAttributeIgnore:
    case cudaLaunchAttributePriority:
    case cudaLaunchAttributeMemSyncDomain:
    case cudaLaunchAttributeMemSyncDomainMap:
    case cudaLaunchAttributeProgrammaticStreamSerialization: return;
    default: throw Unsupported(fmt::format("launch attribute {}", static_cast<int>(id)));
    }
}

}  // namespace clinic::sim

cudaError_t cudaStreamSetAttribute(cudaStream_t hStream, cudaStreamAttrID attr,
                                   const cudaStreamAttrValue* value) {
    return call("cudaStreamSetAttribute", [&](Device& device) {
        const std::size_t stream = stream_index(device, hStream);
        const std::size_t bytes = size_of_stream_attribute(attr);
        required(value, "the value");
        if (attr == cudaLaunchAttributeAccessPolicyWindow) check_window(value->accessPolicyWindow);
        if (attr == cudaLaunchAttributePriority)
            device.streams.streams[stream].priority = value->priority;
        std::memcpy(&attributes_of(stream)[attr], value, bytes);
    });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t hStream, cudaStreamAttrID attr,
                                   cudaStreamAttrValue* value_out) {
    return call("cudaStreamGetAttribute", [&](Device& device) {
        const std::size_t stream = stream_index(device, hStream);
        const std::size_t bytes = size_of_stream_attribute(attr);
        StreamAttributes& attributes = attributes_of(stream);
        attributes[cudaLaunchAttributePriority].priority = device.streams.streams[stream].priority;
        std::memcpy(&required(value_out, "the result"), &attributes[attr], bytes);
    });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t dst, cudaStream_t src) {
    return call("cudaStreamCopyAttributes", [&](Device& device) {
        attributes_of(stream_index(device, dst)) = attributes_of(stream_index(device, src));
    });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
    return call("cudaCtxResetPersistingL2Cache", [](Device&) {});
}
