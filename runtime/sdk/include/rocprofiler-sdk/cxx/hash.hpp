// Lets handles be keys of unordered containers, together with operators.hpp.
#pragma once

#include <functional>
#include <rocprofiler-sdk/details/handles.hpp>

#define ROCTAP_HASH(Type)                                               \
    template <>                                                         \
    struct std::hash<Type> {                                            \
        size_t operator()(Type id) const noexcept { return id.handle; } \
    };
ROCTAP_EACH_HANDLE_TYPE(ROCTAP_HASH)
#undef ROCTAP_HASH
