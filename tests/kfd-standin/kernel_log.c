/* A CSV file with a row for each kernel, against which tests check a trace. */
#include "aql.h"

#include <fcntl.h>
#include <sys/file.h>

static int open_log(const char *path) {
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (fd < 0)
        FAIL("cannot write %s: %m\n", path);
    flock(fd, LOCK_EX); /* Several processes may share the file. */
    if (lseek(fd, 0, SEEK_END) == 0)
        dprintf(fd, "Process,Gpu,Queue,Index,Owner,Kernel_Object,Grid_X,Grid_Y,Grid_Z,Start,End\n");
    flock(fd, LOCK_UN);
    return fd;
}

/* Unbuffered: the process may end as soon as the kernel's signal says that it is complete. */
void log_kernel(const struct queue *queue, uint64_t index, uint64_t start, uint64_t end) {
    static int fd = -1;
    if (!settings()->kernel_log)
        return;
    if (fd < 0)
        fd = open_log(settings()->kernel_log);

    const union packet *packet = &published_at(queue, index)->packet;
    uint64_t grid[3] = {packet->kernel.grid_size_x, packet->kernel.grid_size_y, packet->kernel.grid_size_z};
    if (is_extended(packet)) {
        const struct extended_dispatch *it = &packet->extended;
        const uint64_t clusters[3] = {it->cluster_count_x, it->cluster_count_y, it->cluster_count_z};
        for (int axis = 0; axis < 3; axis++)
            grid[axis] = clusters[axis] * it->cluster_size[axis] * it->workgroup_size[axis];
    }
    /* ROCr loads a program's code into the GPU's memory, and keeps its own in the host's. */
    uint64_t object = packet->kernel.kernel_object;
    char row[256];
    int length = snprintf(row, sizeof row, "%d,%u,%u,%lu,%s,%lu,%lu,%lu,%lu,%lu,%lu\n", getpid(), queue->gpu,
                          queue->number, index, is_in_vram(object) || !object ? "program" : "rocr", object,
                          grid[0], grid[1], grid[2], start * GPU_TICK_NS, end * GPU_TICK_NS);
    if (write(fd, row, length) != length)
        FAIL("cannot write %s: %m\n", settings()->kernel_log);
}
