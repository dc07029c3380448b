/* Device files and memory. /dev/kfd and the render node are both one sparse memfd, which the
 * runtime maps for itself. An allocation's offset in it is its virtual address. */
#include "standin.h"

#include <fcntl.h>
#include <semaphore.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <sys/stat.h>

#define ADDRESS_LIMIT (UINT64_C(1) << 47)

static int backing_fd = -1;
static struct stat backing_identity;
uint64_t *doorbells;

struct allocation {
    struct allocation *next;
    uint64_t address, size;
    uint64_t host_address; /* Differs from `address` for pinned host memory. */
    bool is_vram;
};
static struct allocation *allocations;

static bool create_backing(void) {
    int fd = memfd_create("kfd-standin", MFD_CLOEXEC);
    if (fd < 0)
        return false;
    void *page = MAP_FAILED;
    if (ftruncate(fd, has_gpu() ? (off_t)ADDRESS_LIMIT : LOWEST_ADDRESS) == 0 &&
        fstat(fd, &backing_identity) == 0)
        page = mmap(NULL, MAX_QUEUES * sizeof *doorbells, PROT_READ | PROT_WRITE, MAP_SHARED, fd,
                    DOORBELL_OFFSET);
    if (page == MAP_FAILED) {
        close(fd);
        return false;
    }
    doorbells = page;
    STORE(&backing_fd, fd);
    return true;
}

int open_device(void) {
    pthread_mutex_lock(&lock);
    int fd = backing_fd >= 0 || create_backing() ? fcntl(backing_fd, F_DUPFD_CLOEXEC, 3) : -1;
    pthread_mutex_unlock(&lock);
    return fd;
}

bool is_device(int fd) {
    struct stat file;
    return LOAD(&backing_fd) >= 0 && fstat(fd, &file) == 0 &&
           file.st_dev == backing_identity.st_dev && file.st_ino == backing_identity.st_ino;
}

int open(const char *path, int flags, ...) {
    if (strcmp(path, "/dev/kfd") == 0 ||
        (strcmp(path, "/dev/dri/renderD" TEXT(RENDER_MINOR)) == 0 && has_gpu()))
        return open_device();
    va_list rest;
    va_start(rest, flags);
    mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return NEXT(open)(path, flags, mode);
}

/* libhsakmt 5.x would leave a semaphore and a segment in /dev/shm, for hardware
 * counters. Refused the semaphore, it carries on without either. */
sem_t *sem_open(const char *name, int flags, ...) {
    if (strstr(name, "hsakmt_semaphore")) {
        errno = EACCES;
        return SEM_FAILED;
    }
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    unsigned value = flags & O_CREAT ? va_arg(rest, unsigned) : 0;
    va_end(rest);
    return NEXT(sem_open)(name, flags, mode, value);
}

int get_apertures(struct kfd_ioctl_get_process_apertures_new_args *args) {
    if (has_gpu() && args->num_of_nodes > 0) {
        struct kfd_process_device_apertures *out = POINTER(args->kfd_process_device_apertures_ptr);
        *out = (struct kfd_process_device_apertures){
            .gpu_id = GPU_ID,
            .lds_base = UINT64_C(1) << 48,
            .lds_limit = (UINT64_C(1) << 48) + UINT32_MAX,
            .scratch_base = UINT64_C(2) << 48,
            .scratch_limit = (UINT64_C(2) << 48) + UINT32_MAX,
            .gpuvm_base = LOWEST_ADDRESS,
            .gpuvm_limit = ADDRESS_LIMIT - 1,
        };
    }
    args->num_of_nodes = has_gpu();
    return 0;
}

uint64_t free_vram(void) {
    uint64_t bytes = VRAM_BYTES;
    for (const struct allocation *a = allocations; a; a = a->next)
        bytes -= a->is_vram ? a->size : 0;
    return bytes;
}

int allocate(struct kfd_ioctl_alloc_memory_of_gpu_args *args) {
    bool is_vram = args->flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM;
    bool is_host = args->flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR;
    if (args->va_addr < LOWEST_ADDRESS) /* Handles without an address (hsa_amd_vmem_*). */
        return EINVAL;
    if (is_vram && args->size > free_vram())
        return ENOMEM;
    struct allocation *a = malloc(sizeof *a);
    if (!a)
        return ENOMEM;
    *a = (struct allocation){.next = allocations,
                             .address = args->va_addr,
                             .size = args->size,
                             .host_address = is_host ? args->mmap_offset : args->va_addr,
                             .is_vram = is_vram};
    allocations = a;
    args->handle = (uintptr_t)a;
    args->mmap_offset = args->va_addr;
    return 0;
}

int release(const struct kfd_ioctl_free_memory_of_gpu_args *args) {
    for (struct allocation **link = &allocations; *link; link = &(*link)->next) {
        struct allocation *a = *link;
        if ((uintptr_t)a != args->handle)
            continue;
        fallocate(backing_fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)a->address,
                  (off_t)a->size);
        *link = a->next;
        free(a);
        return 0;
    }
    return EINVAL;
}

/* Where the CPU finds what the GPU knows as `address`. */
void *host_pointer(uint64_t address) {
    for (const struct allocation *a = allocations; a; a = a->next)
        if (address - a->address < a->size)
            return POINTER(a->host_address + (address - a->address));
    return POINTER(address);
}

/* Returns whether the device had been opened. */
bool forget_memory(void) {
    if (backing_fd < 0)
        return false;
    munmap(doorbells, MAX_QUEUES * sizeof *doorbells);
    close(backing_fd);
    backing_fd = -1;
    allocations = NULL;
    return true;
}
