#include "job/store.h"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static void release(void *resource)
{
    const struct store *store = resource;

    free(store->pending.data);
}

bool store_open(struct arena *arena, struct store **store, struct bb_failure *failure)
{
    *store = arena_alloc(arena, 1, sizeof **store);
    if (!file_in_arena(arena, &(*store)->descriptor, failure))
        return false;
    arena_defer(arena, release, *store);
    return true;
}

/* The file's position is shared with child processes, as a field of ours would not be. */
static size_t size_of(const struct store *store)
{
    return (size_t)lseek(store->descriptor, 0, SEEK_CUR);
}

/* Pads, so that whatever comes next is aligned. */
static bool append(struct store *store, struct bb_bytes bytes, struct bb_failure *failure)
{
    static const char zeroes[_Alignof(max_align_t)];
    const struct bb_bytes padding = {zeroes, -bytes.size % sizeof zeroes};

    return file_append(store->descriptor, bytes, failure) &&
           file_append(store->descriptor, padding, failure);
}

bool store_add(struct store *store, struct bb_bytes input, uint64_t items, struct bb_bytes answer,
               bool keeps_answer, struct bb_failure *failure)
{
    struct pool_entry *entry = bb_append(&store->pending, sizeof *entry);

    *entry = (struct pool_entry){size_of(store), input.size, items, checksum(answer), keeps_answer};
    if (!append(store, input, failure))
        return false;
    if (!keeps_answer)
        return true;
    entry->answer_offset = size_of(store);
    entry->answer_size = answer.size;
    return append(store, answer, failure);
}

bool store_end_pool(struct store *store, struct pool *pool, struct bb_failure *failure)
{
    const struct bb_bytes entries = bb_contents(&store->pending);

    *pool = (struct pool){size_of(store), entries.size / sizeof(struct pool_entry)};
    store->pending.size = 0;
    return append(store, entries, failure);
}

/* Copying from the file itself leaves our own mapping of it untouched, and so out of memory. */
static size_t copy_from_disk(const struct store *store, const struct bb_text *file)
{
    const int descriptor = open(file->name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    size_t copied = 0;

    if (descriptor < 0)
        return 0;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
        (size_t)status.st_size == file->size)
        for (ssize_t count = 0;
             (count = sendfile(store->descriptor, descriptor, NULL, file->size - copied)) > 0;)
            copied += (size_t)count;
    close(descriptor);
    return copied;
}

/* From the store's copy, and through a mapping that does not last. */
static bool sum_last_file(struct store *store, size_t size, struct bb_failure *failure)
{
    struct arena arena = {0};
    struct mapping whole;
    const bool mapped = file_map(&arena, store->descriptor, false, &whole, failure);

    if (mapped)
        store->last_file_checksum =
            checksum((struct bb_bytes){(const char *)whole.data + store->last_file_offset, size});
    arena_free(&arena);
    return mapped;
}

bool store_add_file(struct store *store, const struct bb_text *file, size_t *offset,
                    struct bb_failure *failure)
{
    static const char zeroes[_Alignof(max_align_t)];

    if (store->last_file != file->content) {
        store->last_file = file->content;
        store->last_file_offset = size_of(store);
        const size_t copied = copy_from_disk(store, file);
        const struct bb_bytes rest = {file->content + copied, file->size - copied};
        const struct bb_bytes ending = {zeroes, sizeof zeroes - file->size % sizeof zeroes};
        if (!file_append(store->descriptor, rest, failure) ||
            !file_append(store->descriptor, ending, failure) ||
            !sum_last_file(store, file->size, failure))
            return false;
    }
    *offset = store->last_file_offset;
    return true;
}

bool store_map(struct arena *arena, struct store *store, struct bb_failure *failure)
{
    return file_map(arena, store->descriptor, true, &store->mapping, failure);
}
