/* Macros that programs written for AMD's ROCTx headers may use in their own declarations. */
#pragma once

#define ROCTX_ATTRIBUTE(...) __attribute__((__VA_ARGS__))
#define ROCTX_PUBLIC_API ROCTX_ATTRIBUTE(visibility("default"))
#define ROCTX_HIDDEN_API ROCTX_ATTRIBUTE(visibility("hidden"))
#define ROCTX_NONNULL(...) ROCTX_ATTRIBUTE(nonnull(__VA_ARGS__))
#ifndef ROCTX_API
#define ROCTX_API
#endif

#ifdef __cplusplus
#define ROCTX_EXTERN_C_INIT extern "C" {
#define ROCTX_EXTERN_C_FINI }
#else
#define ROCTX_EXTERN_C_INIT
#define ROCTX_EXTERN_C_FINI
#endif
