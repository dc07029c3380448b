/* What the driver publishes in sysfs. */
#include "standin.h"

#include <dirent.h>
#include <sys/mman.h>

#define CPU_NODE(links)                                                               \
    "cpu_cores_count 2\nsimd_count 0\nmem_banks_count 1\ncaches_count 0\n"            \
    "io_links_count " #links "\ncpu_core_id_base 0\nmax_engine_clk_ccompute 2600\n"
#define PCIE_LINK(from, to) "type 2\nnode_from " #from "\nnode_to " #to "\nweight 20\nflags 1\n"

struct topology_file {
    const char *path;
    const char *text;
};

static const struct topology_file cpu_files[] = {
    {"/generation_id", "1\n"},
    {"/system_properties", "platform_oem 0\nplatform_id 0\nplatform_rev 0\n"},
    {"/nodes/0/gpu_id", "0\n"},
    {"/nodes/0/name", "\n"},
    {"/nodes/0/properties", CPU_NODE(0)},
    {"/nodes/0/mem_banks/0/properties",
     "heap_type 0\nsize_in_bytes 8589934592\nflags 0\nwidth 64\nmem_clk_max 3200\n"},
};

/* Searched before cpu_files when the GPU is on. */
static const struct topology_file gpu_files[] = {
    {"/nodes/0/properties", CPU_NODE(1)},
    {"/nodes/0/io_links/0/properties", PCIE_LINK(0, 1)},
    {"/nodes/1/gpu_id", TEXT(GPU_ID) "\n"},
    {"/nodes/1/name", "aldebaran\n"},
    {"/nodes/1/properties",
     "cpu_cores_count 0\nsimd_count 32\nmem_banks_count 1\ncaches_count 2\nio_links_count 1\n"
     "simd_id_base 2147487744\nmax_waves_per_simd 8\nlds_size_in_kb 64\nwave_front_size 64\n"
     "array_count 1\nsimd_arrays_per_engine 1\ncu_per_simd_array 8\nsimd_per_cu 4\n"
     "max_slots_scratch_cu 32\ngfx_target_version 90010\nvendor_id 4098\ndevice_id 29711\n"
     "location_id 768\ndomain 0\ndrm_render_minor " TEXT(RENDER_MINOR) "\n"
     "num_sdma_engines 2\nnum_sdma_queues_per_engine 8\nnum_cp_queues 24\n"
     "max_engine_clk_fcompute 1700\nfw_version 78\nsdma_fw_version 8\nunique_id 1\n"
     "capability 8192\n"}, /* 64-bit AQL doorbells and nothing else. */
    {"/nodes/1/mem_banks/0/properties", /* Heap type 1: all of it visible to the CPU. */
     "heap_type 1\nsize_in_bytes " TEXT(VRAM_BYTES) "\nflags 0\nwidth 4096\nmem_clk_max 1600\n"},
    {"/nodes/1/caches/0/properties",
     "processor_id_low 2147487744\nlevel 1\nsize 16\ncache_line_size 64\ntype 9\n"},
    {"/nodes/1/caches/1/properties",
     "processor_id_low 2147487744\nlevel 2\nsize 8192\ncache_line_size 128\ntype 9\n"},
    {"/nodes/1/io_links/0/properties", PCIE_LINK(1, 0)},
};

/* The part of `path` below the topology root, or NULL for any other path. */
static const char *below_topology(const char *path) {
    static const char *const roots[] = {"/sys/devices/virtual/kfd/kfd/topology",
                                        "/sys/class/kfd/kfd/topology"};
    for (size_t i = 0; i < COUNT(roots); i++)
        if (strncmp(path, roots[i], strlen(roots[i])) == 0)
            return path + strlen(roots[i]);
    return NULL;
}

static const char *find_text(const struct topology_file *files, size_t count, const char *path) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(files[i].path, path) == 0)
            return files[i].text;
    return NULL;
}

FILE *fopen(const char *path, const char *mode) {
    const char *name = below_topology(path);
    if (!name)
        return NEXT(fopen)(path, mode);
    const char *text = has_gpu() ? find_text(gpu_files, COUNT(gpu_files), name) : NULL;
    if (!text)
        text = find_text(cpu_files, COUNT(cpu_files), name);
    if (!text) {
        errno = ENOENT;
        return NULL;
    }
    return fmemopen((void *)text, strlen(text), "r");
}

/* Newer rocminfo looks for the module with a C++ stream, which needs a real descriptor. */
FILE *fopen64(const char *path, const char *mode) {
    if (strcmp(path, "/sys/module/amdgpu/initstate") != 0)
        return NEXT(fopen64)(path, mode);
    int fd = memfd_create("initstate", MFD_CLOEXEC);
    return pwrite(fd, "live\n", 5, 0) == 5 ? fdopen(fd, "r") : NULL;
}

/* The runtime lists one directory, to count nodes. This poses as its DIR. */
static _Thread_local struct {
    unsigned next;
    struct dirent entry;
} node_listing;

DIR *opendir(const char *path) {
    const char *name = below_topology(path);
    if (!name || strcmp(name, "/nodes") != 0)
        return NEXT(opendir)(path);
    node_listing.next = 0;
    return (DIR *)&node_listing;
}

struct dirent *readdir(DIR *dir) {
    if (dir != (DIR *)&node_listing)
        return NEXT(readdir)(dir);
    if (node_listing.next == (has_gpu() ? 2 : 1))
        return NULL;
    node_listing.entry = (struct dirent){.d_ino = 1, .d_type = DT_DIR};
    node_listing.entry.d_name[0] = (char)('0' + node_listing.next++);
    return &node_listing.entry;
}

int closedir(DIR *dir) { return dir == (DIR *)&node_listing ? 0 : NEXT(closedir)(dir); }
