// Comparisons for handles, agents, dimensions and versions.
#pragma once

#include <rocprofiler-sdk/agent.h>

#include <rocprofiler-sdk/details/handles.hpp>
#include <tuple>

// Compares by the listed members of `x`, in order.
#define ROCTAP_COMPARE(Type, ...)                                             \
    inline bool operator<(const Type &a, const Type &b) {                     \
        auto key = [](const Type &x) { return std::make_tuple(__VA_ARGS__); }; \
        return key(a) < key(b);                                               \
    }                                                                         \
    inline bool operator>(const Type &a, const Type &b) { return b < a; }     \
    inline bool operator<=(const Type &a, const Type &b) { return !(b < a); } \
    inline bool operator>=(const Type &a, const Type &b) { return !(a < b); } \
    inline bool operator!=(const Type &a, const Type &b) { return a < b || b < a; } \
    inline bool operator==(const Type &a, const Type &b) { return !(a != b); }
#define ROCTAP_COMPARE_HANDLES(Type) ROCTAP_COMPARE(Type, x.handle)

ROCTAP_EACH_HANDLE_TYPE(ROCTAP_COMPARE_HANDLES)
ROCTAP_COMPARE(rocprofiler_agent_v0_t, x.id.handle)
ROCTAP_COMPARE(rocprofiler_dim3_t, uint64_t(x.x) * x.y * x.z, x.x, x.y, x.z)
ROCTAP_COMPARE(rocprofiler_version_triplet_t, x.major, x.minor, x.patch)

#undef ROCTAP_COMPARE_HANDLES
#undef ROCTAP_COMPARE
