#include "base/file.h"
#include "base/text.h"
#include "build/paths.h"
#include "build/toolchain.h"
#include "cli/request.h"
#include "cli/sources.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_NAME = 64 };

struct template_writer {
    const struct invocation *call;
    const char *folder;    /* the first --source */
    const char *templates; /* the SDK's folder of them */
    struct catalog known;
    struct strings written;
};

static bool check_name(const struct invocation *call, const char *name)
{
    return (strlen(name) <= LONGEST_NAME && toolchain_check_name(name, "", call->failure)) ||
           bb_fail(call->failure,
                   "'%s' cannot be a name; use up to %d letters, digits and _ . + -, with none of "
                   "the last three first",
                   name, LONGEST_NAME);
}

struct source_name {
    const char *stem;
    const char *file; /* with the extension that was given, or else .c */
};

static struct source_name split_name(struct arena *arena, const char *given)
{
    if (!path_is_source(given))
        return (struct source_name){given, arena_format(arena, "%s.c", given)};
    return (struct source_name){
        arena_format(arena, "%.*s", (int)(strrchr(given, '.') - given), given), given};
}

static bool write_new(struct template_writer *writer, const char *folder, const char *name,
                      const char *text)
{
    const struct invocation *call = writer->call;
    const char *path =
        strcmp(folder, ".") == 0 ? name : arena_format(call->arena, "%s/%s", folder, name);

    if (!file_make_folder(folder, call->failure))
        return false;
    FILE *out = fopen(path, "wxe");
    if (!out && errno == EEXIST)
        return bb_fail(call->failure, "%s exists already; choose another name", path);
    if (!out)
        return bb_fail(call->failure, "cannot write %s: %s", path, strerror(errno));
    strings_add(call->arena, &writer->written, path);
    const bool wrote = fputs(text, out) >= 0;
    return (fclose(out) == 0 && wrote) ||
           bb_fail(call->failure, "cannot write %s: %s", path, strerror(errno));
}

/* The family's baseline, or else its first kernel; NULL if it has none. C++ is no model for C. */
static const struct kernel *model_of(const struct catalog *catalog, const struct family *family,
                                     bool is_cxx)
{
    const char *baseline = family->descriptor->baseline;
    const struct kernel *model = NULL;

    for (size_t i = 0; i < catalog->kernel_count; i++) {
        const struct kernel *kernel = catalog->kernels[i];
        if (kernel->family == family && (is_cxx || !path_is_cxx(kernel->source)) &&
            (!model || (baseline && strcmp(kernel->name, baseline) == 0)))
            model = kernel;
    }
    return model;
}

/* The SDK's start for that family, or else a copy of one of its kernels. */
static bool kernel_text(const struct template_writer *writer, const struct family *family,
                        bool is_cxx, struct bb_text *text)
{
    const struct invocation *call = writer->call;
    const char *path = arena_format(call->arena, "%s/kernels/%s.%s", writer->templates,
                                    family->name, is_cxx ? "cpp" : "c");
    const struct kernel *model = model_of(&writer->known, family, is_cxx);

    if (access(path, F_OK) == 0)
        return text_read(call->arena, path, text, call->failure);
    if (!model && model_of(&writer->known, family, true))
        return bb_fail(call->failure, "the kernels of %s are in C++; end the name in .cpp",
                       family->name);
    if (!model)
        return bb_fail(call->failure,
                       "%s has no kernel to start from; write the first against its contract",
                       family->name);
    return text_read(call->arena, model->source, text, call->failure);
}

static bool new_kernel(struct template_writer *writer, const char *given)
{
    const struct invocation *call = writer->call;
    struct arena *arena = call->arena;
    const struct strings families = catalog_family_names(arena, &writer->known);
    const char *full_name = split_name(arena, given).stem;
    const size_t taken = strings_index(catalog_kernel_names(arena, &writer->known), full_name);
    const struct strings parts = strings_pieces(arena, given, '/');
    struct bb_text text = {0};

    if (parts.count != 2)
        return bb_fail(call->failure, "a kernel is named FAMILY/NAME, such as life/mine");
    const char *family = parts.items[0];
    const struct source_name name = split_name(arena, parts.items[1]);
    const size_t index = strings_index(families, family);
    if (index >= writer->known.family_count)
        return bb_fail(call->failure,
                       "unknown family '%s'; choose from %s, or start one with 'boardbench new "
                       "family'",
                       family, strings_join(arena, families, ", "));
    if (taken < writer->known.kernel_count)
        return bb_fail(call->failure,
                       "there is a kernel named %s already, in %s; choose another name", full_name,
                       writer->known.kernels[taken]->source);
    if (strcmp(name.stem, "family") == 0)
        return bb_fail(call->failure, "family.c is for the family itself; choose another name");

    const char *real = file_real_path(arena, writer->folder);
    const bool is_its_folder = strcmp(basename(real ? real : writer->folder), family) == 0;
    const char *folder =
        is_its_folder ? writer->folder : arena_format(arena, "%s/%s", writer->folder, family);
    return check_name(call, name.stem) &&
           kernel_text(writer, writer->known.families[index], path_is_cxx(name.file), &text) &&
           write_new(writer, folder, name.file, text.content);
}

/* The one template is both C and C++. */
static bool new_bench(struct template_writer *writer, const char *given)
{
    const struct invocation *call = writer->call;
    const struct source_name name = split_name(call->arena, given);
    struct bb_text text = {0};

    if (strchr(given, '/'))
        return bb_fail(call->failure, "'%s' cannot be a name; give its folder with --source",
                       given);
    return check_name(call, name.stem) &&
           text_read(call->arena, arena_format(call->arena, "%s/bench.c", writer->templates), &text,
                     call->failure) &&
           write_new(writer, writer->folder, name.file, text.content);
}

static bool new_family(struct template_writer *writer, const char *name)
{
    const struct invocation *call = writer->call;
    struct arena *arena = call->arena;
    const char *from = arena_format(arena, "%s/family", writer->templates);
    const char *folder = arena_format(arena, "%s/%s", writer->folder, name);
    const struct strings files = path_glob(arena, from, "*");

    if (!check_name(call, name))
        return false;
    if (strings_has(catalog_family_names(arena, &writer->known), name))
        return bb_fail(call->failure, "there is a family named %s already; choose another name",
                       name);
    if (path_glob(arena, folder, "*").count + path_glob(arena, folder, "*/*").count > 0)
        return bb_fail(call->failure, "%s has files in it already; choose another name", folder);
    for (size_t i = 0; i < files.count; i++) {
        struct bb_text text;
        if (!text_read(arena, files.items[i], &text, call->failure) ||
            !write_new(writer, folder, basename(files.items[i]), text.content))
            return false;
    }
    return files.count > 0 || bb_fail(call->failure, "%s is missing; install again", from);
}

/* Finds the folder to write in, which need not exist, and the kernels' names that are taken. */
static bool prepare(struct template_writer *writer, bool is_bench)
{
    const struct invocation *call = writer->call;
    const struct strings given = call->arguments.given[OPTION_SOURCE];
    struct stat status;

    if (given.count == 0 && !is_bench)
        return bb_fail(call->failure, "say where to write, as in --source bench");
    char *folder = arena_copy(call->arena, given.count > 0 ? given.items[0] : ".");
    for (size_t length = strlen(folder); length > 1 && folder[length - 1] == '/'; length--)
        folder[length - 1] = '\0';
    writer->folder = folder;

    const bool exists = stat(folder, &status) == 0;
    if (exists ? !S_ISDIR(status.st_mode) : path_is_source(folder))
        return bb_fail(call->failure, "new writes into a folder, as in --source bench; not into %s",
                       folder);
    const size_t skipped = exists ? 0 : 1;
    return builder_check_path(folder, call->failure) &&
           paths_find(call->arena, "sdk/scripts/templates", &writer->templates, call->failure) &&
           (is_bench ||
            sources_scan(call, (struct strings){given.items + skipped, given.count - skipped},
                         &writer->known));
}

/* What `run` takes to measure what was written. */
static struct strings run_operands(const struct template_writer *writer, const char *name,
                                   bool is_bench)
{
    struct arena *arena = writer->call->arena;
    struct strings words = {0};

    if (is_bench && writer->written.count > 0) {
        const char *first = writer->written.items[0];
        strings_add(arena, &words, *first == '-' ? arena_format(arena, "./%s", first) : first);
        return words;
    }
    strings_add(arena, &words, arena_copy_until(arena, name, "/"));
    return strings_concat(arena, words, request_source_words(writer->call));
}

static enum status write_start(const struct invocation *call)
{
    const char *kind = call->arguments.operands.items[0];
    const char *name = call->arguments.operands.items[1];
    const bool is_kernel = strcmp(kind, "kernel") == 0;
    const bool is_bench = strcmp(kind, "bench") == 0;
    struct template_writer writer = {call, .folder = ""};

    if (!is_kernel && !is_bench && strcmp(kind, "family") != 0)
        return TROUBLE(call, "new cannot start a '%s'; choose from bench, kernel, family", kind);
    const bool done = prepare(&writer, is_bench) && (is_bench    ? new_bench
                                                     : is_kernel ? new_kernel
                                                                 : new_family)(&writer, name);
    for (size_t i = 0; i < writer.written.count; i++) {
        if (done)
            fprintf(call->page.out, "Wrote %s\n", writer.written.items[i]);
        else
            unlink(writer.written.items[i]);
    }
    if (!done)
        return STATUS_TROUBLE;
    fprintf(call->page.out, "Next: %s\n",
            strings_command(call->arena,
                            strings_concat(call->arena, STRINGS(call->words.items[0], "run"),
                                           run_operands(&writer, name, is_bench))));
    return STATUS_FINE;
}

const struct subcommand NEW_COMMAND = {
    .name = "new",
    .operands = "bench|kernel|family NAME",
    .min_operands = 2,
    .max_operands = 2,
    .options = TAKES(SOURCE),
    .summary = "write a working benchmark, kernel or family to start from",
    .description =
        "Writes a benchmark in one file, a correct kernel named FAMILY/NAME, or a family with two\n"
        "kernels, into the folder that --source names. A benchmark goes into the current folder "
        "by\n"
        "default. A name that ends in .cpp gives C++. It never overwrites a file. The starts for "
        "Life\n"
        "and Sudoku have LeetCode's signatures; any other kernel starts as a copy of its family's\n"
        "baseline.",
    .examples = (const char *const[]){"bench pop", "kernel life/mine --source bench",
                                      "kernel life/mine.cpp --source bench",
                                      "family checksum --source bench", NULL},
    .run = write_start,
};
