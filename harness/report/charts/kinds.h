/* The kinds of chart, and what they share. Each draws nothing where it has nothing to show. */
#ifndef REPORT_CHARTS_KINDS_H
#define REPORT_CHARTS_KINDS_H

#include "report/charts/lines.h"
#include "report/charts/quantity.h"
#include "stats/chain.h"
#include "stats/history.h"
#include "stats/machines.h"
#include "stats/sweeps.h"

/* More builds than these get no panel each, unless they were chosen. */
enum { FEW_PANELS = 4 };

/* Sweeps with the same points and builds, whose datasets have the same name and keys. */
struct sweep_list {
    const struct result_sweep **items;
    size_t count;
};

struct chart_scope {
    struct chart_context *context;
    const struct results *results;
    const struct result_dataset *dataset; /* NULL for all of another tool's file */

    bool asked;   /* for by name, so that even a dull chart is drawn */
    bool is_only; /* its family has no other such chart, so the name need not tell it from one */
};

/* Speedups in the lead build, or of each build over one; for another tool's file, its times. */
bool draw_ranking(const struct chart_scope *scope, struct bb_failure *failure);

/* Each count that the dataset's benchmarks give, with a row for each case. */
bool draw_counts(const struct chart_scope *scope, struct bb_failure *failure);

/* Cost by kernel and build. */
bool draw_heatmap(const struct chart_scope *scope, struct bb_failure *failure);

/* Cost by optimisation level, a panel per compiler. */
bool draw_levels(const struct chart_scope *scope, struct bb_failure *failure);

/* Cost against extra memory, or against a process's peak. */
bool draw_memory(const struct chart_scope *scope, struct bb_failure *failure);

/* Every round's time, against its case's median. */
bool draw_spread(const struct chart_scope *scope, struct bb_failure *failure);

/* A quantity along the sweeps, with a panel for each in each build. The scope has their first
 * point. */
bool draw_sweeps(const struct chart_scope *scope, struct sweep_list sweeps, const char *kind,
                 const char *quantity, struct bb_failure *failure);

/* The builds that get a panel. */
struct strings sweep_panel_builds(const struct chart_scope *scope,
                                  const struct result_sweep *sweep);

/* The claims that the scope's results hold. Its dataset is not used. */
bool draw_claims(const struct chart_scope *scope, struct bb_failure *failure);

/* A kernel's speedup on each machine. The scope has the last run, and the shared dataset. */
bool draw_machines(const struct chart_scope *scope, const struct machines *machines,
                   const struct shared_ranking *shared, struct bb_failure *failure);

/* Each case's cost from run to run. The scope's results and dataset are not used. */
bool draw_history(const struct chart_scope *scope, struct history history,
                  struct bb_failure *failure);

/* A chart for each case of a history that has a ratio. Those with the greatest steps come first. */
bool draw_steps(struct chart_context *context, const struct chain *path,
                struct bb_failure *failure);

/* The changes that a gate or a comparison found, with their intervals. */
bool draw_changes(struct chart_context *context, const struct change_report *report,
                  struct bb_failure *failure);

/* Adds strips that show which cache holds an input, and returns their caption; or NULL. */
const char *mark_caches(struct arena *arena, const struct result_machine *machine,
                        const struct result_sweep *sweep, struct lines *lines);

struct case_list {
    const struct result_case **cases; /* fastest first */
    size_t count;
    struct strings builds; /* none in another tool's file */
};

/* The dataset's, in its lead build or in every one; or all of another tool's file. */
struct case_list scope_cases(const struct chart_scope *scope, bool every_build);

/*
 * The file's name is the family, `kind`, and whatever sets this dataset apart from its siblings.
 * The settings that vary within the chart are left out of the subtitle, and the first is in the
 * name. The caption names the machine and the compilers of `builds`, the dataset if the author has
 * replaced the subtitle, and then has `method`.
 */
struct heading scope_heading(const struct chart_scope *scope, const char *kind, const char *title,
                             struct strings varied, struct strings builds, const char *method);

/* What people compare: the cost that case_cost gives, or the figure that a command printed. */
struct quantity scope_cost(const struct chart_scope *scope);
struct estimate scope_measure(const struct chart_scope *scope, const struct quantity *quantity,
                              const struct result_case *measured);

size_t case_style(struct chart_context *context, const struct result_case *measured);
size_t change_style(struct chart_context *context, const struct change *change);

#endif
