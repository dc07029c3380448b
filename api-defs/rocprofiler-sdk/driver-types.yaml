# libhsakmt's types in an agent, as far as their layout goes.
# C gets them from rocprofiler-sdk/details/driver_types.h.
format: 1
types:
  HSA_CAPABILITY: {union: [uint32_t Value]}
  HSA_ENGINE_ID: {union: [uint32_t Value]}
  HSA_ENGINE_VERSION: {union: [uint32_t Value]}
  HSA_HEAPTYPE: {typedef: uint32_t}
  HSA_IOLINKTYPE: {typedef: uint32_t}
  HSA_LINKPROPERTY: {union: [uint32_t LinkProperty]}
  HSA_MEMORYPROPERTY: {union: [uint32_t MemoryProperty]}
  HsaCacheType: {union: [uint32_t Value]}
