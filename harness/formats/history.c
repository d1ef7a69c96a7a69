#include "formats/history.h"

#include "base/folder.h"
#include "formats/comparisons.h"
#include "formats/context.h"
#include "formats/load.h"

#include <glib.h>

#define STATE_NAMES STRINGS("pending", "first", "compared", "broken")

void history_write_commits(const struct chain *chain, json_t *object)
{
    json_t *commits = json_array();

    for (const struct chain_link *link = chain->links; link < chain->links + chain->count; link++)
        json_array_append_new(
            commits,
            json_pack("{s:s, s:s?, s:s, s:o, s:s, s:s*, s:o*, s:o*, s:s*, s:o}", "commit",
                      link->commit, "previous", link->previous, "date", link->date, "subject",
                      json_from_text(link->subject), "state", STATE_NAMES.items[link->state],
                      "base", link->base, "reason", json_from_optional_text(link->reason),
                      "borrowed", link->borrowed.count > 0 ? json_from_texts(link->borrowed) : NULL,
                      "checksum", link->checksum, "cases", comparisons_json(&link->changes)));
    json_object_set_new(object, "commits", commits);
}

void history_write(const struct chain *chain, json_t *object)
{
    json_object_update_new(object,
                           json_pack("{s:i, s:o, s:s, s:f, s:o?, s:b}", "history_format",
                                     HISTORY_FORMAT, "settings", json_from_texts(chain->settings),
                                     "metric", chain->metric->name, "threshold", chain->threshold,
                                     "machine", json_from_optional_text(chain->machine), "partial",
                                     chain_count(chain, LINK_PENDING) > 0));
    history_write_commits(chain, object);
}

void history_write_results(const struct chain *chain, json_t *document)
{
    json_t *comparisons = json_array();

    history_write(chain, context_ours(document));
    for (const struct chain_link *link = chain->links; link < chain->links + chain->count; link++) {
        for (size_t i = 0; i < link->changes.count; i++) {
            json_t *entry = json_pack("{s:s, s:s*}", "commit", link->commit, "base", link->base);
            json_object_update_new(entry, comparison_json(&link->changes, &link->changes.items[i]));
            json_array_append_new(comparisons, entry);
        }
    }
    json_object_set_new(context_ours(document), "comparisons", comparisons);
}

static const json_t *history_in(const json_t *document)
{
    return context_ours(document) ? context_ours(document) : document;
}

bool history_is_in(const json_t *document)
{
    return json_object_get(history_in(document), "history_format") != NULL;
}

static bool read_links(struct arena *arena, const json_t *array, const char *name,
                       const struct metric *metric, bool is_current, struct chain *chain,
                       struct bb_failure *failure)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *entry = json_array_get(array, i);
        struct chain_link link = {.previous = text_at(entry, "previous"),
                                  .base = text_at(entry, "base"),
                                  .reason = text_at(entry, "reason"),
                                  .changes.metric = metric,
                                  .borrowed = texts_at(arena, entry, "borrowed"),
                                  .checksum = text_at(entry, "checksum")};
        const char *state = NULL;
        if (json_unpack(entry, "{s:s, s:s, s:s, s:s}", "commit", &link.commit, "date", &link.date,
                        "subject", &link.subject, "state", &state) != 0 ||
            !strings_has(STATE_NAMES, state))
            return bb_fail(failure, "%s is damaged: it lacks part of commit %zu", name, i + 1);
        link.state = (enum link_state)strings_index(STATE_NAMES, state);
        if (!link.checksum && !is_current)
            link.checksum = "";
        if (!comparisons_parse(arena, json_object_get(entry, "cases"), name, &link.changes,
                               failure))
            return false;
        chain_add(arena, chain, link);
    }
    return true;
}

/* A history may take on more targets. Its links then no longer match their checksums. */
static bool can_join(const struct chain *chain, struct strings settings,
                     const struct metric *metric)
{
    bool has_new_target = false;

    for (size_t i = 0; i < settings.count; i++)
        if (!strings_has(chain->settings, settings.items[i]))
            return false;
    for (size_t i = 0; i < chain->settings.count; i++)
        has_new_target =
            has_new_target || (!strings_has(settings, chain->settings.items[i]) &&
                               g_regex_match_simple("^([^-]|--(gbench|command|source)=)",
                                                    chain->settings.items[i], 0, 0));
    return has_new_target || (metric == chain->metric && settings.count == chain->settings.count);
}

bool history_parse(struct arena *arena, json_t *document, const char *name, struct chain *chain,
                   struct bb_failure *failure)
{
    const json_t *history = history_in(document);
    const json_t *commits = json_object_get(history, "commits");
    const struct strings settings = texts_at(arena, history, "settings");
    const char *theirs = strings_command(arena, settings);
    const char *ours = strings_command(arena, chain->settings);
    const struct metric *metric =
        text_at(history, "metric") ? metric_find(text_at(history, "metric")) : NULL;

    if (json_integer_value(json_object_get(history, "history_format")) > HISTORY_FORMAT)
        return bb_fail(failure, "%s needs a newer boardbench", name);
    if (!metric || json_array_size(commits) == 0)
        return bb_fail(failure, "%s is damaged: it lacks its metric or its commits", name);
    if (chain->metric && !can_join(chain, settings, metric))
        return bb_fail(failure,
                       "%s is a history of something else; choose another --out, or start again "
                       "with --force. It has\n  %s\nand not\n  %s",
                       name, theirs, ours);
    if (!chain->metric) {
        chain->settings = settings;
        chain->metric = metric;
        chain->threshold = amount_at(history, "threshold");
    }
    chain->machine = text_at(history, "machine");
    const bool is_current = settings.count == chain->settings.count;
    return read_links(arena, json_object_get(history, "other_commits"), name, metric, is_current,
                      chain, failure) &&
           read_links(arena, commits, name, metric, is_current, chain, failure);
}

/* Only the folder's own files would be written over, so only those must be histories. */
static bool resume_from(struct arena *arena, const char *folder, bool is_own, struct chain *chain,
                        struct bb_failure *failure)
{
    const struct strings names = STRINGS("results.json", HISTORY_FILE);

    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_format(arena, "%s/%s", folder, names.items[i]);
        json_t *document = NULL;
        struct bb_failure cause = {""};
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        if (results_load(arena, path, &document, &cause) && history_is_in(document)) {
            if (!history_parse(arena, document, path, chain, failure))
                return false;
        } else if (is_own) {
            return bb_fail(failure,
                           "%s exists, and is not a history; choose another --out, or replace it "
                           "with --force%s%s",
                           path, *cause.message ? ". " : "", cause.message);
        }
    }
    return true;
}

bool history_resume(struct arena *arena, const char *folder, struct chain *chain,
                    struct bb_failure *failure)
{
    return resume_from(arena, folder, true, chain, failure);
}

bool history_join_shards(struct arena *arena, const char *folder, struct chain *chain,
                         struct bb_failure *failure)
{
    const struct strings names = folder_names(arena, folder);

    for (size_t i = 0; i < names.count; i++)
        if (!resume_from(arena, arena_format(arena, "%s/%s", folder, names.items[i]), false, chain,
                         failure))
            return false;
    return true;
}
