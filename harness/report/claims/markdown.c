#include "report/claims/claims.h"

#include "report/claims/wording.h"

/* The cells of a row that sums up some duels. */
static void print_figures(const struct page *page, const struct hearing *hearing)
{
    struct arena *arena = page->arena;

    for (size_t end = 0; end < 2; end++) {
        const struct duel *duel = hearing_extreme(hearing, end == 1);
        fprintf(page->out, " %s, %s |", wording_speedup(arena, duel->speedup),
                duel->of->build->name);
    }
    fputc('\n', page->out);
}

static void print_hearing(const struct page *page, const struct hearing *hearing)
{
    struct arena *arena = page->arena;
    const struct bb_claim *text = hearing->claim->text;
    const size_t factor = hearing->duel_count > 0 ? wording_factor(arena, hearing) : FACTOR_KERNEL;
    const struct names values = hearing_values(arena, hearing, factor);

    fprintf(page->out, "| **`%s`** | **%s** | | |\n", text->name,
            wording_judgement(arena, hearing->verdict, false));
    if (text->question)
        fprintf(page->out, "| its question | %s | | |\n",
                wording_judgement(arena, hearing->timing, true));
    for (size_t i = 0; i < values.count; i++) {
        const struct hearing part = hearing_narrow(arena, hearing, factor, values.items[i]);
        fprintf(page->out, "| `%s` | %s |", wording_value(arena, hearing, factor, values.items[i]),
                wording_tally(arena, &part));
        print_figures(page, &part);
    }
}

void claims_print_markdown(const struct page *page, const struct findings *findings)
{
    fputs("| Claim | Verdict | Least speedup | Greatest speedup |\n| --- | --- | --- | --- |\n",
          page->out);
    for (size_t i = 0; i < findings->count; i++)
        print_hearing(page, &findings->hearings[i]);
    if (findings->results->rounds > 0)
        fprintf(page->out, "\n%s. Speedups are paired, with their 95%% intervals.\n",
                wording_method(page->arena, findings->results));
}
