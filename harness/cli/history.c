#include "workflows/history.h"
#include "base/cache.h"
#include "base/checksum.h"
#include "base/file.h"
#include "build/paths.h"
#include "cli/chart_options.h"
#include "cli/commits.h"
#include "cli/output.h"
#include "formats/history.h"
#include "formats/write.h"
#include "git/git.h"

#include <glib.h>
#include <inttypes.h>
#include <unistd.h>

struct destination {
    const struct invocation *call;
    const struct commits_request *asked;
    const char *folder;
    const char *last; /* the commit */
};

/* What decides which cases there are, and their verdicts. Only histories that agree are joined. */
static struct strings settings_of(const struct invocation *call)
{
    const uint64_t options = PROJECT_OPTIONS | SOURCE_OPTIONS | TAKES(BUILD) | TAKES(DATA) |
                             TAKES(SET) | TAKES(THREADS) | TAKES(SUITE);
    const struct arguments *arguments = &call->arguments;
    struct strings words = strings_concat(
        call->arena, (struct strings){arguments->operands.items + 1, arguments->operands.count - 1},
        STRINGS(arena_format(call->arena, "--threshold=%g", arguments->number[OPTION_THRESHOLD])));

    words = strings_concat(call->arena, words,
                           strings_concat(call->arena, arguments->files, arguments->linked));
    for (enum option option = 0; option < OPTION_COUNT; option++)
        for (size_t i = 0; (options >> option & 1) && i < arguments->given[option].count; i++)
            strings_add(call->arena, &words,
                        arena_format(call->arena, "--%s=%s", OPTIONS[option].setting.name,
                                     arguments->given[option].items[i]));
    return words;
}

/* Without --out the history goes into the cache, since the checkout is to stay as it is. */
static bool reserve_folder(const struct invocation *call, const char **folder)
{
    struct arena *arena = call->arena;
    struct invocation own = *call;
    const char *home = NULL;

    if (!GIVEN(call, OUT)) {
        const char *key = arena_format(arena, "%s %s", file_real_path(arena, "."),
                                       strings_command(arena, call->words));
        if (!cache_folder(arena, "history", &home, call->failure))
            return false;
        strings_add(arena, &own.arguments.given[OPTION_OUT],
                    arena_format(arena, "%s/%016" PRIx64, home,
                                 checksum((struct bb_bytes){key, strlen(key)})));
    }
    /* A folder with a history is taken up again. In any other, nothing is ours to replace. */
    const char *earlier =
        arena_format(arena, "%s/" HISTORY_FILE, option_given(&own.arguments, OPTION_OUT));
    const bool is_ours = home || access(earlier, F_OK) == 0;
    return output_reserve(&own, is_ours ? (struct strings){0} : STRINGS("results.json", "charts"),
                          folder);
}

/* One in the cache is only taken up if it was interrupted. A failed build may work by now. */
static bool read_earlier(const struct invocation *call, const char *folder,
                         struct history_request request, struct chain *chain)
{
    struct arena *arena = call->arena;
    const struct chain empty = *chain;

    if (GIVEN(call, FORCE))
        return true;
    const bool is_read = history_resume(arena, folder, chain, call->failure);
    if (!GIVEN(call, OUT) && (!is_read || chain_count(chain, LINK_PENDING) == 0)) {
        *chain = empty;
        return true;
    }
    const size_t outdated = history_forget(arena, request, true, chain);
    if (!is_read || !history_join_shards(arena, folder, chain, call->failure))
        return false;
    if (outdated + history_forget(arena, request, false, chain) > 0)
        fputs("boardbench: the benchmarks or their data have changed, so earlier commits are "
              "measured again\n",
              stderr);
    return true;
}

/* The files among the arguments that are read from the checkout, whatever the commit. */
static bool find_inputs(const struct invocation *call, const struct gate_request *gate,
                        struct history_request *request)
{
    if (!git_top(call->arena, &request->top, call->failure))
        return false;
    for (size_t i = 0; i < gate->inputs.count; i++) {
        const char *path = file_real_path(call->arena, gate->inputs.items[i]);
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            strings_add_once(call->arena, &request->inputs,
                             path_is_in(path, request->top) ? path + strlen(request->top) + 1
                                                            : path);
    }
    return true;
}

/* The file has all that leads to the last commit, from earlier runs too. */
static bool save(const void *context, const struct chain *chain, struct bb_failure *failure)
{
    const struct destination *to = context;
    struct arena arena = {0};
    struct invocation call = *to->call;
    const struct chain path = chain_path(&arena, chain, NULL, to->last);

    call.arena = &arena;
    call.failure = failure;
    for (size_t i = 0; i < chain->count; i++)
        commits_mark_failures(to->asked->gate->strict, &chain->links[i].changes);
    json_t *document = results_empty_document(&arena, strings_command(&arena, call.words));
    history_write_results(chain, document);
    const bool saved =
        gate_save(&call, to->folder, document, HISTORY_FILE, history_json(&arena, &path));
    arena_free(&arena);
    return saved;
}

static enum status conclude(const struct destination *to, const struct chain *chain,
                            const char *first, bool finished)
{
    const struct invocation *call = to->call;
    const struct chain path = chain_path(call->arena, chain, first, to->last);
    const bool as_json = GIVEN(call, JSON) != NULL;
    FILE *remarks = as_json ? stderr : call->page.out;
    const struct runs whole = {.history = chain_path(call->arena, chain, NULL, to->last)};
    const bool is_complete = chain_count(&whole.history, LINK_PENDING) == 0;
    struct bb_failure later;

    if (chain_count(chain, LINK_COMPARED) == 0 && !(finished && GIVEN(call, SHARD))) {
        if (finished)
            bb_fail(call->failure, "no two commits of the range can be built and measured");
        return STATUS_TROUBLE;
    }
    const bool saved = save(to, chain, finished ? call->failure : &later);
    if (as_json)
        page_json(&call->page, history_json(call->arena, &path));
    else
        history_print_text(&call->page, &path);
    if (saved)
        fprintf(remarks, "\nHistory: %s/" HISTORY_FILE "\n%s", to->folder,
                finished ? "" : "The same command goes on from here.\n");
    if (!finished || !saved ||
        !chart_options_draw_beside(call, to->folder, is_complete ? &whole : NULL, remarks))
        return STATUS_TROUBLE;
    return commits_conclude(call, to->asked, history_summary(call->arena, &path));
}

static enum status history(const struct invocation *call)
{
    struct commits_request asked;
    struct destination to = {call, &asked};
    const struct shard shard = call->arguments.shard;

    if (!commits_request(call, 2, &asked))
        return STATUS_TROUBLE;
    const struct commits commits = asked.commits;
    if (shard.count >= commits.count)
        return TROUBLE(call, "these commits can be split into at most %zu shards",
                       commits.count - 1);

    struct chain chain = {.settings = settings_of(call),
                          .metric = asked.gate->parts->metric,
                          .threshold = asked.gate->threshold};
    struct history_request request = {commits, asked.comparer, shard.index, shard.count, save, &to};
    if (!find_inputs(call, asked.gate, &request) || !reserve_folder(call, &to.folder) ||
        !read_earlier(call, to.folder, request, &chain))
        return STATUS_TROUBLE;
    history_accept(call->arena, asked.gate->accept, &chain);
    asked.gate->has_built = arena_alloc(call->arena, asked.gate->part_count, sizeof(bool));
    to.last = commits.items[commits.count - 1].hash;
    const bool finished = history_run(call->arena, request, &chain, call->failure);
    return conclude(&to, &chain, commits.items[0].hash, finished);
}

const struct subcommand HISTORY_COMMAND = {
    .name = "history",
    .operands = "OLD..NEW [KERNELS]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options = COMMITS_OPTIONS | TAKES(SHARD) | TAKES(NO_CHARTS),
    .summary = "list and chart the commits at which the speed changed",
    .description =
        "Pairs each commit with the one before, as the gate would, and multiplies the "
        "ratios. Writes\nhistory.json and a chart. With the same --out again, it measures "
        "only the commits that the\nfile, and those of shards in subfolders, lack. With "
        "--strict, exits with 1 on a slower step.",
    .examples =
        (const char *const[]){"HEAD~50..HEAD --make make --command pack='./lz4 -1 -c corpus'",
                              "v1.0..main bench.c lib/lz4.c --out nightly", NULL},
    .run = history,
};
