# libhsakmt's types in an agent, as far as their layout goes.
format: 1
types:
  HSA_CAPABILITY: {union: [uint32_t Value], declared_in: &c rocprofiler-sdk/details/driver_types.h}
  HSA_ENGINE_ID: {union: [uint32_t Value], declared_in: *c}
  HSA_ENGINE_VERSION: {union: [uint32_t Value], declared_in: *c}
  HSA_HEAPTYPE: {typedef: uint32_t, declared_in: *c}
  HSA_IOLINKTYPE: {typedef: uint32_t, declared_in: *c}
  HSA_LINKPROPERTY: {union: [uint32_t LinkProperty], declared_in: *c}
  HSA_MEMORYPROPERTY: {union: [uint32_t MemoryProperty], declared_in: *c}
  HsaCacheType: {union: [uint32_t Value], declared_in: *c}
