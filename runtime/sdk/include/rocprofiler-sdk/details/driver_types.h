/* libhsakmt's types in an agent. Without its headers, each is only its 32 bits. */
#pragma once

#if __has_include(<hsakmt/hsakmttypes.h>)
#include <hsakmt/hsakmttypes.h>
#else
#include <stdint.h>
typedef union { uint32_t Value; } HSA_CAPABILITY;
typedef union { uint32_t Value; } HSA_ENGINE_ID;
typedef union { uint32_t Value; } HSA_ENGINE_VERSION;
typedef uint32_t HSA_HEAPTYPE;
typedef uint32_t HSA_IOLINKTYPE;
typedef union { uint32_t LinkProperty; } HSA_LINKPROPERTY;
typedef union { uint32_t MemoryProperty; } HSA_MEMORYPROPERTY;
typedef union { uint32_t Value; } HsaCacheType;
#endif
