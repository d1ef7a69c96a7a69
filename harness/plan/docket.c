#include "plan/docket.h"

#include "plan/selection.h"
#include "plan/setting.h"
#include "system/pattern.h"

struct clerk {
    struct arena *arena;
    const struct catalog *catalog;
    struct sweep_request request;
    struct names used_assignments;
    struct names datasets; /* each with its family */
    struct docket *docket;
    struct bb_failure *failure;
};

static struct names split(struct arena *arena, const char *text, char separator)
{
    struct names pieces = {0};

    if (text && *text != '\0')
        names_split(arena, &pieces, text, separator);
    return pieces;
}

static const char *key_of(struct arena *arena, const char *assignment)
{
    return arena_format(arena, "%.*s", (int)strcspn(assignment, "="), assignment);
}

/* The user's assignments that the family knows, and then the claim's own for the other settings. */
static struct names assignments_for(struct clerk *clerk, const struct claim *claim)
{
    struct arena *arena = clerk->arena;
    const struct names known = setting_names(arena, claim->family->descriptor);
    const struct names given = clerk->request.assignments;
    const struct names own = split(arena, claim->text->settings, ' ');
    struct names assignments = {0};
    struct names keys = {0};

    for (size_t i = 0; i < given.count; i++) {
        if (names_has(known, key_of(arena, given.items[i]))) {
            names_add(arena, &keys, key_of(arena, given.items[i]));
            names_add(arena, &assignments, given.items[i]);
            names_add(arena, &clerk->used_assignments, given.items[i]);
        }
    }
    for (size_t i = 0; i < own.count; i++)
        if (own.items[i][0] != '\0' && !names_has(keys, key_of(arena, own.items[i])))
            names_add(arena, &assignments, own.items[i]);
    return assignments;
}

static bool add_measurements(struct clerk *clerk, struct claim *claim)
{
    struct arena *arena = clerk->arena;
    struct sweep *all = &clerk->docket->sweep;
    struct names kernels = names_concat(arena, claim->kernels, claim->rivals);
    struct sweep_request request = clerk->request;
    struct catalog selection;
    struct sweep sweep;

    for (size_t i = 0; i < kernels.count; i++) {
        kernels.items[i] = arena_format(arena, "%s/%s", claim->family->name, kernels.items[i]);
        names_add_once(arena, &clerk->docket->kernels, kernels.items[i]);
    }
    request.assignments = assignments_for(clerk, claim);
    if (!selection_make(arena, clerk->catalog, kernels, (struct names){0}, &selection,
                        clerk->failure) ||
        !sweep_expand(arena, &selection, request, &sweep, clerk->failure))
        return false;
    for (size_t i = 0; i < sweep.count; i++) {
        const char *label = dataset_label(arena, &sweep.datasets[i]);
        const char *key = arena_format(arena, "%s %s", claim->family->name, label);
        names_add(arena, &claim->datasets, label);
        if (!names_has(clerk->datasets, key))
            *ARENA_PUSH(arena, all->datasets, all->count) = sweep.datasets[i];
        names_add_once(arena, &clerk->datasets, key);
    }
    return true;
}

/* What a family's author may have left out, or NULL. */
static const char *flaw(const struct claim *claim)
{
    const struct bb_claim *text = claim->text;
    const bool compares = claim->kernels.count > 0;
    const bool is_timed = text->least_speedup != 0 || text->most_speedup != 0 || text->question;

    if (!text->whose || !text->statement)
        return "it needs `whose` and `statement`";
    if (compares != (claim->rivals.count > 0) ||
        (!compares && (is_timed || text->saves_memory || text->extra_bytes > 0)))
        return "it needs both `kernels` and `rivals`";
    if (is_timed && !(text->least_speedup >= 0 && text->least_speedup < text->most_speedup))
        return "`least_speedup` must be from 0 up, and below `most_speedup`";
    if (!is_timed && !text->saves_memory && text->extra_bytes == 0 && !text->sizes)
        return "it claims nothing of speed, memory or sizes";
    return NULL;
}

static bool add_claim(struct clerk *clerk, struct claim claim)
{
    struct docket *docket = clerk->docket;

    claim.kernels = split(clerk->arena, claim.text->kernels, ',');
    claim.rivals = split(clerk->arena, claim.text->rivals, ',');
    if (flaw(&claim))
        return bb_fail(clerk->failure, "the claim %s of %s cannot be judged: %s", claim.text->name,
                       claim.family->name, flaw(&claim));
    if (claim.kernels.count > 0 && !add_measurements(clerk, &claim)) {
        const struct bb_failure cause = *clerk->failure;
        return bb_fail(clerk->failure, "for the claim %s: %s", claim.text->name, cause.message);
    }
    *ARENA_PUSH(clerk->arena, docket->claims, docket->claim_count) = claim;
    return true;
}

static bool add_chosen(struct clerk *clerk, struct names patterns)
{
    struct arena *arena = clerk->arena;
    struct claim *all = NULL;
    size_t count = 0;
    struct names names = {0};
    struct names chosen;

    for (size_t i = 0; i < clerk->catalog->family_count; i++) {
        const struct family *family = clerk->catalog->families[i];
        if (!family->descriptor->claims && names_has(patterns, family->name))
            return bb_fail(clerk->failure, "%s declares no claims; set `claims` in its descriptor",
                           family->name);
        for (const struct bb_claim *text = family->descriptor->claims; text && text->name; text++) {
            *ARENA_PUSH(arena, all, count) = (struct claim){family, text};
            names_add(arena, &names, arena_format(arena, "%s/%s", family->name, text->name));
        }
    }
    if (count == 0)
        return bb_fail(clerk->failure, "these families declare no claims");
    if (!pattern_choose(arena, patterns, names, "claim", &chosen, clerk->failure))
        return false;
    for (size_t i = 0; i < count; i++)
        if (names_has(chosen, names.items[i]) && !add_claim(clerk, all[i]))
            return false;
    return true;
}

bool docket_make(struct arena *arena, const struct catalog *catalog, struct names patterns,
                 struct sweep_request request, struct docket *docket, struct bb_failure *failure)
{
    struct clerk clerk = {arena, catalog, request, .docket = docket, .failure = failure};

    *docket = (struct docket){0};
    if (!add_chosen(&clerk, patterns))
        return false;
    for (size_t i = 0; i < request.assignments.count; i++)
        if (!names_has(clerk.used_assignments, request.assignments.items[i]))
            return bb_fail(failure, "these claims have no setting '%s'; see 'boardbench list'",
                           key_of(arena, request.assignments.items[i]));
    return true;
}

void docket_bind(struct docket *docket, const struct catalog *selection)
{
    for (size_t i = 0; i < docket->sweep.count; i++) {
        struct dataset *dataset = &docket->sweep.datasets[i];
        dataset->selection = selection;
        for (size_t k = 0; k < selection->family_count; k++)
            if (strcmp(selection->families[k]->name, dataset->family->name) == 0)
                dataset->family = selection->families[k];
    }
}

bool docket_needs(struct arena *arena, const struct docket *docket, const struct kernel *kernel,
                  const struct dataset *dataset)
{
    const char *label = dataset_label(arena, dataset);

    for (size_t i = 0; i < docket->claim_count; i++) {
        const struct claim *claim = &docket->claims[i];
        if (strcmp(claim->family->name, kernel->family->name) == 0 &&
            names_has(claim->datasets, label) &&
            (names_has(claim->kernels, kernel->name) || names_has(claim->rivals, kernel->name)))
            return true;
    }
    return false;
}
