#include "report/charts/charts.h"

#include "report/charts/kinds.h"

static const struct {
    const char *name;
    bool (*draw)(const struct subject *subject, struct bb_failure *failure);
} KINDS[] = {{"ranking", draw_ranking}, {"levels", draw_levels}, {"sweep", draw_sweeps}};

enum { KIND_COUNT = sizeof KINDS / sizeof *KINDS };

struct names charts_kinds(struct arena *arena)
{
    struct names names = {0};

    for (size_t i = 0; i < KIND_COUNT; i++)
        names_add(arena, &names, KINDS[i].name);
    return names;
}

bool charts_draw(struct easel *easel, const struct results *results, struct names kinds,
                 struct bb_failure *failure)
{
    for (size_t i = 0; i < results->dataset_count; i++) {
        const struct subject subject = {easel, results, &results->datasets[i]};
        for (size_t kind = 0; kind < KIND_COUNT && dataset_is_shown(subject.dataset); kind++)
            if (names_has(kinds, KINDS[kind].name) && !KINDS[kind].draw(&subject, failure))
                return false;
    }
    return true;
}
