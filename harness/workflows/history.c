#include "workflows/history.h"

#include "base/checksum.h"
#include "base/folder.h"
#include "base/pattern.h"
#include "build/dependencies.h"

#include <glib.h>
#include <inttypes.h>

/*
 * In place of the checksum of a commit at which some targets did not build. Either they came later,
 * which shows once a later commit has them all, or the failure may go away, and so is tried again.
 */
#define INCOMPLETE "incomplete"

struct walk {
    struct arena *arena;
    struct history_request request;
    struct chain *chain;
    bool *builds;     /* for each commit: it is known to */
    bool any_runs;    /* in this command */
    size_t completed; /* no commit before this one is incomplete */
    struct bb_failure *failure;
};

/* A path may be a folder's, and a file that is gone counts as empty. */
static const char *checksum_of(struct arena *arena, const char *top, struct strings settings,
                               struct strings paths)
{
    struct arena brief = {0};
    struct strings words = strings_copy(&brief, settings);

    for (size_t i = 0; i < paths.count; i++) {
        const char *path = arena_adopt(&brief, g_canonicalize_filename(paths.items[i], top));
        struct strings files = folder_list(&brief, path).files;
        strings_add(&brief, &files, NULL);
        for (size_t k = 0; k < files.count; k++) {
            const char *file =
                files.items[k] ? arena_format(&brief, "%s/%s", path, files.items[k]) : path;
            if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
                strings_add(&brief, &words,
                            arena_format(&brief, "%016" PRIx64, contents_hash_now(file)));
        }
    }
    const char *all = strings_join(&brief, words, "\n");
    const uint64_t sum = checksum((struct bb_bytes){all, strlen(all)});
    arena_free(&brief);
    return arena_format(arena, "%016" PRIx64, sum);
}

static bool is_incomplete(const struct chain_link *link)
{
    return link->state == LINK_COMPARED && g_strcmp0(link->checksum, INCOMPLETE) == 0;
}

static void forget(struct chain_link *link)
{
    link->state = LINK_PENDING;
    link->reason = NULL;
    link->changes = (struct changes){.metric = link->changes.metric};
}

size_t history_forget(struct arena *arena, struct history_request request, bool retries,
                      struct chain *chain)
{
    const struct chain_link *last = NULL; /* whose checksum has been taken, ... */
    const char *now = NULL;               /* ... and what it is */
    size_t count = 0;

    for (size_t i = 0; i < request.commits.count; i++) {
        struct chain_link *link = chain_find(chain, request.commits.items[i].hash);
        if (link && retries && (link->state == LINK_BROKEN || (i > 0 && is_incomplete(link))))
            forget(link);
        if (!link || i == 0 || link->state != LINK_COMPARED || !link->checksum ||
            is_incomplete(link))
            continue;
        if (!last || !strings_same(last->borrowed, link->borrowed))
            now = checksum_of(arena, request.top, chain->settings, link->borrowed);
        last = link;
        if (strcmp(now, link->checksum) != 0) {
            forget(link);
            count++;
        }
    }
    return count;
}

void history_accept(struct arena *arena, struct strings patterns, const struct chain *chain)
{
    const char *list = strings_join(arena, patterns, ",");

    for (const struct chain_link *link = chain->links; link < chain->links + chain->count; link++) {
        for (struct change *change = link->changes.items;
             change < link->changes.items + link->changes.count; change++) {
            struct strings words = {0};
            pattern_split(arena, list, STRINGS(change->kernel), &words);
            change->accepted =
                change->accepted || (words.count > 0 && pattern_admits(words, change->kernel));
        }
    }
}

static struct chain_link *link_at(const struct walk *walk, size_t index)
{
    return chain_find(walk->chain, walk->request.commits.items[index].hash);
}

static bool compare(struct walk *walk, size_t base, size_t head, struct commit_pair *pair)
{
    const struct commit_comparer comparer = walk->request.comparer;

    pair->base = walk->request.commits.items[base].hash;
    pair->head = walk->request.commits.items[head].hash;
    pair->reads_trailers = true;
    if (!comparer.compare(walk->arena, comparer.context, pair, walk->failure))
        return false;
    if (!pair->unbuilt) {
        walk->builds[base] = walk->builds[head] = true;
        walk->any_runs = walk->any_runs || changes_any_compared(&pair->changes);
        walk->chain->metric = pair->changes.metric;
        walk->chain->machine = pair->machine;
    }
    return true;
}

/* Why nothing of the pair could be compared, or NULL. `in_base` tells if the fault may be there. */
static const char *fault_of(struct arena *arena, const struct commit_pair *pair, bool *in_base)
{
    *in_base = true;
    if (pair->unbuilt || changes_any_compared(&pair->changes))
        return pair->unbuilt;
    for (size_t i = 0; i < pair->changes.count; i++) {
        const struct change *change = &pair->changes.items[i];
        if (change->reason && change->verdict != VERDICT_SLOWER) {
            *in_base = change->verdict == VERDICT_INCONCLUSIVE;
            return arena_format(arena, "%s: %s%s%s", change->kernel, change->reason,
                                change->evidence ? "\n" : "",
                                change->evidence ? change->evidence : "");
        }
    }
    return NULL;
}

/* A mistake in the command line must not pass for a history of broken commits. */
static bool mark_broken(struct walk *walk, size_t index, bool builds, const char *reason)
{
    const size_t last = walk->request.commits.count - 1;
    struct commit_pair tip = {0};
    bool in_base = false;

    if (!walk->any_runs && index < last && !compare(walk, last, last, &tip))
        return false;
    const char *at_tip = fault_of(walk->arena, &tip, &in_base);
    if (!walk->any_runs && (at_tip || index == last) &&
        chain_count(walk->chain, LINK_COMPARED) == 0)
        return bb_fail(walk->failure, "%s", at_tip ? at_tip : reason);
    link_at(walk, index)->state = LINK_BROKEN;
    link_at(walk, index)->changes = (struct changes){0};
    /* What a build or a program printed may hold a secret, and a history is kept and passed on. */
    link_at(walk, index)->reason =
        builds ? arena_copy_until(walk->arena, reason, "\n") : "it does not build";
    return true;
}

/*
 * Among many commits some will look like a step by chance, and the one that was picked for its size
 * overstates it. So what looks like a step is measured again, and the second figure stands.
 */
static bool confirm(struct walk *walk, size_t base, size_t head, struct changes *changes)
{
    struct commit_pair again = {0};
    size_t suspects = 0;

    for (size_t i = 0; i < changes->count && !changes->metric->exact; i++)
        if (commit_pair_shows_change(&changes->items[i]))
            again.only = suspects++ == 0 ? &changes->items[i] : NULL;
    if (suspects > 0 && !compare(walk, base, head, &again))
        return false;
    for (size_t i = 0; i < changes->count; i++) {
        struct change *first = &changes->items[i];
        const struct change *second = chain_change_of(&again.changes, first);
        if (!second || !second->measured || !commit_pair_shows_change(first))
            continue;
        const bool agrees = (first->ratio.median > 1) == (second->ratio.median > 1);
        *first = *second;
        if (!agrees && first->verdict != VERDICT_EQUIVALENT)
            first->verdict = VERDICT_INCONCLUSIVE;
    }
    return true;
}

static const char *link_checksum(const struct walk *walk, const struct chain_link *link)
{
    return checksum_of(walk->arena, walk->request.top, walk->chain->settings, link->borrowed);
}

/* Tries the commits before it, from the nearest, until one can be compared with it. */
static bool link_commit(struct walk *walk, size_t head)
{
    for (size_t base = head; base-- > 0;) {
        struct commit_pair pair = {0};
        struct commit_pair alone = {0};
        bool in_base = false;
        if (link_at(walk, base)->state == LINK_BROKEN)
            continue;
        if (!compare(walk, base, head, &pair))
            return false;
        const char *fault = fault_of(walk->arena, &pair, &in_base);
        if (!fault) {
            if (!confirm(walk, base, head, &pair.changes))
                return false;
            struct chain_link *link = link_at(walk, head);
            link->state = LINK_COMPARED;
            link->base = pair.base;
            link->changes = pair.changes;
            link->borrowed = strings_concat(walk->arena, walk->request.inputs, pair.borrowed);
            strings_sort(link->borrowed);
            link->checksum = pair.omissions.count > 0 ? INCOMPLETE : link_checksum(walk, link);
            return true;
        }
        if (pair.unbuilt && !walk->builds[base] && !compare(walk, base, base, &alone))
            return false;
        if (pair.unbuilt ? !alone.unbuilt : !in_base)
            return mark_broken(walk, head, !pair.unbuilt, fault);
        if (!mark_broken(walk, base, !pair.unbuilt, alone.unbuilt ? alone.unbuilt : fault))
            return false;
    }
    link_at(walk, head)->state = LINK_FIRST;
    return true;
}

/* Whether the case runs at the commit, and did not at the one before. */
static bool has_returned(const struct change *change)
{
    return change->verdict == VERDICT_ADDED || change->lacks_base;
}

/* Whether it ran at the commit before, or may have, and does not at this one. */
static bool has_stopped(const struct change *change)
{
    return change->verdict == VERDICT_REMOVED || change->verdict == VERDICT_FAILED ||
           (change->verdict == VERDICT_SLOWER && !change->measured && !change->is_own_count);
}

/* The last commit of the range at which such a case ran; `head` if there is none, or none known. */
static size_t last_run_before(const struct walk *walk, size_t head, const struct change *subject)
{
    const char *commit = NULL;

    for (size_t i = head - 1; i > 0 && link_at(walk, i)->state != LINK_PENDING; i--) {
        const struct chain_link *link = link_at(walk, i);
        const struct change *change = chain_change_near(&link->changes, subject);
        /* An identical module was not run, and fails as before. With a reason, it ends a gap. */
        if (change && (change->measured || has_returned(change) ||
                       (change->verdict == VERDICT_IDENTICAL && change->reason)))
            break;
        if (change && has_stopped(change))
            commit = link->base;
    }
    for (size_t i = 0; commit && i < head; i++)
        if (strcmp(walk->request.commits.items[i].hash, commit) == 0)
            return i;
    return head;
}

/* Adds to `kept` the case's changes since that commit, or else the change that has no ratio. */
static bool compare_across_gap(struct walk *walk, size_t base, size_t head,
                               const struct change *returned, struct changes *kept)
{
    struct commit_pair pair = {.only = returned};
    const size_t before = kept->count;

    if (base < head &&
        (!compare(walk, base, head, &pair) || !confirm(walk, base, head, &pair.changes)))
        return false;
    for (size_t i = 0; i < pair.changes.count; i++) {
        struct change change = pair.changes.items[i];
        if (!change_has_ratio(&change) || !chain_overlaps(returned, &change))
            continue;
        change.reason = arena_format(
            walk->arena, "it is compared with %.7s, the last commit at which it ran", pair.base);
        *ARENA_PUSH(walk->arena, kept->items, kept->count) = change;
    }
    if (kept->count == before)
        *ARENA_PUSH(walk->arena, kept->items, kept->count) = *returned;
    return true;
}

/* A case that failed or was absent for some commits may come back at another speed. */
static bool close_gaps(struct walk *walk, size_t head)
{
    const struct changes changes = link_at(walk, head)->changes;
    struct changes kept = {.metric = changes.metric, .alpha = changes.alpha};

    for (const struct change *change = changes.items; change < changes.items + changes.count;
         change++)
        if (!compare_across_gap(walk,
                                has_returned(change) ? last_run_before(walk, head, change) : head,
                                head, change, &kept))
            return false;
    link_at(walk, head)->changes = kept;
    return true;
}

/* A commit that was set against one before a broken one is measured again once that builds. */
static bool is_unmeasured(const struct walk *walk, size_t head)
{
    const struct chain_link *link = link_at(walk, head);
    size_t base = head - 1;

    while (base > 0 && link_at(walk, base)->state == LINK_BROKEN)
        base--;
    const struct chain_link *nearest = link_at(walk, base);
    return link->state == LINK_PENDING ||
           (link->state != LINK_BROKEN && nearest->state != LINK_BROKEN &&
            g_strcmp0(link->base, nearest->commit) != 0);
}

/* If every target builds at `head`, the commits before it lack only those that came later. */
static void complete_earlier(struct walk *walk, size_t head)
{
    if (link_at(walk, head)->state != LINK_COMPARED || is_incomplete(link_at(walk, head)))
        return;
    for (; walk->completed < head; walk->completed++) {
        struct chain_link *link = link_at(walk, walk->completed);
        if (is_incomplete(link))
            link->checksum = link_checksum(walk, link);
    }
}

bool history_run(struct arena *arena, struct history_request request, struct chain *chain,
                 struct bb_failure *failure)
{
    const struct commit *commits = request.commits.items;
    const size_t count = request.commits.count - 1;
    struct walk walk = {arena, request, chain, arena_alloc(arena, count + 1, sizeof(bool)),
                        .failure = failure};

    for (size_t i = 0; i <= count; i++)
        chain_add(arena, chain,
                  (struct chain_link){commits[i].hash, i > 0 ? commits[i - 1].hash : NULL,
                                      commits[i].date, commits[i].subject,
                                      i > 0 ? LINK_PENDING : LINK_FIRST});
    /* A shard's commits are adjacent, so that each is built once. */
    for (size_t i = 1 + (request.shard - 1) * count / request.shard_count;
         i <= request.shard * count / request.shard_count; i++) {
        const bool is_new = is_unmeasured(&walk, i);
        /* Joined shards may have a gap that began in another of them. */
        if ((is_new && !link_commit(&walk, i)) || !close_gaps(&walk, i))
            return false;
        complete_earlier(&walk, i);
        if (is_new && !request.save(request.context, chain, failure))
            return false;
    }
    return true;
}
