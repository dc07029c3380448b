/* Events: the interrupts that blocked waits sleep on. */
#include "standin.h"

#include <limits.h>
#include <linux/futex.h>
#include <sys/syscall.h>

struct event {
    bool in_use, auto_reset, is_signal;
    bool pending; /* Fired, and no wait has consumed that yet. */
    uint64_t age; /* One more than the number of times fired. */
    uint64_t fired_at; /* The value of `firings` when it last fired. */
};
static struct event events[KFD_SIGNAL_EVENT_LIMIT];
/* A futex, since a condition variable would sleep with the lock's signals blocked. Waiters name
 * their events by one of 32 bits, so that few wake in vain. */
static uint32_t changes;
static unsigned sleepers;
static uint64_t firings;

static uint32_t bit_of(uint32_t id) { return UINT32_C(1) << id % 32; }

static void wake_waiters(uint32_t id) {
    STORE(&changes, changes + 1);
    if (sleepers)
        syscall(SYS_futex, &changes, FUTEX_WAKE_BITSET_PRIVATE, INT_MAX, NULL, NULL, bit_of(id));
}

static void sleep_until(const struct timespec *deadline, uint32_t bits) {
    uint32_t seen = changes;
    sleepers++;
    unlock();
    syscall(SYS_futex, &changes, FUTEX_WAIT_BITSET_PRIVATE, seen, deadline, NULL, bits);
    lock();
    sleepers--;
}

static struct event *find_event(uint32_t id) {
    return id < COUNT(events) && events[id].in_use ? &events[id] : NULL;
}

int create_event(struct kfd_ioctl_create_event_args *args) {
    for (uint32_t id = 1; id < COUNT(events); id++) {
        if (events[id].in_use)
            continue;
        events[id] = (struct event){.in_use = true,
                                    .auto_reset = args->auto_reset,
                                    .is_signal = args->event_type == KFD_IOC_EVENT_SIGNAL,
                                    .age = 1};
        args->event_id = args->event_slot_index = args->event_trigger_data = id;
        args->event_page_offset = EVENT_PAGE_OFFSET;
        return 0;
    }
    return ENOSPC;
}

int fire_event(uint32_t id) {
    struct event *event = find_event(id);
    if (!event)
        return EINVAL;
    event->pending = true;
    event->age++;
    event->fired_at = ++firings;
    wake_waiters(id);
    return 0;
}

int clear_event(uint32_t id, bool destroy) {
    struct event *event = find_event(id);
    if (!event)
        return EINVAL;
    event->pending = false;
    if (destroy) {
        event->in_use = false;
        wake_waiters(id);
    }
    return 0;
}

/* Since interface 1.14 a waiter passes the age it last saw (0: none) in the
 * first eight bytes of an entry, so that several threads can share an event. */
static uint64_t seen_age(const struct kfd_event_data *entry) {
    uint64_t age;
    memcpy(&age, entry, sizeof age);
    return events[entry->event_id].is_signal ? age : 0;
}

/* The driver wakes every thread that is waiting, though the first resets the event. */
static bool has_fired(const struct kfd_event_data *entry, uint64_t wait_began) {
    const struct event *event = &events[entry->event_id];
    return event->pending || event->fired_at > wait_began ||
           (seen_age(entry) != 0 && seen_age(entry) != event->age);
}

int wait_events(struct kfd_ioctl_wait_events_args *args) {
    struct kfd_event_data *entries = POINTER(args->events_ptr);
    uint64_t end = now_ns(CLOCK_MONOTONIC) + (uint64_t)args->timeout * 1000000;
    struct timespec deadline = {(time_t)(end / 1000000000), (long)(end % 1000000000)};
    for (uint64_t began = firings;;) {
        uint32_t fired = 0, bits = bit_of(0);
        for (uint32_t i = 0; i < args->num_events; i++) {
            if (!find_event(entries[i].event_id))
                return EINVAL;
            fired += has_fired(&entries[i], began);
            bits |= bit_of(entries[i].event_id);
        }
        if (args->wait_for_all ? fired == args->num_events : fired > 0)
            break;
        if (now_ns(CLOCK_MONOTONIC) >= end) {
            args->wait_result = KFD_IOC_WAIT_RESULT_TIMEOUT;
            return 0;
        }
        sleep_until(&deadline, bits);
    }
    for (uint32_t i = 0; i < args->num_events; i++) {
        struct event *event = &events[entries[i].event_id];
        if (seen_age(&entries[i]) != 0)
            memcpy(&entries[i], &event->age, sizeof event->age);
        if (event->auto_reset)
            event->pending = false;
    }
    args->wait_result = KFD_IOC_WAIT_RESULT_COMPLETE;
    return 0;
}

void forget_events(void) {
    memset(events, 0, sizeof events);
    sleepers = 0;
}
