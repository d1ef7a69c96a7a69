#include "binary/program_files.h"

#include "base/file.h"
#include "base/folder.h"
#include "binary/sections.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* Opening anything but a plain file, such as a pipe, could block. */
static bool map_file(struct arena *arena, const char *path, struct bb_bytes *file)
{
    struct bb_failure ignored;
    struct stat about;

    return stat(path, &about) == 0 && S_ISREG(about.st_mode) &&
           file_map_path(arena, path, file, &ignored);
}

bool program_is_elf(const char *path)
{
    struct arena arena = {0};
    struct bb_bytes file;
    const bool is_elf = map_file(&arena, path, &file) && elf_has_header(file);

    arena_free(&arena);
    return is_elf;
}

static uint64_t hash_without(const char *bytes, size_t size, const char *folder, uint64_t hash)
{
    const char *end = bytes + size;

    for (const char *found; (found = memmem(bytes, (size_t)(end - bytes), folder, strlen(folder)));
         bytes = found + strlen(folder))
        hash = XXH64(bytes, (size_t)(found - bytes), hash);
    return XXH64(bytes, (size_t)(end - bytes), hash);
}

static uint64_t hash_file(struct arena *arena, struct bb_bytes file, const char *folder,
                          bool is_loaded)
{
    struct elf elf;

    if (!is_loaded || !elf_parse(arena, file, &elf) || elf.segment_count == 0)
        return hash_without(file.data, file.size, folder, 1);

    const Elf64_Ehdr *header = file.data;
    const Elf64_Phdr *end = elf.segments + elf.segment_count;
    uint64_t hash = header->e_entry;
    for (const Elf64_Phdr *load = elf.segments; load < end; load++) {
        if (load->p_type != PT_LOAD)
            continue;
        char *bytes = memcpy(arena_alloc(arena, load->p_filesz + 1, 1),
                             (const char *)file.data + load->p_offset, load->p_filesz);
        /* The header says where the debug information ends, and a note holds the build id. */
        if (load->p_offset == 0 && load->p_filesz >= sizeof *header)
            memset(bytes, 0, sizeof *header);
        for (const Elf64_Phdr *note = elf.segments; note < end; note++)
            if (note->p_type == PT_NOTE && note->p_offset >= load->p_offset &&
                note->p_offset + note->p_filesz <= load->p_offset + load->p_filesz)
                memset(bytes + note->p_offset - load->p_offset, 0, note->p_filesz);
        hash = hash_without(bytes, load->p_filesz, folder, hash);
    }
    return hash;
}

static uint64_t hash_entry(const char *folder, const char *name, bool is_loaded)
{
    struct arena arena = {0};
    const char *path = arena_format(&arena, "%s/%s", folder, name);
    char target[PATH_MAX];
    const ssize_t length = readlink(path, target, sizeof target);
    struct bb_bytes file;
    uint64_t hash = 0;

    if (length >= 0) {
        hash = hash_without(target, (size_t)length, folder, 2);
    } else if (map_file(&arena, path, &file)) {
        hash = hash_file(&arena, file, folder, is_loaded);
    } else {
        const char *names = strings_join(&arena, folder_names(&arena, path), "/");
        hash = XXH64(names, strlen(names), 3);
    }
    arena_free(&arena);
    return hash;
}

bool program_files_same(const char *one_folder, const char *other_folder, const char *path,
                        bool is_loaded)
{
    return hash_entry(one_folder, path, is_loaded) == hash_entry(other_folder, path, is_loaded);
}
