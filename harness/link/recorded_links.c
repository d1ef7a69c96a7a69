#include "link/recorded_links.h"

#include "base/file.h"
#include "base/folder.h"
#include "binary/sections.h"
#include "link/linker.h"

#include <fnmatch.h>
#include <glib.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <xxhash.h>

/* As scripts/wrappers/linker writes it. */
struct link_record {
    const char *files;
    const char *folder;
    struct strings words;
};

static bool matches(const char *pattern, const char *word)
{
    return fnmatch(pattern, word, FNM_EXTMATCH) == 0;
}

static struct link_record read_record(struct arena *arena, const char *folder)
{
    struct link_record record = {arena_format(arena, "%s/files", folder), "/"};
    struct bb_failure ignored;
    struct bb_bytes bytes = {0};

    file_map_path(arena, arena_format(arena, "%s/command", folder), &bytes, &ignored);
    for (size_t at = 0; at < bytes.size;) {
        const char *word = (const char *)bytes.data + at;
        const char *end = memchr(word, '\0', bytes.size - at);
        if (!end)
            break;
        if (at == 0)
            record.folder = word;
        else
            strings_add(arena, &record.words, word);
        at += (size_t)(end - word) + 1;
    }
    return record;
}

/* Where the record would have its copy of what the link called `name`. */
static const char *kept_path(struct arena *arena, const struct link_record *record,
                             const char *name)
{
    g_autofree char *whole = g_canonicalize_filename(name, record->folder);

    return arena_format(arena, "%s%s", record->files, whole);
}

const char *linked_content(struct arena *arena, const char *path)
{
    struct arena mapped = {0};
    struct bb_failure ignored;
    struct elf elf = {0};
    const bool is_linked = g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                           elf_open(&mapped, path, &elf, &ignored) && elf.segment_count > 0;
    uint64_t hash = 0;

    if (is_linked) {
        const char *names =
            strings_join(&mapped,
                         strings_concat(&mapped, elf_dynamic_strings(&mapped, &elf, DT_SONAME),
                                        elf_dynamic_strings(&mapped, &elf, DT_NEEDED)),
                         " ");
        hash = XXH64(names, strlen(names), 0);
    }
    /* A sum, since patchelf changes the order of the sections. */
    for (size_t i = 0; is_linked && i < elf.section_count; i++) {
        const Elf64_Shdr *section = &elf.sections[i];
        if ((section->sh_flags & SHF_ALLOC) &&
            (section->sh_type == SHT_PROGBITS || section->sh_type == SHT_RELA))
            hash += XXH64(elf.bytes + section->sh_offset, section->sh_size, 0);
    }
    arena_free(&mapped);
    return is_linked ? arena_format(arena, "%016" PRIx64, hash) : NULL;
}

struct recorded_links recorded_links_read(struct arena *arena, const char *folder)
{
    const struct strings names = folder ? folder_names(arena, folder) : (struct strings){0};
    struct recorded_links links = {0};

    for (size_t i = 0; i < names.count; i++) {
        struct arena scratch = {0};
        const char *path = arena_format(arena, "%s/%s", folder, names.items[i]);
        const struct link_record record = read_record(&scratch, path);
        const char *output = "a.out";
        for (size_t k = 1; k < record.words.count; k++)
            if (strcmp(record.words.items[k - 1], "-o") == 0)
                output = record.words.items[k];
        const char *content = linked_content(arena, kept_path(&scratch, &record, output));
        if (content && name_index_add(arena, &links.contents, content) == links.folders.count)
            strings_add(arena, &links.folders, path);
        arena_free(&scratch);
    }
    return links;
}

/*
 * A library is taken from where it was if it is still there, since its path can matter: to a thin
 * archive's members, and to a shared library that has no soname.
 */
static const char *input_path(struct arena *arena, const struct link_record *record,
                              const char *word)
{
    const char *kept = kept_path(arena, record, word);
    struct stat then;
    struct stat now;

    if (stat(kept, &then) != 0 || !S_ISREG(then.st_mode))
        return word;
    const bool is_still_there = stat(kept + strlen(record->files), &now) == 0 &&
                                now.st_dev == then.st_dev && now.st_ino == then.st_ino;
    return is_still_there && !g_str_has_suffix(word, ".o") ? word : kept;
}

static struct strings replayed_words(struct arena *arena, const struct link_record *record)
{
    const struct strings given = linker_replayable(arena, record->words);
    struct strings words = {0};

    for (size_t i = 0; i < given.count; i++) {
        const char *word = given.items[i];
        const char *option = i > 0 ? given.items[i - 1] : "";
        const bool is_input = i > 0 && *word != '-' && !matches("?(-)-@(h|soname)", option);
        const bool is_joined = matches("-L?*", word);
        strings_add(arena, &words, is_input ? input_path(arena, record, word) : word);
        if (is_joined || strcmp(option, "-L") == 0)
            strings_add(
                arena, &words,
                arena_format(arena, "-L%s",
                             kept_path(arena, record, is_joined ? word + strlen("-L") : word)));
    }
    return words;
}

/* Installing a program changes its run path in place. The old one still serves the link itself. */
static struct strings with_run_path(struct arena *arena, struct strings command,
                                    const struct elf *elf)
{
    const struct strings modern = elf_dynamic_strings(arena, elf, DT_RUNPATH);
    const struct strings paths = modern.count ? modern : elf_dynamic_strings(arena, elf, DT_RPATH);
    struct strings words = {0};

    for (size_t i = 0; i < command.count; i++) {
        const char *word = command.items[i];
        if (matches("?(-)-rpath?(=*)", word))
            word = arena_format(arena, "-rpath-link%s", strchrnul(word, '='));
        strings_add(arena, &words, word);
    }
    if (paths.count == 0)
        return words;
    return strings_concat(arena, words,
                          STRINGS(modern.count ? "--enable-new-dtags" : "--disable-new-dtags",
                                  "-rpath", paths.items[0]));
}

bool recorded_links_find(struct arena *arena, const struct recorded_links *links, const char *path,
                         struct recorded_link *found, struct bb_failure *failure)
{
    const char *content = linked_content(arena, path);
    struct elf elf;

    if (!content || !name_index_has(&links->contents, content))
        return bb_fail(failure,
                       "%s was not linked by gcc or clang with GNU ld or lld during --make, or "
                       "was rewritten afterwards",
                       basename(path));
    if (!elf_open(arena, path, &elf, failure))
        return false;

    const struct link_record record =
        read_record(arena, links->folders.items[name_index_find(&links->contents, content)]);
    for (size_t i = 0; i < record.words.count; i++)
        if (matches("?(-)-@(T|dT|script|default-script|symbol-ordering|section-ordering)*",
                    record.words.items[i]))
            return bb_fail(failure, "the link of %s has a layout of its own (%s)", basename(path),
                           record.words.items[i]);
    found->folder = g_file_test(record.folder, G_FILE_TEST_IS_DIR) ? record.folder : record.files;
    found->command = replayed_words(arena, &record);
    found->installed = with_run_path(arena, found->command, &elf);
    return true;
}
