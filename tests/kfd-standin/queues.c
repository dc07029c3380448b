/* The life of a queue, and the thread that consumes them all. */
#include "standin.h"

#include <signal.h>

#define DOORBELL_QUIET UINT64_MAX

struct queue queues[MAX_QUEUES];
static bool engine_running;

/* As on hardware, work that no doorbell announced stays in the ring. */
static bool step(struct queue *queue) {
    uint64_t *doorbell = &doorbells[queue - queues];
    if (__atomic_exchange_n(doorbell, DOORBELL_QUIET, __ATOMIC_ACQ_REL) != DOORBELL_QUIET)
        queue->announced = LOAD(queue->write_index);
    if (queue->paused || LOAD(queue->read_index) >= queue->announced)
        return false;
    return queue->is_aql ? step_aql(queue) : step_sdma(queue);
}

/* The GPU. A doorbell is a plain store, so this polls, napping for longer the
 * longer nothing happens. It ends with the last queue. */
static void *engine(void *unused) {
    enum { SHORTEST_NAP_US = 20, LONGEST_NAP_US = 2000, BATCH = 256 };
    for (unsigned nap = SHORTEST_NAP_US;;) {
        bool any_queue = false, progressed = false;
        pthread_mutex_lock(&lock);
        for (struct queue *queue = queues; queue < queues + MAX_QUEUES; queue++) {
            any_queue |= queue->in_use;
            for (unsigned n = 0; n < BATCH && queue->in_use && step(queue); n++)
                progressed = true;
        }
        engine_running = any_queue;
        pthread_mutex_unlock(&lock);
        if (!any_queue)
            return unused;
        if (progressed)
            nap = SHORTEST_NAP_US;
        else if (nap < LONGEST_NAP_US)
            nap += nap / 4;
        usleep(nap);
    }
}

/* The thread blocks all signals, so that it never takes the application's. */
static int start_engine(void) {
    sigset_t all, previous;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    int error = pthread_create(&thread, NULL, engine, NULL);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (error)
        return ENOMEM;
    pthread_setname_np(thread, "kfd-standin");
    pthread_detach(thread);
    engine_running = true;
    return 0;
}

int create_queue(struct kfd_ioctl_create_queue_args *args) {
    bool is_aql = args->queue_type == KFD_IOC_QUEUE_TYPE_COMPUTE_AQL;
    if (!is_aql && args->queue_type != KFD_IOC_QUEUE_TYPE_SDMA)
        return EINVAL;
    uint32_t id = 0;
    while (id < MAX_QUEUES && queues[id].in_use)
        id++;
    if (id == MAX_QUEUES || (!engine_running && start_engine() != 0))
        return ENOMEM;
    queues[id] = (struct queue){.in_use = true,
                                .is_aql = is_aql,
                                .ring = POINTER(args->ring_base_address),
                                .ring_bytes = args->ring_size,
                                .read_index = POINTER(args->read_pointer_address),
                                .write_index = POINTER(args->write_pointer_address)};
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

int destroy_queue(const struct kfd_ioctl_destroy_queue_args *args) {
    if (args->queue_id >= MAX_QUEUES)
        return EINVAL;
    queues[args->queue_id].in_use = false;
    return 0;
}

void forget_queues(void) {
    engine_running = false;
    memset(queues, 0, sizeof queues);
}
