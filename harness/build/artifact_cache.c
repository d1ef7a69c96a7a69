#include "build/artifact_cache.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/parallel.h"
#include "binary/source_text.h"
#include "build/recipe.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

/*
 * An artifact is KEY/HASH/NAME, by the hash of its content. The lines of KEY/record are "HASH
 * PATH": first for the latest artifact, and then for each file which that was made from. The record
 * is written last, and a torn one is a miss.
 */
#define RECORD_NAME "record"
#define RECORD_END "end"

enum { DAY_SECONDS = 24 * 60 * 60, KEPT_SECONDS = 14 * DAY_SECONDS, HASH_DIGITS = 16 };

/* The folders that differ between revisions and installations, and what stands for each. */
static const char *const MARKS[] = {"<sdk>", "<root>", "<tree>"};
enum { MARK_COUNT = sizeof MARKS / sizeof *MARKS };

static const char *marked_folder(const struct artifact_cache *cache,
                                 const struct artifact *artifact, size_t mark)
{
    const char *tree = artifact->root && artifact->snapshot ? artifact->snapshot->tree : NULL;

    return (const char *[MARK_COUNT]){cache->sdk, artifact->root, tree}[mark];
}

/* Takes out the longest of the folders, since any of them may lie inside another. */
static const char *with_mark(const struct artifact_cache *cache, const struct artifact *artifact,
                             const char *word)
{
    const char *path = strchr(word, '/');
    const char *mark = NULL;
    size_t length = 0;

    for (size_t i = 0; path && i < MARK_COUNT; i++) {
        const char *folder = marked_folder(cache, artifact, i);
        if (folder && strlen(folder) > length && path_is_in(path, folder)) {
            mark = MARKS[i];
            length = strlen(folder);
        }
    }
    return mark ? arena_format(cache->arena, "%.*s%s%s", (int)(path - word), word, mark,
                               path + length)
                : word;
}

static uint64_t input_hash(const struct artifact_cache *cache, const struct artifact *artifact,
                           const char *path)
{
    const char *folder = artifact->snapshot ? artifact->snapshot->folder : ".";

    if (*path == '/')
        return contents_hash(cache->contents, path);
    for (size_t i = 0; i < MARK_COUNT; i++)
        if (g_str_has_prefix(path, MARKS[i]) && marked_folder(cache, artifact, i)) {
            folder = marked_folder(cache, artifact, i);
            path += strlen(MARKS[i]);
        }
    g_autofree char *whole = g_build_filename(folder, path, NULL);
    return contents_hash(cache->contents, whole);
}

uint64_t artifact_hash_words(uint64_t seed, struct strings words)
{
    for (size_t i = 0; i < words.count; i++)
        seed = XXH64(words.items[i], strlen(words.items[i]) + 1, seed);
    return seed;
}

uint64_t artifact_hash_command(const struct artifact_cache *cache, const struct artifact *artifact,
                               uint64_t seed)
{
    for (size_t i = 0; i < artifact->command.count; i++) {
        const char *word = artifact->command.items[i];
        /* A path in a definition ends up in the code. */
        seed = artifact_hash_words(
            seed, STRINGS(g_str_has_prefix(word, "-D") ? word : with_mark(cache, artifact, word)));
    }
    return seed;
}

const char *artifact_folder(const struct artifact_cache *cache, const struct artifact *artifact)
{
    return arena_format(cache->arena, "%s/%016" PRIx64, cache->folder, artifact->key);
}

static const char *content_path(const struct artifact_cache *cache, const struct artifact *artifact)
{
    return arena_format(cache->arena, "%s/%016" PRIx64 "/%s", artifact_folder(cache, artifact),
                        artifact->hash, artifact->name);
}

bool artifact_find(const struct artifact_cache *cache, struct artifact *artifact)
{
    const char *folder = artifact_folder(cache, artifact);
    g_autofree char *record = NULL;

    if (artifact->path)
        return true;
    if (!g_file_get_contents(arena_format(cache->arena, "%s/" RECORD_NAME, folder), &record, NULL,
                             NULL))
        return false;
    char *rest = record;
    artifact->hash = strtoull(strsep(&rest, "\n"), NULL, 16);
    while (rest && strcmp(rest, RECORD_END) != 0) {
        const char *line = strsep(&rest, "\n");
        if (strlen(line) <= HASH_DIGITS ||
            input_hash(cache, artifact, line + HASH_DIGITS + 1) != strtoull(line, NULL, 16))
            return false;
    }
    const char *path = content_path(cache, artifact);
    if (!rest || contents_hash_now(path) != artifact->hash)
        return false;
    utimensat(AT_FDCWD, folder, NULL, 0);
    artifact->path = path;
    return true;
}

static bool is_older(const char *path, time_t seconds)
{
    struct stat status;

    return lstat(path, &status) != 0 || time(NULL) - status.st_mtime > seconds;
}

/* Looks once a day. */
static void remove_unused(const struct artifact_cache *cache)
{
    const char *stamp = arena_format(cache->arena, "%s/pruned", cache->folder);
    struct bb_failure ignored;

    if (!is_older(stamp, DAY_SECONDS) || !g_file_set_contents(stamp, "", 0, NULL))
        return;
    const struct strings names = folder_names(cache->arena, cache->folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_format(cache->arena, "%s/%s", cache->folder, names.items[i]);
        if (is_older(path, KEPT_SECONDS))
            folder_remove(path, &ignored);
    }
}

/* Another command may be making the same artifact. `file` may be "", for the folder. */
static const char *temporary(const struct artifact_cache *cache, const struct artifact *artifact,
                             const char *file)
{
    return arena_format(cache->arena, "%s/%d/%s", artifact_folder(cache, artifact), getpid(), file);
}

static struct strings output_options(const struct artifact_cache *cache,
                                     const struct artifact *artifact)
{
    struct arena *arena = cache->arena;
    struct strings words =
        strings_from(arena, (const char *[]){"-o", temporary(cache, artifact, "out"), NULL});

    if (artifact->tools & TOOL_COMPILER)
        words = strings_concat(
            arena, words, STRINGS("-MD", "-MT", "x", "-MF", temporary(cache, artifact, "cc.d")));
    if (artifact->tools & TOOL_ASSEMBLER)
        words = strings_concat(
            arena, words,
            STRINGS("-Xassembler", "--MD", "-Xassembler", temporary(cache, artifact, "as.d")));
    if (artifact->tools & TOOL_LINKER)
        words = strings_concat(
            arena, words,
            STRINGS("-Xlinker",
                    arena_format(arena, "--dependency-file=%s", temporary(cache, artifact, "ld.d")),
                    "-Xlinker", arena_format(arena, "-Map=%s", temporary(cache, artifact, "map"))));
    return words;
}

static bool prepare(const struct artifact_cache *cache, const struct artifact *artifact,
                    struct parallel_job *job, struct bb_failure *failure)
{
    struct arena *arena = cache->arena;

    job->may_fail = !artifact->complaint;
    job->folder = artifact->snapshot ? artifact->snapshot->folder : NULL;
    job->words = strings_concat(arena, artifact->command, output_options(cache, artifact));
    if (artifact->tools != 0)
        job->words = strings_concat(arena, STRINGS("env", "PWD=" COMPILATION_FOLDER), job->words);
    return file_make_folder(temporary(cache, artifact, ""), failure);
}

/* A file that was edited during the compilation may have been read before the edit or after it. */
static bool check_steady(const struct artifact *artifact, struct bb_failure *failure)
{
    const struct strings files = artifact->known;

    for (size_t i = 0; i < files.count; i++)
        if (contents_hash_now(files.items[i]) !=
            contents_hash(artifact->snapshot->contents, files.items[i]))
            return bb_fail(failure, "%s changed while it was being compiled; try again",
                           files.items[i]);
    return true;
}

/* What the cache itself holds is in the key already, and what has gone was a tool's temporary. */
static void record_inputs(const struct artifact_cache *cache, const struct artifact *artifact,
                          const char *rule,
                          struct strings (*parse)(struct arena *arena, const char *text),
                          GString *record)
{
    const struct strings listed =
        parse(cache->arena, file_content(cache->arena, temporary(cache, artifact, rule)));
    struct name_index inputs = {0};

    for (size_t i = 0; i < listed.count; i++)
        if (!path_is_in(listed.items[i], cache->folder))
            name_index_add(cache->arena, &inputs, with_mark(cache, artifact, listed.items[i]));
    for (size_t i = 0; i < inputs.names.count; i++) {
        const uint64_t hash = input_hash(cache, artifact, inputs.names.items[i]);
        if (hash != 0)
            g_string_append_printf(record, "%016" PRIx64 " %s\n", hash, inputs.names.items[i]);
    }
}

static bool keep(const struct artifact_cache *cache, struct artifact *artifact,
                 struct bb_failure *failure)
{
    struct arena *arena = cache->arena;
    g_autoptr(GString) record = g_string_new(NULL);

    artifact->hash = contents_hash_now(temporary(cache, artifact, "out"));
    const char *path = content_path(cache, artifact);
    if (!check_steady(artifact, failure) || !file_make_folder(path_folder(arena, path), failure))
        return false;
    rename(temporary(cache, artifact, "map"), arena_format(arena, "%s" ARTIFACT_MAP, path));
    if (rename(temporary(cache, artifact, "out"), path) != 0)
        return bb_fail(failure, "cannot write %s: %s", path, strerror(errno));
    artifact->path = path;
    g_string_append_printf(record, "%016" PRIx64 " %s\n", artifact->hash, artifact->name);
    record_inputs(cache, artifact, "cc.d", dependencies_of_rule, record);
    record_inputs(cache, artifact, "as.d", dependencies_of_rule, record);
    record_inputs(cache, artifact, "ld.d", dependencies_of_link, record);
    g_string_append(record, RECORD_END);
    return file_write_text(arena_format(arena, "%s/" RECORD_NAME, artifact_folder(cache, artifact)),
                           record->str, failure);
}

/* Keeps all that succeeded, and fails with the first that did not. */
static bool collect(const struct artifact_cache *cache, struct artifact *const *made,
                    const struct parallel_job *jobs, size_t count, struct bb_failure *failure)
{
    struct strings subjects = {0};
    struct bb_failure later;
    bool kept = true;

    for (size_t i = 0; i < count && jobs[i].has_ended; i++) {
        const bool is_error = !jobs[i].succeeded && made[i]->complaint;
        if (kept && made[i]->complaint && *jobs[i].printed != '\0' &&
            (is_error || !strings_has(subjects, made[i]->subject))) {
            strings_add(cache->arena, &subjects, made[i]->subject);
            strings_add_once(cache->arena, cache->said, jobs[i].printed);
        }
        if (is_error && kept)
            kept = bb_fail(failure, "%s", made[i]->complaint);
        if (jobs[i].succeeded)
            kept = keep(cache, made[i], kept ? failure : &later) && kept;
    }
    return kept;
}

/* Makes those that are missing. Their keys all differ. */
static bool make_missing(const struct artifact_cache *cache, struct artifact **artifacts,
                         size_t count, const char *stage, struct bb_failure *failure)
{
    struct parallel_job *jobs = arena_alloc(cache->arena, count, sizeof *jobs);
    struct artifact **made = NULL;
    size_t made_count = 0;
    struct bb_failure ignored;
    bool is_fine = true;

    for (size_t i = 0; is_fine && i < count; i++) {
        if (artifact_find(cache, artifacts[i]))
            continue;
        is_fine = prepare(cache, artifacts[i], &jobs[made_count], failure);
        *ARENA_PUSH(cache->arena, made, made_count) = artifacts[i];
    }
    is_fine = is_fine &&
              parallel_run(cache->arena, jobs, made_count, cache->progress, stage, failure) &&
              collect(cache, made, jobs, made_count, failure);
    for (size_t i = 0; i < made_count; i++)
        folder_remove(temporary(cache, made[i], ""), &ignored);
    remove_unused(cache);
    return is_fine;
}

bool artifacts_make(const struct artifact_cache *cache, struct artifact *artifacts, size_t count,
                    const char *stage, struct bb_failure *failure)
{
    size_t *numbers = arena_alloc(cache->arena, count, sizeof *numbers);
    struct artifact **distinct = arena_alloc(cache->arena, count, sizeof(struct artifact *));
    struct name_index keys = {0};

    for (size_t i = 0; i < count; i++) {
        numbers[i] = name_index_add(cache->arena, &keys, artifact_folder(cache, &artifacts[i]));
        if (!distinct[numbers[i]])
            distinct[numbers[i]] = &artifacts[i];
    }
    if (!make_missing(cache, distinct, keys.names.count, stage, failure))
        return false;
    for (size_t i = 0; i < count; i++) {
        artifacts[i].path = distinct[numbers[i]]->path;
        artifacts[i].hash = distinct[numbers[i]]->hash;
    }
    return true;
}
