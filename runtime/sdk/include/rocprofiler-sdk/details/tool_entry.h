/* Exports a tool's entry point even if it is built with -fvisibility=hidden. */
#pragma once

#include <rocprofiler-sdk/registration.h>

ROCPROFILER_EXTERN_C_INIT
ROCPROFILER_PUBLIC_API __typeof__(rocprofiler_configure) rocprofiler_configure;
ROCPROFILER_EXTERN_C_FINI
