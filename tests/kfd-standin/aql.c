/* Compute queues. Kernels complete without running. */
#include "aql.h"

#include <hsa/amd_hsa_queue.h>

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

/* Whether the signals that the packet depends on let it through. */
static bool is_open(const union packet *packet) {
    uint8_t type = type_of(packet);
    switch (type) {
    case HSA_PACKET_TYPE_KERNEL_DISPATCH: return true;
    case HSA_PACKET_TYPE_BARRIER_AND:
    case HSA_PACKET_TYPE_BARRIER_OR: return barrier_is_open(&packet->barrier, type == HSA_PACKET_TYPE_BARRIER_AND);
    case HSA_PACKET_TYPE_VENDOR_SPECIFIC:
        switch (packet->extended.format) {
        case HSA_AMD_PACKET_TYPE_BARRIER_VALUE: return value_barrier_is_open(&packet->vendor);
        case EXTENDED_DISPATCH_FORMAT:
            return !packet->extended.dep_signal.handle || signal_value(packet->extended.dep_signal) == 0;
        default: return true; /* Such as PM4 commands, which are skipped. */
        }
    default: unsupported("AQL packet type", type);
    }
}

static amd_queue_t *descriptor_of(const struct queue *queue) {
    return POINTER((uintptr_t)queue->read_index - offsetof(amd_queue_t, read_dispatch_id));
}

/* The GPU asks for more scratch memory with the queue's signal, which ROCr clears when it is there. */
static bool has_scratch(const struct queue *queue, const union packet *packet) {
    enum { INSUFFICIENT_SCRATCH = 1 };
    if (!settings()->scratch || type_of(packet) != HSA_PACKET_TYPE_KERNEL_DISPATCH)
        return true;
    const amd_queue_t *descriptor = descriptor_of(queue);
    if (signal_value(descriptor->queue_inactive_signal) != 0)
        return false;
    if (packet->kernel.private_segment_size <= descriptor->scratch_wave64_lane_byte_size)
        return true;
    amd_signal_t *signal = POINTER(descriptor->queue_inactive_signal.handle);
    STORE(&signal->value, INSUFFICIENT_SCRATCH);
    fire_event(signal->event_mailbox_ptr ? signal->event_id : 0);
    return false;
}

/* When the packet at the head of the queue ended, or 0 if it has not.
 *
 * A kernel starts as soon as it was there and the queue was free, and ends on time, even if this
 * thread was asleep then. So short kernels follow each other without a gap, as on hardware. */
static uint64_t end_of(struct queue *queue, const struct published *head) {
    const union packet *packet = &head->packet;
    if (!queue->started)
        queue->started = MAX(queue->free_at, head->ready_at);
    if (!queue->due) {
        if (!is_open(packet) || !has_scratch(queue, packet))
            return 0;
        if (!is_kernel(packet)) {
            uint64_t now = gpu_ticks();
            return MAX(now, queue->started + 1);
        }
        if (is_extended(packet) && packet->extended.dep_signal.handle)
            queue->started = gpu_ticks();
        queue->due = queue->started + MAX(settings()->dispatch_ticks, 1);
        if (signal_of(packet))
            queue->due += settings()->signal_ticks;
    }
    return gpu_ticks() >= queue->due ? queue->due : 0;
}

static bool is_profiled(const struct queue *queue) {
    return descriptor_of(queue)->queue_properties & AMD_QUEUE_PROPERTIES_ENABLE_PROFILING;
}

static void count_down(amd_signal_t *signal) {
    /* Read first: the owner may destroy the signal once it has changed. */
    uint32_t event_id = signal->event_mailbox_ptr ? signal->event_id : 0;
    __atomic_fetch_sub(&signal->value, 1, __ATOMIC_ACQ_REL);
    fire_event(event_id);
}

static uint64_t at_half_speed(uint64_t ticks) {
    static uint64_t origin;
    if (!origin)
        origin = ticks;
    return (origin + ticks) / 2;
}

/* Retires the packet at the head of an AQL queue, if it is ready. */
bool step_aql(struct queue *queue) {
    uint64_t index = queue->consumed_end;
    if (index == queue->ready_end)
        return false;
    const union packet *packet = &published_at(queue, index)->packet;
    uint64_t end = end_of(queue, published_at(queue, index)), start = queue->started;
    if (!end)
        return false;
    queue->free_at = end;
    queue->started = queue->due = 0;

    if (is_kernel(packet)) {
        run_blit(packet);
        queue->kernels++;
        if (settings()->untimed_every && queue->kernels % settings()->untimed_every == 0)
            start = end = 0;
        log_kernel(queue, index, start, end);
    } else if (settings()->slow_barrier_clock) {
        start = at_half_speed(start);
        end = at_half_speed(end);
    }
    amd_signal_t *signal = signal_of(packet);
    bool stamps = signal && is_profiled(queue);
    judge_completion(queue, index, stamps ? end : 0);
    LOG("queue %u packet %lu type %u signal %p after %p\n", queue->number, index, type_of(packet), (void *)signal,
        type_of(packet) == HSA_PACKET_TYPE_BARRIER_AND ? POINTER(packet->barrier.dep_signal[0].handle) : NULL);

    STORE(&slot_at(queue, index)->header, HSA_PACKET_TYPE_INVALID);
    STORE(queue->read_index, ++queue->consumed_end);
    if (stamps) {
        signal->start_ts = start;
        signal->end_ts = end;
    }
    if (signal)
        count_down(signal);
    return true;
}
