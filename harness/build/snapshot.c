#include "build/snapshot.h"

#include "base/file.h"
#include "base/parallel.h"
#include "build/recipe.h"
#include "git/trees.h"

#include <glib.h>
#include <xxhash.h>

struct snapshot *snapshot_open(struct arena *arena, const char *checkout, const char *tree)
{
    struct snapshot *snapshot = arena_alloc(arena, 1, sizeof *snapshot);
    const char *here = file_real_path(arena, ".");
    struct bb_failure left_to_the_compiler;

    *snapshot = (struct snapshot){arena, checkout, tree,
                                  .serial = (uint64_t)g_random_int() << 32 | g_random_int(),
                                  .contents = contents_open(arena)};
    snapshot->folder = snapshot_word(snapshot, here ? here : "/");
    if (tree)
        file_make_folder(snapshot->folder, &left_to_the_compiler);
    return snapshot;
}

const char *snapshot_word(const struct snapshot *snapshot, const char *word)
{
    const char *path = strchr(word, '/');

    if (!path || !snapshot->checkout || (path > word && !strchr("-@", *word)) ||
        g_str_has_prefix(word, "-D"))
        return word;
    return arena_format(snapshot->arena, "%.*s%s", (int)(path - word), word,
                        path_in_tree(snapshot->arena, path, snapshot->checkout, snapshot->tree));
}

const char *snapshot_path(const struct snapshot *snapshot, const char *path)
{
    return snapshot_word(snapshot, path_plain(snapshot->arena, path));
}

static void note_assembly(const char *path, struct files_read *reading)
{
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    reading->embeds_files |= strcasestr(text, "incbin") || strstr(text, ".include ");
    reading->has_assembly |=
        reading->embeds_files || strstr(text, "asm") || path_is_named(path, "*.S");
}

static struct files_read parse_reading(const struct snapshot *snapshot,
                                       const struct parallel_job *job)
{
    struct arena *arena = snapshot->arena;
    const char *rule = job->succeeded ? strstr(job->printed, "object: ") : NULL;
    struct files_read reading = {dependencies_of_rule(arena, rule ? rule : ""), .is_whole = rule};

    for (size_t i = 0; i < reading.files.count; i++) {
        const char **file = &reading.files.items[i];
        if (**file != '/')
            *file = arena_format(arena, "%s/%s", snapshot->folder, *file);
        const uint64_t hash = contents_hash(snapshot->contents, *file);
        reading.hash = XXH64(&hash, sizeof hash, reading.hash);
        reading.is_whole = reading.is_whole && hash != 0;
        if (!path_is_in(*file, "/usr/include") && !path_is_in(*file, "/usr/lib"))
            note_assembly(*file, &reading);
    }
    return reading;
}

static const char *command_name(struct reading_request request)
{
    return strings_join(request.snapshot->arena, request.command, "\n");
}

bool snapshot_read(const struct reading_request *requests, size_t count, struct bb_failure *failure)
{
    if (count == 0)
        return true;
    struct arena *arena = requests->snapshot->arena;
    struct parallel_job *jobs = arena_alloc(arena, count, sizeof *jobs);
    struct reading_request *asked = NULL;
    size_t asked_count = 0;

    for (size_t i = 0; i < count; i++) {
        struct snapshot *snapshot = requests[i].snapshot;
        if (name_index_add(arena, &snapshot->commands, command_name(requests[i])) <
            snapshot->reading_count)
            continue;
        (void)ARENA_PUSH(arena, snapshot->readings, snapshot->reading_count);
        /* With -MG, a missing header is listed, and is left for the compilation to report. */
        jobs[asked_count] = (struct parallel_job){
            strings_concat(arena, requests[i].command, STRINGS("-w", "-M", "-MG", "-MT", "object")),
            .may_fail = true, .folder = snapshot->folder};
        *ARENA_PUSH(arena, asked, asked_count) = requests[i];
    }
    if (!parallel_run(arena, jobs, asked_count, (struct progress){0}, "", failure))
        return false;
    for (size_t i = 0; i < asked_count; i++) {
        struct snapshot *snapshot = asked[i].snapshot;
        snapshot->readings[name_index_find(&snapshot->commands, command_name(asked[i]))] =
            parse_reading(snapshot, &jobs[i]);
    }
    return true;
}

struct files_read snapshot_reading(struct reading_request request)
{
    struct bb_failure shown_by_the_compilation;

    snapshot_read(&request, 1, &shown_by_the_compilation);
    return request.snapshot
        ->readings[name_index_find(&request.snapshot->commands, command_name(request))];
}
