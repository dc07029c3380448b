/* The environment variables, read once. */
#include "standin.h"

static struct settings values;

static unsigned long number(const char *name) {
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : 0;
}

static void read_settings(void) {
    values = (struct settings){
        .gpus = number("KFD_STANDIN_GPU"),
        .dispatch_ticks = number("KFD_STANDIN_DISPATCH_US") * 1000 / GPU_TICK_NS,
        .untimed_every = number("KFD_STANDIN_UNTIMED_EVERY"),
        .signal_ticks = number("KFD_STANDIN_SIGNAL_US") * 1000 / GPU_TICK_NS,
        .corrupt_every = number("KFD_STANDIN_CORRUPT_EVERY"),
        .slow_barrier_clock = number("KFD_STANDIN_SLOW_BARRIER_CLOCK"),
        .blit = number("KFD_STANDIN_BLIT"),
        .no_sys_class = number("KFD_STANDIN_NO_SYS_CLASS"),
        .any_doorbell = number("KFD_STANDIN_ANY_DOORBELL"),
        .scratch = number("KFD_STANDIN_SCRATCH"),
        .log = number("KFD_STANDIN_LOG"),
        .kernel_log = getenv("KFD_STANDIN_KERNEL_LOG"),
    };
    if (values.gpus > MAX_GPUS)
        FAIL("KFD_STANDIN_GPU is at most %d\n", MAX_GPUS);
    const char *hidden = getenv("KFD_STANDIN_HIDDEN_GPUS");
    for (unsigned gpu = 0; hidden && gpu < MAX_GPUS; gpu++)
        values.hidden_gpus |= (strchr(hidden, '0' + gpu) != NULL) << gpu;
}

const struct settings *settings(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    return &values;
}

bool has_render_node(unsigned minor) {
    unsigned gpu = minor - FIRST_RENDER_MINOR;
    return gpu < settings()->gpus && !(settings()->hidden_gpus >> gpu & 1);
}
