#include "system/text.h"

#include <errno.h>
#include <iconv.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK = 1 << 16, MAX_GIB = 2 };

/* zlib passes data that is not gzipped straight through. */
static bool read_bytes(gzFile file, const char *name, struct bb_buffer *bytes,
                       struct bb_failure *failure)
{
    int count = CHUNK;
    int error = Z_OK;

    while (count == CHUNK) {
        if (bytes->size > (size_t)MAX_GIB << 30)
            return bb_fail(failure, "%s is longer than the limit of %d GiB", name, MAX_GIB);
        count = gzread(file, bb_append(bytes, CHUNK), CHUNK);
        bytes->size -= CHUNK - (size_t)(count > 0 ? count : 0);
    }
    gzerror(file, &error);
    return error == Z_OK ||
           bb_fail(failure, "cannot read %s: %s", name,
                   error == Z_ERRNO ? strerror(errno) : "its gzip data is damaged or cut short");
}

static bool starts_with(const struct bb_buffer *bytes, const char *mark)
{
    return bytes->size >= strlen(mark) && memcmp(bytes->data, mark, strlen(mark)) == 0;
}

static bool decode_utf16(const char *name, struct bb_buffer *bytes, struct bb_failure *failure)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");

    if ((intptr_t)converter == -1)
        return bb_fail(failure, "%s is UTF-16, which this system cannot decode", name);

    struct bb_buffer decoded = {0};
    char *in = bytes->data;
    size_t in_left = bytes->size;
    size_t out_left = 2 * bytes->size;
    char *out = bb_append(&decoded, out_left);
    const bool converted = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
    iconv_close(converter);
    decoded.size -= out_left;
    free(bytes->data);
    *bytes = decoded;
    return converted || bb_fail(failure, "%s starts as UTF-16 but is not; save it as UTF-8", name);
}

static bool decode(const char *name, struct bb_buffer *bytes, struct bb_failure *failure)
{
    if ((starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF")) &&
        !decode_utf16(name, bytes, failure))
        return false;
    if (memchr(bytes->data, '\0', bytes->size))
        return bb_fail(failure, "%s is not text: it holds NUL bytes; save it as UTF-8", name);

    const size_t mark = starts_with(bytes, "\xEF\xBB\xBF") ? 3 : 0;
    bb_append(bytes, 1);
    char *out = bytes->data;
    for (const char *in = out + mark; *in != '\0'; in++) {
        if (*in != '\r')
            *out++ = *in;
        else if (in[1] != '\n')
            *out++ = '\n';
    }
    *out = '\0';
    return true;
}

bool text_read(struct arena *arena, const char *path, struct bb_text *text,
               struct bb_failure *failure)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    const char *name = is_stdin ? "standard input" : path;
    gzFile file = is_stdin ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rbe");
    struct bb_buffer bytes = {0};

    if (!file)
        return bb_fail(failure, "cannot read %s: %s", name, strerror(errno));
    const bool read = read_bytes(file, name, &bytes, failure) && decode(name, &bytes, failure);
    gzclose(file);
    *text = (struct bb_text){name, arena_adopt(arena, bytes.data)};
    return read;
}
