/* What the parts of the stand-in share. README.md says what it is for. */
#pragma once
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <linux/kfd_ioctl.h>

#define MAX_GPUS 8
#define FIRST_GPU_ID 4242
#define FIRST_RENDER_MINOR 128
#define VRAM_BYTES UINT64_C(4294967296)
#define GPU_TICK_NS 10 /* Not 1, so that untranslated timestamps look wrong. */
#define MAX_QUEUES 256

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define POINTER(address) ((void *)(uintptr_t)(address))
#define LOAD(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
#define STORE(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)
#define SAY(...) ((void)dprintf(STDERR_FILENO, "kfd-standin: " __VA_ARGS__))
#define LOG(...) (settings()->log ? SAY(__VA_ARGS__) : (void)0)
#define FAIL(...) (SAY(__VA_ARGS__), abort())

/* The definition of `name` that this library hides. */
#define NEXT(name)                                      \
    ({                                                  \
        static void *next;                              \
        if (!LOAD(&next))                               \
            STORE(&next, dlsym(RTLD_NEXT, #name));      \
        (__typeof__(&name))LOAD(&next);                 \
    })

static inline uint64_t now_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline uint64_t gpu_ticks(void) { return now_ns(CLOCK_BOOTTIME) / GPU_TICK_NS; }

static inline _Noreturn void unsupported(const char *what, unsigned code) {
    FAIL("unsupported %s %#x\n", what, code);
}

enum {
    DOORBELL_OFFSET = 0, /* Given 0x10000, libhsakmt 5.2 still mapped offset 0. */
    EVENT_PAGE_OFFSET = 0x8000,
    LOWEST_ADDRESS = 0x200000,
};

/* README.md describes these. */
struct settings {
    unsigned gpus;
    unsigned hidden_gpus; /* One bit for each. */
    uint64_t dispatch_ticks, untimed_every;
    uint64_t signal_ticks, corrupt_every;
    bool scratch, blit, slow_barrier_clock;
    bool no_sys_class, any_doorbell, log;
    const char *kernel_log;
};

struct queue {
    bool in_use, is_aql, paused;
    unsigned gpu;
    unsigned number; /* Counts from 1. Unlike the queue's id, it is never given out again. */
    char *ring;
    uint64_t ring_bytes;
    uint64_t *read_index, *write_index; /* In packets for AQL, in bytes for SDMA. */
    uint64_t announced;                 /* The write index when the doorbell last rang. */

    /* AQL only. Times are in ticks. */
    struct published *published; /* One for each slot of the ring. */
    uint64_t consumed_end;       /* Our own copy of the read index. */
    uint64_t ready_end;          /* The packets up to here are published and announced. */
    uint64_t published_end;      /* The packets up to here are in `published`. */
    uint64_t free_at;            /* The next packet starts no sooner. */
    uint64_t started;            /* When the current packet began, or 0. */
    uint64_t due;                /* When the current kernel ends, or 0. */
    uint64_t kernels;            /* How many have completed. */

    uint32_t last_fence; /* SDMA: the event id that the next trap fires. */
};

/* Only the C library and libdrm functions that the stand-in replaces are exported.
 * Below, a function that returns int gives 0 or an errno, and expects the lock to be held. */
#pragma GCC visibility push(hidden)

/* settings.c */
const struct settings *settings(void);
bool has_render_node(unsigned minor);

/* ioctl.c: the lock guards the backing file, allocations, events and queues. */
void lock(void);
void unlock(void);

/* memory.c */
extern uint64_t *doorbells; /* Our own mapping; one slot per queue. */
int open_device(void);      /* Takes the lock itself, and returns a descriptor or -1. */
bool is_device(int fd);
int get_apertures(struct kfd_ioctl_get_process_apertures_new_args *args);
uint64_t free_vram(uint32_t gpu_id);
int allocate(struct kfd_ioctl_alloc_memory_of_gpu_args *args);
int release(uint64_t handle);
int export_buffer(void *args);
int buffer_offset(uint64_t handle, uint64_t *offset);
int map_buffer(uint64_t handle, uint64_t offset, uint64_t size, uint64_t address);
int unmap_buffer(uint64_t address);
void *host_pointer(uint64_t address);
bool is_in_vram(uint64_t address);
bool forget_memory(void);

/* events.c */
int create_event(struct kfd_ioctl_create_event_args *args);
int fire_event(uint32_t id);
int clear_event(uint32_t id, bool destroy);
int wait_events(struct kfd_ioctl_wait_events_args *args);
void forget_events(void);

/* queues.c */
int create_queue(struct kfd_ioctl_create_queue_args *args);
int update_queue(const struct kfd_ioctl_update_queue_args *args);
int destroy_queue(const struct kfd_ioctl_destroy_queue_args *args);
void forget_queues(void);

/* blit.c */
void find_loaded_code(void);

/* aql.c and sdma.c: each does one piece of a queue's work, unless that has to wait. */
bool step_aql(struct queue *queue);
bool step_sdma(struct queue *queue);

#pragma GCC visibility pop
