#include "base/text.h"

#include "base/file.h"
#include "base/plain_text.h"
#include "scan.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unicode/ucnv.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK = 1 << 16, MAX_GIB = 4, MAPPED_BYTES = 1 << 24 };
/* Deflate cannot pass 1032 to 1. Boards come near that only when they are all but empty. */
enum { MAX_RATIO = 500, ANY_RATIO_MIB = 64 };

struct source {
    const char *name;
    size_t budget; /* 0 for none */
    struct bb_failure *failure;
};

static bool unreadable(const struct source *source)
{
    return bb_fail(source->failure, "cannot read %s: %s", source->name, strerror(errno));
}

static bool check_size(const struct source *source, size_t size)
{
    if (size > (size_t)MAX_GIB << 30)
        return bb_fail(source->failure, "%s is longer than the limit of %d GiB", source->name,
                       MAX_GIB);
    return source->budget == 0 || size <= source->budget ||
           bb_fail(source->failure,
                   "%s: its text is over the budget of %zu MiB; raise --memory-budget",
                   source->name, source->budget >> 20);
}

static bool read_raw(const struct source *source, int descriptor, struct bb_buffer *bytes)
{
    for (ssize_t count = 1; count != 0;) {
        count = read(descriptor, bb_append(bytes, CHUNK), CHUNK);
        bytes->size -= CHUNK - (size_t)(count > 0 ? count : 0);
        if (count < 0 && errno != EINTR)
            return unreadable(source);
        if (!check_size(source, bytes->size))
            return false;
    }
    return true;
}

/* The encoding that a byte-order mark names, or NULL. */
static const char *marked_encoding(const struct bb_buffer *bytes, int32_t *mark_length)
{
    UErrorCode status = U_ZERO_ERROR;

    return ucnv_detectUnicodeSignature(
        bytes->data, bytes->size < CHUNK ? (int32_t)bytes->size : CHUNK, mark_length, &status);
}

/* Stops at a NUL that no encoding accounts for, since text_decode will refuse it. */
static bool unpack(const struct source *source, gzFile file, struct bb_buffer *bytes)
{
    int status = Z_OK;

    for (int count = CHUNK; count == CHUNK;) {
        void *chunk = bb_append(bytes, CHUNK);
        count = gzread(file, chunk, CHUNK);
        bytes->size -= CHUNK - (size_t)(count > 0 ? count : 0);
        if (!check_size(source, bytes->size))
            return false;
        if (bytes->size > (size_t)ANY_RATIO_MIB << 20 &&
            bytes->size / MAX_RATIO > (size_t)gzoffset(file))
            return bb_fail(source->failure,
                           "%s expands past the limit of %d times its size; if it is sound, unpack "
                           "it with gunzip",
                           source->name, MAX_RATIO);
        if (memchr(chunk, '\0', CHUNK) && !marked_encoding(bytes, NULL))
            break;
    }
    gzerror(file, &status);
    if (status == Z_ERRNO)
        return unreadable(source);
    return status == Z_OK ||
           bb_fail(source->failure,
                   "cannot read %s: its gzip data is damaged or cut short; fetch it again",
                   source->name);
}

static bool read_text(const struct source *source, int descriptor, struct bb_buffer *bytes)
{
    gzFile file = gzdopen(dup(descriptor), "r");

    if (!file)
        return unreadable(source);
    const bool unpacked = unpack(source, file, bytes);
    gzclose(file);
    return unpacked && text_decode(source->name, bytes, source->failure);
}

bool text_decode(const char *name, struct bb_buffer *bytes, struct bb_failure *failure)
{
    int32_t mark = 0;
    const char *encoding = marked_encoding(bytes, &mark);

    if (encoding) {
        /* No encoding has a character that takes over three times its bytes in UTF-8. */
        const size_t room = bytes->size < INT32_MAX / 3 ? 3 * bytes->size : INT32_MAX;
        char *decoded = bb_must(malloc(room));
        UErrorCode status = bytes->size < INT32_MAX ? U_ZERO_ERROR : U_INPUT_TOO_LONG_ERROR;
        const int32_t length =
            ucnv_convert("UTF-8", encoding, decoded, (int32_t)room, (char *)bytes->data + mark,
                         (int32_t)(bytes->size - (size_t)mark), &status);
        free(bytes->data);
        *bytes = (struct bb_buffer){decoded, U_SUCCESS(status) ? (size_t)length : 0, room};
        if (U_FAILURE(status))
            return bb_fail(
                failure, "cannot decode %s as %s (%s); save it as UTF-8 without a byte-order mark",
                name, encoding, u_errorName(status));
    }
    bb_append(bytes, 1);
    return strlen(bytes->data) == --bytes->size ||
           bb_fail(
               failure,
               "%s is not text, or is UTF-16 without a byte-order mark: it holds NUL bytes; "
               "save it as UTF-8. Unpack a zip archive, and save a workbook or a NumPy array as "
               "CSV",
               name);
}

/* `clean` may be NULL. */
static bool load(struct arena *arena, const char *path, struct source source,
                 bool (*read_all)(const struct source *, int, struct bb_buffer *),
                 void (*clean)(char *), struct bb_text *text)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    const int descriptor = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    struct bb_buffer bytes = {0};
    struct stat status;

    source.name = is_stdin ? STANDARD_INPUT : path;
    *text = (struct bb_text){source.name, "", 0};
    if (descriptor < 0)
        return unreadable(&source);
    const size_t size = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    bool done = check_size(&source, size);
    if (done) {
        scan_reserve(&bytes, size + CHUNK);
        done = read_all(&source, descriptor, &bytes);
        bb_append(&bytes, 1);
        arena_adopt(arena, bytes.data);
    }
    close(descriptor);
    if (done && clean)
        clean(bytes.data);
    if (done)
        *text =
            (struct bb_text){source.name, bytes.data, clean ? strlen(bytes.data) : bytes.size - 1};
    return done;
}

bool text_read(struct arena *arena, const char *path, struct bb_text *text,
               struct bb_failure *failure)
{
    return load(arena, path, (struct source){.failure = failure}, read_text, NULL, text);
}

bool text_read_lines(struct arena *arena, const char *path, struct bb_text *text,
                     struct bb_failure *failure)
{
    return load(arena, path, (struct source){.failure = failure}, read_text, plain_text_line_ends,
                text);
}

bool text_read_boards(struct arena *arena, const char *path, size_t budget, struct bb_text *text,
                      struct bb_failure *failure)
{
    return load(arena, path, (struct source){NULL, budget, failure}, read_text, plain_text_clean,
                text);
}

static void unmap_text(void *resource)
{
    struct bb_buffer *mapped = resource;

    munmap(mapped->data, mapped->size);
}

/* A large file is mapped, so that it takes no memory of ours. The NUL lies in a page of zeros. */
static bool map_large(struct arena *arena, const char *path, size_t budget, struct bb_text *text)
{
    struct bb_buffer *mapped = arena_alloc(arena, 1, sizeof *mapped);
    struct bb_failure ignored;
    struct stat status;
    int descriptor = -1;

    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size < MAPPED_BYTES ||
        !check_size(&(struct source){path, budget, &ignored}, (size_t)status.st_size) ||
        !file_open(arena, path, &descriptor, &ignored))
        return false;
    const size_t size = (size_t)status.st_size;
    *mapped = (struct bb_buffer){
        mmap(NULL, size + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size + 1};
    if (mapped->data == MAP_FAILED)
        return false;
    arena_defer(arena, unmap_text, mapped);
    *text = (struct bb_text){path, mapped->data, size};
    return mmap(mapped->data, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) !=
           MAP_FAILED;
}

bool text_read_raw(struct arena *arena, const char *path, size_t budget, struct bb_text *text,
                   struct bb_failure *failure)
{
    if (map_large(arena, path, budget, text))
        return true;
    return load(arena, path, (struct source){NULL, budget, failure}, read_raw, NULL, text);
}
