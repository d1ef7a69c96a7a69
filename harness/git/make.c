#include "git/make.h"

#include "base/clock.h"
#include "base/folder.h"
#include "base/supervise.h"
#include "git/ccache.h"

#include <glib.h>
#include <math.h>

enum { TAIL_BYTES = 1400, TAIL_LINES = 20 };

static const char *tail_of(struct arena *arena, const char *path)
{
    char *tail = arena_alloc(arena, TAIL_BYTES + 1, 1);
    FILE *file = fopen(path, "re");
    size_t lines = 0;

    if (!file)
        return tail;
    const bool is_cut = fseek(file, -TAIL_BYTES, SEEK_END) == 0;
    size_t size = fread(tail, 1, TAIL_BYTES, file);
    fclose(file);
    while (size > 0 && tail[size - 1] == '\n')
        tail[--size] = '\0';
    for (size_t i = size; i-- > 0;)
        if (tail[i] == '\n' && ++lines == TAIL_LINES)
            return tail + i + 1;
    return is_cut && strchr(tail, '\n') ? strchr(tail, '\n') + 1 : tail;
}

/* From the last line that begins as "[ 45%]" or "[9/20]" does. */
static double fraction_of(struct strings lines)
{
    for (size_t i = lines.count; i-- > 0;) {
        char *end = NULL;
        if (*lines.items[i] != '[')
            continue;
        const double done = strtod(lines.items[i] + 1, &end);
        const double total = *end == '/' ? strtod(end + 1, NULL) : *end == '%' ? 100 : 0;
        if (done >= 0 && total > 0)
            return fmin(1, done / total);
    }
    return 0;
}

struct build_log {
    const char *path;
    const char *stage;
    struct progress progress;
};

static void show_progress(void *context, double unknown)
{
    const struct build_log *log = context;
    struct arena arena = {0};
    const struct strings lines = strings_pieces(&arena, tail_of(&arena, log->path), '\n');

    (void)unknown;
    progress_update(log->progress, log->stage, fraction_of(lines), 0);
    arena_free(&arena);
}

static bool run_build(struct arena *arena, const struct tree *tree, struct make make,
                      struct bb_failure *failure)
{
    struct build_log log = {arena_format(arena, "%s/make.log", tree->home),
                            g_intern_string(arena_format(arena, "building %s", tree->name)),
                            make.progress};
    struct strings words = STRINGS("env");
    struct supervised ran;

    if (!ccache_environment(arena, tree, &words, failure))
        return false;
    words = strings_concat(
        arena, strings_concat(arena, words, make.environment),
        STRINGS("sh", "-c", "exec sh -c \"$1\" >\"$2\" 2>&1", "sh", make.command, log.path));
    if (!supervise_together(arena, &(struct launch){words, tree->folder}, 1, INFINITY,
                            (struct ticker){show_progress, &log}, &ran, failure))
        return false;
    if (ran.succeeded)
        return true;
    const char *hint = tree->empty_submodule
                           ? arena_format(arena,
                                          "; the submodule %s is empty until you run 'git "
                                          "submodule update --init --recursive' at that revision",
                                          tree->empty_submodule)
                           : "";
    const char *tail = *ran.err ? ran.err : tail_of(arena, log.path);
    return bb_fail(failure, "--make failed for %s (%s)%s%s%s", tree->name, ran.ending, hint,
                   *tail ? "\nIts output ends:\n" : "\nIt printed nothing", tail);
}

static struct strings files_in(struct arena *arena, const char *folder)
{
    const struct folder_content content = folder_list(arena, folder);

    return strings_concat(arena, content.files, content.links);
}

static bool build(struct arena *arena, struct tree *tree, struct make make,
                  struct bb_failure *failure)
{
    const struct strings before = files_in(arena, tree->parent);
    struct name_index sources = {0};

    for (size_t i = 0; i < before.count; i++)
        name_index_add(arena, &sources, before.items[i]);
    tree->build_dates[0] = clock_nanoseconds(CLOCK_REALTIME_COARSE);
    if (!run_build(arena, tree, make, failure))
        return false;
    tree->build_dates[1] = clock_nanoseconds(CLOCK_REALTIME);
    const struct strings after = files_in(arena, tree->parent);
    for (size_t i = 0; i < after.count; i++)
        if (!name_index_has(&sources, after.items[i]))
            strings_add(tree->arena, &tree->products, arena_copy(tree->arena, after.items[i]));
    return true;
}

bool make_tree(struct tree *tree, struct make make, struct bb_failure *failure)
{
    struct arena arena = {0};

    /* A second try would start from what the first left. */
    if (tree->build_failure)
        return bb_fail(failure, "%s", tree->build_failure);
    if (tree->is_built || !make.command)
        return true;
    tree->is_built = build(&arena, tree, make, failure);
    if (!tree->is_built)
        tree->build_failure = arena_copy(tree->arena, failure->message);
    arena_free(&arena);
    return tree->is_built;
}
