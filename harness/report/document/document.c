#include "report/document/document.h"

#include <fnmatch.h>
#include <glib.h>
#include <stdarg.h>

struct document *document_new(struct arena *arena, const char *title)
{
    struct document *document = arena_alloc(arena, 1, sizeof *document);

    *document = (struct document){arena, BLOCK_SECTION, title, .table = {arena}};
    return document;
}

struct document *document_add(struct document *parent, enum block_kind kind, const char *text)
{
    struct document *part = document_new(parent->arena, text);

    part->kind = kind;
    *ARENA_PUSH(parent->arena, parent->parts, parent->part_count) = part;
    return part;
}

struct document *document_section(struct document *parent, const char *title)
{
    return document_add(parent, BLOCK_SECTION, title);
}

struct document *document_fold(struct document *parent, const char *title)
{
    return document_add(parent, BLOCK_FOLD, title);
}

struct document *document_group(struct document *parent, const char *class)
{
    return document_add(parent, BLOCK_GROUP, class);
}

struct table *document_table(struct document *parent)
{
    return &document_add(parent, BLOCK_TABLE, NULL)->table;
}

struct document *document_format(struct document *parent, enum block_kind kind, const char *format,
                                 ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = arena_adopt(parent->arena, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return document_add(parent, kind, text);
}

void document_notes(struct document *parent, struct strings sentences)
{
    for (size_t i = 0; i < sentences.count; i++)
        document_add(parent, BLOCK_NOTE, sentences.items[i]);
}

struct document *document_remark(struct document *parent, enum colour colour, const char *label,
                                 const char *text)
{
    struct document *note = document_add(parent, BLOCK_NOTE, text);

    note->label = label;
    note->colour = colour;
    return note;
}

void document_code(struct document *parent, const char *lines)
{
    if (lines && *lines)
        document_add(parent, BLOCK_CODE, lines);
}

bool document_picture(struct document *parent, struct pictures pictures, const char *glob)
{
    for (size_t i = 0; i < pictures.count; i++) {
        if (!pictures.items[i].is_placed && fnmatch(glob, pictures.items[i].name, 0) == 0) {
            pictures.items[i].is_placed = true;
            document_add(parent, BLOCK_PICTURE, NULL)->picture = &pictures.items[i];
            return true;
        }
    }
    return false;
}

struct outline document_outline(const struct document *document, bool as_html)
{
    struct arena *arena = document->arena;
    struct outline outline = {0};
    struct outline pending = {0}; /* the next is last */

    *ARENA_PUSH(arena, pending.items, pending.count) = (struct outline_entry){document};
    while (pending.count > 0) {
        const struct outline_entry entry = pending.items[--pending.count];
        const struct document *part = entry.part;
        if (entry.is_end && outline.count > 1 && outline.items[outline.count - 1].part == part)
            outline.count--;
        else if (part->kind == BLOCK_TABLE ? part->table.row_count > 0
                                           : as_html || part->kind < BLOCK_SOURCE)
            *ARENA_PUSH(arena, outline.items, outline.count) = entry;
        if (entry.is_end || part->kind > BLOCK_GROUP)
            continue;
        *ARENA_PUSH(arena, pending.items, pending.count) =
            (struct outline_entry){part, entry.depth, true};
        for (size_t i = part->part_count; i-- > 0;)
            *ARENA_PUSH(arena, pending.items, pending.count) =
                (struct outline_entry){part->parts[i], entry.depth + 1};
    }
    return outline;
}
