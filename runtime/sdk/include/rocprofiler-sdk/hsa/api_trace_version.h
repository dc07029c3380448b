/* ROCr's function tables in C++, and in C their versions, where ROCr states them apart. */
#pragma once

#include <rocprofiler-sdk/ext_version.h>

#ifdef __cplusplus
/* Without this macro, ROCr's header looks for its neighbours in a folder that is not installed. */
#pragma push_macro("AMD_INTERNAL_BUILD")
#undef AMD_INTERNAL_BUILD
#define AMD_INTERNAL_BUILD
#include <hsa/hsa_api_trace.h>
#pragma pop_macro("AMD_INTERNAL_BUILD")
#elif __has_include(<hsa/hsa_api_trace_version.h>)
#include <hsa/hsa_api_trace_version.h>
#endif

#if __has_include(<hsa/hsa_amd_tool.h>)
#include <hsa/hsa_amd_tool.h>
#endif
#include <hsa/hsa_ven_amd_loader.h>
