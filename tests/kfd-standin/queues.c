/* The life of a queue, and the thread that consumes them all. */
#include "aql.h"

#include <sys/prctl.h>

#define DOORBELL_QUIET UINT64_MAX

static struct queue queues[MAX_QUEUES];
static bool engine_running;

/* As on hardware, work that no doorbell announced stays in the ring. */
static void poll_doorbell(struct queue *queue) {
    uint64_t doorbell = __atomic_exchange_n(&doorbells[queue - queues], DOORBELL_QUIET, __ATOMIC_ACQ_REL);
    if (doorbell != DOORBELL_QUIET) {
        queue->announced = LOAD(queue->write_index);
        judge_doorbell(queue, doorbell, queue->announced);
    }
    if (!queue->is_aql)
        return;
    judge_new_packets(queue);
    /* The clock is read last, so that no packet seems to start before it was announced. */
    uint64_t end = MIN(queue->announced, queue->published_end);
    for (uint64_t now = queue->ready_end < end ? gpu_ticks() : 0; queue->ready_end < end; queue->ready_end++)
        published_at(queue, queue->ready_end)->ready_at = now;
}

/* Does the work that is due, and returns whether there was any. */
static bool advance(struct queue *queue) {
    enum { BATCH = 1024 }; /* Then the other queues and the ioctls get a turn. */
    unsigned done = 0;
    while (done < BATCH && !queue->paused && *queue->read_index < queue->announced &&
           (queue->is_aql ? step_aql(queue) : step_sdma(queue)))
        done++;
    return done > 0;
}

/* The GPUs. A doorbell is a plain store, so this polls, napping for longer the longer nothing
 * happens, but not past the end of a kernel. It ends with the last queue. */
static void *engine(void *unused) {
    enum { SHORTEST_NAP_NS = 40000, LONGEST_NAP_NS = 2000000 };
    prctl(PR_SET_TIMERSLACK, 1000);
    for (uint64_t nap = SHORTEST_NAP_NS;;) {
        struct queue *live[MAX_QUEUES];
        size_t count = 0;
        bool progressed = false;
        uint64_t due = UINT64_MAX;
        lock();
        for (struct queue *queue = queues; queue < queues + MAX_QUEUES; queue++)
            if (queue->in_use)
                poll_doorbell(live[count++] = queue);
        for (size_t i = 0; i < count; i++) {
            progressed |= advance(live[i]);
            if (live[i]->due && !live[i]->paused)
                due = MIN(due, live[i]->due * GPU_TICK_NS);
        }
        engine_running = count > 0;
        unlock();
        if (count == 0)
            return unused;
        nap = progressed ? SHORTEST_NAP_NS : MIN(nap + nap / 4, LONGEST_NAP_NS);
        uint64_t now = now_ns(CLOCK_BOOTTIME);
        uint64_t until_due = MAX(due, now + SHORTEST_NAP_NS) - now;
        nanosleep(&(struct timespec){.tv_nsec = MIN(nap, until_due)}, NULL);
    }
}

/* The thread inherits the lock's blocking of all signals, so it never takes the application's. */
static int start_engine(void) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, engine, NULL) != 0)
        return ENOMEM;
    pthread_setname_np(thread, "kfd-standin");
    pthread_detach(thread);
    engine_running = true;
    return 0;
}

int create_queue(struct kfd_ioctl_create_queue_args *args) {
    static unsigned created;
    bool is_aql = args->queue_type == KFD_IOC_QUEUE_TYPE_COMPUTE_AQL;
    if (!is_aql && args->queue_type != KFD_IOC_QUEUE_TYPE_SDMA && args->queue_type != KFD_IOC_QUEUE_TYPE_SDMA_XGMI)
        return EINVAL;
    uint32_t id = 0;
    while (id < MAX_QUEUES && queues[id].in_use)
        id++;
    if (id == MAX_QUEUES || (!engine_running && start_engine() != 0))
        return ENOMEM;
    struct queue queue = {.in_use = true,
                          .is_aql = is_aql,
                          .gpu = args->gpu_id - FIRST_GPU_ID,
                          .number = ++created,
                          .ring = POINTER(args->ring_base_address),
                          .ring_bytes = args->ring_size,
                          .read_index = POINTER(args->read_pointer_address),
                          .write_index = POINTER(args->write_pointer_address)};
    if (is_aql && !(queue.published = calloc(slot_count(&queue), sizeof *queue.published)))
        return ENOMEM;
    queues[id] = queue;
    doorbells[id] = DOORBELL_QUIET;
    args->queue_id = id;
    args->doorbell_offset = DOORBELL_OFFSET + id * sizeof *doorbells;
    return 0;
}

int update_queue(const struct kfd_ioctl_update_queue_args *args) {
    if (args->queue_id >= MAX_QUEUES)
        return EINVAL;
    queues[args->queue_id].paused = args->queue_percentage == 0;
    return 0;
}

static void forget_queue(struct queue *queue) {
    forget_packets(queue);
    free(queue->published);
    *queue = (struct queue){0};
}

int destroy_queue(const struct kfd_ioctl_destroy_queue_args *args) {
    if (args->queue_id >= MAX_QUEUES)
        return EINVAL;
    forget_queue(&queues[args->queue_id]);
    return 0;
}

void forget_queues(void) {
    engine_running = false;
    for (size_t id = 0; id < MAX_QUEUES; id++)
        forget_queue(&queues[id]);
}
