# yaml-language-server: $schema=../schema.json
# How older releases differ. Before 6.1 there is no table header to import.
format: 1

types:
  hipDeviceProp_tR0000: {since: 6000}
  hipDeviceProp_tR0600: {since: 6000}
  hipExternalMemoryMipmappedArrayDesc: {since: 6000}
  hipExternalSemaphoreSignalNodeParams: {since: 6000}
  hipExternalSemaphoreWaitNodeParams: {since: 6000}
  hipFunctionLaunchParams: {since: 6000}
  hipGraphMemAttributeType: {since: 6000}
  hipGraphNodeParams: {since: 6001}
  hipLimit_t: {varies: [hipLimitRange]}  # One past the last limit.
  hipMemAllocNodeParams: {since: 6000}
  hipUserObject_t: {since: 6000}

functions:
  # The plain names belong to programs that were built before 6.0.
  hipChooseDeviceR0000: {aliases: [hipChooseDevice]}
  hipGetDevicePropertiesR0000: {aliases: [hipGetDeviceProperties]}

  # These once had C++ linkage.
  hipCreateSurfaceObject: {aliases: [_Z22hipCreateSurfaceObjectPP13__hip_surfacePK15hipResourceDesc]}
  hipDestroySurfaceObject: {aliases: [_Z23hipDestroySurfaceObjectP13__hip_surface]}
  hipExtModuleLaunchKernel: {aliases: [_Z24hipExtModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_j]}
  hipHccModuleLaunchKernel: {aliases: [_Z24hipHccModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_]}

  hipCtxGetApiVersion: {retyped: [apiVersion]}
  hipDrvGraphAddMemsetNode: {retyped: [memsetParams]}
  hipDrvGraphExecMemsetNodeSetParams: {retyped: [memsetParams]}
  hipGraphKernelNodeGetAttribute: {retyped: [attr, value]}
  hipGraphKernelNodeSetAttribute: {retyped: [attr, value]}
