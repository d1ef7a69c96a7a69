#include "measure/hyperfine.h"

#include "base/file.h"
#include "formats/load.h"
#include "measure/commands.h"

#include <glib.h>

bool hyperfine_check(struct bb_failure *failure)
{
    return process_require("hyperfine", "hyperfine", "timing whole processes", failure);
}

static bool read_sample(struct arena *arena, const char *path, struct process_sample *sample,
                        struct bb_failure *failure)
{
    json_t *document = NULL;
    struct results results;

    if (!results_load(arena, path, &document, failure) ||
        !results_parse_any(arena, document, "hyperfine's export", &results, failure))
        return false;
    if (results.failed_count > 0) {
        sample->problem = FAILED_IN_ROUND;
        return true;
    }
    if (results.dataset_count == 0)
        return bb_fail(failure, "hyperfine's export lacks a time; it takes version 1.15 or later");
    sample->seconds = results.datasets->cases->rounds->cost;
    sample->cpu_seconds = results.datasets->cases->rounds->cpu_cost;
    return true;
}

bool hyperfine_time(struct arena *arena, const struct command *const *commands, size_t count,
                    double seconds, struct process_sample *samples, struct bb_failure *failure)
{
    /* By its whole path, since the command may have a PATH of its own. */
    g_autofree char *program = g_find_program_in_path("hyperfine");
    struct launch *launches = arena_alloc(arena, count, sizeof *launches);
    struct supervised *ran = arena_alloc(arena, count, sizeof *ran);
    struct strings paths = {0};
    const char *folder = NULL;

    if (!hyperfine_check(failure) || !file_temporary_folder(arena, &folder, failure))
        return false;
    for (size_t i = 0; i < count; i++) {
        strings_add(arena, &paths,
                    arena_format(arena, "%s/%zu.json", file_real_path(arena, folder), i));
        /* Into a pipe, because some programs notice /dev/null and spare themselves the writing. */
        launches[i] = command_launch(
            arena, commands[i],
            strings_concat(arena,
                           STRINGS(program, "--shell=none", "--runs=1", "--output=pipe",
                                   "--style=none", "--ignore-failure"),
                           STRINGS("--export-json", paths.items[i], "--",
                                   strings_command(arena, commands[i]->words))));
    }
    if (!commands_run_together(arena, commands, launches, count, seconds, ran, failure))
        return false;
    for (size_t i = 0; i < count; i++) {
        samples[i] = (struct process_sample){.problem = ran[i].overdue ? HUNG_IN_ROUND : NULL};
        if (!ran[i].overdue && !ran[i].succeeded)
            return bb_fail(failure, "hyperfine failed (%s): %s", ran[i].ending, ran[i].err);
        if (!ran[i].overdue && !read_sample(arena, paths.items[i], &samples[i], failure))
            return false;
    }
    return true;
}
