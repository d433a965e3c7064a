// Launching kernels.
#include <chrono>
#include <cstdio>

#include "simulator/checkers/support/edge_pages.hpp"
#include "simulator/machine/timing/durations.hpp"
#include "simulator/runtime/api/capture.hpp"
#include "simulator/runtime/api/kernels.hpp"

using namespace clinic::sim;

namespace {

struct Configuration {
    dim3 grid;
    dim3 block;
    size_t shared_bytes = 0;
    cudaStream_t stream = nullptr;
    HostTrace trace;
};

// Between <<< >>> and the launch, the arguments are evaluated, and may launch kernels themselves.
// These are never destroyed, because a static object's destructor may still launch.
std::vector<Configuration>& configurations() {
    thread_local auto& stack = *new std::vector<Configuration>;
    return stack;
}

HostTrace& chevrons_trace() {
    thread_local HostTrace& trace = *new HostTrace;
    return trace;
}

cudaError_t error_for(Fault fault) {
    switch (fault) {
    case Fault::illegal_address: return cudaErrorIllegalAddress;
    case Fault::misaligned_address: return cudaErrorMisalignedAddress;
    case Fault::illegal_instruction: return cudaErrorIllegalInstruction;
    case Fault::assertion: return cudaErrorAssert;
    case Fault::timeout: return cudaErrorLaunchTimeout;
    default: return cudaErrorLaunchFailure;
    }
}

void write_progress(const Device& device, std::uint64_t finished, std::uint64_t blocks) {
    using Clock = std::chrono::steady_clock;
    static Clock::time_point due;
    if (Clock::now() < due) return;
    due = Clock::now() + std::chrono::milliseconds(100);
    const std::string& file = device.machine.settings.progress_file;
    const std::string draft = file + ".part";
    std::FILE* stream = std::fopen(draft.c_str(), "w");
    if (stream == nullptr) return;
    static std::uint64_t writes = 0;
    std::fputs(
        fmt::format("{} {} {} {}\n", device.work.launches, finished, blocks, ++writes).c_str(),
        stream);
    std::fclose(stream);
    std::rename(draft.c_str(), file.c_str());
}

double run(Device& device, Launch& launch) {
    if (!device.machine.settings.progress_file.empty()) {
        launch.show_progress = [&](std::uint64_t finished) {
            write_progress(device, finished, volume_of(cluster_grid(launch.shape)));
        };
    }
    device.choices.heap_is_made |= launch.kernel.habits.uses_heap;
    const Settings& settings = device.machine.settings;
    launch.wants_estimate = settings.estimates && (settings.profile || device.has_timed_an_event ||
                                                   launch.kernel.habits.reads_clock);
    if (launch.kernel.habits.reads_clock) device.note_clock_was_read();
    device.running_kernel = true;
    const std::optional<Fault> fault = run_launch(launch);
    device.running_kernel = false;
    if (fault) device.pending_error = error_for(*fault);
    const Tally& tally = launch.tally;
    ++device.work.launches;
    device.work.thread_instructions += tally.thread_instructions;
    device.work.kernel_bytes_read += tally.bytes_read;
    device.work.kernel_bytes_written += tally.bytes_written;
    const bool is_first = device.choices.launched.insert(&launch.kernel).second;
    return (is_first ? kernel_loading_us : 0) +
           (launch.estimate ? launch.estimate->us
                            : kernel_duration_us(device.machine, tally.warp_instructions,
                                                 tally.bytes_read + tally.bytes_written));
}

// A kernel can wait for memory only if it has a loop, and an atomic or volatile access.
struct WaitSigns {
    void look_at(const Function& function) {
        if (!seen.insert(&function).second) return;
        calls_unknown |= function.calls_indirectly;
        for (std::size_t i = 0; i < function.code.size(); ++i) {
            const Instruction& instruction = function.code[i];
            polls |= instruction.strength != Strength::plain;
            for (const std::size_t target : instruction.targets) loops |= target <= i;
        }
        for (const Function* callee : function.callees) look_at(*callee);
    }

    std::set<const Function*> seen;
    bool loops = false;
    bool polls = false;
    bool calls_unknown = false;
};

bool can_wait(const Kernel& kernel) {
    static auto& known = *new std::map<const Kernel*, bool>;
    const auto [entry, is_new] = known.try_emplace(&kernel);
    if (!is_new) return entry->second;
    WaitSigns signs;
    signs.look_at(*kernel.entry);
    return entry->second =
               (signs.loops && signs.polls) || signs.calls_unknown || kernel.habits.launches;
}

}  // namespace

namespace clinic::sim {

std::vector<std::uint8_t> parameters_from(const Kernel& kernel, void** arguments) {
    std::vector<std::uint8_t> parameters(kernel.parameter_bytes);
    for (std::size_t i = 0; i < kernel.entry->parameters.size(); ++i) {
        const StackRange range = kernel.entry->parameters[i].range;
        std::memcpy(&parameters[range.offset], (&required(arguments, "the arguments"))[i],
                    range.bytes);
    }
    return parameters;
}

Command kernel_command(Device& device, KernelCall call) {
    const Kernel& kernel = *call.kernel;
    settle_cluster(device, kernel, call.shape);
    (call.is_cooperative ? check_cooperative_launch : check_launch)(device, kernel, call.shape,
                                                                    call.shared_bytes);
    Command command =
        command_of(Operation::Kind::kernel, [&device, call](const Operation& operation) {
            if (device.pending_error != 0) return 0.0;
            Launch launch(device.machine, *call.kernel);
            launch.shape = call.shape;
            launch.dynamic_shared_bytes = static_cast<std::uint32_t>(call.shared_bytes);
            launch.launched_at = operation.issued_at;
            launch.parameters = call.parameters;
            launch.is_cooperative = call.is_cooperative;
            launch.wait_for_others = [&] { return device.pause(operation); };
            if (!operation.graph_launched_at.empty()) ++device.work.launches_in_graphs;
            return run(device, launch);
        });
    command.operation.name = kernel.name;
    command.operation.shape = call.shape;
    command.may_park = can_wait(kernel);
    command.details = call;
    return command;
}

}  // namespace clinic::sim

CLINIC_EXPORT unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                                   cudaStream_t stream) {
    edge_pages::open();  // until the launch has returned
    configurations().push_back({grid, block, shared_bytes, stream, capture_trace()});
    return 0;
}

CLINIC_EXPORT cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes,
                                                     void* stream) {
    if (configurations().empty()) {
        // nvcc's stub takes two frames, which claim the line of the kernel's definition.
        HostTrace trace = capture_trace();
        const auto stub = std::find(trace.begin(), trace.end(), __builtin_return_address(0));
        if (trace.end() - stub > 2) trace.erase(trace.begin(), stub + 2);
        return call("the launch of a kernel", [&](Device&) {
            set_call_trace(std::move(trace));
            refuse(cudaErrorMissingConfiguration,
                   "it was called like an ordinary function, with no <<<...>>>");
        });
    }
    Configuration& top = configurations().back();
    *grid = top.grid;
    *block = top.block;
    *shared_bytes = top.shared_bytes;
    *static_cast<cudaStream_t*>(stream) = top.stream;
    chevrons_trace() = std::move(top.trace);
    configurations().pop_back();
    return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* func, dim3 gridDim, dim3 blockDim, void** args,
                             size_t sharedMem, cudaStream_t stream) {
    const cudaLaunchConfig_t config{gridDim, blockDim, sharedMem, stream, nullptr, 0};
    return cudaLaunchKernelExC(&config, func, args);
}

cudaError_t cudaLaunchCooperativeKernel(const void* func, dim3 gridDim, dim3 blockDim, void** args,
                                        size_t sharedMem, cudaStream_t stream) {
    cudaLaunchAttribute attribute{};
    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = 1;
    const cudaLaunchConfig_t config{gridDim, blockDim, sharedMem, stream, &attribute, 1};
    return cudaLaunchKernelExC(&config, func, args);
}

#if CUDART_VERSION >= 13000
CLINIC_EXPORT cudaError_t __cudaGetKernel(const void** handle, const void* function) {
    *handle = function;
    return cudaSuccess;
}

CLINIC_EXPORT cudaError_t __cudaLaunchKernel(const void* handle, dim3 grid, dim3 block,
                                             void** arguments, size_t shared_bytes,
                                             cudaStream_t stream) {
    return cudaLaunchKernel(handle, grid, block, arguments, shared_bytes, stream);
}
#endif

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* func, void** args) {
    // The present trace ends in nvcc's stub, which claims the line of the kernel's definition.
    HostTrace trace = std::exchange(chevrons_trace(), {});
    return call("the launch of a kernel", [&](Device& device) {
        if (!trace.empty()) set_call_trace(std::move(trace));
        const cudaLaunchConfig_t& chosen = required(config, "the configuration");
        const Kernel& kernel = kernel_of(device, func);
        rename_call("the launch of " + kernel.name);
        const std::size_t stream = stream_index(device, chosen.stream);
        KernelCall launch{&kernel,
                          shape_of(chosen.gridDim, chosen.blockDim),
                          chosen.dynamicSmemBytes,
                          parameters_from(kernel, args),
                          false,
                          func};
        for (unsigned i = 0; i < chosen.numAttrs; ++i) {
            const cudaLaunchAttribute& attribute = (&required(chosen.attrs, "the attributes"))[i];
            apply_attribute(launch, attribute.id, attribute.val);
        }
        try {
            enqueue(device, chosen.stream, kernel_command(device, launch));
        } catch (const Refusal&) {
            spoil_capture(stream);
            throw;
        }
    });
}
