/* Compute queues. Kernels complete without running. */
#include "standin.h"

#include <hsa/amd_hsa_queue.h>
#include <hsa/amd_hsa_signal.h>
#include <hsa/hsa_ext_amd.h>

union aql_packet {
    uint16_t header;
    hsa_barrier_and_packet_t barrier; /* Every kind keeps its completion signal where this does. */
    hsa_amd_barrier_value_packet_t vendor;
};

static int64_t signal_value(hsa_signal_t signal) {
    return LOAD(&((amd_signal_t *)POINTER(signal.handle))->value);
}

static bool barrier_is_open(const hsa_barrier_and_packet_t *packet, bool needs_all) {
    unsigned present = 0, done = 0;
    for (size_t i = 0; i < COUNT(packet->dep_signal); i++) {
        if (packet->dep_signal[i].handle) {
            present++;
            done += signal_value(packet->dep_signal[i]) == 0;
        }
    }
    return done == present || (!needs_all && done > 0);
}

static bool value_barrier_is_open(const hsa_amd_barrier_value_packet_t *packet) {
    if (!packet->signal.handle)
        return true;
    int64_t value = signal_value(packet->signal) & packet->mask;
    switch (packet->cond) {
    case HSA_SIGNAL_CONDITION_EQ: return value == packet->value;
    case HSA_SIGNAL_CONDITION_NE: return value != packet->value;
    case HSA_SIGNAL_CONDITION_LT: return value < packet->value;
    case HSA_SIGNAL_CONDITION_GTE: return value >= packet->value;
    default: unsupported("barrier condition", packet->cond);
    }
}

static bool packet_is_done(const union aql_packet *packet, uint8_t type, uint64_t started) {
    switch (type) {
    case HSA_PACKET_TYPE_KERNEL_DISPATCH:
        return (gpu_ticks() - started) * GPU_TICK_NS >= setting("KFD_STANDIN_DISPATCH_US") * 1000;
    case HSA_PACKET_TYPE_BARRIER_AND:
    case HSA_PACKET_TYPE_BARRIER_OR:
        return barrier_is_open(&packet->barrier, type == HSA_PACKET_TYPE_BARRIER_AND);
    case HSA_PACKET_TYPE_VENDOR_SPECIFIC: /* The other format holds PM4, which is skipped. */
        return packet->vendor.header.AmdFormat != HSA_AMD_PACKET_TYPE_BARRIER_VALUE ||
               value_barrier_is_open(&packet->vendor);
    default: unsupported("AQL packet type", type);
    }
}

static void complete(amd_signal_t *signal, bool profiling, uint64_t started) {
    if (profiling) {
        uint64_t ended = gpu_ticks();
        signal->start_ts = started;
        signal->end_ts = ended > started ? ended : started + 1;
    }
    /* Read first: the owner may destroy the signal once it has changed. */
    uint32_t event_id = signal->event_mailbox_ptr ? signal->event_id : 0;
    __atomic_fetch_sub(&signal->value, 1, __ATOMIC_ACQ_REL);
    fire_event(event_id);
}

/* Retires the packet at the head of an AQL queue, if it is ready. */
bool step_aql(struct queue *queue) {
    const amd_queue_t *descriptor =
        POINTER((uintptr_t)queue->read_index - offsetof(amd_queue_t, read_dispatch_id));
    uint64_t index = LOAD(queue->read_index);
    union aql_packet *packet = (void *)(queue->ring + index * sizeof *packet % queue->ring_bytes);
    uint8_t type = (uint8_t)LOAD(&packet->header);
    if (type == HSA_PACKET_TYPE_INVALID)
        return false;
    if (!queue->started)
        queue->started = gpu_ticks();
    if (!packet_is_done(packet, type, queue->started))
        return false;

    amd_signal_t *signal = POINTER(packet->barrier.completion_signal.handle);
    bool profiling = descriptor->queue_properties & AMD_QUEUE_PROPERTIES_ENABLE_PROFILING;
    void *after = type == HSA_PACKET_TYPE_BARRIER_AND ? POINTER(packet->barrier.dep_signal[0].handle) : NULL;
    LOG("queue %td packet %lu type %u signal %p after %p\n", queue - queues, index, type, (void *)signal, after);
    STORE(&packet->header, HSA_PACKET_TYPE_INVALID);
    STORE(queue->read_index, index + 1);
    if (signal)
        complete(signal, profiling, queue->started);
    queue->started = 0;
    return true;
}
