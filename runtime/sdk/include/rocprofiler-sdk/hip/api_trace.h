/* HipDispatchTable and HipCompilerDispatchTable, which intercepting tools receive. */
#pragma once

#include <rocprofiler-sdk/hip/hip_types.h>

#if defined(ROCTAP_HIP_FALLBACK)
#include <rocprofiler-sdk/hip/dispatch_tables.h>
#elif defined(__cplusplus)
#if __has_include(<hip/amd_detail/hip_api_trace.hpp>)
#include <hip/amd_detail/hip_api_trace.hpp>
#else
#include <rocprofiler-sdk/hip/dispatch_tables.h>
#endif
#endif
