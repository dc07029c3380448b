/* Does the work of HIP's own kernels for memsets and linear copies, if KFD_STANDIN_BLIT asks. */
#include "aql.h"

#include <link.h>

/* The list of code objects that ROCr keeps for debuggers. */
static const struct r_debug *loaded_code;

/* Asks the dynamic loader, so the caller must not hold the lock. */
void find_loaded_code(void) {
    void *rocr = settings()->blit ? dlopen("libhsa-runtime64.so.1", RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (rocr) {
        STORE(&loaded_code, dlsym(rocr, "_amdgpu_r_debug"));
        dlclose(rocr);
    }
}

static const char *symbol_at(const char *file, uint64_t value) {
    const Elf64_Ehdr *header = (const void *)file;
    const Elf64_Shdr *sections = (const void *)(file + header->e_shoff);
    for (const Elf64_Shdr *table = sections; table < sections + header->e_shnum; table++) {
        const Elf64_Sym *symbols = (const void *)(file + table->sh_offset);
        for (size_t i = 1; table->sh_type == SHT_DYNSYM && i < table->sh_size / sizeof *symbols; i++)
            if (symbols[i].st_value == value)
                return file + sections[table->sh_link].sh_offset + symbols[i].st_name;
    }
    return NULL;
}

/* HIP compiles its kernels as it starts, so their code object is in memory. */
static const char *kernel_name(uint64_t object) {
    const struct r_debug *list = LOAD(&loaded_code);
    for (const struct link_map *code = list ? list->r_map : NULL; code; code = code->l_next) {
        uint64_t file;
        if (sscanf(code->l_name, "memory://%*d#offset=%lx", &file) != 1)
            continue;
        const char *name = symbol_at(POINTER(file), object - code->l_addr);
        if (name)
            return name;
    }
    return "";
}

static uint32_t low(uint64_t word) { return (uint32_t)word; }

static void fill(uint64_t start, uint64_t bytes, uint64_t pattern, uint64_t pattern_bytes) {
    char *to = host_pointer(start);
    const char *from = host_pointer(pattern);
    for (uint64_t i = 0; i < bytes; i++)
        to[i] = from[i % pattern_bytes];
}

/* HIP 5 passes the buffer in one of four pointers, whose position tells the size of an element.
 * Later releases pass the buffer, the pattern, its length with that size, and the end. */
static void run_fill(const uint64_t *word) {
    if (word[0] && word[1]) {
        fill(word[0], word[3] - word[0], word[1], low(word[2]) * (word[2] >> 32));
        return;
    }
    for (unsigned i = 0; i < 4; i++) {
        uint64_t pattern_bytes = (uint64_t)low(word[5]) << i;
        if (word[i])
            fill(word[i] + (word[6] << i), word[7] * pattern_bytes, word[4], pattern_bytes);
    }
}

static void copy(uint64_t from, uint64_t to, uint64_t bytes) {
    memmove(host_pointer(to), host_pointer(from), bytes);
}

/* From HIP 6.1, the size, a remainder and the end of all but that follow the two buffers. Before, two
 * offsets do, and a size in bytes or else in words with a remainder. */
static void run_copy(const uint64_t *word) {
    enum { IN_BYTES = 8 };
    if (word[4] + low(word[3]) == word[1] + word[2])
        copy(word[0], word[1], word[2]);
    else
        copy(word[0] + word[2], word[1] + word[3],
             low(word[5]) == IN_BYTES ? word[4] : (word[4] - 1) * 4 + low(word[5]));
}

void run_blit(const union packet *packet) {
    if (!settings()->blit)
        return;
    const char *name = kernel_name(packet->kernel.kernel_object);
    const uint64_t *word = host_pointer((uintptr_t)packet->kernel.kernarg_address);
    if (strcmp(name, "__amd_rocclr_fillBufferAligned.kd") == 0) {
        run_fill(word);
    } else if (strcmp(name, "__amd_rocclr_copyBufferAligned.kd") == 0) {
        uint64_t unit = low(word[5]);
        copy(word[0] + word[2] * unit, word[1] + word[3] * unit, word[4] * unit);
    } else if (strcmp(name, "__amd_rocclr_copyBuffer.kd") == 0) {
        run_copy(word);
    }
}
