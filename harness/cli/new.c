#include "cli/home.h"
#include "cli/sources.h"
#include "system/file.h"
#include "system/text.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define WORD "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

enum { LONGEST_NAME = 64 };

struct start {
    const struct invocation *call;
    const char *folder; /* the first --source */
    const char *starts; /* the kit's folder of them */
    struct catalog known;
    struct names written;
};

static bool check_name(const struct invocation *call, const char *name)
{
    const size_t length = strlen(name);

    return (strspn(name, WORD) > 0 && strspn(name, WORD ".+-") == length &&
            length <= LONGEST_NAME) ||
           bb_fail(call->failure,
                   "'%s' cannot be a name; use up to %d letters, digits and _ . + -, with none of "
                   "the last three first",
                   name, LONGEST_NAME);
}

static bool write_new(struct start *start, const char *folder, const char *name, const char *text)
{
    const struct invocation *call = start->call;
    const char *path = arena_format(call->arena, "%s/%s", folder, name);

    if (!file_make_folder(call->arena, folder, call->failure))
        return false;
    FILE *out = fopen(path, "wxe");
    if (!out)
        return bb_fail(call->failure, "cannot write %s: %s", path, strerror(errno));
    names_add(call->arena, &start->written, path);
    const bool wrote = fputs(text, out) >= 0;
    return (fclose(out) == 0 && wrote) ||
           bb_fail(call->failure, "cannot write %s: %s", path, strerror(errno));
}

/* The family's baseline, or else its first kernel; NULL if it has none. */
static const struct kernel *model_of(const struct catalog *catalog, const struct family *family)
{
    const char *baseline = family->descriptor->baseline;
    const struct kernel *model = NULL;

    for (size_t i = 0; i < catalog->kernel_count; i++) {
        const struct kernel *kernel = catalog->kernels[i];
        if (kernel->family == family &&
            (!model || (baseline && strcmp(kernel->name, baseline) == 0)))
            model = kernel;
    }
    return model;
}

/* The kit's start for that family, or else a copy of one of its kernels. */
static bool kernel_text(const struct start *start, const struct family *family,
                        struct bb_text *text)
{
    const struct invocation *call = start->call;
    const char *path = arena_format(call->arena, "%s/kernels/%s.c", start->starts, family->name);
    const struct kernel *model = model_of(&start->known, family);

    if (access(path, F_OK) == 0)
        return text_read(call->arena, path, text, call->failure);
    if (!model)
        return bb_fail(call->failure,
                       "%s has no kernel to start from; write the first against its contract",
                       family->name);
    return text_read(call->arena, model->source, text, call->failure);
}

static bool new_kernel(struct start *start, const char *full_name)
{
    const struct invocation *call = start->call;
    struct arena *arena = call->arena;
    const struct names families = catalog_family_names(arena, &start->known);
    const size_t taken = names_index(catalog_kernel_names(arena, &start->known), full_name);
    struct names parts = {0};
    struct bb_text text = {0};

    names_split(arena, &parts, full_name, '/');
    if (parts.count != 2)
        return bb_fail(call->failure, "a kernel is named FAMILY/NAME, such as life/mine");
    const char *family = parts.items[0];
    const char *name = parts.items[1];
    const size_t index = names_index(families, family);
    if (index >= start->known.family_count)
        return bb_fail(call->failure,
                       "unknown family '%s'; choose from %s, or start one with 'boardbench new "
                       "family'",
                       family, names_join(arena, families, ", "));
    if (taken < start->known.kernel_count)
        return bb_fail(call->failure,
                       "there is a kernel named %s already, in %s; choose another name", full_name,
                       start->known.kernels[taken]->source);
    if (strcmp(name, "family") == 0)
        return bb_fail(call->failure, "family.c is for the family itself; choose another name");

    const char *real = file_real_path(arena, start->folder);
    const bool is_its_folder = strcmp(basename(real ? real : start->folder), family) == 0;
    const char *folder =
        is_its_folder ? start->folder : arena_format(arena, "%s/%s", start->folder, family);
    return check_name(call, name) && kernel_text(start, start->known.families[index], &text) &&
           write_new(start, folder, arena_format(arena, "%s.c", name), text.content);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* The names in a folder, sorted; none if there is no such folder. */
static struct names files_in(struct arena *arena, const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    struct names names = {0};

    for (int i = 0; i < count; i++)
        names_add(arena, &names, ((const struct dirent *)arena_adopt(arena, entries[i]))->d_name);
    free(entries);
    return names;
}

static bool new_family(struct start *start, const char *name)
{
    const struct invocation *call = start->call;
    struct arena *arena = call->arena;
    const char *from = arena_format(arena, "%s/family", start->starts);
    const char *folder = arena_format(arena, "%s/%s", start->folder, name);
    const struct names files = files_in(arena, from);

    if (!check_name(call, name))
        return false;
    if (names_has(catalog_family_names(arena, &start->known), name))
        return bb_fail(call->failure, "there is a family named %s already; choose another name",
                       name);
    if (files_in(arena, folder).count > 0)
        return bb_fail(call->failure, "%s has files in it already; choose another name", folder);
    for (size_t i = 0; i < files.count; i++) {
        struct bb_text text;
        if (!text_read(arena, arena_format(arena, "%s/%s", from, files.items[i]), &text,
                       call->failure) ||
            !write_new(start, folder, files.items[i], text.content))
            return false;
    }
    return files.count > 0 || bb_fail(call->failure, "%s is missing; install again", from);
}

/* Finds the folder to write in, which need not exist, and the names that are taken. */
static bool prepare(struct start *start)
{
    const struct invocation *call = start->call;
    const struct names given = call->arguments.given[OPTION_SOURCE];
    struct stat status;

    if (given.count == 0)
        return bb_fail(call->failure, "say where to write, as in --source bench");
    char *folder = arena_format(call->arena, "%s", given.items[0]);
    for (size_t length = strlen(folder); length > 1 && folder[length - 1] == '/'; length--)
        folder[length - 1] = '\0';
    start->folder = folder;

    const bool exists = stat(folder, &status) == 0;
    const char *extension = strrchr(folder, '.');
    if (exists ? !S_ISDIR(status.st_mode) : extension && strcmp(extension, ".c") == 0)
        return bb_fail(call->failure, "new writes into a folder, as in --source bench; not into %s",
                       folder);
    const size_t skipped = exists ? 0 : 1;
    return workshop_check_path(folder, call->failure) &&
           home_path(call->arena, "kit/scripts/starts", &start->starts, call->failure) &&
           sources_survey(call, (struct names){given.items + skipped, given.count - skipped},
                          &start->known);
}

static enum status write_start(const struct invocation *call)
{
    const char *kind = call->arguments.operands.items[0];
    const char *name = call->arguments.operands.items[1];
    const bool is_kernel = strcmp(kind, "kernel") == 0;
    struct start start = {call, .folder = ""};

    if (!is_kernel && strcmp(kind, "family") != 0) {
        bb_fail(call->failure, "new cannot start a '%s'; choose from kernel, family", kind);
        return STATUS_TROUBLE;
    }
    const bool done = prepare(&start) && (is_kernel ? new_kernel : new_family)(&start, name);
    for (size_t i = 0; i < start.written.count; i++) {
        if (done)
            fprintf(call->page.out, "Wrote %s\n", start.written.items[i]);
        else
            unlink(start.written.items[i]);
    }
    if (!done)
        return STATUS_TROUBLE;
    const char *family = arena_format(call->arena, "%.*s", (int)strcspn(name, "/"), name);
    fprintf(call->page.out, "Next: %s\n",
            names_command(call->arena,
                          names_concat(call->arena, NAMES(call->words.items[0], "run", family),
                                       sources_words(call))));
    return STATUS_FINE;
}

const struct command NEW_COMMAND = {
    .name = "new",
    .operands = "kernel|family NAME",
    .min_operands = 2,
    .max_operands = 2,
    .options = TAKES(SOURCE),
    .summary = "write a working kernel or family to start from",
    .description =
        "Writes a correct kernel, named FAMILY/NAME, or a family with two kernels, into the folder "
        "that\n--source names. It never overwrites a file. The starts for Life and Sudoku have "
        "LeetCode's\nsignatures; any other kernel starts as a copy of its family's baseline.",
    .examples = (const char *const[]){"kernel life/mine --source bench",
                                      "family checksum --source bench", NULL},
    .run = write_start,
};
