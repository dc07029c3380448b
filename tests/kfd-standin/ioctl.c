/* The way into the driver, and the lock that all of it shares. */
#include "standin.h"

#include <signal.h>
#include <stdarg.h>
#include <sys/ioctl.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static sigset_t holders_signals;

/* Signals wait for the holder, as they do for a system call: a handler may call the driver too. */
void lock(void) {
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    pthread_mutex_lock(&mutex);
    holders_signals = previous;
}

void unlock(void) {
    sigset_t previous = holders_signals;
    pthread_mutex_unlock(&mutex);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

static int get_clocks(struct kfd_ioctl_get_clock_counters_args *args) {
    args->system_clock_counter = args->cpu_clock_counter = now_ns(CLOCK_BOOTTIME);
    args->gpu_clock_counter = args->system_clock_counter / GPU_TICK_NS;
    args->system_clock_freq = 1000000000;
    return 0;
}

/* Returns 0 or an errno. Goes by number alone: argument sizes vary by release. */
static int handle_ioctl(unsigned number, void *args) {
    enum { EXPORT_DMABUF = 0x24, RUNTIME_ENABLE = 0x25 }; /* Newer than Debian 12's header. */
#define CASE(name) case _IOC_NR(AMDKFD_IOC_##name)
    switch (number) {
    CASE(GET_VERSION):
        *(struct kfd_ioctl_get_version_args *)args = (struct kfd_ioctl_get_version_args){1, 15};
        return 0;
    CASE(GET_PROCESS_APERTURES_NEW): return get_apertures(args);
    CASE(ALLOC_MEMORY_OF_GPU): return allocate(args);
    CASE(FREE_MEMORY_OF_GPU): return release(*(uint64_t *)args);
    case EXPORT_DMABUF: return export_buffer(args);
    CASE(MAP_MEMORY_TO_GPU):
    CASE(UNMAP_MEMORY_FROM_GPU): { /* The two have the same layout. */
        struct kfd_ioctl_map_memory_to_gpu_args *map = args;
        map->n_success = map->n_devices;
        return 0;
    }
    CASE(AVAILABLE_MEMORY): {
        struct kfd_ioctl_get_available_memory_args *memory = args;
        memory->available = free_vram(memory->gpu_id);
        return 0;
    }
    CASE(SET_XNACK_MODE): { /* Negative asks; the mode is always off. */
        struct kfd_ioctl_set_xnack_mode_args *mode = args;
        if (mode->xnack_enabled > 0)
            return EPERM;
        mode->xnack_enabled = 0;
        return 0;
    }
    CASE(CREATE_EVENT): return create_event(args);
    CASE(SET_EVENT): return fire_event(*(uint32_t *)args); /* These three start with the id. */
    CASE(RESET_EVENT): return clear_event(*(uint32_t *)args, false);
    CASE(DESTROY_EVENT): return clear_event(*(uint32_t *)args, true);
    CASE(WAIT_EVENTS): return wait_events(args);
    CASE(CREATE_QUEUE): return create_queue(args);
    CASE(UPDATE_QUEUE): return update_queue(args);
    CASE(DESTROY_QUEUE): return destroy_queue(args);
    CASE(ACQUIRE_VM):
    CASE(ALLOC_QUEUE_GWS):
    CASE(GET_TILE_CONFIG):
    CASE(SET_CU_MASK):
    CASE(SET_MEMORY_POLICY):
    CASE(SET_SCRATCH_BACKING_VA):
    CASE(SET_TRAP_HANDLER):
    case RUNTIME_ENABLE: return 0;
    default: return ENOTTY;
    }
#undef CASE
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *args = va_arg(rest, void *);
    va_end(rest);
    if (_IOC_TYPE(request) != AMDKFD_IOCTL_BASE || !is_device(fd))
        return NEXT(ioctl)(fd, request, args);
    if (_IOC_NR(request) == _IOC_NR(AMDKFD_IOC_GET_CLOCK_COUNTERS))
        return get_clocks(args);
    if (_IOC_NR(request) == _IOC_NR(AMDKFD_IOC_CREATE_QUEUE))
        find_loaded_code();
    lock();
    int error = handle_ioctl(_IOC_NR(request), args);
    unlock();
    LOG("ioctl %#lx: error %d\n", _IOC_NR(request), error);
    if (error)
        errno = error;
    return error ? -1 : 0;
}

/* As with the real driver, a child starts with nothing. */
static void after_fork_in_child(void) {
    if (forget_memory()) {
        forget_queues();
        forget_events();
    }
    unlock();
}

__attribute__((constructor)) static void install_fork_handlers(void) {
    pthread_atfork(lock, unlock, after_fork_in_child);
}
