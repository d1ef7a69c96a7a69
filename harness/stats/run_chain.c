#include "stats/run_chain.h"

#include "base/name_index.h"
#include "stats/ranking.h"
#include "stats/unpaired.h"

static struct strings run_labels(struct arena *arena, struct history history)
{
    struct name_index commits = {0};
    struct name_index names = {0};

    for (size_t i = 0; i < history.count; i++) {
        const struct results *run = history.runs[i];
        if (run->revision)
            name_index_add(arena, &commits,
                           arena_format(arena, "%.7s%s", run->revision,
                                        strstr(run->revision, "-dirty") ? "+" : ""));
        const char *name = run->name;
        for (size_t copy = 2; name_index_has(&names, name); copy++)
            name = arena_format(arena, "%s (%zu)", run->name, copy);
        name_index_add(arena, &names, name);
    }
    return commits.names.count == history.count ? commits.names : names.names;
}

/* Its first run tells it from a namesake of another program, or in another metric. */
static struct change *add_change(struct arena *arena, struct history history, size_t run,
                                 const struct result_case *now, const struct result_case *then,
                                 struct changes *changes)
{
    const struct results *results = history.runs[run];
    const struct result_dataset *dataset = now->dataset;
    const size_t kin = history_first_alike(history, run);
    const char *name = results->origin->has_families
                           ? arena_format(arena, "%s/%s", dataset->family, now->kernel)
                           : now->name;
    struct change *change = changes_add(
        arena, changes, VERDICT_INCONCLUSIVE,
        kin > 0 ? arena_format(arena, "%s, since %s", name, history.runs[kin]->name) : name, NULL,
        NULL);

    if (results->origin->has_families) {
        change->build = now->build->name;
        change->dataset = results_label(arena, dataset);
    }
    change_set_figures(change, cost_per_item(arena, then).median * then->dataset->items,
                       cost_per_item(arena, now).median * dataset->items,
                       unpaired_speedup(now, then), results->threshold);
    change->metric = results->metric;
    change->old_case = then;
    change->new_case = now;
    return change;
}

struct chain chain_of_runs(struct arena *arena, struct history history)
{
    const struct results *latest = history.runs[history.count - 1];
    const struct strings labels = run_labels(arena, history);
    struct chain chain = {.metric = latest->metric, .threshold = 100 * latest->threshold};

    chain.runs = history.runs;
    for (size_t run = 0; run < history.count; run++) {
        const struct results *results = history.runs[run];
        struct chain_link *link = ARENA_PUSH(arena, chain.links, chain.count);
        *link = (struct chain_link){
            .commit = labels.items[run],
            .date =
                arena_format(arena, "%.10s", results->machine.date ? results->machine.date : ""),
            .subject = "",
            .state = run > 0 ? LINK_COMPARED : LINK_FIRST};
        for (size_t i = 0; i < results->dataset_count; i++) {
            for (size_t k = 0; k < results->datasets[i].case_count; k++) {
                const struct result_case *now = &results->datasets[i].cases[k];
                size_t earlier = now->hidden ? 0 : run;
                while (earlier > 0 && !history_find(history, earlier - 1, run, now))
                    earlier--;
                if (earlier > 0)
                    add_change(arena, history, run, now,
                               history_find(history, earlier - 1, run, now), &link->changes)
                        ->base = labels.items[earlier - 1];
            }
        }
    }
    return chain;
}
