/* The few libdrm calls through which the runtime identifies a GPU and maps buffers. */
#include "standin.h"

#include <fcntl.h>

#include <libdrm/amdgpu.h>
#include <libdrm/amdgpu_drm.h>

/* From xf86drm.h, which expects libdrm's own folder on the include path. */
int drmCommandWriteRead(int fd, unsigned long command, void *data, unsigned long size);

int drmOpenRender(int minor) { return has_render_node(minor) ? open_device() : -ENODEV; }

/* A device handle is a descriptor of its own, since the caller may close the one that it passes. */
int amdgpu_device_initialize(int fd, uint32_t *major, uint32_t *minor, amdgpu_device_handle *out) {
    *major = 3;
    *minor = 57;
    *out = POINTER(fcntl(fd, F_DUPFD_CLOEXEC, 3));
    return 0;
}

int amdgpu_device_get_fd(amdgpu_device_handle device) {
    return (int)(uintptr_t)device;
}

int amdgpu_device_deinitialize(amdgpu_device_handle device) {
    (void)device;
    return 0;
}

const char *amdgpu_get_marketing_name(amdgpu_device_handle device) {
    (void)device;
    return "KFD stand-in";
}

int amdgpu_query_gpu_info(amdgpu_device_handle device, struct amdgpu_gpu_info *info) {
    (void)device;
    *info = (struct amdgpu_gpu_info){.family_id = AMDGPU_FAMILY_AI,
                                     .gpu_counter_freq = 1000000 / GPU_TICK_NS}; /* kHz */
    return 0;
}

/* A buffer's handle here is the driver's. */
int amdgpu_bo_import(amdgpu_device_handle device, enum amdgpu_bo_handle_type type, uint32_t fd,
                     struct amdgpu_bo_import_result *out) {
    (void)device;
    uint64_t handle;
    if (type != amdgpu_bo_handle_type_dma_buf_fd || pread((int)fd, &handle, sizeof handle, 0) != sizeof handle)
        return -EINVAL;
    *out = (struct amdgpu_bo_import_result){.buf_handle = POINTER(handle)};
    return 0;
}

int amdgpu_bo_export(amdgpu_bo_handle buffer, enum amdgpu_bo_handle_type type, uint32_t *out) {
    *out = (uint32_t)(uintptr_t)buffer;
    return type == amdgpu_bo_handle_type_kms ? 0 : -EINVAL;
}

int amdgpu_bo_free(amdgpu_bo_handle buffer) {
    (void)buffer;
    return 0;
}

int amdgpu_bo_va_op(amdgpu_bo_handle buffer, uint64_t offset, uint64_t size, uint64_t address, uint64_t flags,
                    uint32_t operation) {
    (void)flags;
    lock();
    int error = operation == AMDGPU_VA_OP_MAP ? map_buffer((uintptr_t)buffer, offset, size, address)
                                              : unmap_buffer(address);
    unlock();
    return -error;
}

int drmCommandWriteRead(int fd, unsigned long command, void *data, unsigned long size) {
    if (!is_device(fd))
        return NEXT(drmCommandWriteRead)(fd, command, data, size);
    if (command != DRM_AMDGPU_GEM_MMAP)
        return -EINVAL;
    union drm_amdgpu_gem_mmap *args = data;
    uint64_t offset = 0;
    lock();
    int error = buffer_offset(args->in.handle, &offset);
    unlock();
    args->out.addr_ptr = offset;
    return -error;
}
