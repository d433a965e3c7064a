// A file compiled with CUDA_API_PER_THREAD_DEFAULT_STREAM calls these names, and its stream 0 is
// the calling thread's own.
#include "simulator/runtime/api/call.hpp"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace {

template <auto Function, class... Arguments>
cudaError_t in_own_stream(Arguments... arguments) {
    clinic::sim::default_stream_is_own() = true;
    const cudaError_t error = Function(arguments...);
    clinic::sim::default_stream_is_own() = false;
    return error;
}

}  // namespace

// The loader asks for the function's address, which saves repeating its parameters here.
#define CLINIC_PER_THREAD(name, suffix)                                        \
    extern "C" decltype(&(name)) find_##name() { return in_own_stream<name>; } \
    CLINIC_EXPORT decltype(name) name##suffix __attribute__((ifunc("find_" #name)))

CLINIC_PER_THREAD(cudaMemcpy, _ptds);
CLINIC_PER_THREAD(cudaMemcpy2D, _ptds);
CLINIC_PER_THREAD(cudaMemcpy2DArrayToArray, _ptds);
CLINIC_PER_THREAD(cudaMemcpy2DFromArray, _ptds);
CLINIC_PER_THREAD(cudaMemcpy2DToArray, _ptds);
CLINIC_PER_THREAD(cudaMemcpy3D, _ptds);
CLINIC_PER_THREAD(cudaMemcpyFromArray, _ptds);
CLINIC_PER_THREAD(cudaMemcpyFromSymbol, _ptds);
CLINIC_PER_THREAD(cudaMemcpyToArray, _ptds);
CLINIC_PER_THREAD(cudaMemcpyToSymbol, _ptds);
CLINIC_PER_THREAD(cudaMemset, _ptds);
CLINIC_PER_THREAD(cudaMemset2D, _ptds);
CLINIC_PER_THREAD(cudaMemset3D, _ptds);

CLINIC_PER_THREAD(cudaGetDriverEntryPoint, _ptsz);
#if CUDART_VERSION >= 12050
CLINIC_PER_THREAD(cudaGetDriverEntryPointByVersion, _ptsz);
#endif
CLINIC_PER_THREAD(cudaEventRecord, _ptsz);
CLINIC_PER_THREAD(cudaEventRecordWithFlags, _ptsz);
CLINIC_PER_THREAD(cudaFreeAsync, _ptsz);
CLINIC_PER_THREAD(cudaGraphInstantiateWithParams, _ptsz);
CLINIC_PER_THREAD(cudaGraphLaunch, _ptsz);
CLINIC_PER_THREAD(cudaGraphUpload, _ptsz);
CLINIC_PER_THREAD(cudaLaunchCooperativeKernel, _ptsz);
CLINIC_PER_THREAD(cudaLaunchHostFunc, _ptsz);
CLINIC_PER_THREAD(cudaLaunchKernel, _ptsz);
CLINIC_PER_THREAD(cudaLaunchKernelExC, _ptsz);
CLINIC_PER_THREAD(cudaMallocAsync, _ptsz);
CLINIC_PER_THREAD(cudaMallocFromPoolAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemPrefetchAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemcpy2DAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemcpy2DFromArrayAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemcpy2DToArrayAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemcpy3DAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemcpyAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemcpyFromArrayAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemcpyFromSymbolAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemcpyToArrayAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemcpyToSymbolAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemset2DAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemset3DAsync, _ptsz);
CLINIC_PER_THREAD(cudaMemsetAsync, _ptsz);
CLINIC_PER_THREAD(cudaStreamAddCallback, _ptsz);
CLINIC_PER_THREAD(cudaStreamAttachMemAsync, _ptsz);
CLINIC_PER_THREAD(cudaStreamBeginCapture, _ptsz);
CLINIC_PER_THREAD(cudaStreamCopyAttributes, _ptsz);
CLINIC_PER_THREAD(cudaStreamEndCapture, _ptsz);
CLINIC_PER_THREAD(cudaStreamGetAttribute, _ptsz);
CLINIC_PER_THREAD(cudaStreamGetFlags, _ptsz);
CLINIC_PER_THREAD(cudaStreamGetId, _ptsz);
CLINIC_PER_THREAD(cudaStreamGetPriority, _ptsz);
CLINIC_PER_THREAD(cudaStreamIsCapturing, _ptsz);
CLINIC_PER_THREAD(cudaStreamQuery, _ptsz);
CLINIC_PER_THREAD(cudaStreamSetAttribute, _ptsz);
CLINIC_PER_THREAD(cudaStreamSynchronize, _ptsz);
CLINIC_PER_THREAD(cudaStreamUpdateCaptureDependencies, _ptsz);
CLINIC_PER_THREAD(cudaStreamWaitEvent, _ptsz);

#if CUDART_VERSION >= 12030
CLINIC_PER_THREAD(cudaStreamBeginCaptureToGraph, _ptsz);
#endif
#if CUDART_VERSION >= 12080
CLINIC_PER_THREAD(cudaStreamGetDevice, _ptsz);
#endif
#if CUDART_VERSION >= 13000
CLINIC_PER_THREAD(cudaStreamGetCaptureInfo, _ptsz);
#else
CLINIC_PER_THREAD(cudaStreamGetCaptureInfo_v2, _ptsz);
#endif

#if CUDART_VERSION >= 13000
CLINIC_EXPORT decltype(cudaLaunchKernel) __cudaLaunchKernel;
CLINIC_PER_THREAD(__cudaLaunchKernel, _ptsz);
#elif CUDART_VERSION >= 12020
CLINIC_PER_THREAD(cudaMemPrefetchAsync_v2, _ptsz);
#endif

#pragma GCC diagnostic pop
