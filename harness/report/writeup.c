#include "report/writeup.h"

#include "report/claims/answers.h"
#include "report/commits/commits.h"
#include "report/findings.h"
#include "report/kernels.h"
#include "report/notes.h"
#include "report/prose.h"
#include "report/ranking.h"
#include "report/sweep.h"
#include "report/units.h"
#include "report/unmeasured.h"
#include "stats/machines.h"
#include "stats/run_chain.h"

#include <inttypes.h>
#include <math.h>

/* The lead ranking comes first. */
static void add_rankings(struct table *table, const struct results *results,
                         struct rankings rankings)
{
    for (size_t i = 0; i < rankings.count; i++)
        ranking_add_rows(table, results,
                         &rankings.items[i == 0 ? rankings.lead : i - (i <= rankings.lead)],
                         RANKING_FULL);
}

static void add_dataset(struct document *document, const struct results *results,
                        const struct result_dataset *dataset, struct rankings rankings)
{
    struct document *fold = document_fold(document, prose_dataset(document->arena, dataset));

    document_paragraph(fold, "%s", findings_winner(document->arena, results, rankings));
    document_paragraph(
        fold, "Speedups are over %s %s, and are paired. Differences under %g%% count as equal.",
        rankings.items[rankings.lead].baseline,
        results->baseline_build ? "for the same kernel" : "in the same build",
        100 * results->threshold);
    add_rankings(document_table(fold), results, rankings);
    ranking_add_counts(fold, &rankings.items[rankings.lead]);
    document_notes(fold, notes_of_dataset(document->arena, results, dataset, rankings));
}

/* Another tool's datasets share one table. */
static void add_tables(struct document *document, const struct results *results)
{
    struct table *shared = document_table(document);
    bool has_unpaired_rivals = false;

    for (const struct result_dataset *dataset = results->datasets;
         dataset < results->datasets + results->dataset_count; dataset++) {
        const struct rankings rankings = rank_dataset(document->arena, results, dataset);
        if (!results->origin->has_families)
            add_rankings(shared, results, rankings);
        else if (rankings.count > 0)
            add_dataset(document, results, dataset, rankings);
        has_unpaired_rivals =
            has_unpaired_rivals || (!results->origin->paired && dataset->case_count > 1);
    }
    if (has_unpaired_rivals)
        document_paragraph(
            document,
            "A speedup is over the file's first benchmark with the same arguments. Its interval "
            "(Mann-Whitney) cannot tell the machine's drift from a difference in the code.");
    document_notes(document, results->notes);
    document_notes(document_section(document, "Skipped"),
                   unmeasured_skipped(document->arena, results));
}

static void add_sweeps(struct document *document, const struct results *results)
{
    sweep_add_sections(document, results, NULL);
}

static void add_machine(struct document *document, const struct results *results)
{
    struct arena *arena = document->arena;
    const struct result_machine *machine = &results->machine;
    const bool is_ours = results->origin->has_families;

    document_note(document, "%s: %s", is_ours ? "CPU" : "Machine",
                  prose_machine(arena, results, (struct strings){0}));
    if (is_ours && machine->cpus > 0)
        document_note(document, "Logical CPUs: %.0f, at %.0f MHz", machine->cpus,
                      machine->megahertz);
    if (machine->cache_count > 0)
        document_note(document, "Data caches: %s", prose_caches(arena, machine));
    if (machine->gates_per_second > 0)
        document_note(
            document,
            "One core at best: %s G bits per second from logic with %.0f inputs, and %s per "
            "second through main memory",
            units_number(arena, machine->gates_per_second / 1e9), machine->gate_inputs,
            units_bytes(arena, machine->bytes_per_second));
    if (machine->date)
        document_note(document, "Date: %s", machine->date);
    if (is_ours && results->version && results->revision)
        document_note(document, "Program: boardbench %s, at commit %s", results->version,
                      results->revision);
    document_note(document, "Method: %s", prose_method(arena, results));

    struct table *table = document_table(document_fold(document, "The builds and their flags"));
    for (const struct result_build *build = results->builds;
         is_ours && build < results->builds + results->build_count; build++) {
        table_row(table);
        table_text(table, "build", build->name);
        table_text(table, "compiler",
                   arena_format(arena, "%s %s", build->compiler, build->version));
        table_text(table, "flags", build->flags);
    }
}

static void add_command(struct document *document, const struct results *results)
{
    if (results->command)
        document_paragraph(document,
                           "This command made the run, with the seed %" PRIu64
                           ". To repeat a run from its file: boardbench run --like results.json",
                           results->seed);
    document_code(document, results->command);
}

/* Each run's part, latest first. Unless `all`, a run that later ones repeat is left out. */
static void add_section(struct document *document, struct history history, const char *title,
                        bool all,
                        void (*add_part)(struct document *document, const struct results *results))
{
    struct document *section = document_section(document, title);

    for (size_t i = history.count; i-- > 0;)
        if (all || !history_repeats(history, i))
            add_part(history.count == 1
                         ? section
                         : document_section(
                               section, arena_format(document->arena, "Run %zu of %zu: %s", i + 1,
                                                     history.count, history.runs[i]->name)),
                     history.runs[i]);
}

static void add_other_pictures(struct document *document, struct pictures pictures)
{
    struct document *section = document_section(document, "Charts");
    struct strings families = {0};

    for (size_t i = 0; i < pictures.count; i++) {
        const size_t family = strings_index(families, pictures.items[i].family);
        if (family == families.count) {
            strings_add(document->arena, &families, pictures.items[i].family);
            document_fold(section, pictures.items[i].family);
        }
        document_picture(section->parts[family], (struct pictures){&pictures.items[i], 1}, "*");
    }
}

/* A row for each kernel, with its speedup on each machine. */
static void add_shared_ranking(struct table *table, const struct machines *machines,
                               const struct shared_ranking *shared)
{
    struct arena *arena = table->arena;

    for (size_t k = 0; k < shared->names.count; k++) {
        table_row(table);
        table_text(table, "over", shared->baseline)->only_if_varied = true;
        table_text(table, "dataset", prose_dataset(arena, shared->dataset))->only_if_varied = true;
        table_text(table, arena_format(arena, "speedup over %s", shared->baseline),
                   shared->names.items[k])
            ->general_title = "speedup of";
        for (size_t run = 0; run < machines->names.count; run++) {
            const struct ranking_row *row =
                ranking_row_of(shared->rankings[run], shared->names.items[k]);
            const char *text = row ? units_ratio(arena, row->speedup.median) : "";
            if (row && row->speedup.has_interval && !row->measured->exact)
                text = arena_format(arena, "%s (%s)", text, prose_interval(arena, row->speedup));
            table_figure(table, arena_format(arena, "on %s", machines->names.items[run]), text,
                         row ? row->speedup.median : NAN);
        }
    }
}

static void add_side_by_side(struct document *document, const struct machines *machines)
{
    struct arena *arena = document->arena;
    struct document *section = document_section(document, "Side by side");

    for (const struct shared_ranking *shared = machines->rankings;
         shared < machines->rankings + machines->count; shared++) {
        struct document *part = document_section(section, prose_dataset(arena, shared->dataset));
        struct strings builds = {0};
        for (size_t i = 0; i < machines->names.count; i++)
            if (shared->rankings[i])
                strings_add_once(arena, &builds, shared->rankings[i]->name);
        document_paragraph(part, "For %s. Each speedup is paired within its own run.",
                           strings_join(arena, builds, " and "));
        add_shared_ranking(document_table(part), machines, shared);
    }
}

/* Runs on one machine make a history, as commits do. */
static void add_trends(struct document *document, struct history history)
{
    struct arena *arena = document->arena;
    const struct chain path = chain_of_runs(arena, history);
    const char *programs =
        prose_programs(arena, history_programs(arena, history, history.count - 1));
    struct document *section = history_add_totals(document, &path);

    section->text = "Since the first run";
    if (section->parts[0]->table.row_count > 0 && !history.runs[0]->metric->exact)
        document_note(section, "Runs are unpaired, so a change may be the machine's drift.");
    if (programs)
        document_note(section, "%s", programs);
}

/* The first screen: what was learnt, beside one picture. */
static void add_summary(struct document *document, const struct results *latest, bool side_by_side,
                        struct answers answers, struct pictures pictures)
{
    static const char *const charts[] = {"*-machines*", "claims", "*-sweep-*",
                                         "*-ranking*",  "*",      NULL};
    struct document *summary = document_group(document_section(document, "Findings"), "summary");
    struct document *words = document_group(summary, "words");
    const char *const *chart = side_by_side ? charts : charts + 1;

    if (side_by_side)
        document_note(words, "Times on different machines are not compared. Each run's own "
                             "speedups are, side by side.");
    else if (answers.count > 0)
        answers_add_table(words, answers, false);
    else
        findings_add_headlines(words, latest);
    findings_add_cautions(words, latest);
    while (*chart && !document_picture(summary, pictures, *chart))
        chart++;
    if (!side_by_side)
        answers_add_fastest(summary, latest, answers);
    document_add(document, BLOCK_INDEX, NULL);
}

static const char *usual_title(struct arena *arena, struct history history)
{
    struct strings families = {0};

    for (size_t run = 0; run < history.count; run++) {
        const struct strings shown = shown_families(arena, history.runs[run]);
        for (size_t i = 0; i < shown.count && !history_repeats(history, run); i++)
            strings_add_once(arena, &families, shown.items[i]);
    }
    return arena_format(arena, "Benchmark report: %s", strings_join(arena, families, ", "));
}

void writeup_compose(struct document *document, struct history history, struct pictures pictures)
{
    struct arena *arena = document->arena;
    const struct results *latest = history.runs[history.count - 1];
    const char *date = latest->machine.date;
    const struct machines machines = machines_find(arena, history);
    const struct answers answers = answers_find(arena, latest);

    document->text =
        answers.count > 0 && !machines.differ ? answers.question : usual_title(arena, history);
    document->label =
        machines.differ
            ? strings_join(arena, machines.names, " against ")
            : arena_format(arena, "%s%s%.10s. %s",
                           prose_machine(arena, latest, results_builds(arena, latest)),
                           date ? ", " : "", date ? date : "", prose_method(arena, latest));
    add_summary(document, latest, machines.differ && machines.count > 0, answers, pictures);
    add_side_by_side(document, &machines);
    if (!machines.differ && history.count > 1)
        add_trends(document, history);
    answers_add_sections(document, latest, answers, pictures);
    add_section(document, history, "Sweeps", false, add_sweeps);

    add_other_pictures(document, pictures);
    add_section(document, history, "Tables", true, add_tables);
    add_section(document, history, "Kernels", false, kernels_add);
    add_section(document, history, "Machine", true, add_machine);
    add_section(document, history, "Repeating the run", true, add_command);
}

/* A row each, without figures. In both tables the name is in the third column. */
static void add_failures(struct table *table, const struct results *results, bool names_run)
{
    for (size_t i = 0; i < results->failed_count; i++) {
        table_row(table);
        table_text(table, NULL, "");
        table_text(table, NULL, "");
        table_text(table, "name",
                   arena_format(table->arena, "%s: failed%s%s",
                                results_unmeasured_name(table->arena, results, &results->failed[i]),
                                names_run ? " in " : "", names_run ? results->name : ""));
    }
}

struct table writeup_table(struct arena *arena, struct history history, bool every_build)
{
    const struct machines machines = machines_find(arena, history);
    struct table table = {arena};

    for (size_t i = 0; i < machines.count; i++)
        add_shared_ranking(&table, &machines, &machines.rankings[i]);
    for (size_t run = 0; run < history.count && machines.count == 0; run++) {
        const struct results *results = history.runs[run];
        for (size_t i = 0; i < results->dataset_count; i++) {
            const struct rankings rankings = rank_dataset(arena, results, &results->datasets[i]);
            for (size_t k = 0; k < rankings.count; k++)
                if (every_build || results->baseline_build || k == rankings.lead)
                    ranking_add_rows(&table, results, &rankings.items[k], RANKING_BRIEF);
        }
    }
    for (size_t run = 0; run < history.count; run++)
        add_failures(&table, history.runs[run], history.count > 1);
    return table;
}
