/* The few libdrm calls through which the runtime identifies the GPU. */
#include "standin.h"

#include <fcntl.h>

#include <libdrm/amdgpu.h>
#include <libdrm/amdgpu_drm.h>

int drmOpenRender(int minor) { return minor == RENDER_MINOR && has_gpu() ? open_device() : -ENODEV; }

/* A device handle is just the descriptor it was made from. */
int amdgpu_device_initialize(int fd, uint32_t *major, uint32_t *minor, amdgpu_device_handle *out) {
    *major = 3;
    *minor = 57;
    *out = POINTER(fd);
    return 0;
}

int amdgpu_device_get_fd(amdgpu_device_handle device) {
    return fcntl((int)(uintptr_t)device, F_DUPFD_CLOEXEC, 3); /* The caller closes the original. */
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
