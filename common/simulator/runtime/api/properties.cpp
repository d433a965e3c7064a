// What the simulated GPU says about itself.
#include <cstdio>

#include "simulator/machine/hardware.hpp"
#include "simulator/ptx/unsupported.hpp"
#include "simulator/runtime/api/arrays.hpp"

using namespace clinic::sim;

namespace {

cudaDeviceProp properties(const Target& target) {
    cudaDeviceProp p{};
    std::snprintf(p.name, sizeof p.name, "Kernel Clinic simulator");
    p.major = target.architecture / 10;
    p.minor = target.architecture % 10;
    p.clusterLaunch = target.architecture >= 90 ? 1 : 0;
    p.totalGlobalMem = hardware::memory_bytes;
    p.totalConstMem = hardware::constant_bytes;
    p.sharedMemPerBlock = hardware::shared_per_block;
    p.sharedMemPerBlockOptin = target.most_shared_per_block();
    p.sharedMemPerMultiprocessor = target.shared_per_multiprocessor;
    p.reservedSharedMemPerBlock = target.shared_reserved_per_block;
    p.regsPerBlock = p.regsPerMultiprocessor = hardware::registers_per_multiprocessor;
    p.warpSize = warp_size;
    p.memPitch = INT32_MAX;
    p.maxThreadsPerBlock = hardware::threads_per_block;
    p.maxThreadsPerMultiProcessor = static_cast<int>(target.threads_per_multiprocessor);
    p.maxBlocksPerMultiProcessor = static_cast<int>(target.blocks_per_multiprocessor);
    p.multiProcessorCount = static_cast<int>(target.multiprocessors);
    std::copy_n(hardware::largest_block.begin(), 3, p.maxThreadsDim);
    std::copy_n(hardware::largest_grid.begin(), 3, p.maxGridSize);
    p.textureAlignment = p.surfaceAlignment = hardware::texture_alignment;
    p.texturePitchAlignment = hardware::texture_pitch_alignment;
    p.maxTexture1D = hardware::largest_texture_1d;
    std::copy_n(hardware::largest_texture_2d.begin(), 2, p.maxTexture2D);
    std::copy_n(hardware::largest_pitched_texture.begin(), 3, p.maxTexture2DLinear);
    std::fill_n(p.maxTexture3D, 3, hardware::largest_texture_3d);
    for (int* limits : {p.maxTexture1DLayered, p.maxSurface1DLayered}) {
        limits[0] = largest_layer;
        limits[1] = hardware::most_texture_layers;
    }
    for (int* limits : {p.maxTexture2DLayered, p.maxSurface2DLayered}) {
        limits[0] = limits[1] = largest_layer;
        limits[2] = hardware::most_texture_layers;
    }
    p.maxTexture2DGather[0] = p.maxTexture2DGather[1] = p.maxSurface1D = largest_layer;
    std::copy_n(p.maxTexture2D, 2, p.maxSurface2D);
    std::copy_n(p.maxTexture3D, 3, p.maxSurface3D);
    p.maxTextureCubemap = p.maxTextureCubemapLayered[0] = largest_layer;
    p.maxTextureCubemapLayered[1] = hardware::most_texture_layers / cube_faces * cube_faces;
    p.computePreemptionSupported = p.cooperativeLaunch = p.memoryPoolsSupported = 1;
    p.memoryBusWidth = target.memory_bus_bits;
    p.l2CacheSize = target.cache_bytes;
    p.persistingL2CacheMaxSize = target.persisting_cache_bytes;
    p.accessPolicyMaxWindowSize = target.most_window_bytes();
    p.asyncEngineCount = 2;
    p.canMapHostMemory = p.concurrentKernels = p.unifiedAddressing = p.managedMemory = 1;
    p.concurrentManagedAccess = p.streamPrioritiesSupported = p.hostRegisterSupported = 1;
    p.globalL1CacheSupported = p.localL1CacheSupported = p.canUseHostPointerForRegisteredMem = 1;
#if CUDART_VERSION < 13000
    p.clockRate = target.clock_khz;
    p.memoryClockRate = target.memory_clock_khz;
    p.deviceOverlap = 1;
    p.maxTexture1DLinear = hardware::largest_linear_texture;
    p.singleToDoublePrecisionPerfRatio = target.floats_per_double;
#endif
    return p;
}

std::uint64_t attribute_value(const Target& target, cudaDeviceAttr attribute) {
    const cudaDeviceProp p = properties(target);
    switch (attribute) {
    case cudaDevAttrComputeCapabilityMajor: return p.major;
    case cudaDevAttrComputeCapabilityMinor: return p.minor;
    case cudaDevAttrMaxThreadsPerBlock: return p.maxThreadsPerBlock;
    case cudaDevAttrMaxBlockDimX:
    case cudaDevAttrMaxBlockDimY:
    case cudaDevAttrMaxBlockDimZ: return p.maxThreadsDim[attribute - cudaDevAttrMaxBlockDimX];
    case cudaDevAttrMaxGridDimX:
    case cudaDevAttrMaxGridDimY:
    case cudaDevAttrMaxGridDimZ: return p.maxGridSize[attribute - cudaDevAttrMaxGridDimX];
    case cudaDevAttrMaxSharedMemoryPerBlock: return p.sharedMemPerBlock;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return p.sharedMemPerBlockOptin;
    case cudaDevAttrReservedSharedMemoryPerBlock: return p.reservedSharedMemPerBlock;
    case cudaDevAttrMaxPersistingL2CacheSize: return p.persistingL2CacheMaxSize;
    case cudaDevAttrMaxAccessPolicyWindowSize: return p.accessPolicyMaxWindowSize;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return p.sharedMemPerMultiprocessor;
    case cudaDevAttrTotalConstantMemory: return p.totalConstMem;
    case cudaDevAttrWarpSize: return p.warpSize;
    case cudaDevAttrMaxPitch: return p.memPitch;
    case cudaDevAttrMaxRegistersPerBlock:
    case cudaDevAttrMaxRegistersPerMultiprocessor: return p.regsPerBlock;
    case cudaDevAttrClockRate: return target.clock_khz;
    case cudaDevAttrMemoryClockRate: return target.memory_clock_khz;
    case cudaDevAttrGlobalMemoryBusWidth: return p.memoryBusWidth;
    case cudaDevAttrL2CacheSize: return p.l2CacheSize;
    case cudaDevAttrMultiProcessorCount: return p.multiProcessorCount;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return p.maxThreadsPerMultiProcessor;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return p.maxBlocksPerMultiProcessor;
    case cudaDevAttrTextureAlignment:
    case cudaDevAttrSurfaceAlignment: return p.textureAlignment;
    case cudaDevAttrTexturePitchAlignment: return p.texturePitchAlignment;
    case cudaDevAttrMaxTexture1DWidth: return p.maxTexture1D;
    case cudaDevAttrMaxTexture2DWidth: return p.maxTexture2D[0];
    case cudaDevAttrMaxTexture2DHeight: return p.maxTexture2D[1];
    case cudaDevAttrMaxTexture3DWidth:
    case cudaDevAttrMaxTexture3DHeight:
    case cudaDevAttrMaxTexture3DDepth:
        return p.maxTexture3D[attribute - cudaDevAttrMaxTexture3DWidth];
    case cudaDevAttrMaxTexture1DLayeredWidth:
    case cudaDevAttrMaxTexture1DLayeredLayers:
        return p.maxTexture1DLayered[attribute - cudaDevAttrMaxTexture1DLayeredWidth];
    case cudaDevAttrMaxTexture2DLayeredWidth:
    case cudaDevAttrMaxTexture2DLayeredHeight:
    case cudaDevAttrMaxTexture2DLayeredLayers:
        return p.maxTexture2DLayered[attribute - cudaDevAttrMaxTexture2DLayeredWidth];
    case cudaDevAttrMaxTexture2DLinearWidth:
    case cudaDevAttrMaxTexture2DLinearHeight:
    case cudaDevAttrMaxTexture2DLinearPitch:
        return p.maxTexture2DLinear[attribute - cudaDevAttrMaxTexture2DLinearWidth];
    case cudaDevAttrMaxSurface2DWidth:
    case cudaDevAttrMaxSurface2DHeight:
        return p.maxSurface2D[attribute - cudaDevAttrMaxSurface2DWidth];
    case cudaDevAttrMaxSurface3DWidth:
    case cudaDevAttrMaxSurface3DHeight:
    case cudaDevAttrMaxSurface3DDepth:
        return p.maxSurface3D[attribute - cudaDevAttrMaxSurface3DWidth];
    case cudaDevAttrMaxTexture1DLinearWidth: return hardware::largest_linear_texture;
    case cudaDevAttrMaxSurface1DWidth:
    case cudaDevAttrMaxSurface1DLayeredWidth:
    case cudaDevAttrMaxSurface2DLayeredWidth:
    case cudaDevAttrMaxSurface2DLayeredHeight:
    case cudaDevAttrMaxTexture2DGatherWidth:
    case cudaDevAttrMaxTexture2DGatherHeight:
    case cudaDevAttrMaxTextureCubemapWidth:
    case cudaDevAttrMaxTextureCubemapLayeredWidth: return largest_layer;
    case cudaDevAttrMaxSurface1DLayeredLayers:
    case cudaDevAttrMaxSurface2DLayeredLayers: return hardware::most_texture_layers;
    case cudaDevAttrMaxTextureCubemapLayeredLayers: return p.maxTextureCubemapLayered[1];
    case cudaDevAttrSingleToDoublePrecisionPerfRatio: return target.floats_per_double;
    case cudaDevAttrAsyncEngineCount: return p.asyncEngineCount;
    case cudaDevAttrGpuOverlap:
    case cudaDevAttrCanMapHostMemory:
    case cudaDevAttrConcurrentKernels:
    case cudaDevAttrUnifiedAddressing:
    case cudaDevAttrManagedMemory:
    case cudaDevAttrConcurrentManagedAccess:
    case cudaDevAttrStreamPrioritiesSupported:
    case cudaDevAttrGlobalL1CacheSupported:
    case cudaDevAttrLocalL1CacheSupported:
    case cudaDevAttrComputePreemptionSupported:
    case cudaDevAttrCanUseHostPointerForRegisteredMem:
    case cudaDevAttrCooperativeLaunch:
    case cudaDevAttrMemoryPoolsSupported:
    case cudaDevAttrHostRegisterSupported: return 1;
    case cudaDevAttrKernelExecTimeout:
    case cudaDevAttrIntegrated:
    case cudaDevAttrComputeMode:
    case cudaDevAttrEccEnabled:
    case cudaDevAttrPageableMemoryAccess:
    case cudaDevAttrMemoryPoolSupportedHandleTypes:
    case cudaDevAttrSparseCudaArraySupported:
    case cudaDevAttrDeferredMappingCudaArraySupported:
    case cudaDevAttrGPUDirectRDMASupported:
    case cudaDevAttrIpcEventSupport:
    case cudaDevAttrPciBusId:
    case cudaDevAttrPciDeviceId:
    case cudaDevAttrPciDomainId:
    case cudaDevAttrTccDriver:
    case cudaDevAttrIsMultiGpuBoard:
    case cudaDevAttrMultiGpuBoardGroupID:
    case cudaDevAttrHostNativeAtomicSupported:
    case cudaDevAttrPageableMemoryAccessUsesHostPageTables:
    case cudaDevAttrDirectManagedMemAccessFromHost: return 0;
    case cudaDevAttrClusterLaunch: return p.clusterLaunch;
    default:
        if (attribute <= 0)
            refuse(cudaErrorInvalidValue, "the attribute is none of the cudaDeviceAttr values");
        throw Unsupported(fmt::format("the device attribute {}", static_cast<int>(attribute)));
    }
}

}  // namespace

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* prop, int device) {
    return call_despite_faults("cudaGetDeviceProperties", [&](Device& simulated) {
        check_device_number(device);
        required(prop, "the properties") = properties(*simulated.machine.target);
    });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attr, int device) {
    return call_despite_faults("cudaDeviceGetAttribute", [&](Device& simulated) {
        check_device_number(device);
        required(value, "the result") =
            static_cast<int>(attribute_value(*simulated.machine.target, attr));
    });
}
