/* The packets of compute queues, and the parts that look at them. */
#pragma once
#include "standin.h"

#include <hsa/amd_hsa_signal.h>
#include <hsa/hsa_ext_amd.h>

/* hsa_amd_ext_kernel_dispatch_packet_t, which is newer than the headers that this builds with. */
enum { EXTENDED_DISPATCH_FORMAT = 3 };
struct extended_dispatch {
    uint16_t header;
    uint8_t format, setup;
    uint16_t workgroup_size[3], reserved;
    uint32_t cluster_count_x;
    uint16_t cluster_count_y, cluster_count_z;
    uint8_t cluster_size[3], hints;
    uint32_t private_segment_size, group_segment_size;
    uint64_t kernel_object, kernarg_address;
    hsa_signal_t dep_signal, completion_signal;
};

union packet {
    uint16_t header;
    hsa_kernel_dispatch_packet_t kernel; /* Every kind keeps its completion signal where this does. */
    struct extended_dispatch extended;
    hsa_barrier_and_packet_t barrier;
    hsa_amd_barrier_value_packet_t vendor;
};
_Static_assert(sizeof(union packet) == 64, "one slot of a ring");

/* A packet as it was when the GPU first saw it valid and below the write index. */
struct published {
    union packet packet;
    uint64_t ready_at; /* When a doorbell had announced it too. */
};

static inline uint8_t type_of(const union packet *packet) { return (uint8_t)LOAD(&packet->header); }

static inline bool is_extended(const union packet *packet) {
    return type_of(packet) == HSA_PACKET_TYPE_VENDOR_SPECIFIC &&
           packet->extended.format == EXTENDED_DISPATCH_FORMAT;
}

static inline bool is_kernel(const union packet *packet) {
    return type_of(packet) == HSA_PACKET_TYPE_KERNEL_DISPATCH || is_extended(packet);
}

static inline amd_signal_t *signal_of(const union packet *packet) {
    return POINTER(packet->kernel.completion_signal.handle);
}

static inline uint64_t slot_count(const struct queue *queue) { return queue->ring_bytes / sizeof(union packet); }

static inline union packet *slot_at(const struct queue *queue, uint64_t index) {
    return (union packet *)queue->ring + index % slot_count(queue);
}

static inline struct published *published_at(const struct queue *queue, uint64_t index) {
    return &queue->published[index % slot_count(queue)];
}

#pragma GCC visibility push(hidden)

/* judge.c: each ends the process if it finds a rule broken. */
void judge_doorbell(const struct queue *queue, uint64_t doorbell, uint64_t write_index);
void judge_new_packets(struct queue *queue); /* Fills `published`. */
void judge_completion(const struct queue *queue, uint64_t index, uint64_t end_stamp);
void forget_packets(const struct queue *queue);

/* blit.c */
void run_blit(const union packet *packet);

/* kernel_log.c */
void log_kernel(const struct queue *queue, uint64_t index, uint64_t start, uint64_t end);

#pragma GCC visibility pop
