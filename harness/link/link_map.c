#include "link/link_map.h"

#include "base/file.h"
#include "base/name_index.h"
#include "base/path.h"
#include "binary/archive.h"
#include "binary/sections.h"

#include <glib.h>
#include <unistd.h>

const char *const region_names[REGIONS] = {".text", ".rodata", ".data.rel.ro", ".data", ".bss"};

/* A line of a map begins an output section, or gives one of its input sections. */
static const char GNU_LINE[] = "^(?:(?<output>\\S+)|"
                               " (?<name>[^\\s*]\\S*)\\s+0x\\w+ +0x(?<size>\\w+) (?<file>.+))";
static const char LLD_LINE[] = "^ *\\w+ +\\w+ +(?<size>\\w+) +\\d+ "
                               "(?:(?<output>\\S.*)| {8}(?<file>\\S.*):\\((?<name>.+)\\))$";
static const char LLD_HEADING[] = "VMA              LMA";

/* What a map calls the source of sections that the linker made. */
#define LINKERS_OWN STRINGS("<internal>", "linker stubs")

/* The sections of one name in an object. A script cannot tell them apart. */
struct namesakes {
    uint64_t alignment;
    bool is_merged;
    enum region region;
    size_t position; /* in that region, from 1; 0 until the map has named it */
};

/* An object file, or all of an archive's members of one name. */
struct object {
    const char *file;
    const char *member;
    struct archive_member *unread;
    size_t unread_count;
    const char *source;
    struct name_index names;
    struct namesakes *sections; /* by those names */
};

struct map_reader {
    struct arena *arena; /* for the result */
    struct arena scratch;
    const char *folder;
    struct name_index object_names; /* as a map spells them: "a.o", "liba.a(a.o)" */
    struct object *objects;
};

static const char *whole_path(struct map_reader *reader, const char *folder, const char *path)
{
    return *path == '/' || !folder ? path : arena_format(&reader->scratch, "%s/%s", folder, path);
}

static void add_object(struct map_reader *reader, const char *file, struct archive_member content)
{
    struct arena *scratch = &reader->scratch;
    size_t count = reader->object_names.names.count;
    const size_t number =
        name_index_add(scratch, &reader->object_names,
                       content.name ? arena_format(scratch, "%s(%s)", file, content.name) : file);

    if (number == count)
        *ARENA_PUSH(scratch, reader->objects, count) = (struct object){file, content.name};
    struct object *object = &reader->objects[number];
    *ARENA_PUSH(scratch, object->unread, object->unread_count) = content;
}

/* Adds the object of that name, and with it the rest of its archive. */
static void add_file(struct map_reader *reader, const char *name)
{
    const char *bracket = strrchr(name, '(');
    const bool is_member = bracket && access(whole_path(reader, reader->folder, name), F_OK) != 0;
    const char *file = arena_format(
        reader->arena, "%.*s", (int)(is_member ? (size_t)(bracket - name) : strlen(name)), name);
    struct bb_failure ignored;
    struct bb_bytes bytes;

    if (!file_map_path(&reader->scratch, whole_path(reader, reader->folder, file), &bytes,
                       &ignored))
        return;
    if (!is_member)
        add_object(reader, file, (struct archive_member){.content = bytes});
    const struct archive archive = archive_parse(reader->arena, bytes);
    for (size_t i = 0; i < archive.count; i++)
        add_object(reader, file, archive.members[i]);
}

static void add_sections(struct map_reader *reader, struct object *object, const struct elf *elf)
{
    const struct elf_symbols symbols = elf_symbols(elf, SHT_SYMTAB);

    for (size_t i = 0; i < symbols.count && !object->source; i++)
        if (ELF64_ST_TYPE(symbols.items[i].st_info) == STT_FILE)
            object->source = arena_copy(reader->arena, basename(elf_symbol_name(elf, symbols, i)));
    for (const Elf64_Shdr *section = elf->sections; section < elf->sections + elf->section_count;
         section++) {
        size_t count = object->names.names.count;
        const size_t number =
            name_index_add(&reader->scratch, &object->names, elf_section_name(elf, section));
        if (number == count)
            ARENA_PUSH(&reader->scratch, object->sections, count)->alignment = 1;
        struct namesakes *namesakes = &object->sections[number];
        namesakes->alignment = MAX(namesakes->alignment, section->sh_addralign);
        namesakes->is_merged = namesakes->is_merged || (section->sh_flags & SHF_MERGE);
    }
}

static bool read_object(struct map_reader *reader, struct object *object)
{
    struct arena *scratch = &reader->scratch;
    struct bb_failure ignored;
    struct elf elf;

    for (; object->unread_count > 0; object->unread_count--, object->unread++) {
        struct bb_bytes bytes = object->unread->content;
        if (!bytes.data && object->member) {
            const char *archive = whole_path(reader, reader->folder, object->file);
            const char *folder = path_folder(scratch, archive);
            file_map_path(scratch, whole_path(reader, folder, object->member), &bytes, &ignored);
        }
        if (!elf_parse(scratch, bytes, &elf))
            return false;
        add_sections(reader, object, &elf);
    }
    return true;
}

static struct object *find_object(struct map_reader *reader, const char *name)
{
    if (!name_index_has(&reader->object_names, name))
        add_file(reader, name);

    const size_t number = name_index_find(&reader->object_names, name);
    return number < reader->object_names.names.count &&
                   read_object(reader, &reader->objects[number])
               ? &reader->objects[number]
               : NULL;
}

static bool add_input(struct map_reader *reader, const GMatchInfo *line, enum region region,
                      struct link_map *map, struct bb_failure *failure)
{
    g_autofree char *file = g_match_info_fetch_named(line, "file");
    g_autofree char *name = g_match_info_fetch_named(line, "name");
    g_autofree char *digits = g_match_info_fetch_named(line, "size");
    const uint64_t size = strtoull(digits, NULL, 16);
    struct region_content *content = &map->regions[region];

    if (size == 0 || strings_has(LINKERS_OWN, file))
        return true;
    struct object *object = find_object(reader, file);
    if (!object)
        return bb_fail(failure, "some of its code is in no 64-bit object file, as with LTO");

    /* An object has no section for COMMON symbols, or for what the linker adds in its name. */
    const size_t number = name_index_find(&object->names, name);
    if (number == object->names.names.count || object->sections[number].is_merged)
        return true;
    struct namesakes *namesakes = &object->sections[number];
    if (namesakes->position == 0) {
        const char *source = object->member ? object->member : object->file;
        *ARENA_PUSH(reader->arena, content->sections, content->count) = (struct input_section){
            arena_copy(reader->arena, name), object->file, object->member,
            object->source ? object->source : basename(source), .alignment = namesakes->alignment};
        namesakes->region = region;
        namesakes->position = content->count;
    }
    struct input_section *section =
        &map->regions[namesakes->region].sections[namesakes->position - 1];
    section->size = aligned_up(section->size, section->alignment) + size;
    return true;
}

static enum region region_named(const char *name)
{
    size_t region = 0;

    while (region < REGIONS && strcmp(name, region_names[region]) != 0)
        region++;
    return (enum region)region;
}

static bool read_lines(struct map_reader *reader, struct bb_bytes text, struct link_map *map,
                       struct bb_failure *failure)
{
    g_autoptr(GRegex) regex =
        g_regex_new(map->is_lld ? LLD_LINE : GNU_LINE, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) line = NULL;
    enum region region = REGIONS;

    g_regex_match_full(regex, text.data, (gssize)text.size, 0, 0, &line, NULL);
    for (; g_match_info_matches(line); g_match_info_next(line, NULL)) {
        g_autofree char *output = g_match_info_fetch_named(line, "output");
        if (output && *output)
            region = region_named(output);
        else if (region < REGIONS && !add_input(reader, line, region, map, failure))
            return false;
    }
    return true;
}

/* lld may move an output section that a script names to the end of its segment. */
static uint64_t last_in_segment(const struct elf *output, const Elf64_Shdr *section)
{
    for (const Elf64_Phdr *segment = output->segments;
         segment < output->segments + output->segment_count; segment++)
        if (segment->p_type == PT_LOAD && section->sh_addr - segment->p_vaddr < segment->p_memsz)
            return segment->p_vaddr - section->sh_size +
                   (section->sh_type == SHT_NOBITS ? segment->p_memsz : segment->p_filesz);
    return section->sh_addr;
}

static void read_addresses(const struct elf *output, struct link_map *map)
{
    for (const Elf64_Shdr *section = output->sections;
         section < output->sections + output->section_count; section++) {
        const enum region region = region_named(elf_section_name(output, section));
        if (region == REGIONS)
            continue;
        map->regions[region].address = section->sh_addr;
        map->regions[region].latest_address =
            map->is_lld ? last_in_segment(output, section) : section->sh_addr;
    }
    /* A segment's alignment is the linker's page, unless something in it asks for more. */
    for (const Elf64_Phdr *segment = output->segments;
         segment < output->segments + output->segment_count; segment++)
        if (segment->p_type == PT_LOAD &&
            (map->page_size == 0 || segment->p_align < map->page_size))
            map->page_size = segment->p_align;
}

bool link_map_read(struct arena *arena, struct link_files files, struct link_map *map,
                   struct bb_failure *failure)
{
    struct map_reader reader = {arena, .folder = files.folder};
    struct bb_bytes text = {0};
    struct elf output = {0};
    bool is_read = elf_open(&reader.scratch, files.output, &output, failure) &&
                   file_map_path(&reader.scratch, files.map, &text, failure);

    *map = (struct link_map){0};
    if (is_read && text.size > 0) {
        map->is_lld = memmem(text.data, MIN(text.size, 80), LLD_HEADING, strlen(LLD_HEADING));
        read_addresses(&output, map);
        is_read = read_lines(&reader, text, map, failure);
    }
    arena_free(&reader.scratch);

    size_t count = 0;
    for (size_t i = 0; i < REGIONS; i++)
        count += map->regions[i].count;
    if (is_read && (map->regions[REGION_TEXT].count == 0 || map->page_size == 0))
        return bb_fail(failure, "its linker is neither GNU ld nor lld");
    if (is_read && count > LINK_MAP_MOST_SECTIONS)
        return bb_fail(failure, "it has %zu functions and variables, and at most %d are placed",
                       count, LINK_MAP_MOST_SECTIONS);
    return is_read;
}
