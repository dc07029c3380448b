/* Device files and memory. /dev/kfd and the render node are both one sparse memfd, which the
 * runtime maps for itself. An allocation's offset in it is its virtual address. Buffers, which have
 * no address until they are mapped (hsa_amd_vmem_*), lie above all addresses. */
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

/* Memory from the driver, or the mapping of a buffer at an address. */
struct allocation {
    struct allocation *next;
    uint32_t handle;
    uint32_t vram_of;       /* A GPU's id, or 0. */
    uint64_t address, size; /* For a buffer, the address is only its offset in the file. */
    uint64_t host_address;  /* Differs from `address` for pinned host memory and for buffers. */
    bool is_mapping;
};
static struct allocation *allocations;

static bool create_backing(void) {
    int fd = memfd_create("kfd-standin", MFD_CLOEXEC);
    if (fd < 0)
        return false;
    void *page = MAP_FAILED;
    if (ftruncate(fd, settings()->gpus ? 2 * (off_t)ADDRESS_LIMIT : LOWEST_ADDRESS) == 0 &&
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
    lock();
    int fd = backing_fd >= 0 || create_backing() ? fcntl(backing_fd, F_DUPFD_CLOEXEC, 3) : -1;
    unlock();
    return fd;
}

bool is_device(int fd) {
    struct stat file;
    return LOAD(&backing_fd) >= 0 && fstat(fd, &file) == 0 &&
           file.st_dev == backing_identity.st_dev && file.st_ino == backing_identity.st_ino;
}

int open(const char *path, int flags, ...) {
    static const char render[] = "/dev/dri/renderD";
    if (strcmp(path, "/dev/kfd") == 0)
        return open_device();
    if (strncmp(path, render, strlen(render)) == 0) {
        errno = ENOENT;
        return has_render_node(atoi(path + strlen(render))) ? open_device() : -1;
    }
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
    struct kfd_process_device_apertures *out = POINTER(args->kfd_process_device_apertures_ptr);
    for (unsigned gpu = 0; gpu < MIN(settings()->gpus, args->num_of_nodes); gpu++) {
        out[gpu] = (struct kfd_process_device_apertures){
            .gpu_id = FIRST_GPU_ID + gpu,
            .lds_base = UINT64_C(1) << 48,
            .lds_limit = (UINT64_C(1) << 48) + UINT32_MAX,
            .scratch_base = UINT64_C(2) << 48,
            .scratch_limit = (UINT64_C(2) << 48) + UINT32_MAX,
            .gpuvm_base = LOWEST_ADDRESS,
            .gpuvm_limit = ADDRESS_LIMIT - 1,
        };
    }
    args->num_of_nodes = settings()->gpus;
    return 0;
}

uint64_t free_vram(uint32_t gpu_id) {
    uint64_t bytes = VRAM_BYTES;
    for (const struct allocation *a = allocations; a; a = a->next)
        bytes -= a->vram_of == gpu_id ? a->size : 0;
    return bytes;
}

static bool is_buffer(const struct allocation *a) { return a && a->address >= ADDRESS_LIMIT; }

static struct allocation *with_handle(uint64_t handle) {
    struct allocation *a = allocations;
    while (a && a->handle != handle)
        a = a->next;
    return a;
}

static const struct allocation *holding(uint64_t address) {
    const struct allocation *a = allocations;
    while (a && address - a->address >= a->size)
        a = a->next;
    return a;
}

static int add(struct allocation allocation) {
    static uint32_t handles;
    struct allocation *a = malloc(sizeof *a);
    if (!a)
        return ENOMEM;
    *a = allocation;
    a->handle = ++handles;
    a->next = allocations;
    allocations = a;
    return 0;
}

int allocate(struct kfd_ioctl_alloc_memory_of_gpu_args *args) {
    static uint64_t buffers_end = ADDRESS_LIMIT;
    struct allocation a = {.address = args->va_addr, .size = args->size, .host_address = args->va_addr};
    if (args->flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR)
        a.host_address = args->mmap_offset;
    if (args->flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM)
        a.vram_of = args->gpu_id;
    if (a.vram_of && a.size > free_vram(a.vram_of))
        return ENOMEM;
    if (!a.address) {
        void *view = mmap(NULL, a.size, PROT_READ | PROT_WRITE, MAP_SHARED, backing_fd, (off_t)buffers_end);
        if (view == MAP_FAILED)
            return ENOMEM;
        a.host_address = (uintptr_t)view;
        a.address = buffers_end;
        buffers_end += a.size;
    }
    if (add(a) != 0)
        return ENOMEM;
    args->handle = allocations->handle;
    args->mmap_offset = a.address;
    return 0;
}

int release(uint64_t handle) {
    for (struct allocation **link = &allocations; *link; link = &(*link)->next) {
        struct allocation *a = *link;
        if (a->handle != handle)
            continue;
        if (is_buffer(a))
            munmap(POINTER(a->host_address), a->size);
        if (!a->is_mapping)
            fallocate(backing_fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)a->address, (off_t)a->size);
        *link = a->next;
        free(a);
        return 0;
    }
    return EINVAL;
}

/* The "DMA buffer" is a file that holds the handle, for amdgpu_bo_import to read. */
int export_buffer(void *raw_args) {
    struct {
        uint64_t handle;
        uint32_t flags;
        int32_t fd;
    } *args = raw_args;
    if (!is_buffer(with_handle(args->handle)))
        return EINVAL;
    args->fd = memfd_create("kfd-standin-buffer", MFD_CLOEXEC);
    return write(args->fd, &args->handle, sizeof args->handle) < 0 ? errno : 0;
}

int buffer_offset(uint64_t handle, uint64_t *offset) {
    const struct allocation *buffer = with_handle(handle);
    if (!is_buffer(buffer))
        return EINVAL;
    *offset = buffer->address;
    return 0;
}

int map_buffer(uint64_t handle, uint64_t offset, uint64_t size, uint64_t address) {
    const struct allocation *buffer = with_handle(handle);
    if (!is_buffer(buffer) || offset + size > buffer->size)
        return EINVAL;
    return add((struct allocation){
        .address = address, .size = size, .host_address = buffer->host_address + offset, .is_mapping = true});
}

int unmap_buffer(uint64_t address) {
    const struct allocation *a = holding(address);
    return a && a->is_mapping ? release(a->handle) : EINVAL;
}

/* Where the CPU finds what the GPU knows as `address`. */
void *host_pointer(uint64_t address) {
    const struct allocation *a = holding(address);
    return POINTER(a ? a->host_address + (address - a->address) : address);
}

bool is_in_vram(uint64_t address) {
    const struct allocation *a = holding(address);
    return a && a->vram_of;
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
