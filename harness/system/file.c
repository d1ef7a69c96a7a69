#include "system/file.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool draft_open(struct arena *arena, const char *path, struct draft *draft,
                struct bb_failure *failure)
{
    draft->path = path;
    draft->temporary = arena_format(arena, "%s.%jd.draft", path, (intmax_t)getpid());
    draft->out = fopen(draft->temporary, "we");
    return draft->out || bb_fail(failure, "cannot write %s: %s", path, strerror(errno));
}

bool draft_commit(struct draft *draft, struct bb_failure *failure)
{
    const bool written =
        fflush(draft->out) == 0 && !ferror(draft->out) && fsync(fileno(draft->out)) == 0;
    const int write_error = errno;

    if (fclose(draft->out) == 0 && written && rename(draft->temporary, draft->path) == 0)
        return true;
    bb_fail(failure, "cannot write %s: %s", draft->path, strerror(written ? errno : write_error));
    unlink(draft->temporary);
    return false;
}

bool file_make_folder(struct arena *arena, const char *path, struct bb_failure *failure)
{
    for (size_t length = 1; length <= strlen(path); length++) {
        if (path[length] != '/' && path[length] != '\0')
            continue;
        const char *parent = arena_format(arena, "%.*s", (int)length, path);
        if (mkdir(parent, 0777) != 0 && errno != EEXIST)
            return bb_fail(failure, "cannot make the folder %s: %s", parent, strerror(errno));
    }
    return true;
}

bool file_in_memory(int *descriptor, struct bb_failure *failure)
{
    *descriptor = memfd_create("boardbench", 0);
    return *descriptor >= 0 || bb_fail(failure, "cannot share memory: %s", strerror(errno));
}

bool file_append(int descriptor, struct bb_bytes bytes, struct bb_failure *failure)
{
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t written =
            write(descriptor, (const char *)bytes.data + done, bytes.size - done);
        if (written < 0)
            return bb_fail(failure, "cannot keep %zu more bytes: %s", bytes.size, strerror(errno));
        done += (size_t)written;
    }
    return true;
}

static void unmap(void *resource)
{
    const struct mapping *mapping = resource;

    munmap(mapping->data, mapping->size);
}

bool file_map(struct arena *arena, int descriptor, bool writable, struct mapping *mapping,
              struct bb_failure *failure)
{
    struct mapping *kept = arena_alloc(arena, 1, sizeof *kept);
    struct stat status;

    if (fstat(descriptor, &status) != 0)
        return bb_fail(failure, "cannot map a file: %s", strerror(errno));
    if (status.st_size == 0) {
        *mapping = (struct mapping){arena_alloc(arena, 1, 1), 0};
        return true;
    }
    kept->size = (size_t)status.st_size;
    kept->data =
        mmap(NULL, kept->size, PROT_READ | (writable ? PROT_WRITE : 0), MAP_SHARED, descriptor, 0);
    if (kept->data == MAP_FAILED)
        return bb_fail(failure, "cannot map %zu bytes: %s", kept->size, strerror(errno));
    arena_defer(arena, unmap, kept);
    *mapping = *kept;
    return true;
}
