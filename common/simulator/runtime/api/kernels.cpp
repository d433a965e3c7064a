// The limits on a kernel's launches, and the calls that ask about them.
#include "simulator/runtime/api/kernels.hpp"

#include "simulator/checkers/support/describe.hpp"
#include "simulator/machine/hardware.hpp"

using namespace clinic::sim;

namespace {

constexpr cudaError_t bad_shape =
    CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;
constexpr int shared_on_newest_gpus = 227 * 1024;
constexpr int nominal_registers = 32;

// What cudaFuncSetAttribute sets. It outlasts cudaDeviceReset.
struct KernelChoices {
    std::uint64_t dynamic_shared_limit = 0;
    int carveout = -1;
    std::uint64_t largest_cluster = 8;
};

KernelChoices& choices_for(const Kernel& kernel) {
    static auto& all = *new std::map<const Kernel*, KernelChoices>;
    const KernelChoices usual{hardware::shared_per_block - kernel.static_shared_bytes};
    return all.try_emplace(&kernel, usual).first->second;
}

std::uint64_t& dynamic_shared_limit(const Kernel& kernel) {
    return choices_for(kernel).dynamic_shared_limit;
}

std::uint64_t most_threads(const Kernel& kernel) {
    const std::uint64_t bound = kernel.entry->syntax->max_threads;
    return bound != 0 ? std::min<std::uint64_t>(bound, hardware::threads_per_block)
                      : hardware::threads_per_block;
}

}  // namespace

namespace clinic::sim {

const Kernel& kernel_of(Device& device, const void* function) {
    if (function == nullptr) refuse(cudaErrorInvalidDeviceFunction, "the kernel is a null pointer");
    const Kernel* kernel = device.modules.kernel(function);
    if (kernel == nullptr)
        refuse(cudaErrorInvalidResourceHandle, "the function is not a __global__ function");
    return *kernel;
}

void settle_cluster(Device& device, const Kernel& kernel, Shape& shape) {
    if (const std::vector<std::uint32_t>& sides = kernel.entry->syntax->cluster; !sides.empty()) {
        Dim3 own = {1, 1, 1};
        std::copy_n(sides.begin(), std::min(sides.size(), own.size()), own.begin());
        if (shape.names_cluster && shape.cluster != own)
            refuse(cudaErrorInvalidClusterSize,
                   "its cluster differs from the kernel's __cluster_dims__");
        shape.cluster = own;
        shape.names_cluster = true;
    }
    if (volume_of(shape.cluster) == 0) shape.cluster = {1, 1, 1};
    if (!has_clusters(shape)) return;
    if (device.machine.target->architecture < 90)
        refuse(cudaErrorInvalidClusterSize, "clusters need sm_90; -arch chooses the GPU");
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (shape.grid[axis] % shape.cluster[axis] == 0) continue;
        refuse(
            cudaErrorInvalidClusterSize,
            fmt::format("its grid has {} blocks along {}, which is no multiple of its cluster's {}",
                        shape.grid[axis], "xyz"[axis], shape.cluster[axis]));
    }
    const std::uint64_t blocks = volume_of(shape.cluster);
    if (const std::uint64_t most = choices_for(kernel).largest_cluster; blocks > most)
        refuse(cudaErrorInvalidClusterSize,
               fmt::format("its cluster has {} blocks, and the limit is {}", blocks, most));
    if (volume_of(shape.block) <= hardware::threads_per_block &&
        blocks * warps_for_each_block(shape) * warp_size > most_threads_in_cluster)
        throw Unsupported(fmt::format("clusters of more than {} threads", most_threads_in_cluster));
}

void check_launch(Device& /*device*/, const Kernel& kernel, const Shape& shape,
                  std::uint64_t shared_bytes) {
    if (volume_of(shape.grid) == 0 || volume_of(shape.block) == 0) {
        refuse(bad_shape, fmt::format("it asks for {}, and no size may be 0", describe(shape)));
    }
    if (volume_of(shape.block) > most_threads(kernel)) {
        const bool bounded = volume_of(shape.block) <= hardware::threads_per_block;
        refuse(bounded ? cudaErrorInvalidValue : bad_shape,
               fmt::format("it asks for {} threads in a block, and {} {}", volume_of(shape.block),
                           bounded ? "its __launch_bounds__ allow" : "the limit is",
                           bounded ? most_threads(kernel) : hardware::threads_per_block));
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const bool in_block = shape.block[axis] > hardware::largest_block[axis];
        if (!in_block && shape.grid[axis] <= hardware::largest_grid[axis]) continue;
        refuse(
            bad_shape,
            fmt::format("its {} is {} along {}, and the limit is {}", in_block ? "block" : "grid",
                        (in_block ? shape.block : shape.grid)[axis], "xyz"[axis],
                        (in_block ? hardware::largest_block : hardware::largest_grid)[axis]));
    }
    if (volume_of(shape.block) > threads_that_fit(kernel.registers)) {
        refuse(cudaErrorLaunchOutOfResources,
               fmt::format("each thread needs {} registers and a block has {}, so it can have at "
                           "most {} threads, not {}",
                           kernel.registers, hardware::registers_per_multiprocessor,
                           threads_that_fit(kernel.registers), volume_of(shape.block)));
    }
    if (shared_bytes > dynamic_shared_limit(kernel)) {
        refuse(cudaErrorInvalidValue, fmt::format("it asks for {} bytes of dynamic shared memory, "
                                                  "and the limit for this kernel is {}",
                                                  shared_bytes, dynamic_shared_limit(kernel)));
    }
}

void check_cooperative_launch(Device& device, const Kernel& kernel, const Shape& shape,
                              std::uint64_t dynamic_shared_bytes) {
    check_launch(device, kernel, shape, dynamic_shared_bytes);
    const std::uint64_t room = device.machine.target->resident_blocks(
        kernel.needs(volume_of(shape.block), dynamic_shared_bytes));
    if (volume_of(shape.grid) <= room) return;
    refuse(cudaErrorCooperativeLaunchTooLarge,
           fmt::format("all of its {} blocks must be on the GPU at once, and only {} fit",
                       volume_of(shape.grid), room));
}

}  // namespace clinic::sim

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attr, const void* func) {
    return call("cudaFuncGetAttributes", [&](Device& device) {
        const Kernel& kernel = kernel_of(device, func);
        required(attr, "the attributes") = {};
        attr->sharedSizeBytes = kernel.static_shared_bytes;
        attr->localSizeBytes = kernel.entry->local_bytes;
        attr->maxThreadsPerBlock = static_cast<int>(
            std::min<std::uint64_t>(most_threads(kernel), threads_that_fit(kernel.registers)));
        attr->numRegs =
            kernel.registers != 0 ? static_cast<int>(kernel.registers) : nominal_registers;
        attr->ptxVersion = kernel.entry->module->architecture;
        attr->binaryVersion = std::max(attr->ptxVersion, device.machine.target->architecture);
        attr->maxDynamicSharedSizeBytes = static_cast<int>(dynamic_shared_limit(kernel));
        attr->preferredShmemCarveout = choices_for(kernel).carveout;
    });
}

cudaError_t cudaFuncSetAttribute(const void* func, cudaFuncAttribute attr, int value) {
    return call("cudaFuncSetAttribute", [&](Device& device) {
        const Kernel& kernel = kernel_of(device, func);
        if (attr == cudaFuncAttributePreferredSharedMemoryCarveout) {
            if (value < -1 || value > 100)
                refuse(cudaErrorInvalidValue,
                       fmt::format("the carveout is a percentage, not {}", value));
            choices_for(kernel).carveout = value;
        }
        if (attr == cudaFuncAttributeNonPortableClusterSizeAllowed)
            choices_for(kernel).largest_cluster = value != 0 ? 16 : 8;
        if (attr != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
        const Target& target = *device.machine.target;
        const std::int64_t total = std::int64_t{value} + kernel.static_shared_bytes;
        if (value < 0 || total > shared_on_newest_gpus) {
            refuse(cudaErrorInvalidValue,
                   fmt::format("no GPU has {} bytes of shared memory for a block", total));
        }
        if (total > target.most_shared_per_block()) {
            refuse(
                cudaErrorInvalidValue,
                fmt::format("it asks for {} bytes of shared memory for a block, and an sm_{} GPU "
                            "has {}; -arch chooses the GPU",
                            total, target.architecture, target.most_shared_per_block()));
        }
        dynamic_shared_limit(kernel) = value;
    });
}

cudaError_t cudaFuncSetCacheConfig(const void* func, cudaFuncCache /*cacheConfig*/) {
    return call("cudaFuncSetCacheConfig", [&](Device& device) { kernel_of(device, func); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* numBlocks, const void* func,
                                                          int blockSize, size_t dynamicSMemSize) {
    return call("cudaOccupancyMaxActiveBlocksPerMultiprocessor", [&](Device& device) {
        const Kernel& kernel = kernel_of(device, func);
        if (blockSize <= 0)
            refuse(cudaErrorInvalidValue, fmt::format("the block size is {}", blockSize));
        const bool fits = dynamicSMemSize <= dynamic_shared_limit(kernel);
        required(numBlocks, "the result") =
            fits ? static_cast<int>(
                       device.machine.target->occupancy(kernel.needs(blockSize, dynamicSMemSize))
                           .blocks)
                 : 0;
    });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* numBlocks, const void* func,
                                                                   int blockSize,
                                                                   size_t dynamicSMemSize,
                                                                   unsigned /*flags*/) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, func, blockSize,
                                                         dynamicSMemSize);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* dynamicSmemSize, const void* func,
                                                      int numBlocks, int blockSize) {
    return call("cudaOccupancyAvailableDynamicSMemPerBlock", [&](Device& device) {
        const Kernel& kernel = kernel_of(device, func);
        const auto fits = [&](std::uint64_t bytes) {
            return device.machine.target->occupancy(kernel.needs(blockSize, bytes)).blocks >=
                   static_cast<unsigned>(numBlocks);
        };
        if (numBlocks <= 0 || blockSize <= 0 || !fits(0)) {
            refuse(cudaErrorInvalidValue,
                   fmt::format("a multiprocessor cannot hold {} blocks of {} threads", numBlocks,
                               blockSize));
        }
        std::uint64_t bytes = dynamic_shared_limit(kernel);
        while (!fits(bytes)) --bytes;
        required(dynamicSmemSize, "the result") = bytes;
    });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* func, cudaSharedMemConfig /*config*/) {
    return call("cudaFuncSetSharedMemConfig", [&](Device& device) { kernel_of(device, func); });
}
