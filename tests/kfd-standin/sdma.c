/* Copy queues. Unlike kernels, copies do move their bytes. */
#include "standin.h"

/* The SDMA commands ROCr emits for copies: opcode | sub-opcode << 8. */
enum {
    SDMA_NOP = 0x000,
    SDMA_COPY = 0x001,
    SDMA_COPY_BOX = 0x401,
    SDMA_FENCE = 0x005,
    SDMA_TRAP = 0x006,
    SDMA_POLL = 0x008,
    SDMA_ATOMIC_ADD = 0x00a,
    SDMA_TIMESTAMP = 0x20d,
};

static uint64_t join(const uint32_t *words) { return words[0] | (uint64_t)words[1] << 32; }

/* One row of a box. `side` is five words: address, origin and pitches, in elements. */
static void *box_row(const uint32_t *side, uint64_t element, uint64_t y, uint64_t z) {
    uint64_t row_pitch = (side[3] >> 13) + 1, slice_pitch = (side[4] & 0xfffffff) + 1;
    y += side[2] >> 16 & 0x3fff;
    z += side[3] & 0x7ff;
    return host_pointer(join(side) + element * ((side[2] & 0x3fff) + y * row_pitch + z * slice_pitch));
}

static void copy_box(const uint32_t *word) {
    uint64_t element = UINT64_C(1) << (word[0] >> 29);
    for (uint64_t z = 0; z <= (word[12] & 0x7ff); z++)
        for (uint64_t y = 0; y <= (word[11] >> 16 & 0x3fff); y++)
            memmove(box_row(word + 6, element, y, z), box_row(word + 1, element, y, z),
                    element * ((word[11] & 0x3fff) + 1));
}

static void copy(const uint32_t *word) {
    static uint64_t copies;
    char *to = host_pointer(join(word + 5));
    memmove(to, host_pointer(join(word + 3)), (size_t)(word[1] & 0x3fffffff) + 1);
    if (settings()->corrupt_every && ++copies % settings()->corrupt_every == 0)
        ++*to;
}

/* Runs one SDMA command; returns its length in words, or 0 if it has to wait. */
static unsigned run_sdma(struct queue *queue, const uint32_t *word) {
    switch (word[0] & 0xffff) {
    case SDMA_NOP:
        return 1 + (word[0] >> 16 & 0x3fff);
    case SDMA_COPY:
        copy(word);
        return 7;
    case SDMA_COPY_BOX:
        copy_box(word);
        return 13;
    case SDMA_FENCE:
        queue->last_fence = word[3];
        STORE((uint32_t *)POINTER(join(word + 1)), word[3]);
        return 4;
    case SDMA_TRAP:
        fire_event(queue->last_fence);
        return 2;
    case SDMA_POLL: /* With bit 31 it waits for memory to match; without, it flushes a cache. */
        return word[0] >> 31 && (LOAD((uint32_t *)POINTER(join(word + 1))) & word[4]) != word[3]
                   ? 0
                   : 6;
    case SDMA_ATOMIC_ADD:
        __atomic_fetch_add((uint64_t *)POINTER(join(word + 1)), join(word + 3), __ATOMIC_ACQ_REL);
        return 8;
    case SDMA_TIMESTAMP:
        STORE((uint64_t *)POINTER(join(word + 1)), gpu_ticks());
        return 3;
    default: unsupported("SDMA command", word[0]);
    }
}

bool step_sdma(struct queue *queue) {
    uint64_t offset = LOAD(queue->read_index);
    unsigned words = run_sdma(queue, (const void *)(queue->ring + offset % queue->ring_bytes));
    STORE(queue->read_index, offset + words * sizeof(uint32_t));
    return words > 0;
}
