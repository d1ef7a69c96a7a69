#include "report/claims/claims.h"

#include "report/claims/wording.h"

#include <math.h>

enum { COLUMNS_PER_TABLE = 4 };

static const char *const MARKS[] = {"+", "^", "x", "?"};

static const char *inked(const struct page *page, enum ruling ruling, const char *text)
{
    static const enum ink inks[] = {INK_GREEN, INK_GREEN, INK_RED, INK_PLAIN, INK_YELLOW};

    return page_ink(page, inks[ruling], text);
}

static const char *conclusion(const struct page *page, struct judgement judgement, bool as_answer)
{
    return inked(page, judgement.ruling, wording_judgement(page->arena, judgement, as_answer));
}

static void print_facts(const struct page *page, const struct hearing *hearing)
{
    struct table table = {.alignment = "lrrl"};

    table_row(page, &table,
              (const char *[]){"", page_ink(page, INK_DIM, "claimed"),
                               page_ink(page, INK_DIM, "found"), NULL});
    for (size_t i = 0; i < hearing->fact_count; i++) {
        const struct fact *fact = &hearing->facts[i];
        const enum ruling ruling = fact->agrees ? RULING_HOLDS : RULING_REFUTED;
        table_row(page, &table,
                  (const char *[]){fact->subject, fact->claimed, fact->found,
                                   inked(page, ruling, MARKS[ruling]), NULL});
    }
    fputc('\n', page->out);
    page_table(page, &table);
}

static bool same_column(const struct duel *x, const struct duel *y)
{
    return x->of->dataset == y->of->dataset && strcmp(x->of->kernel, y->of->kernel) == 0 &&
           strcmp(x->rival->kernel, y->rival->kernel) == 0;
}

static const char *cell(const struct page *page, const struct hearing *hearing,
                        const struct duel *column, const struct result_build *build)
{
    for (size_t i = 0; i < hearing->duel_count; i++) {
        const struct duel *duel = &hearing->duels[i];
        const enum ruling ruling = ruling_of(hearing->observations[i].possible);
        if (duel->of->build == build && same_column(duel, column))
            return arena_format(page->arena, "%s %s", wording_speedup(page->arena, duel->speedup),
                                inked(page, ruling, MARKS[ruling]));
    }
    return "-";
}

/* Each column is given by its first duel. */
static void print_columns(const struct page *page, const struct results *results,
                          const struct hearing *hearing, const struct duel *const *columns,
                          size_t count)
{
    struct arena *arena = page->arena;
    struct table table = {.alignment = "lr"};
    const char *const titles[] = {"speedup of", "over", "on"};

    for (size_t line = 0; line < (columns[0]->condition[0] ? 3U : 2U); line++) {
        struct names *row =
            table_row(page, &table, (const char *[]){page_ink(page, INK_DIM, titles[line]), NULL});
        for (size_t i = 0; i < count; i++) {
            const char *const parts[] = {columns[i]->of->kernel, columns[i]->rival->kernel,
                                         columns[i]->condition};
            names_add(arena, row, parts[line]);
        }
    }
    for (size_t build = 0; build < results->build_count; build++) {
        struct names *row =
            table_row(page, &table, (const char *[]){results->builds[build].name, NULL});
        for (size_t i = 0; i < count; i++)
            names_add(arena, row, cell(page, hearing, columns[i], &results->builds[build]));
    }
    fputc('\n', page->out);
    page_table(page, &table);
}

static void print_duels(const struct page *page, const struct results *results,
                        const struct hearing *hearing)
{
    const struct duel *columns[COLUMNS_PER_TABLE] = {hearing->duels};
    size_t count = 1;

    for (size_t i = 1; i < hearing->duel_count; i++) {
        if (same_column(&hearing->duels[i], columns[count - 1]))
            continue;
        if (count == COLUMNS_PER_TABLE) {
            print_columns(page, results, hearing, columns, count);
            count = 0;
        }
        columns[count++] = &hearing->duels[i];
    }
    print_columns(page, results, hearing, columns, count);
}

static void print_breakdown(const struct page *page, const struct hearing *hearing)
{
    struct arena *arena = page->arena;
    const size_t factor = wording_factor(arena, hearing);
    const struct names values = hearing_values(arena, hearing, factor);
    struct table table = {.alignment = "l"};

    for (size_t i = 0; i < values.count; i++) {
        const struct hearing part = hearing_narrow(arena, hearing, factor, values.items[i]);
        const char *title = wording_value(arena, hearing, factor, values.items[i]);
        table_row(page, &table,
                  (const char *[]){arena_format(arena, "  %s", title), wording_range(arena, &part),
                                   wording_tally(arena, &part), NULL});
    }
    page_table(page, &table);
}

/* Only a question about one pair, along one setting, has a point from which on the answer is yes.
 */
static void print_onsets(const struct page *page, const struct results *results,
                         const struct hearing *hearing)
{
    struct arena *arena = page->arena;
    const struct claim *claim = hearing->claim;
    const char *first = hearing->duels[0].condition;
    struct names conditions = {0};

    if (claim->kernels.count * claim->rivals.count > 1 || *first == '\0' || strchr(first, ' '))
        return;
    for (size_t i = 0; i < hearing->duel_count; i++)
        names_add_once(arena, &conditions, hearing->duels[i].condition);
    for (size_t i = 0; i < conditions.count; i++) {
        struct names builds = {0};
        for (size_t build = 0; build < results->build_count; build++) {
            const char *onset = hearing_onset(hearing, &results->builds[build]);
            if (onset && strcmp(onset, conditions.items[i]) == 0)
                names_add(arena, &builds, results->builds[build].name);
        }
        if (builds.count > 0)
            page_paragraph(page, 4,
                           arena_format(arena, "Yes from %s on in %s.", conditions.items[i],
                                        names_join(arena, builds, ", ")));
    }
}

static const char *claimed_speedup(struct arena *arena, const struct bb_claim *text)
{
    if (text->question || text->most_speedup == 0)
        return "";
    if (text->least_speedup == 0)
        return arena_format(arena, " Taken as a speedup below %g.", text->most_speedup);
    if (isinf(text->most_speedup))
        return arena_format(arena, " Taken as a speedup above %g.", text->least_speedup);
    return arena_format(arena, " Taken as a speedup of %g to %g.", text->least_speedup,
                        text->most_speedup);
}

static void print_hearing(const struct page *page, const struct results *results,
                          const struct hearing *hearing)
{
    struct arena *arena = page->arena;
    const struct bb_claim *text = hearing->claim->text;

    fprintf(page->out, "%s (%s; %s claim)\n", page_ink(page, INK_BOLD, text->name),
            hearing->claim->family->name, strcmp(text->whose, "ours") == 0 ? "our" : text->whose);
    page_paragraph(page, 2,
                   arena_format(arena, "%s%s", text->statement, claimed_speedup(arena, text)));
    if (hearing->fact_count > 0)
        print_facts(page, hearing);
    if (hearing->duel_count > 0 && !text->question)
        print_duels(page, results, hearing);
    fprintf(page->out, "\n  Verdict: %s.\n", conclusion(page, hearing->verdict, false));
    if (hearing->duel_count > 0 && text->question) {
        fputc('\n', page->out);
        page_paragraph(page, 2, arena_format(arena, "Our question: %s", text->question));
        print_duels(page, results, hearing);
        fprintf(page->out, "\n  Answer: %s.\n", conclusion(page, hearing->timing, true));
    }
    if (hearing->duel_count > 0)
        print_breakdown(page, hearing);
    if (hearing->duel_count > 0 && text->question)
        print_onsets(page, results, hearing);
    fputc('\n', page->out);
}

static void print_summary(const struct page *page, const struct findings *findings)
{
    struct arena *arena = page->arena;
    struct table table = {.alignment = "l"};

    table_row(page, &table,
              (const char *[]){page_ink(page, INK_DIM, "claim"), page_ink(page, INK_DIM, "whose"),
                               page_ink(page, INK_DIM, "speedups"),
                               page_ink(page, INK_DIM, "verdict"), NULL});
    for (size_t i = 0; i < findings->count; i++) {
        const struct hearing *hearing = &findings->hearings[i];
        const struct bb_claim *text = hearing->claim->text;
        table_row(page, &table,
                  (const char *[]){text->name, text->whose,
                                   text->question ? "-" : wording_range(arena, hearing),
                                   conclusion(page, hearing->verdict, false), NULL});
        if (text->question)
            table_row(page, &table,
                      (const char *[]){"  its question", "ours", wording_range(arena, hearing),
                                       conclusion(page, hearing->timing, true), NULL});
    }
    fprintf(page->out, "%s\n", page_ink(page, INK_BOLD, "Verdicts"));
    page_table(page, &table);
}

void claims_print_text(const struct page *page, const struct findings *findings)
{
    const struct results *results = findings->results;
    const size_t needed = samples_needed(STANDARD_ALPHA, 0);

    if (results->rounds > 0) {
        page_paragraph(page, 0, wording_method(page->arena, results));
        fputs("Speedups are paired, with their 95% intervals.\n"
              "Marks: + holds (yes), ^ understated, x refuted (no), ? the interval spans a "
              "bound.\n\n",
              page->out);
    }
    for (size_t i = 0; i < findings->count; i++)
        print_hearing(page, results, &findings->hearings[i]);
    print_summary(page, findings);
    if (results->rounds > 0 && results->rounds < needed)
        fprintf(page->out, "\nToo few rounds to judge a speedup: %zu are needed (--rounds %zu).\n",
                needed, needed);
}
