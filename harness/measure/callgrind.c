#include "measure/callgrind.h"

#include "base/folder.h"
#include "base/process.h"
#include "base/text.h"
#include "scan.h"

#include <glib.h>
#include <sys/stat.h>

/* The runner calls these around a kernel. */
#define CALL_START "--dump-before=boardbench_start_counting"
#define CALL_END "--dump-before=finish_counting_for_boardbench"

#define PART_PREFIX "part."

static void divide_costs(struct costs *costs, double by)
{
    costs->instructions /= by;
    costs->branch_misses /= by;
    costs->cache_misses /= by;
    costs->last_level_misses /= by;
}

void simulation_divide(struct simulation *simulation, double calls)
{
    divide_costs(&simulation->total, calls);
    for (size_t i = 0; i < simulation->own_count; i++)
        divide_costs(&simulation->own[i].costs, calls);
    for (size_t i = 0; i < simulation->call_count; i++)
        divide_costs(&simulation->calls[i].costs, calls);
}

bool callgrind_check(struct bb_failure *failure)
{
    return process_require("valgrind", "valgrind", "--metric instructions", failure);
}

struct strings callgrind_words(struct arena *arena, const char *folder, bool simulates,
                               struct strings splits)
{
    struct strings pieces = {0};

    /* In valgrind's file names, % starts a substitution. */
    strings_split(arena, &pieces, folder, '%');
    folder = strings_join(arena, pieces, "%%");

    const struct strings tool =
        STRINGS("valgrind", "--command-line-only=yes", "--tool=callgrind", "--quiet", "--vgdb=no",
                "--compress-strings=no", "--compress-pos=no", "--skip-plt=no", "--dump-instr=yes",
                "--dump-line=no", arena_format(arena, "--log-file=%s/log", folder),
                arena_format(arena, "--callgrind-out-file=%s/" PART_PREFIX "%%p", folder));
    /* A child starts with its parent's counts, and an exec loses them, unless a part ends there. */
    const struct strings children =
        STRINGS("--trace-children=yes", "--dump-before=fork", "--dump-before=_Fork",
                "--dump-before=vfork", "--dump-before=posix_spawn*", "--dump-before=execve");
    /* The caches are given, so that the counts do not depend on the host's. */
    const struct strings cpu = STRINGS("--branch-sim=yes", "--cache-sim=yes", "--I1=32768,8,64",
                                       "--D1=32768,8,64", "--LL=8388608,16,64");
    return strings_concat(arena, strings_concat(arena, tool, children),
                          strings_concat(arena, simulates ? cpu : (struct strings){0}, splits));
}

struct strings callgrind_launcher(struct arena *arena, const char *folder)
{
    return callgrind_words(arena, folder, true, STRINGS(CALL_START, CALL_END));
}

const char *callgrind_log(struct arena *arena, const char *folder)
{
    struct bb_failure ignored;
    struct bb_text log;

    return text_read(arena, arena_format(arena, "%s/log", folder), &log, &ignored) ? log.content
                                                                                   : "";
}

/* A line of costs: an address, then a count per event. Zeroes at the end are left off. */
static struct address_costs parse_costs(const char *line, const char *object, struct strings events)
{
    char *end = NULL;
    struct address_costs parsed = {object, strtoull(line, &end, 16)};
    uint64_t count = 0;

    line = end;
    for (size_t i = 0; i < events.count && scan_number(&line, &count); i++) {
        const char *event = events.items[i];
        if (strcmp(event, "Ir") == 0)
            parsed.costs.instructions += (double)count;
        else if (strings_has(STRINGS("Bcm", "Bim"), event))
            parsed.costs.branch_misses += (double)count;
        else if (strings_has(STRINGS("I1mr", "D1mr", "D1mw"), event))
            parsed.costs.cache_misses += (double)count;
        else if (strings_has(STRINGS("ILmr", "DLmr", "DLmw"), event))
            parsed.costs.last_level_misses += (double)count;
    }
    return parsed;
}

static const char *rest_of(struct arena *arena, struct line line)
{
    const char *start = scan_blanks(line.start);

    return arena_format(arena, "%.*s", (int)(line.end - start), start);
}

static bool is_own_object(const char *object, const char *own)
{
    return g_str_has_suffix(own, "/") ? g_str_has_prefix(object, own) : strcmp(object, own) == 0;
}

/* "ob=" names the object of the lines that follow, and "cob=" that of the next call, if it differs.
 */
static void parse_profile(struct arena *arena, const char *text, const char *own,
                          struct strings left_out, struct simulation *simulation)
{
    struct line line;
    struct strings events = {0};
    const char *object = "";
    const char *callee = NULL;
    bool is_own = false;

    while (scan_line(&text, &line)) {
        if (scan_word(&line.start, "events:")) {
            strings_split(arena, &events, rest_of(arena, line), ' ');
        } else if (scan_word(&line.start, "ob=")) {
            object = rest_of(arena, line);
            is_own = is_own_object(object, own);
        } else if (scan_word(&line.start, "cob=")) {
            callee = rest_of(arena, line);
        } else if (scan_word(&line.start, "cfn=")) {
            /* These two come back into the program, and all of it runs within them. */
            if (scan_word(&line.start, "__libc_start_main") ||
                scan_word(&line.start, "(below main)"))
                callee = NULL;
        } else if (scan_word(&line.start, "calls=")) {
            /* So it is with a call that began before this part, and is listed with a count of 0.
             * The next line is the callee's cost, which it also lists itself. */
            const bool began_here = *line.start != '0';
            if (scan_line(&text, &line) && began_here && is_own && callee &&
                !is_own_object(callee, own) && !strings_has(left_out, callee))
                *ARENA_PUSH(arena, simulation->calls, simulation->call_count) =
                    parse_costs(line.start, object, events);
            callee = NULL;
        } else if (*line.start >= '0' && *line.start <= '9' && !strings_has(left_out, object)) {
            const struct address_costs parsed = parse_costs(line.start, object, events);
            costs_add(&simulation->total, parsed.costs);
            if (is_own)
                *ARENA_PUSH(arena, simulation->own, simulation->own_count) = parsed;
        }
    }
}

bool callgrind_add(struct arena *arena, const char *path, const char *own, struct strings left_out,
                   struct simulation *simulation, struct bb_failure *failure)
{
    struct arena brief = {0};
    struct bb_text profile;
    const bool is_read = text_read(&brief, path, &profile, failure);

    if (is_read)
        parse_profile(arena, profile.content, own, left_out, simulation);
    arena_free(&brief);
    return is_read;
}

struct part_file {
    const char *path;
    int64_t written; /* in nanoseconds, by a coarse clock */
    uint64_t number; /* among those of its process */
    const char *split;
};

/* A process that was killed leaves a file without a header, and so gives no split. */
static struct part_file read_header(struct arena *arena, const char *path)
{
    struct part_file part = {path};
    FILE *file = fopen(path, "re");
    g_autofree char *text = NULL;
    struct stat about;

    if (!file)
        return part;
    if (fstat(fileno(file), &about) == 0)
        part.written = about.st_mtim.tv_sec * 1000000000 + about.st_mtim.tv_nsec;
    for (size_t size = 0; !part.split && getline(&text, &size, file) > 0;) {
        if (g_str_has_prefix(text, "part: "))
            part.number = strtoull(text + strlen("part: "), NULL, 10);
        if (g_str_has_prefix(text, "desc: Trigger: "))
            part.split = arena_copy(arena, g_strchomp(text) + strlen("desc: Trigger: "));
    }
    fclose(file);
    return part;
}

static int as_written(const void *left, const void *right)
{
    const struct part_file *x = left;
    const struct part_file *y = right;

    if (x->written != y->written)
        return x->written > y->written ? 1 : -1;
    return (x->number > y->number) - (x->number < y->number);
}

struct callgrind_parts callgrind_parts(struct arena *arena, const char *folder)
{
    const struct strings names = folder_names(arena, folder);
    struct part_file *files = arena_alloc(arena, names.count + 1, sizeof *files);
    struct callgrind_parts parts = {0};
    size_t count = 0;

    for (size_t i = 0; i < names.count; i++) {
        if (!g_str_has_prefix(names.items[i], PART_PREFIX))
            continue;
        files[count] = read_header(arena, arena_format(arena, "%s/%s", folder, names.items[i]));
        count += files[count].split != NULL;
    }
    qsort(files, count, sizeof *files, as_written);
    for (size_t i = 0; i < count; i++) {
        strings_add(arena, &parts.paths, files[i].path);
        strings_add(arena, &parts.splits, files[i].split);
    }
    return parts;
}

bool callgrind_read(struct arena *arena, const char *folder, size_t call, const char *module,
                    struct strings left_out, struct simulation *simulation,
                    struct bb_failure *failure)
{
    const struct callgrind_parts parts = callgrind_parts(arena, folder);

    *simulation = (struct simulation){0};
    for (size_t i = 0, starts = 0; i < parts.paths.count; i++) {
        if (starts > call &&
            !callgrind_add(arena, parts.paths.items[i], module, left_out, simulation, failure))
            return false;
        if (starts > call && strcmp(parts.splits.items[i], CALL_END) == 0)
            return simulation->total.instructions > 0 ||
                   bb_fail(failure, "callgrind counted nothing in the kernel");
        starts += strcmp(parts.splits.items[i], CALL_START) == 0;
    }
    return bb_fail(failure, "callgrind did not find the kernel's call; was the program stripped?");
}
