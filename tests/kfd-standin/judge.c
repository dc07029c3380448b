/* Rules that hardware does not check, but punishes with hangs and wrong results. */
#include "aql.h"

#include <search.h>

#define BROKEN(queue, format, ...) FAIL("broken rule on queue %u: " format "\n", (queue)->number, __VA_ARGS__)

/* The completion signal of kernels that are published and not yet complete. */
struct signal_use {
    const amd_signal_t *signal;
    int64_t kernels;
    bool counts_to_zero; /* It was positive when the first of them was published. */
    bool has_stamps;
};
static void *uses; /* A tree of them. */

static int compare_uses(const void *left, const void *right) {
    const struct signal_use *a = left, *b = right;
    return (a->signal > b->signal) - (a->signal < b->signal);
}

static struct signal_use *use_of(const amd_signal_t *signal) {
    struct signal_use **found = tfind(&(struct signal_use){.signal = signal}, &uses, compare_uses);
    if (found)
        return *found;
    struct signal_use *use = malloc(sizeof *use);
    if (!use)
        FAIL("out of memory\n");
    *use = (struct signal_use){.signal = signal,
                               .counts_to_zero = LOAD(&signal->value) > 0,
                               .has_stamps = LOAD(&signal->end_ts) != 0};
    tsearch(use, &uses, compare_uses);
    return use;
}

static void end_use(struct signal_use *use) {
    if (--use->kernels == 0) {
        tdelete(use, &uses, compare_uses);
        free(use);
    }
}

/* Kernels may share a signal, and its owner may add to it. But each kernel needs a count of its own,
 * or else the signal reaches zero, which says that all is done, while one is still in flight. */
static void judge_use(const struct queue *queue, uint64_t index, const struct signal_use *use) {
    int64_t value = LOAD(&use->signal->value);
    if (use->counts_to_zero && value < use->kernels)
        BROKEN(queue, "a signal in use was reused: %p of packet %lu has the value %ld, with %ld kernels in flight",
               (void *)use->signal, index, value, use->kernels);
    if (use->has_stamps && LOAD(&use->signal->end_ts) == 0)
        BROKEN(queue, "a signal in use was reused: %p had its timestamps cleared, with packet %lu in flight",
               (void *)use->signal, index);
}

static const amd_signal_t *kernel_signal(const struct queue *queue, uint64_t index) {
    const union packet *packet = &published_at(queue, index)->packet;
    return is_kernel(packet) ? signal_of(packet) : NULL;
}

void judge_doorbell(const struct queue *queue, uint64_t doorbell, uint64_t write_index) {
    /* An AQL doorbell names the last packet, and an SDMA doorbell the byte after the last. */
    if (doorbell + queue->is_aql > write_index && !settings()->any_doorbell)
        BROKEN(queue, "the doorbell passed the write index: it rang for %lu, and the index is %lu", doorbell,
               write_index);
}

void judge_new_packets(struct queue *queue) {
    uint64_t index = queue->published_end, end = LOAD(queue->write_index);
    end = MIN(end, queue->consumed_end + slot_count(queue));
    for (; index < end && type_of(slot_at(queue, index)) != HSA_PACKET_TYPE_INVALID; index++) {
        published_at(queue, index)->packet = *slot_at(queue, index);
        const amd_signal_t *signal = kernel_signal(queue, index);
        if (signal) {
            struct signal_use *use = use_of(signal);
            use->kernels++;
            judge_use(queue, index, use);
        }
    }
    queue->published_end = index;
}

/* Comes just before the packet's signal gets `end_stamp` and is counted down. */
void judge_completion(const struct queue *queue, uint64_t index, uint64_t end_stamp) {
    const uint8_t *was = (void *)&published_at(queue, index)->packet, *is = (void *)slot_at(queue, index);
    if (memcmp(was, is, sizeof(union packet)) != 0) {
        size_t byte = 0;
        while (byte < sizeof(union packet) - 1 && was[byte] == is[byte])
            byte++;
        BROKEN(queue, "a published packet changed: byte %zu of packet %lu", byte, index);
    }
    const amd_signal_t *signal = kernel_signal(queue, index);
    if (signal) {
        struct signal_use *use = use_of(signal);
        judge_use(queue, index, use);
        use->has_stamps = end_stamp != 0;
        end_use(use);
    }
}

/* Touches neither the ring nor the signals, which may be gone. */
void forget_packets(const struct queue *queue) {
    for (uint64_t index = queue->consumed_end; index < queue->published_end; index++)
        if (kernel_signal(queue, index))
            end_use(use_of(kernel_signal(queue, index)));
}
