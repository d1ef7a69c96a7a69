#include "base/file.h"

#include "base/folder.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool draft_open(struct arena *arena, const char *path, struct draft *draft,
                struct bb_failure *failure)
{
    struct stat status;
    /* Renaming would replace /dev/stdout or a pipe, not write to it. */
    const bool is_special = stat(path, &status) == 0 &&
                            (!S_ISREG(status.st_mode) || g_str_has_prefix(path, "/dev/std"));

    *draft = (struct draft){.path = path};
    if (!is_special && access(path_folder(arena, path), W_OK) != 0)
        return bb_fail(failure, "cannot write %s: %s", path, strerror(errno));
    if (!is_special)
        draft->held = arena_alloc(arena, 1, sizeof *draft->held);
    draft->out =
        is_special ? fopen(path, "ae") : open_memstream(&draft->held->text, &draft->held->size);
    return draft->out || bb_fail(failure, "cannot write %s: %s", path, strerror(errno));
}

bool draft_commit(struct draft *draft, struct bb_failure *failure)
{
    const bool written = !ferror(draft->out);
    const bool closed = fclose(draft->out) == 0 && written;
    g_autofree char *text = draft->held ? draft->held->text : NULL;
    g_autoptr(GError) error = NULL;

    if (!closed)
        return bb_fail(failure, "cannot write %s: %s", draft->path, strerror(errno));
    if (!text || g_file_set_contents_full(draft->path, text, (gssize)draft->held->size,
                                          G_FILE_SET_CONTENTS_CONSISTENT, 0666, &error))
        return true;
    /* GLib's message names its temporary file, and ends with the cause. */
    const char *cause = strrchr(error->message, ':');
    return bb_fail(failure, "cannot write %s: %s", draft->path, cause ? cause + 2 : error->message);
}

void draft_discard(struct draft *draft)
{
    fclose(draft->out);
    if (draft->held)
        free(draft->held->text);
}

bool file_write_text(const char *path, const char *text, struct bb_failure *failure)
{
    g_autoptr(GError) error = NULL;

    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, &error) ||
           bb_fail(failure, "%s", error->message);
}

const char *file_content(struct arena *arena, const char *path)
{
    char *text = NULL;

    return g_file_get_contents(path, &text, NULL, NULL) ? arena_adopt(arena, text) : "";
}

const char *file_real_path(struct arena *arena, const char *path)
{
    char *real = realpath(path, NULL);

    return real ? arena_adopt(arena, real) : NULL;
}

bool file_make_folder(const char *path, struct bb_failure *failure)
{
    return *path == '\0' || g_mkdir_with_parents(path, 0777) == 0 ||
           bb_fail(failure, "cannot make the folder %s: %s", path, strerror(errno));
}

bool file_temporary_folder(struct arena *arena, const char **path, struct bb_failure *failure)
{
    char *folder = arena_format(arena, "%s/boardbench-XXXXXX", g_get_tmp_dir());

    if (!mkdtemp(folder))
        return bb_fail(failure, "cannot make the folder %s: %s; set TMPDIR", folder,
                       strerror(errno));
    folder_remove_with(arena, folder);
    *path = folder;
    return true;
}

static void close_descriptor(void *resource)
{
    close(*(const int *)resource);
}

/* Hands a descriptor to the arena, and tells whether it is one. */
static bool keep_open(struct arena *arena, int descriptor)
{
    if (descriptor < 0)
        return false;
    int *kept = arena_alloc(arena, 1, sizeof *kept);
    *kept = descriptor;
    arena_defer(arena, close_descriptor, kept);
    return true;
}

bool file_in_arena(struct arena *arena, int *descriptor, struct bb_failure *failure)
{
    *descriptor = memfd_create("boardbench", 0);
    return keep_open(arena, *descriptor) ||
           bb_fail(failure, "cannot share memory: %s", strerror(errno));
}

bool file_open(struct arena *arena, const char *path, int *descriptor, struct bb_failure *failure)
{
    *descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return keep_open(arena, *descriptor) ||
           bb_fail(failure, "cannot read %s: %s", path, strerror(errno));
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

bool file_map_path(struct arena *arena, const char *path, struct bb_bytes *content,
                   struct bb_failure *failure)
{
    struct arena brief = {0};
    struct mapping file = {0};
    int descriptor = -1;
    const bool mapped = file_open(&brief, path, &descriptor, failure) &&
                        file_map(arena, descriptor, false, &file, failure);

    arena_free(&brief);
    *content = (struct bb_bytes){file.data, file.size};
    return mapped;
}
