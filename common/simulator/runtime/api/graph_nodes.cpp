// Making each type of node, and asking what it does.
#include "simulator/ptx/unsupported.hpp"
#include "simulator/runtime/api/capture.hpp"
#include "simulator/runtime/api/copying.hpp"
#include "simulator/runtime/api/descriptions.hpp"
#include "simulator/runtime/api/graphs.hpp"
#include "simulator/runtime/api/host_buffers.hpp"
#include "simulator/runtime/api/kernels.hpp"
#include "simulator/runtime/api/pools.hpp"
#include "simulator/runtime/api/streams.hpp"

using namespace clinic::sim;
using NodeType = Task::Type;

namespace {

// These are templates because cudaGraphAddNode has structures of its own, with the same fields.
template <class Parameters>
MakeTask kernel_task(const Parameters* parameters) {
    return [=](Device& device) {
        const Parameters& p = required(parameters, "the parameters");
        const Kernel& kernel = kernel_of(device, p.func);
        if (p.extra != nullptr && p.kernelParams != nullptr)
            refuse_field("the node's extra", "is set, and so is its kernelParams",
                         cudaErrorInvalidValue);
        if (p.extra != nullptr) throw Unsupported("a kernel node's arguments in one buffer");
        return task_of(
            kernel_command(device, {&kernel, shape_of(p.gridDim, p.blockDim), p.sharedMemBytes,
                                    parameters_from(kernel, p.kernelParams), false, p.func}));
    };
}

template <class Parameters>
MakeTask fill_task(const Parameters* parameters) {
    return [=](Device& device) {
        const Parameters& p = required(parameters, "the parameters");
        if (p.elementSize != 1 && p.elementSize != 2 && p.elementSize != 4)
            refuse(cudaErrorInvalidValue, "elementSize must be 1, 2 or 4");
        if (address_of(p.dst) % p.elementSize != 0)
            refuse(cudaErrorInvalidValue, "its destination is not aligned to elementSize");
        const std::size_t width = p.width * p.elementSize;
        const Copy copy =
            plan_fill(device, {p.dst, p.pitch, width, p.height}, {width, p.height, 1});
        if (copy.bytes() == 0) refuse(cudaErrorInvalidValue, "its width or height is 0");
        return task_of(fill_command(device, copy, p.value, p.elementSize));
    };
}

template <class Parameters>
MakeTask host_task(const Parameters* parameters) {
    return [=](Device& device) {
        const Parameters& p = required(parameters, "the parameters");
        return task_of(host_function_command(device, p.fn, p.userData));
    };
}

template <class Parameters>
MakeTask allocation_task(Parameters* parameters) {
    return [=](Device& device) {
        Parameters& p = required(parameters, "the parameters");
        check_pool_properties(p.poolProps);
        if (p.bytesize == 0) refuse(cudaErrorInvalidValue, "bytesize is 0");
        Task task = graph_allocation(device, p.bytesize);
        p.dptr = pointer_to(task.memory->region.begin);
        return task;
    };
}

MakeTask free_task(void* pointer) {
    return [=](Device& device) { return graph_free(device, pointer); };
}

Task empty_task(Device& /*device*/) { return task_of(command_of(Operation::Kind::step)); }

Task copy_task(Device& device, Copy copy) {
    if (copy.bytes() == 0) refuse(cudaErrorInvalidValue, "it copies nothing");
    fit_to_host_buffers(device, copy);
    if (copy.bytes() == 0) return empty_task(device);
    return task_of(copy_command(device, copy));
}

MakeTask volume_task(const cudaMemcpy3DParms* parameters) {
    return [=](Device& device) {
        Task task = copy_task(device, plan_volume(device, required(parameters, "the parameters")));
        task.command.details = *parameters;
        return task;
    };
}

MakeTask linear_task(void* target, const void* source, size_t count, cudaMemcpyKind direction) {
    return [=](Device& device) {
        return copy_task(device,
                         plan_rows(device, target, count, source, count, count, 1, direction));
    };
}

MakeTask symbol_task(End symbol_end, const void* symbol, size_t offset, const void* other,
                     size_t count, cudaMemcpyKind direction) {
    return [=](Device& device) {
        return copy_task(device,
                         plan_symbol(device, symbol_end, symbol, offset, other, count, direction));
    };
}

MakeTask event_task(NodeType type, cudaEvent_t event) {
    return [=](Device& device) {
        return task_of(type == NodeType::record ? record_command(device, event)
                                                : wait_command(device, event));
    };
}

MakeTask child_task(cudaGraph_t child) {
    return [=](Device&) {
        const Graph& graph = graph_of(child);
        if (graph.has_memory_nodes())
            refuse(cudaErrorNotSupported, "a child graph cannot allocate or free memory");
        return Task{NodeType::child, command_of(Operation::Kind::step),
                    std::make_shared<Graph>(graph.clone())};
    };
}

template <class Details>
Details& details_of(cudaGraphNode_t node, NodeType type) {
    task_of(node, type);
    auto* details = std::any_cast<Details>(&node_of(node).task.command.details);
    if (details == nullptr) throw Unsupported("the parameters of a node that a library added");
    return *details;
}

template <class Details>
cudaError_t tell_details(const char* name, cudaGraphNode_t node, NodeType type, Details* result) {
    return call(name,
                [&](Device&) { required(result, "the result") = details_of<Details>(node, type); });
}

#if CUDART_VERSION >= 12020
MakeTask any_task(cudaGraphNodeParams* parameters) {
    return [=](Device& device) {
        cudaGraphNodeParams& p = required(parameters, "the parameters");
        check_field("the node's type", p.type, most_enumerators, cudaErrorInvalidValue);
        switch (p.type) {
        case cudaGraphNodeTypeKernel: return kernel_task(&p.kernel)(device);
        case cudaGraphNodeTypeMemcpy: return volume_task(&p.memcpy.copyParams)(device);
        case cudaGraphNodeTypeMemset: return fill_task(&p.memset)(device);
        case cudaGraphNodeTypeHost: return host_task(&p.host)(device);
        case cudaGraphNodeTypeGraph: return child_task(p.graph.graph)(device);
        case cudaGraphNodeTypeEmpty: return empty_task(device);
        case cudaGraphNodeTypeWaitEvent:
            return event_task(NodeType::wait, p.eventWait.event)(device);
        case cudaGraphNodeTypeEventRecord:
            return event_task(NodeType::record, p.eventRecord.event)(device);
        case cudaGraphNodeTypeMemAlloc: return allocation_task(&p.alloc)(device);
        case cudaGraphNodeTypeMemFree: return free_task(p.free.dptr)(device);
        default: throw Unsupported("conditional nodes and semaphore nodes");
        }
    };
}
#endif

}  // namespace

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                   const cudaGraphNode_t* pDependencies, size_t numDependencies,
                                   const cudaKernelNodeParams* pNodeParams) {
    return add_node("cudaGraphAddKernelNode", pGraphNode, graph, pDependencies, numDependencies,
                    kernel_task(pNodeParams));
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const cudaKernelNodeParams* pNodeParams) {
    return set_node("cudaGraphKernelNodeSetParams", node, kernel_task(pNodeParams));
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t hGraphExec, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* pNodeParams) {
    return set_node("cudaGraphExecKernelNodeSetParams", hGraphExec, node, kernel_task(pNodeParams));
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* pNodeParams) {
    return call("cudaGraphKernelNodeGetParams", [&](Device&) {
        KernelCall& launch = details_of<KernelCall>(node, NodeType::kernel);
        launch.arguments.clear();
        for (const Parameter& parameter : launch.kernel->entry->parameters)
            launch.arguments.push_back(&launch.parameters[parameter.range.offset]);
        const Dim3& grid = launch.shape.grid;
        const Dim3& block = launch.shape.block;
        required(pNodeParams, "the result") = {const_cast<void*>(launch.function),
                                               {grid[0], grid[1], grid[2]},
                                               {block[0], block[1], block[2]},
                                               static_cast<unsigned>(launch.shared_bytes),
                                               launch.arguments.data(),
                                               nullptr};
    });
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                   const cudaGraphNode_t* pDependencies, size_t numDependencies,
                                   const cudaMemcpy3DParms* pCopyParams) {
    return add_node("cudaGraphAddMemcpyNode", pGraphNode, graph, pDependencies, numDependencies,
                    volume_task(pCopyParams));
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node,
                                         const cudaMemcpy3DParms* pNodeParams) {
    return set_node("cudaGraphMemcpyNodeSetParams", node, volume_task(pNodeParams));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t hGraphExec, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* pNodeParams) {
    return set_node("cudaGraphExecMemcpyNodeSetParams", hGraphExec, node, volume_task(pNodeParams));
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms* pNodeParams) {
    return tell_details("cudaGraphMemcpyNodeGetParams", node, NodeType::copy, pNodeParams);
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                   const cudaGraphNode_t* pDependencies, size_t numDependencies,
                                   const cudaMemsetParams* pMemsetParams) {
    return add_node("cudaGraphAddMemsetNode", pGraphNode, graph, pDependencies, numDependencies,
                    fill_task(pMemsetParams));
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node,
                                         const cudaMemsetParams* pNodeParams) {
    return set_node("cudaGraphMemsetNodeSetParams", node, fill_task(pNodeParams));
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t hGraphExec, cudaGraphNode_t node,
                                             const cudaMemsetParams* pNodeParams) {
    return set_node("cudaGraphExecMemsetNodeSetParams", hGraphExec, node, fill_task(pNodeParams));
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams* pNodeParams) {
    return tell_details("cudaGraphMemsetNodeGetParams", node, NodeType::fill, pNodeParams);
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                 const cudaGraphNode_t* pDependencies, size_t numDependencies,
                                 const cudaHostNodeParams* pNodeParams) {
    return add_node("cudaGraphAddHostNode", pGraphNode, graph, pDependencies, numDependencies,
                    host_task(pNodeParams));
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node,
                                       const cudaHostNodeParams* pNodeParams) {
    return set_node("cudaGraphHostNodeSetParams", node, host_task(pNodeParams));
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t hGraphExec, cudaGraphNode_t node,
                                           const cudaHostNodeParams* pNodeParams) {
    return set_node("cudaGraphExecHostNodeSetParams", hGraphExec, node, host_task(pNodeParams));
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams* pNodeParams) {
    return tell_details("cudaGraphHostNodeGetParams", node, NodeType::host, pNodeParams);
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                     const cudaGraphNode_t* pDependencies, size_t numDependencies,
                                     void* dst, const void* src, size_t count,
                                     cudaMemcpyKind kind) {
    return add_node("cudaGraphAddMemcpyNode1D", pGraphNode, graph, pDependencies, numDependencies,
                    linear_task(dst, src, count, kind));
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* dst, const void* src,
                                           size_t count, cudaMemcpyKind kind) {
    return set_node("cudaGraphMemcpyNodeSetParams1D", node, linear_task(dst, src, count, kind));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t hGraphExec, cudaGraphNode_t node,
                                               void* dst, const void* src, size_t count,
                                               cudaMemcpyKind kind) {
    return set_node("cudaGraphExecMemcpyNodeSetParams1D", hGraphExec, node,
                    linear_task(dst, src, count, kind));
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                           const cudaGraphNode_t* pDependencies,
                                           size_t numDependencies, const void* symbol,
                                           const void* src, size_t count, size_t offset,
                                           cudaMemcpyKind kind) {
    return add_node("cudaGraphAddMemcpyNodeToSymbol", pGraphNode, graph, pDependencies,
                    numDependencies, symbol_task(End::target, symbol, offset, src, count, kind));
}

cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void* symbol,
                                                 const void* src, size_t count, size_t offset,
                                                 cudaMemcpyKind kind) {
    return set_node("cudaGraphMemcpyNodeSetParamsToSymbol", node,
                    symbol_task(End::target, symbol, offset, src, count, kind));
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t hGraphExec,
                                                     cudaGraphNode_t node, const void* symbol,
                                                     const void* src, size_t count, size_t offset,
                                                     cudaMemcpyKind kind) {
    return set_node("cudaGraphExecMemcpyNodeSetParamsToSymbol", hGraphExec, node,
                    symbol_task(End::target, symbol, offset, src, count, kind));
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                             const cudaGraphNode_t* pDependencies,
                                             size_t numDependencies, void* dst, const void* symbol,
                                             size_t count, size_t offset, cudaMemcpyKind kind) {
    return add_node("cudaGraphAddMemcpyNodeFromSymbol", pGraphNode, graph, pDependencies,
                    numDependencies, symbol_task(End::source, symbol, offset, dst, count, kind));
}

cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void* dst,
                                                   const void* symbol, size_t count, size_t offset,
                                                   cudaMemcpyKind kind) {
    return set_node("cudaGraphMemcpyNodeSetParamsFromSymbol", node,
                    symbol_task(End::source, symbol, offset, dst, count, kind));
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t hGraphExec,
                                                       cudaGraphNode_t node, void* dst,
                                                       const void* symbol, size_t count,
                                                       size_t offset, cudaMemcpyKind kind) {
    return set_node("cudaGraphExecMemcpyNodeSetParamsFromSymbol", hGraphExec, node,
                    symbol_task(End::source, symbol, offset, dst, count, kind));
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                        const cudaGraphNode_t* pDependencies,
                                        size_t numDependencies, cudaEvent_t event) {
    return add_node("cudaGraphAddEventRecordNode", pGraphNode, graph, pDependencies,
                    numDependencies, event_task(NodeType::record, event));
}

cudaError_t cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
    return set_node("cudaGraphEventRecordNodeSetEvent", node, event_task(NodeType::record, event));
}

cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t hGraphExec, cudaGraphNode_t hNode,
                                                 cudaEvent_t event) {
    return set_node("cudaGraphExecEventRecordNodeSetEvent", hGraphExec, hNode,
                    event_task(NodeType::record, event));
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event_out) {
    return tell_details("cudaGraphEventRecordNodeGetEvent", node, NodeType::record, event_out);
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                      const cudaGraphNode_t* pDependencies, size_t numDependencies,
                                      cudaEvent_t event) {
    return add_node("cudaGraphAddEventWaitNode", pGraphNode, graph, pDependencies, numDependencies,
                    event_task(NodeType::wait, event));
}

cudaError_t cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
    return set_node("cudaGraphEventWaitNodeSetEvent", node, event_task(NodeType::wait, event));
}

cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t hGraphExec, cudaGraphNode_t hNode,
                                               cudaEvent_t event) {
    return set_node("cudaGraphExecEventWaitNodeSetEvent", hGraphExec, hNode,
                    event_task(NodeType::wait, event));
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event_out) {
    return tell_details("cudaGraphEventWaitNodeGetEvent", node, NodeType::wait, event_out);
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                  const cudaGraphNode_t* pDependencies, size_t numDependencies) {
    return add_node("cudaGraphAddEmptyNode", pGraphNode, graph, pDependencies, numDependencies,
                    empty_task);
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                       const cudaGraphNode_t* pDependencies, size_t numDependencies,
                                       cudaGraph_t childGraph) {
    return add_node("cudaGraphAddChildGraphNode", pGraphNode, graph, pDependencies, numDependencies,
                    child_task(childGraph));
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t hGraphExec, cudaGraphNode_t node,
                                                 cudaGraph_t childGraph) {
    return set_node("cudaGraphExecChildGraphNodeSetParams", hGraphExec, node,
                    child_task(childGraph));
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                     const cudaGraphNode_t* pDependencies, size_t numDependencies,
                                     cudaMemAllocNodeParams* nodeParams) {
    return add_node("cudaGraphAddMemAllocNode", pGraphNode, graph, pDependencies, numDependencies,
                    allocation_task(nodeParams));
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node,
                                           cudaMemAllocNodeParams* params_out) {
    return tell_details("cudaGraphMemAllocNodeGetParams", node, NodeType::allocate, params_out);
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                                    const cudaGraphNode_t* pDependencies, size_t numDependencies,
                                    void* dptr) {
    return add_node("cudaGraphAddMemFreeNode", pGraphNode, graph, pDependencies, numDependencies,
                    free_task(dptr));
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void* dptr_out) {
    return tell_details("cudaGraphMemFreeNodeGetParams", node, NodeType::free,
                        static_cast<void**>(dptr_out));
}

#if CUDART_VERSION >= 12020
cudaError_t cudaGraphAddNode(cudaGraphNode_t* pGraphNode, cudaGraph_t graph,
                             const cudaGraphNode_t* pDependencies,
                             CLINIC_EDGE_DATA(const cudaGraphEdgeData*) size_t numDependencies,
                             cudaGraphNodeParams* nodeParams) {
    return add_node("cudaGraphAddNode", pGraphNode, graph, pDependencies, numDependencies,
                    any_task(nodeParams));
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams* nodeParams) {
    return set_node("cudaGraphNodeSetParams", node, any_task(nodeParams));
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t graphExec, cudaGraphNode_t node,
                                       cudaGraphNodeParams* nodeParams) {
    return set_node("cudaGraphExecNodeSetParams", graphExec, node, any_task(nodeParams));
}
#endif

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t hNode, cudaKernelNodeAttrID attr,
                                            const cudaKernelNodeAttrValue* value) {
    return set_node("cudaGraphKernelNodeSetAttribute", hNode, [&](Device& device) {
        KernelCall launch = details_of<KernelCall>(hNode, NodeType::kernel);
        apply_attribute(launch, attr, required(value, "the value"));
        return task_of(kernel_command(device, launch));
    });
}
