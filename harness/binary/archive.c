#include "binary/archive.h"

#include <ar.h>

#define THIN_MAGIC "!<thin>\n"

/* A name ends in "/". One that is too long for the header is "/OFFSET" into the table of names. */
static const char *member_name(struct arena *arena, const char *field, struct bb_bytes names)
{
    if (*field != '/')
        return arena_copy_until(arena, field, "/");

    const size_t offset = strtoul(field + 1, NULL, 10);
    const char *name = offset < names.size ? (const char *)names.data + offset : NULL;
    const char *end = name ? memmem(name, names.size - offset, "/\n", 2) : NULL;
    return end ? arena_adopt(arena, strndup(name, (size_t)(end - name))) : "";
}

struct archive archive_parse(struct arena *arena, struct bb_bytes file)
{
    const char *bytes = file.data;
    const bool is_thin = file.size >= SARMAG && memcmp(bytes, THIN_MAGIC, SARMAG) == 0;
    struct archive archive = {0};
    struct bb_bytes names = {0};

    if (!is_thin && (file.size < SARMAG || memcmp(bytes, ARMAG, SARMAG) != 0))
        return archive;
    for (size_t at = SARMAG; at + sizeof(struct ar_hdr) <= file.size;) {
        const struct ar_hdr *header = (const void *)(bytes + at);
        char name[sizeof header->ar_name + 1] = "";
        char size[sizeof header->ar_size + 1] = "";
        memcpy(name, header->ar_name, sizeof header->ar_name);
        memcpy(size, header->ar_size, sizeof header->ar_size);
        at += sizeof *header;

        const bool is_table = name[0] == '/' && (name[1] < '0' || name[1] > '9');
        const struct bb_bytes content =
            is_thin && !is_table ? (struct bb_bytes){0}
                                 : (struct bb_bytes){bytes + at, strtoul(size, NULL, 10)};
        if (content.size > file.size - at)
            break;
        if (!is_table)
            *ARENA_PUSH(arena, archive.members, archive.count) =
                (struct archive_member){member_name(arena, name, names), content};
        else if (name[1] == '/')
            names = content;
        at += content.size + content.size % 2;
    }
    return archive;
}
