#pragma once

#include <stdint.h>

/* The `hash` of a record header with this category and kind. */
static inline uint64_t rocprofiler_record_header_compute_hash(uint32_t category, uint32_t kind) {
    return (uint64_t)kind << 32 | category;
}
