/* The charts of a history: one for each case, with its cost by commit and its steps labelled. */
#include "report/charts/kinds.h"

#include "report/changes/phrases.h"
#include "report/commits/commits.h"
#include "report/prose.h"
#include "stats/run_chain.h"

#include <math.h>

/* With more steps than these, their labels leave out the commits' subjects. */
enum { FEW_STEPS = 4 };

/* Of saved runs, unless their history is asked for by name. */
enum { MOST_CASES = 8 };

struct case_history {
    const struct chain_series *series;
    struct chain_step *steps; /* the greatest first */
    size_t step_count;
};

static double step_size(const struct chain_step *step)
{
    return fabs(log(step->change->ratio.median));
}

static int greatest_first(const void *left, const void *right)
{
    return (step_size(left) < step_size(right)) - (step_size(left) > step_size(right));
}

static int most_changed_first(const void *left, const void *right)
{
    const struct case_history *a = left;
    const struct case_history *b = right;
    const double ours = a->step_count > 0 ? step_size(a->steps) : 0;
    const double theirs = b->step_count > 0 ? step_size(b->steps) : 0;

    return ours != theirs ? (ours < theirs) - (ours > theirs)
                          : (a->series > b->series) - (a->series < b->series);
}

static size_t find_cases(struct arena *arena, const struct chain *path, struct case_history **cases)
{
    struct chain_series *series = NULL;
    const size_t count = chain_series(arena, path, &series);

    *cases = arena_alloc(arena, count, sizeof **cases);
    for (size_t i = 0; i < count; i++) {
        struct case_history *history = &(*cases)[i];
        history->series = &series[i];
        for (size_t k = 0; k < path->count; k++) {
            const struct change *change = series[i].changes[k];
            if (change && (change->verdict == VERDICT_SLOWER || change->verdict == VERDICT_FASTER))
                *ARENA_PUSH(arena, history->steps, history->step_count) =
                    (struct chain_step){&path->links[k], change};
        }
        if (history->step_count > 0)
            qsort(history->steps, history->step_count, sizeof *history->steps, greatest_first);
    }
    qsort(*cases, count, sizeof **cases, most_changed_first);
    return count;
}

static const char *link_label(struct arena *arena, const struct chain *path,
                              const struct chain_link *link)
{
    return path->runs ? link->commit : arena_format(arena, "%.7s", link->commit);
}

static struct lines commit_axis(struct arena *arena, const struct chain *path)
{
    double *places = arena_alloc(arena, path->count, sizeof *places);
    struct lines lines = {.places = places,
                          .x_title = path->runs ? "run" : "commit",
                          .y_hint = "lower is better",
                          .unit = UNIT_CHANGE,
                          .form = FORM_STEPS};

    for (size_t i = 0; i < path->count; i++) {
        places[i] = (double)i;
        strings_add(arena, &lines.labels, link_label(arena, path, &path->links[i]));
        strings_add(arena, &lines.sublabels, path->links[i].date);
    }
    return lines;
}

/* Commits have only their ratios. Saved runs have each its own cost, with an interval. */
static struct estimate height_at(struct arena *arena, const struct chain *path,
                                 const struct chain_series *series, size_t link)
{
    const double level = series->levels[link];

    if (!path->runs)
        return (struct estimate){level, level, level, false};
    return case_cost(arena, path->runs[link],
                     series->changes[link] ? series->changes[link]->new_case
                                           : series->subject->old_case);
}

static bool draw_case(struct chart_context *context, struct heading heading,
                      const struct chain *path, struct lines lines,
                      const struct case_history *history, struct bb_failure *failure)
{
    struct arena *arena = context->arena;
    const struct change *subject = history->series->subject;
    const size_t style = change_style(context, subject);

    if (path->runs) {
        const struct quantity cost = quantity_named(arena, path->runs[history->series->last],
                                                    subject->new_case->dataset, "time-per-item");
        lines.y_title = cost.title;
        lines.unit = cost.unit;
    } else {
        lines.band = 1 + path->threshold / 100;
        lines.y_title = arena_format(arena, "change in %s",
                                     (subject->metric ? subject->metric : path->metric)->quantity);
    }
    for (size_t i = 0; i < path->count; i++)
        if (history->series->levels[i] > 0)
            lines_add(arena, &lines, "", "", style,
                      (struct point){(double)i, height_at(arena, path, history->series, i)});
    for (size_t i = 0; i < history->step_count; i++) {
        const struct chain_step *step = &history->steps[i];
        *ARENA_PUSH(arena, lines.flags, lines.flag_count) = (struct flag){
            (double)(step->link - path->links),
            arena_format(arena, "%s %s %s", prose_change(arena, step->change->ratio.median),
                         link_label(arena, path, step->link),
                         history->step_count <= FEW_STEPS ? step->link->subject : "")};
    }
    return lines_draw(context, heading, &lines, failure);
}

/* Each chart has the case's name for its title, and the rest of that heading. */
static bool draw_cases(struct chart_context *context, const struct chain *path,
                       struct heading heading, size_t most, struct bb_failure *failure)
{
    struct arena *arena = context->arena;
    const struct lines lines = commit_axis(arena, path);
    struct case_history *cases = NULL;
    const size_t count = find_cases(arena, path, &cases);

    context->left_out += count > most ? count - most : 0;
    for (size_t i = 0; i < count && i < most; i++) {
        heading.family = "history";
        heading.title = phrase_subject(arena, cases[i].series->subject);
        heading.name = count > 1 ? arena_format(arena, "history-%s", heading.title) : "history";
        if (!draw_case(context, heading, path, lines, &cases[i], failure))
            return false;
    }
    return true;
}

bool draw_steps(struct chart_context *context, const struct chain *path, struct bb_failure *failure)
{
    struct arena *arena = context->arena;
    const struct change_report summary = history_summary(arena, path);
    const char *caption =
        arena_format(arena, "%s%s%s", path->machine ? path->machine : "", path->machine ? ". " : "",
                     strings_join(arena, summary.notes, " "));

    return draw_cases(context, path,
                      (struct heading){.subtitle = summary.title, .caption = caption}, SIZE_MAX,
                      failure);
}

bool draw_history(const struct chart_scope *scope, struct history history,
                  struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;
    const struct results *latest = history.runs[history.count - 1];
    const struct chain path = chain_of_runs(arena, history);
    const char *programs =
        prose_programs(arena, history_programs(arena, history, history.count - 1));
    struct strings cpus = {0};

    for (size_t i = 0; i < history.count; i++)
        strings_add_once(arena, &cpus, history.runs[i]->cpu);
    const char *caption = arena_format(
        arena, "%s%s. The last run: %s%s %s", cpus.count > 1 ? "The machines differ: " : "",
        strings_join(arena, cpus, "; "), prose_method(arena, latest),
        latest->metric->exact ? "" : " Runs are unpaired, so a step may be the machine's drift.",
        programs ? programs : "");
    return draw_cases(
        scope->context, &path,
        (struct heading){.subtitle = arena_format(arena, "history over %zu runs", history.count),
                         .caption = caption},
        scope->asked ? SIZE_MAX : MOST_CASES, failure);
}
