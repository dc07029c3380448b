# yaml-language-server: $schema=../schema.json
# How HIP reaches the SDK, and how AMD's SDK declares it where that is not as HIP does.
format: 1

sdk_runtimes:
  hip:
    initialization: ROCPROFILER_RUNTIME_INITIALIZATION_HIP
    tables:
      - {kind: ROCPROFILER_HIP_RUNTIME_TABLE, name: HIP (runtime)}
  hip_compiler:
    tables:
      - {kind: ROCPROFILER_HIP_COMPILER_TABLE, name: HIP (compiler)}

headers:
  rocprofiler-sdk/hip/api_args.h:
    doc: The arguments and results of HIP's functions.
    includes_after: [rocprofiler-sdk/hip/api_trace.h]
  rocprofiler-sdk/hip/hip_types.h:
    doc: HIP's types, for a machine without HIP's headers.
  rocprofiler-sdk/hip/dispatch_tables.h:
    doc: HIP's dispatch tables, for a HIP without hip_api_trace.hpp. Include api_trace.h instead.

types:
  rocprofiler_hip_api_retval_t:
    header: rocprofiler-sdk/hip/api_args.h
    doc: The result of one call, in the member that has its type's name.
    union:
      - uint64_t uint64_t_retval
      - int int_retval
      - const char *const_charp_retval
      - hipError_t hipError_t_retval
      - hipChannelFormatDesc hipChannelFormatDesc_retval
      - void **voidpp_retval

# `dim3` has a constructor, which a union's member must not. A few types have no typedef in C.
functions:
  __hipPushCallConfiguration: {sdk_params: {gridDim: rocprofiler_dim3_t gridDim, blockDim: rocprofiler_dim3_t blockDim}}
  hipChooseDeviceR0000: {sdk_params: {properties: const hipDeviceProp_tR0000 *prop}}
  hipConfigureCall: {sdk_params: {gridDim: rocprofiler_dim3_t gridDim, blockDim: rocprofiler_dim3_t blockDim}}
  hipCreateTextureObject: {sdk_params: {pResViewDesc: const struct hipResourceViewDesc *pResViewDesc}}
  hipDeviceGetLimit: {sdk_params: {limit: enum hipLimit_t limit}}
  hipDeviceGetName: {sdk_params: {name: void *name}}
  hipDeviceGetPCIBusId: {sdk_params: {pciBusId: void *pciBusId}}
  hipDeviceSetLimit: {sdk_params: {limit: enum hipLimit_t limit}}
  hipExtLaunchKernel: {sdk_params: {numBlocks: rocprofiler_dim3_t numBlocks, dimBlocks: rocprofiler_dim3_t dimBlocks}}
  hipGetDevicePropertiesR0600: {sdk_params: {device: int deviceId}}
  hipGetDevicePropertiesR0000: {sdk_params: {device: int deviceId}}
  hipGetTextureObjectResourceViewDesc: {sdk_params: {pResViewDesc: struct hipResourceViewDesc *pResViewDesc}}
  hipGraphInstantiate: {sdk_params: {pLogBuffer: void *pLogBuffer}}
  hipKernelNameRef: {sdk_params: {f: hipFunction_t func}}
  hipLaunchCooperativeKernel: {sdk_params: {f: const void *func, gridDim: rocprofiler_dim3_t gridDim, blockDimX: rocprofiler_dim3_t blockDimX}}
  hipLaunchKernel: {sdk_params: {numBlocks: rocprofiler_dim3_t numBlocks, dimBlocks: rocprofiler_dim3_t dimBlocks}}
  hipModuleLaunchCooperativeKernel: {sdk_params: {f: hipFunction_t func}}
  hipModuleLaunchKernel: {sdk_params: {f: hipFunction_t func}}
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessor: {sdk_params: {f: hipFunction_t func}}
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: {sdk_params: {f: hipFunction_t func}}
  hipModuleOccupancyMaxPotentialBlockSize: {sdk_params: {f: hipFunction_t func}}
  hipModuleOccupancyMaxPotentialBlockSizeWithFlags: {sdk_params: {f: hipFunction_t func}}
  hipOccupancyMaxActiveBlocksPerMultiprocessor: {sdk_params: {f: const void *func}}
  hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: {sdk_params: {f: const void *func}}
  hipOccupancyMaxPotentialBlockSize: {sdk_params: {f: const void *func}}
  hipTexRefGetAddressMode: {sdk_params: {pam: enum hipTextureAddressMode *pam}}
  hipTexRefGetFilterMode: {sdk_params: {pfm: enum hipTextureFilterMode *pfm}}
  hipTexRefGetMipmapFilterMode: {sdk_params: {pfm: enum hipTextureFilterMode *pfm}}
  hipTexRefSetAddressMode: {sdk_params: {am: enum hipTextureAddressMode am}}
  hipTexRefSetFilterMode: {sdk_params: {fm: enum hipTextureFilterMode fm}}
  hipTexRefSetMipmapFilterMode: {sdk_params: {fm: enum hipTextureFilterMode fm}}
  hipExtModuleLaunchKernel: {sdk_params: {f: hipFunction_t func, hStream: hipStream_t stream}}
  hipHccModuleLaunchKernel: {sdk_params: {f: hipFunction_t func, hStream: hipStream_t stream}}
  hipLaunchCooperativeKernel_spt: {sdk_params: {f: const void *func, gridDim: rocprofiler_dim3_t gridDim, blockDim: rocprofiler_dim3_t blockDim, hStream: hipStream_t stream}}
  hipLaunchKernel_spt: {sdk_params: {numBlocks: rocprofiler_dim3_t numBlocks, dimBlocks: rocprofiler_dim3_t dimBlocks}}
