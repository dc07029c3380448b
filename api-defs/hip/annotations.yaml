# yaml-language-server: $schema=../schema.json
# What the headers' types do not say. The recorder follows a pointer only where this file says so.
format: 1

api:
  stacks: [hip*Launch*, hipMemcpy*, hipDrvMemcpy*, hipMemset*, hipMemPrefetch*, hip*Malloc*, hipMemAlloc*, hipExtHostAlloc, hipFree*,
    hipArray*Create, hipArrayDestroy, hipMipmappedArrayCreate, hipMipmappedArrayDestroy, hipMemCreate, hipMemRelease, hipHostUnregister]

types:
  hipError_t: {success: [hipSuccess]}
  hipStream_t: {stream: true}

# These are left out on purpose:
# - arrays, and buffers whose size is another parameter or depends on an attribute;
# - descriptor structs, several of which have changed between releases;
# - what is only written when the call fails, such as `pErrorNode`.
functions:
  hipCtxSynchronize: {effect: waits}
  hipDeviceSynchronize: {effect: waits}
  hipEventSynchronize: {effect: waits}
  hipStreamSynchronize: {effect: waits}
  hipStreamSynchronize_spt: {effect: waits}
  hipMemcpy: {effect: copies}
  hipMemcpy_spt: {effect: copies}
  hipMemcpyAsync: {effect: copies}
  hipMemcpyAsync_spt: {effect: copies}
  hipMemcpyWithStream: {effect: copies}
  hipMemcpyHtoD: {effect: copies}
  hipMemcpyHtoDAsync: {effect: copies}
  hipMemcpyDtoH: {effect: copies}
  hipMemcpyDtoHAsync: {effect: copies}
  hipMemcpyDtoD: {effect: copies}
  hipMemcpyDtoDAsync: {effect: copies}
  hipMemcpy2D: {effect: copies}
  hipMemcpy2D_spt: {effect: copies}
  hipMemcpy2DAsync: {effect: copies}
  hipMemcpy2DAsync_spt: {effect: copies}
  hipFree: {effect: allocates}
  hipFreeAsync: {effect: allocates}
  hipFreeHost: {effect: allocates}
  hipHostFree: {effect: allocates}
  hipHostRegister: {effect: pins}

  # "Not ready" is an answer.
  hipEventQuery: {success: [hipSuccess, hipErrorNotReady]}
  hipStreamQuery: {success: [hipSuccess, hipErrorNotReady]}
  hipStreamQuery_spt: {success: [hipSuccess, hipErrorNotReady]}

  # A call has one stream, so a launch on several devices has that of the first.
  hipExtLaunchMultiKernelMultiDevice: {stream: launchParamsList.stream}
  hipLaunchCooperativeKernelMultiDevice: {stream: launchParamsList.stream}
  hipModuleLaunchCooperativeKernelMultiDevice: {stream: launchParamsList.hStream}
  hipLaunchKernelExC: {stream: config.stream}
  hipDrvLaunchKernelEx: {stream: config.hStream}
  hipStreamDestroy: {stream_use: destroys}

  __hipPopCallConfiguration: {out: [gridDim, blockDim, sharedMem, stream]}
  __hipRegisterFunction: {text: [deviceName]}
  __hipRegisterManagedVar: {text: [name]}
  __hipRegisterSurface: {text: [deviceVar]}
  __hipRegisterTexture: {text: [deviceVar]}
  __hipRegisterVar: {text: [deviceVar]}
  hipArray3DCreate: {out: [array]}
  hipArrayCreate: {out: [pHandle]}
  hipArrayGetInfo: {out: [desc, extent, flags]}
  hipBindTexture: {out: [offset]}
  hipBindTexture2D: {out: [offset]}
  hipChooseDevice: {out: [device]}
  hipChooseDeviceR0000: {out: [device]}
  hipCreateSurfaceObject: {out: [pSurfObject]}
  hipCreateTextureObject: {out: [pTexObject]}
  hipCtxCreate: {out: [ctx]}
  hipCtxGetCacheConfig: {out: [cacheConfig]}
  hipCtxGetCurrent: {out: [ctx]}
  hipCtxGetDevice: {out: [device]}
  hipCtxGetFlags: {out: [flags]}
  hipCtxGetSharedMemConfig: {out: [pConfig]}
  hipCtxPopCurrent: {out: [ctx]}
  hipDeviceCanAccessPeer: {out: [canAccessPeer]}
  hipDeviceComputeCapability: {out: [major, minor]}
  hipDeviceGet: {out: [device]}
  hipDeviceGetAttribute: {out: [pi]}
  hipDeviceGetByPCIBusId: {text: [pciBusId], out: [device]}
  hipDeviceGetCacheConfig: {out: [cacheConfig]}
  hipDeviceGetDefaultMemPool: {out: [mem_pool]}
  hipDeviceGetLimit: {out: [pValue]}
  hipDeviceGetMemPool: {out: [mem_pool]}
  hipDeviceGetP2PAttribute: {out: [value]}
  hipDeviceGetSharedMemConfig: {out: [pConfig]}
  hipDeviceGetStreamPriorityRange: {out: [leastPriority, greatestPriority]}
  hipDeviceGetUuid: {out: [uuid]}
  hipDevicePrimaryCtxGetState: {out: [flags, active]}
  hipDevicePrimaryCtxRetain: {out: [pctx]}
  hipDeviceTotalMem: {out: [bytes]}
  hipDriverGetVersion: {out: [driverVersion]}
  hipDrvGetErrorName: {out: [errorString]}
  hipDrvGetErrorString: {out: [errorString]}
  hipDrvGraphAddMemcpyNode: {out: [phGraphNode]}
  hipEventCreate: {out: [event]}
  hipEventCreateWithFlags: {out: [event]}
  hipEventElapsedTime: {out: [ms]}
  hipExtGetLinkTypeAndHopCount: {out: [linktype, hopcount]}
  hipExtMallocWithFlags: {out: [ptr], effect: allocates}
  hipExtStreamCreateWithCUMask: {out: [stream], stream_use: creates}
  hipExternalMemoryGetMappedBuffer: {out: [devPtr]}
  hipFuncGetAttribute: {out: [value]}
  hipGLGetDevices: {out: [pHipDeviceCount]}
  hipGetChannelDesc: {out: [desc]}
  hipGetDevice: {out: [deviceId]}
  hipGetDeviceCount: {out: [count]}
  hipGetDeviceFlags: {out: [flags]}
  hipGetMipmappedArrayLevel: {out: [levelArray]}
  hipGetSymbolAddress: {out: [devPtr]}
  hipGetSymbolSize: {out: [size]}
  hipGetTextureAlignmentOffset: {out: [offset]}
  hipGetTextureReference: {out: [texref]}
  hipGraphAddChildGraphNode: {out: [pGraphNode]}
  hipGraphAddEmptyNode: {out: [pGraphNode]}
  hipGraphAddEventRecordNode: {out: [pGraphNode]}
  hipGraphAddEventWaitNode: {out: [pGraphNode]}
  hipGraphAddHostNode: {out: [pGraphNode]}
  hipGraphAddKernelNode: {out: [pGraphNode]}
  hipGraphAddMemAllocNode: {out: [pGraphNode]}
  hipGraphAddMemFreeNode: {out: [pGraphNode]}
  hipGraphAddMemcpyNode: {out: [pGraphNode]}
  hipGraphAddMemcpyNode1D: {out: [pGraphNode]}
  hipGraphAddMemcpyNodeFromSymbol: {out: [pGraphNode]}
  hipGraphAddMemcpyNodeToSymbol: {out: [pGraphNode]}
  hipGraphAddMemsetNode: {out: [pGraphNode]}
  hipGraphChildGraphNodeGetGraph: {out: [pGraph]}
  hipGraphClone: {out: [pGraphClone]}
  hipGraphCreate: {out: [pGraph]}
  hipGraphDebugDotPrint: {text: [path]}
  hipGraphEventRecordNodeGetEvent: {out: [event_out]}
  hipGraphEventWaitNodeGetEvent: {out: [event_out]}
  hipGraphExecUpdate: {out: [updateResult_out]}
  hipGraphGetEdges: {out: [numEdges]}
  hipGraphGetNodes: {out: [numNodes]}
  hipGraphGetRootNodes: {out: [pNumRootNodes]}
  hipGraphInstantiate: {out: [pGraphExec]}
  hipGraphInstantiateWithFlags: {out: [pGraphExec]}
  hipGraphNodeFindInClone: {out: [pNode]}
  hipGraphNodeGetDependencies: {out: [pNumDependencies]}
  hipGraphNodeGetDependentNodes: {out: [pNumDependentNodes]}
  hipGraphNodeGetEnabled: {out: [isEnabled]}
  hipGraphNodeGetType: {out: [pType]}
  hipGraphicsGLRegisterBuffer: {out: [resource]}
  hipGraphicsGLRegisterImage: {out: [resource]}
  hipGraphicsResourceGetMappedPointer: {out: [devPtr, size]}
  hipGraphicsSubResourceGetMappedArray: {out: [array]}
  hipHostAlloc: {out: [ptr], effect: allocates}
  hipHostGetDevicePointer: {out: [devPtr]}
  hipHostGetFlags: {out: [flagsPtr]}
  hipHostMalloc: {out: [ptr], effect: allocates}
  hipImportExternalMemory: {out: [extMem_out]}
  hipImportExternalSemaphore: {out: [extSem_out]}
  hipIpcGetEventHandle: {out: [handle]}
  hipIpcGetMemHandle: {out: [handle]}
  hipIpcOpenEventHandle: {out: [event]}
  hipIpcOpenMemHandle: {out: [devPtr]}
  hipMalloc: {out: [ptr], effect: allocates}
  hipMalloc3D: {out: [pitchedDevPtr]}
  hipMalloc3DArray: {out: [array]}
  hipMallocArray: {out: [array]}
  hipMallocAsync: {out: [dev_ptr], effect: allocates}
  hipMallocFromPoolAsync: {out: [dev_ptr], effect: allocates}
  hipMallocHost: {out: [ptr], effect: allocates}
  hipMallocManaged: {out: [dev_ptr], effect: allocates}
  hipMallocMipmappedArray: {out: [mipmappedArray]}
  hipMallocPitch: {out: [ptr, pitch], effect: allocates}
  hipMemAddressReserve: {out: [ptr]}
  hipMemAllocHost: {out: [ptr]}
  hipMemAllocPitch: {out: [dptr, pitch]}
  hipMemCreate: {out: [handle]}
  hipMemGetAccess: {out: [flags]}
  hipMemGetAddressRange: {out: [pbase, psize]}
  hipMemGetAllocationGranularity: {out: [granularity]}
  hipMemGetInfo: {out: [free, total]}
  hipMemImportFromShareableHandle: {out: [handle]}
  hipMemPoolCreate: {out: [mem_pool]}
  hipMemPoolGetAccess: {out: [flags]}
  hipMemPoolImportFromShareableHandle: {out: [mem_pool]}
  hipMemPoolImportPointer: {out: [dev_ptr]}
  hipMemPtrGetInfo: {out: [size]}
  hipMemRetainAllocationHandle: {out: [handle]}
  hipMipmappedArrayCreate: {out: [pHandle]}
  hipMipmappedArrayGetLevel: {out: [pLevelArray]}
  hipModuleGetFunction: {text: [kname], out: [function]}
  hipModuleGetGlobal: {text: [name], out: [dptr, bytes]}
  hipModuleGetTexRef: {text: [name], out: [texRef]}
  hipModuleLoad: {text: [fname], out: [module]}
  hipModuleLoadData: {out: [module]}
  hipModuleLoadDataEx: {out: [module]}
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessor: {out: [numBlocks]}
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: {out: [numBlocks]}
  hipModuleOccupancyMaxPotentialBlockSize: {out: [gridSize, blockSize]}
  hipModuleOccupancyMaxPotentialBlockSizeWithFlags: {out: [gridSize, blockSize]}
  hipOccupancyMaxActiveBlocksPerMultiprocessor: {out: [numBlocks]}
  hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: {out: [numBlocks]}
  hipOccupancyMaxPotentialBlockSize: {out: [gridSize, blockSize]}
  hipRuntimeGetVersion: {out: [runtimeVersion]}
  hipStreamCreate: {out: [stream], stream_use: creates}
  hipStreamCreateWithFlags: {out: [stream], stream_use: creates}
  hipStreamCreateWithPriority: {out: [stream], stream_use: creates}
  hipStreamEndCapture: {out: [pGraph]}
  hipStreamGetCaptureInfo: {out: [pCaptureStatus, pId]}
  hipStreamGetCaptureInfo_v2: {out: [captureStatus_out, id_out, graph_out, dependencies_out, numDependencies_out]}
  hipStreamGetDevice: {out: [device]}
  hipStreamGetFlags: {out: [flags]}
  hipStreamGetPriority: {out: [priority]}
  hipStreamIsCapturing: {out: [pCaptureStatus]}
  hipTexObjectCreate: {out: [pTexObject]}
  hipTexRefGetAddress: {out: [dev_ptr]}
  hipTexRefGetAddressMode: {out: [pam]}
  hipTexRefGetFilterMode: {out: [pfm]}
  hipTexRefGetFlags: {out: [pFlags]}
  hipTexRefGetFormat: {out: [pFormat, pNumChannels]}
  hipTexRefGetMaxAnisotropy: {out: [pmaxAnsio]}
  hipTexRefGetMipMappedArray: {out: [pArray]}
  hipTexRefGetMipmapFilterMode: {out: [pfm]}
  hipTexRefGetMipmapLevelBias: {out: [pbias]}
  hipTexRefGetMipmapLevelClamp: {out: [pminMipmapLevelClamp, pmaxMipmapLevelClamp]}
  hipTexRefSetAddress: {out: [ByteOffset]}
  hipThreadExchangeStreamCaptureMode: {out: [mode]}
  hipUserObjectCreate: {out: [object_out]}
  hipStreamGetPriority_spt: {out: [priority]}
  hipStreamGetFlags_spt: {out: [flags]}
  hipStreamEndCapture_spt: {out: [pGraph]}
  hipStreamIsCapturing_spt: {out: [pCaptureStatus]}
  hipStreamGetCaptureInfo_spt: {out: [pCaptureStatus, pId]}
  hipStreamGetCaptureInfo_v2_spt: {out: [captureStatus_out, id_out, graph_out, dependencies_out, numDependencies_out]}
  hipDrvGraphAddMemsetNode: {out: [phGraphNode]}
  hipGraphAddExternalSemaphoresWaitNode: {out: [pGraphNode]}
  hipGraphAddExternalSemaphoresSignalNode: {out: [pGraphNode]}
  hipGraphAddNode: {out: [pGraphNode]}
  hipGraphInstantiateWithParams: {out: [pGraphExec]}
  hipTexRefGetArray: {out: [pArray]}
  hipGetProcAddress: {text: [symbol], out: [pfn, symbolStatus]}
  hipGetFuncBySymbol: {out: [functionPtr]}
  hipDrvGraphAddMemFreeNode: {out: [phGraphNode]}
  hipGraphExecGetFlags: {out: [flags]}
  hipExternalMemoryGetMappedMipmappedArray: {out: [mipmap]}
  hipExtHostAlloc: {out: [ptr]}
  hipDeviceGetTexture1DLinearMaxWidth: {out: [maxWidthInElements]}
  hipGraphAddBatchMemOpNode: {out: [phGraphNode]}
  hipLinkAddData: {text: [name]}
  hipLinkAddFile: {text: [path]}
  hipLinkComplete: {out: [hipBinOut, sizeOut]}
  hipLinkCreate: {out: [stateOut]}
  hipModuleGetFunctionCount: {out: [count]}
  hipModuleLoadFatBinary: {out: [module]}
  hipGetDriverEntryPoint: {text: [symbol], out: [funcPtr, status]}
  hipGetDriverEntryPoint_spt: {text: [symbol], out: [funcPtr, status], stream_use: none}
  hipStreamGetId: {out: [streamId]}
  hipLibraryLoadData: {out: [library]}
  hipLibraryLoadFromFile: {text: [fileName], out: [library]}
  hipLibraryGetKernel: {text: [name], out: [pKernel]}
  hipLibraryGetKernelCount: {out: [count]}
  hipKernelGetLibrary: {out: [library]}
  hipKernelGetName: {out: [name]}
  hipOccupancyAvailableDynamicSMemPerBlock: {out: [dynamicSmemSize]}
  hipGetProcAddress_spt: {text: [symbol], out: [pfn, symbolStatus], stream_use: none}
  hipKernelGetParamInfo: {out: [paramOffset, paramSize]}
  hipMemGetMemPool: {out: [pool]}
  hipKernelGetAttribute: {out: [pi]}
  hipKernelGetFunction: {out: [pFunc]}
