#pragma once

#include <rocprofiler-sdk/fwd.h>

#include <cstdint>

namespace rocprofiler::sdk::version {

// Takes apart a version whose parts are digits of this base.
template <uint64_t Base = 100>
constexpr rocprofiler_version_triplet_t compute_version_triplet(uint64_t number) {
    return {uint32_t(number / Base / Base), uint32_t(number / Base % Base), uint32_t(number % Base)};
}

}  // namespace rocprofiler::sdk::version
