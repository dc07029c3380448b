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

#define GPU_ID 4242
#define RENDER_MINOR 128
#define VRAM_BYTES 4294967296
#define GPU_TICK_NS 10 /* Not 1, so that untranslated timestamps look wrong. */
#define MAX_QUEUES 256

#define TEXT_(x) #x
#define TEXT(x) TEXT_(x)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define POINTER(address) ((void *)(uintptr_t)(address))
#define LOAD(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
#define STORE(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)
#define LOG(...) \
    (setting("KFD_STANDIN_LOG") ? (void)fprintf(stderr, "kfd-standin: " __VA_ARGS__) : (void)0)

/* The definition of `name` that this library hides. */
#define NEXT(name)                                      \
    ({                                                  \
        static void *next;                              \
        if (!LOAD(&next))                               \
            STORE(&next, dlsym(RTLD_NEXT, #name));      \
        (__typeof__(&name))LOAD(&next);                 \
    })

static inline unsigned long setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : 0;
}

static inline bool has_gpu(void) { return setting("KFD_STANDIN_GPU") == 1; }

static inline uint64_t now_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline uint64_t gpu_ticks(void) { return now_ns(CLOCK_BOOTTIME) / GPU_TICK_NS; }

static inline _Noreturn void unsupported(const char *what, unsigned code) {
    fprintf(stderr, "kfd-standin: unsupported %s %#x\n", what, code);
    abort();
}

enum {
    DOORBELL_OFFSET = 0, /* Given 0x10000, libhsakmt 5.2 still mapped offset 0. */
    EVENT_PAGE_OFFSET = 0x8000,
    LOWEST_ADDRESS = 0x200000,
};

struct queue {
    bool in_use, is_aql, paused;
    char *ring;
    uint64_t ring_bytes;
    uint64_t *read_index, *write_index; /* In packets for AQL, in bytes for SDMA. */
    uint64_t announced;                 /* The write index when the doorbell last rang. */
    uint64_t started;                   /* AQL: when the current packet began, or 0. */
    uint32_t last_fence;                /* SDMA: the event id that the next trap fires. */
};

/* Only the C library and libdrm functions that the stand-in replaces are exported.
 * Below, a function that returns int gives 0 or an errno, and expects `lock` to be held. */
#pragma GCC visibility push(hidden)

/* ioctl.c: guards the backing file, allocations, events and queues. */
extern pthread_mutex_t lock;

/* memory.c */
extern uint64_t *doorbells; /* Our own mapping; one slot per queue. */
int open_device(void);      /* Takes the lock itself, and returns a descriptor or -1. */
bool is_device(int fd);
int get_apertures(struct kfd_ioctl_get_process_apertures_new_args *args);
uint64_t free_vram(void);
int allocate(struct kfd_ioctl_alloc_memory_of_gpu_args *args);
int release(const struct kfd_ioctl_free_memory_of_gpu_args *args);
void *host_pointer(uint64_t address);
bool forget_memory(void);

/* events.c */
int create_event(struct kfd_ioctl_create_event_args *args);
int fire_event(uint32_t id);
int clear_event(uint32_t id, bool destroy);
int wait_events(struct kfd_ioctl_wait_events_args *args);
void forget_events(void);

/* queues.c */
extern struct queue queues[MAX_QUEUES];
int create_queue(struct kfd_ioctl_create_queue_args *args);
int update_queue(const struct kfd_ioctl_update_queue_args *args);
int destroy_queue(const struct kfd_ioctl_destroy_queue_args *args);
void forget_queues(void);

/* aql.c and sdma.c: each does one piece of a queue's work, unless that has to wait. */
bool step_aql(struct queue *queue);
bool step_sdma(struct queue *queue);

#pragma GCC visibility pop
