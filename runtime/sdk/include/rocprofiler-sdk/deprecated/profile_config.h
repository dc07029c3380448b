/* Earlier names of the functions in counter_config.h. */
#pragma once

#include <rocprofiler-sdk/counter_config.h>

static inline rocprofiler_status_t rocprofiler_create_profile_config(
    rocprofiler_agent_id_t agent, rocprofiler_counter_id_t *counters, size_t count,
    rocprofiler_profile_config_id_t *config) {
    return rocprofiler_create_counter_config(agent, counters, count, config);
}

static inline rocprofiler_status_t rocprofiler_destroy_profile_config(
    rocprofiler_profile_config_id_t config) {
    return rocprofiler_destroy_counter_config(config);
}
