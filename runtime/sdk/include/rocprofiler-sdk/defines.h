/* Macros that the SDK's headers and its tools use. */
#pragma once

#include <stdint.h>

#define ROCPROFILER_SDK_VERSION_0_0

#ifndef ROCPROFILER_ATTRIBUTE
#define ROCPROFILER_ATTRIBUTE(...) __attribute__((__VA_ARGS__))
#endif
#ifndef ROCPROFILER_PUBLIC_API
#define ROCPROFILER_PUBLIC_API ROCPROFILER_ATTRIBUTE(visibility("default"))
#endif
#ifndef ROCPROFILER_HIDDEN_API
#define ROCPROFILER_HIDDEN_API ROCPROFILER_ATTRIBUTE(visibility("hidden"))
#endif
#ifndef ROCPROFILER_API
#define ROCPROFILER_API
#endif
#define ROCPROFILER_EXPORT ROCPROFILER_PUBLIC_API
#define ROCPROFILER_IMPORT
#define ROCPROFILER_NONNULL(...) ROCPROFILER_ATTRIBUTE(nonnull(__VA_ARGS__))

#ifdef __cplusplus
#define ROCPROFILER_EXTERN_C_INIT extern "C" {
#define ROCPROFILER_EXTERN_C_FINI }
#define ROCPROFILER_CXX_CODE(...) __VA_ARGS__
#define ROCPROFILER_HANDLE_LITERAL(type, handle) (type{handle})
#else
#define ROCPROFILER_EXTERN_C_INIT
#define ROCPROFILER_EXTERN_C_FINI
#define ROCPROFILER_CXX_CODE(...)
#define ROCPROFILER_HANDLE_LITERAL(type, handle) ((type){handle})
#endif

#define ROCPROFILER_UINT64_C(number) UINT64_C(number)

/* The handle that names no context. */
#define ROCPROFILER_CONTEXT_NONE ROCPROFILER_HANDLE_LITERAL(rocprofiler_context_id_t, 0UL)

/* Nothing here is marked as deprecated or experimental, and the older names are always declared. */
#define ROCPROFILER_SDK_DEPRECATED(...)
#define ROCPROFILER_SDK_EXPERIMENTAL
#define ROCPROFILER_SDK_BETA_COMPAT_SUPPORTED 1

/* A version as one number, in which each part is a digit of this base. */
#define ROCPROFILER_SDK_COMPUTE_VERSION_VALUE(base, major, minor, patch) \
    (((major) * (base) + (minor)) * (base) + (patch))
#define ROCPROFILER_SDK_COMPUTE_VERSION(major, minor, patch) \
    ROCPROFILER_SDK_COMPUTE_VERSION_VALUE(100, major, minor, patch)

/* OpenMP's names for absent values, which the stand-in for its omp-tools.h lacks. */
#if !__has_include(<omp-tools.h>) && !defined(__OMPT__)
#define ompt_addr_none ~0
#define ompt_data_none {0}
#define ompt_hwid_none 0
#define ompt_id_none 0
#define ompt_mutex_impl_none 0
#define ompt_time_none 0
#define ompt_wait_id_none 0
#endif
