#include "formats/shards.h"

#include "base/path.h"
#include "formats/context.h"
#include "formats/history.h"
#include "formats/import.h"
#include "formats/load.h"
#include "formats/outcome.h"

#include <dirent.h>
#include <glib.h>
#include <unistd.h>

/* The folder's file of results, or NULL. */
static const char *results_in(struct arena *arena, const char *folder)
{
    const struct strings names = STRINGS("results.json", HISTORY_FILE);

    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_format(arena, "%s/%s", folder, names.items[i]);
        if (access(path, F_OK) == 0)
            return path;
    }
    return NULL;
}

bool results_locate(struct arena *arena, const char *path, struct strings *files,
                    struct bb_failure *failure)
{
    const char *own = results_in(arena, path);
    struct strings inner = {0};
    struct strings loose = {0};
    struct dirent **entries = NULL;
    const int count = own ? -1 : scandir(path, &entries, NULL, versionsort);

    if (count < 0) {
        strings_add(arena, files, own ? own : path);
        return true;
    }
    arena_defer(arena, free, entries);
    for (int i = 0; i < count; i++) {
        const char *name = ((struct dirent *)arena_adopt(arena, entries[i]))->d_name;
        const char *entry = arena_adopt(arena, g_build_filename(path, name, NULL));
        const char *results = results_in(arena, entry);
        if (*name != '.' && results)
            strings_add(arena, &inner, results);
        else if (*name != '.' &&
                 (g_str_has_suffix(name, ".json") || g_str_has_suffix(name, ".json.gz")))
            strings_add(arena, &loose, entry);
    }
    *files = strings_concat(arena, *files, inner.count > 0 ? inner : loose);
    return inner.count + loose.count > 0 ||
           bb_fail(failure,
                   "%s has no results.json or other JSON file, nor a subfolder with a results.json",
                   path);
}

bool results_locate_all(struct arena *arena, struct strings paths, struct strings *files,
                        struct bb_failure *failure)
{
    for (size_t i = 0; i < paths.count; i++)
        if (!results_locate(arena, paths.items[i], files, failure))
            return false;
    return true;
}

static json_t *ours(const json_t *document, const char *key)
{
    return json_object_get(context_ours(document), key);
}

/* Each shard measures its own machine's limits, and fits its count of inputs to its own kernels. */
static bool same_datasets(const json_t *a, const json_t *b)
{
    for (size_t i = 0; i < json_array_size(a); i++)
        if (!same_values(json_array_get(a, i), json_array_get(b, i),
                         STRINGS("family", "dataset", "settings", "source", "checksum", "item",
                                 "items", "baseline")))
            return false;
    return json_array_size(a) == json_array_size(b);
}

/* Whether every key that both objects have has one value. */
static bool agree(json_t *a, const json_t *b)
{
    for (void *at = json_object_iter(a); at; at = json_object_iter_next(a, at)) {
        const json_t *other = json_object_get(b, json_object_iter_key(at));
        if (other && !json_equal(other, json_object_iter_value(at)))
            return false;
    }
    return true;
}

/* Edits that were not committed show in the fingerprints, but another CPU changes native ones too.
 */
static bool same_code(const json_t *a, const json_t *b)
{
    return agree(ours(a, "sources"), ours(b, "sources")) &&
           (!json_equal(ours(a, "cpu"), ours(b, "cpu")) ||
            agree(ours(a, "fingerprints"), ours(b, "fingerprints")));
}

static bool same_run(const json_t *a, const json_t *b)
{
    return ours(a, "shard_count") &&
           same_values(
               context_ours(a), context_ours(b),
               STRINGS("shard_count", "seed", "metric", "builds", "baseline_build", "revision")) &&
           same_datasets(ours(a, "datasets"), ours(b, "datasets")) && same_code(a, b);
}

/* Adds the entries that the list lacks. Of two for one dataset, the higher limit stands. */
static void add_missing(json_t *list, const json_t *more)
{
    for (size_t i = 0; i < json_array_size(more); i++) {
        json_t *entry = json_array_get(more, i);
        size_t place = 0;
        while (place < json_array_size(list) && !json_equal(entry, json_array_get(list, place)) &&
               !context_same_dataset(entry, json_array_get(list, place)))
            place++;
        if (place == json_array_size(list))
            json_array_append(list, entry);
        else if (amount_at(entry, "limit") > amount_at(json_array_get(list, place), "limit"))
            json_object_set(json_array_get(list, place), "limit", json_object_get(entry, "limit"));
    }
}

void results_join(struct arena *arena, json_t *run, const json_t *more)
{
    const struct strings own_lists = STRINGS("comparisons", "skipped", "failed");
    const char *cpus = json_string_value(ours(run, "cpu"));
    const char *cpu = json_string_value(ours(more, "cpu"));
    const char *key = NULL;
    json_t *value = NULL;

    json_array_extend(json_object_get(run, "benchmarks"), json_object_get(more, "benchmarks"));
    json_object_foreach(context_ours(more), key, value)
    {
        json_t *own = ours(run, key);
        if (!own || (strcmp(key, "partial") == 0 && json_is_true(value)) ||
            (strcmp(key, "rounds") == 0 && json_integer_value(value) > json_integer_value(own)))
            json_object_set(context_ours(run), key, value);
        else if (strings_has(own_lists, key))
            json_array_extend(own, value);
        else if (json_is_array(own))
            add_missing(own, value);
        else
            json_object_update_missing(own, value);
    }
    if (!strstr(cpus, cpu))
        json_string_set(ours(run, "cpu"), arena_format(arena, "%s and %s", cpus, cpu));
}

/* Reads a run again now that its shards are joined, and notes any that are missing. */
static bool finish_shards(struct arena *arena, json_t *document, size_t joined, struct results *run,
                          struct bb_failure *failure)
{
    const json_int_t count = json_integer_value(ours(document, "shard_count"));

    if (joined > 1 && !results_parse_any(arena, document, run->path, run, failure))
        return false;
    if (count > (json_int_t)joined) {
        run->missing_shards = (size_t)count - joined;
        strings_add(arena, &run->notes,
                    arena_format(arena, "Only %zu of the run's %zu shards %s here.", joined,
                                 (size_t)count, joined == 1 ? "is" : "are"));
    }
    return true;
}

/* A gate's samples that list no comparisons have their verdicts in the gate.json beside them. */
static bool verdicts_of(struct arena *arena, const char *path, json_t **document,
                        struct bb_failure *failure)
{
    const char *beside = arena_format(arena, "%s/gate.json", path_folder(arena, path));
    const char *baseline = json_string_value(ours(*document, "baseline_build"));

    return !baseline || !g_str_has_suffix(baseline, BASE_BUILD_SUFFIX) ||
           ours(*document, "comparisons") || access(beside, F_OK) != 0 ||
           results_load(arena, beside, document, failure);
}

/* Adds the document's verdicts, and tells whether it has any. */
static bool read_verdicts(struct arena *arena, const char *path, json_t *document,
                          struct runs *runs, bool *has_any, struct bb_failure *failure)
{
    if (!verdicts_of(arena, path, &document, failure))
        return false;
    *has_any = history_is_in(document) || outcome_is_in(document);
    if (history_is_in(document))
        return history_parse(arena, document, path, &runs->history, failure);
    return !*has_any ||
           outcome_parse(arena, document, path,
                         ARENA_PUSH(arena, runs->outcomes, runs->outcome_count), failure);
}

bool results_read_runs(struct arena *arena, struct strings files, struct runs *runs,
                       struct bb_failure *failure)
{
    json_t **documents = arena_alloc(arena, files.count, sizeof(json_t *));
    struct strings *shards = arena_alloc(arena, files.count, sizeof *shards);
    bool *is_judged = arena_alloc(arena, files.count + 1, sizeof *is_judged);

    *runs = (struct runs){.items = arena_alloc(arena, files.count, sizeof *runs->items)};
    for (size_t i = 0; i < files.count; i++) {
        json_t *document = NULL;
        size_t run = 0;
        if (!results_load(arena, files.items[i], &document, failure) ||
            !read_verdicts(arena, files.items[i], document, runs, &is_judged[runs->paths.count],
                           failure))
            return false;
        if (is_judged[runs->paths.count] &&
            json_array_size(json_object_get(document, "benchmarks")) == 0)
            continue;
        if (!results_parse_any(arena, document, files.items[i], &runs->items[runs->paths.count],
                               failure))
            return false;
        if (runs->items[runs->paths.count].origin == &ORIGIN_GOOGLE)
            json_object_del(document, "benchmarks");
        while (run < runs->paths.count && !same_run(documents[run], document))
            run++;

        const char *shard = arena_format(arena, "%.0f", json_number_value(ours(document, "shard")));
        if (strings_has(shards[run], shard))
            return bb_fail(failure, "%s repeats a shard of the run in %s", files.items[i],
                           runs->paths.items[run]);
        strings_add(arena, &shards[run], shard);
        if (run < runs->paths.count) {
            results_join(arena, documents[run], document);
        } else {
            documents[run] = document;
            strings_add(arena, &runs->paths, files.items[i]);
        }
    }
    for (size_t run = 0; run < runs->paths.count; run++) {
        if (!finish_shards(arena, documents[run], shards[run].count, &runs->items[run], failure))
            return false;
        runs->items[run].is_judged = is_judged[run];
    }
    google_align_threads(arena, runs->items, runs->paths.count, NULL, 0);
    return outcomes_join_shards(arena, runs->outcomes, &runs->outcome_count, failure);
}

struct history results_ranked(struct arena *arena, const struct runs *runs)
{
    struct results *ranked = NULL;
    size_t count = 0;

    for (size_t i = 0; i < runs->paths.count; i++)
        if (!runs->items[i].is_judged)
            *ARENA_PUSH(arena, ranked, count) = runs->items[i];
    return history_of(arena, ranked, count);
}
