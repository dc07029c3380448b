/* What the driver publishes in sysfs. Node 0 is the CPU, and the GPUs follow. Each GPU has a PCIe
 * link to the CPU, and an xGMI link to each other GPU. */
#include "standin.h"

#include <dirent.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum { TEXT_BYTES = 1024 };

/* Below, a function that takes `text` writes the file `name` there, and returns whether it exists. */
#define FILE_IS(wanted, ...) (strcmp(name, wanted) == 0 && snprintf(text, TEXT_BYTES, __VA_ARGS__) > 0)

static bool cpu_file(const char *name, char *text) {
    return FILE_IS("gpu_id", "0\n") || FILE_IS("name", "\n") ||
           FILE_IS("properties",
                   "cpu_cores_count 2\nsimd_count 0\nmem_banks_count 1\ncaches_count 0\n"
                   "io_links_count %u\ncpu_core_id_base 0\nmax_engine_clk_ccompute 2600\n",
                   settings()->gpus) ||
           FILE_IS("mem_banks/0/properties",
                   "heap_type 0\nsize_in_bytes 8589934592\nflags 0\nwidth 64\nmem_clk_max 3200\n");
}

static bool gpu_file(unsigned gpu, const char *name, char *text) {
    /* Without the debugger's firmware, ROCr 7 cannot close the driver and open it again. */
    enum { AQL_DOORBELLS_OF_64_BITS = 0x2000, DEBUGGER_FIRMWARE = 0x20000000 };
    bool in_hive = settings()->gpus > 1;
    return FILE_IS("gpu_id", "%u\n", FIRST_GPU_ID + gpu) || FILE_IS("name", "aldebaran\n") ||
           FILE_IS("properties",
                   "cpu_cores_count 0\nsimd_count 32\nmem_banks_count 1\ncaches_count 2\nio_links_count %u\n"
                   "simd_id_base 2147487744\nmax_waves_per_simd 8\nlds_size_in_kb 64\nwave_front_size 64\n"
                   "array_count 1\nsimd_arrays_per_engine 1\ncu_per_simd_array 8\nsimd_per_cu 4\n"
                   "max_slots_scratch_cu 32\ngfx_target_version 90010\nvendor_id 4098\ndevice_id 29711\n"
                   "location_id %u\ndomain 0\ndrm_render_minor %u\nunique_id %lu\nhive_id %u\nnum_gws 64\n"
                   "num_sdma_engines 2\nnum_sdma_xgmi_engines %u\nnum_sdma_queues_per_engine 8\n"
                   "num_cp_queues 24\nmax_engine_clk_fcompute 1700\nfw_version 78\nsdma_fw_version 8\n"
                   "capability %u\n",
                   settings()->gpus, (3 + gpu) << 8, FIRST_RENDER_MINOR + gpu,
                   UINT64_C(0x0ab0c0ffee000001) | (uint64_t)gpu << 48, in_hive ? 77 : 0, in_hive ? 3 : 0,
                   AQL_DOORBELLS_OF_64_BITS | DEBUGGER_FIRMWARE) ||
           FILE_IS("mem_banks/0/properties", /* Heap type 1: all of it visible to the CPU. */
                   "heap_type 1\nsize_in_bytes %lu\nflags 0\nwidth 4096\nmem_clk_max 1600\n", VRAM_BYTES) ||
           FILE_IS("caches/0/properties",
                   "processor_id_low 2147487744\nlevel 1\nsize 16\ncache_line_size 64\ntype 9\n") ||
           FILE_IS("caches/1/properties",
                   "processor_id_low 2147487744\nlevel 2\nsize 8192\ncache_line_size 128\ntype 9\n");
}

static bool link_file(unsigned node, unsigned link, const char *name, char *text) {
    enum { PCIE = 2, XGMI = 11 };
    unsigned to = link < node ? link : link + 1;
    bool is_xgmi = node > 0 && to > 0;
    return link < settings()->gpus &&
           FILE_IS("properties",
                   "type %u\nnode_from %u\nnode_to %u\nweight %u\nflags 1\nmin_bandwidth 50000\nmax_bandwidth 50000\n",
                   is_xgmi ? XGMI : PCIE, node, to, is_xgmi ? 15 : 20);
}

static bool topology_file(const char *name, char *text) {
    unsigned node, link;
    int used = 0;
    if (sscanf(name, "/nodes/%u/io_links/%u/%n", &node, &link, &used) == 2 && used)
        return node <= settings()->gpus && link_file(node, link, name + used, text);
    if (sscanf(name, "/nodes/%u/%n", &node, &used) == 1 && used)
        return node == 0 ? cpu_file(name + used, text)
                         : node <= settings()->gpus && gpu_file(node - 1, name + used, text);
    return FILE_IS("/generation_id", "1\n") ||
           FILE_IS("/system_properties", "platform_oem 0\nplatform_id 0\nplatform_rev 0\n");
}

/* The part of `path` below the topology root, or NULL for any other path. */
static const char *below_topology(const char *path) {
    static const char device[] = "/sys/devices/virtual/kfd/kfd/topology", class[] = "/sys/class/kfd/kfd/topology";
    if (strncmp(path, device, strlen(device)) == 0)
        return path + strlen(device);
    if (strncmp(path, class, strlen(class)) == 0)
        return settings()->no_sys_class ? "/nothing" : path + strlen(class);
    return NULL;
}

/* Through a real descriptor, which C++ streams need. */
static FILE *serve(const char *text) {
    int fd = memfd_create("kfd-standin-sysfs", MFD_CLOEXEC);
    return pwrite(fd, text, strlen(text), 0) < 0 ? NULL : fdopen(fd, "r");
}

FILE *fopen(const char *path, const char *mode) {
    if (strcmp(path, "/sys/module/amdgpu/initstate") == 0)
        return serve("live\n");
    const char *name = below_topology(path);
    if (!name)
        return NEXT(fopen)(path, mode);
    char text[TEXT_BYTES];
    if (topology_file(name, text))
        return serve(text);
    errno = ENOENT;
    return NULL;
}

FILE *fopen64(const char *path, const char *mode) { return fopen(path, mode); }

/* RCCL asks whether a node's file is a regular one before it reads it. */
int stat(const char *path, struct stat *out) {
    if (!below_topology(path))
        return NEXT(stat)(path, out);
    FILE *file = fopen(path, "r");
    if (!file)
        return -1;
    int result = fstat(fileno(file), out);
    fclose(file);
    return result;
}

/* The nodes, and a node's links, are folders of numbers. These pose as their DIRs. */
static _Thread_local struct listing {
    unsigned next, count;
    struct dirent entry;
} nodes, links;

static struct listing *as_listing(DIR *dir) {
    return dir == (DIR *)&nodes || dir == (DIR *)&links ? (struct listing *)dir : NULL;
}

DIR *opendir(const char *path) {
    const char *name = below_topology(path);
    if (name && strcmp(name, "/nodes") == 0) {
        nodes = (struct listing){.count = 1 + settings()->gpus};
        return (DIR *)&nodes;
    }
    if (name && strstr(name, "/io_links")) {
        links = (struct listing){.count = settings()->gpus};
        return (DIR *)&links;
    }
    return NEXT(opendir)(path);
}

struct dirent *readdir(DIR *dir) {
    struct listing *listing = as_listing(dir);
    if (!listing)
        return NEXT(readdir)(dir);
    if (listing->next == listing->count)
        return NULL;
    listing->entry = (struct dirent){.d_ino = 1, .d_type = DT_DIR};
    listing->entry.d_name[0] = (char)('0' + listing->next++);
    return &listing->entry;
}

struct dirent64 *readdir64(DIR *dir) { return (struct dirent64 *)readdir(dir); }

int closedir(DIR *dir) { return as_listing(dir) ? 0 : NEXT(closedir)(dir); }
