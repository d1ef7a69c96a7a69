#include "workflows/claims/claim_plan.h"

#include "base/pattern.h"
#include "plan/selection.h"
#include "plan/setting.h"
#include "workflows/claims/claim_verdict.h"

struct planner {
    struct arena *arena;
    const struct catalog *catalog;
    struct sweep_request request;
    struct strings used_assignments;
    struct strings datasets; /* each with its family */
    struct claim_plan *claim_plan;
    struct bb_failure *failure;
};

/* The user's assignments that the family knows, and then the claim's own for the other settings. */
static struct strings assignments_for(struct planner *planner, const struct family *family,
                                      const struct claim *claim)
{
    struct arena *arena = planner->arena;
    const struct strings known = setting_names(arena, family->descriptor);
    const struct strings given = planner->request.assignments;
    const struct strings own = strings_pieces(arena, claim->text->settings, ' ');
    struct strings assignments = {0};
    struct strings keys = {0};

    for (size_t i = 0; i < given.count; i++) {
        if (strings_has(known, arena_copy_until(arena, given.items[i], "="))) {
            strings_add(arena, &keys, arena_copy_until(arena, given.items[i], "="));
            strings_add(arena, &assignments, given.items[i]);
            strings_add(arena, &planner->used_assignments, given.items[i]);
        }
    }
    for (size_t i = 0; i < own.count; i++)
        if (own.items[i][0] != '\0' &&
            !strings_has(keys, arena_copy_until(arena, own.items[i], "=")))
            strings_add(arena, &assignments, own.items[i]);
    return assignments;
}

static bool add_measurements(struct planner *planner, const struct family *family,
                             struct claim *claim)
{
    struct arena *arena = planner->arena;
    struct sweep *all = &planner->claim_plan->sweep;
    struct strings kernels = strings_concat(arena, claim->kernels, claim->rivals);
    struct sweep_request request = planner->request;
    struct catalog selection;
    struct sweep sweep;

    for (size_t i = 0; i < kernels.count; i++) {
        kernels.items[i] = arena_format(arena, "%s/%s", claim->family, kernels.items[i]);
        strings_add_once(arena, &planner->claim_plan->kernels, kernels.items[i]);
    }
    request.assignments = assignments_for(planner, family, claim);
    if (!selection_make(arena, planner->catalog, kernels, (struct strings){0}, &selection,
                        planner->failure) ||
        !sweep_expand(arena, &selection, request, &sweep, planner->failure))
        return false;
    for (size_t i = 0; i < sweep.count; i++) {
        const char *label = dataset_label(arena, &sweep.datasets[i]);
        const char *key = arena_format(arena, "%s %s", claim->family, label);
        strings_add(arena, &claim->datasets, label);
        if (!strings_has(planner->datasets, key))
            *ARENA_PUSH(arena, all->datasets, all->count) = sweep.datasets[i];
        strings_add_once(arena, &planner->datasets, key);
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

static bool add_claim(struct planner *planner, const struct family *family, struct claim claim)
{
    struct claim_plan *claim_plan = planner->claim_plan;

    if (flaw(&claim))
        return bb_fail(planner->failure, "the claim %s of %s cannot be judged: %s",
                       claim.text->name, claim.family, flaw(&claim));
    if (claim.kernels.count > 0 && !add_measurements(planner, family, &claim)) {
        const struct bb_failure cause = *planner->failure;
        return bb_fail(planner->failure, "for the claim %s: %s", claim.text->name, cause.message);
    }
    *ARENA_PUSH(planner->arena, claim_plan->claims, claim_plan->claim_count) = claim;
    return true;
}

size_t claims_declared(struct arena *arena, const struct family *family, struct claim **claims)
{
    const struct bb_family *descriptor = family->descriptor;
    size_t count = 0;

    *claims = NULL;
    for (const struct bb_claim *text = descriptor->claims; text && text->name; text++) {
        struct claim claim = claim_of(arena, family->name, text);
        for (const struct bb_claim_title *entry = descriptor->claim_titles; entry && entry->name;
             entry++)
            if (strcmp(entry->name, text->name) == 0)
                claim.title = entry->title;
        *ARENA_PUSH(arena, *claims, count) = claim;
    }
    return count;
}

/* The word `tutorials` stands for the families that have the tutorials' kernels. */
static struct strings expand_tutorials(struct arena *arena, const struct catalog *catalog,
                                       struct strings patterns)
{
    struct strings expanded = {0};

    for (size_t i = 0; i < patterns.count; i++)
        if (strcmp(patterns.items[i], PATTERN_TUTORIALS) != 0)
            strings_add(arena, &expanded, patterns.items[i]);
    for (size_t i = 0; i < catalog->kernel_count && strings_has(patterns, PATTERN_TUTORIALS); i++)
        if (pattern_admits(STRINGS(PATTERN_TUTORIALS), catalog->kernels[i]->full_name))
            strings_add_once(arena, &expanded, catalog->kernels[i]->family->name);
    return expanded;
}

static bool add_chosen(struct planner *planner, struct strings patterns)
{
    struct arena *arena = planner->arena;
    const struct catalog *catalog = planner->catalog;
    struct strings names = {0};
    struct strings chosen;

    for (size_t i = 0; i < catalog->family_count; i++) {
        const struct family *family = catalog->families[i];
        if (!family->descriptor->claims && strings_has(patterns, family->name))
            return bb_fail(planner->failure,
                           "%s declares no claims; set `claims` in its descriptor", family->name);
        for (const struct bb_claim *text = family->descriptor->claims; text && text->name; text++)
            strings_add(arena, &names, arena_format(arena, "%s/%s", family->name, text->name));
    }
    if (names.count == 0)
        return bb_fail(planner->failure, "these families declare no claims");
    if (!pattern_choose(arena, expand_tutorials(arena, catalog, patterns), names, "claim", &chosen,
                        planner->failure))
        return false;
    for (size_t i = 0, next = 0; i < catalog->family_count; i++) {
        struct claim *claims = NULL;
        const size_t count = claims_declared(arena, catalog->families[i], &claims);
        for (size_t k = 0; k < count; k++)
            if (strings_has(chosen, names.items[next++]) &&
                !add_claim(planner, catalog->families[i], claims[k]))
                return false;
    }
    return true;
}

bool claim_plan_make(struct arena *arena, const struct catalog *catalog, struct strings patterns,
                     struct sweep_request request, struct claim_plan *claim_plan,
                     struct bb_failure *failure)
{
    struct planner planner = {arena, catalog, request, .claim_plan = claim_plan,
                              .failure = failure};

    *claim_plan = (struct claim_plan){0};
    if (!add_chosen(&planner, patterns))
        return false;
    for (size_t i = 0; i < request.assignments.count; i++)
        if (!strings_has(planner.used_assignments, request.assignments.items[i]))
            return bb_fail(failure, "these claims have no setting '%s'; see 'boardbench list'",
                           arena_copy_until(arena, request.assignments.items[i], "="));
    return true;
}

/* The datasets were made for the whole catalog, whose families are other objects. */
static void bind(struct dataset *dataset, const struct catalog *selection)
{
    dataset->selection = selection;
    for (size_t i = 0; i < selection->family_count; i++)
        if (strcmp(selection->families[i]->name, dataset->family->name) == 0)
            dataset->family = selection->families[i];
}

static bool applies(struct arena *arena, const struct claim *claim, const struct dataset *dataset)
{
    return strcmp(claim->family, dataset->family->name) == 0 &&
           strings_has(claim->datasets, dataset_label(arena, dataset));
}

static void add_cases(struct plan *plan, const struct claim_plan *claims, size_t dataset)
{
    struct strings kernels = {0};

    for (const struct claim *claim = claims->claims; claim < claims->claims + claims->claim_count;
         claim++)
        if (applies(plan->arena, claim, &plan->datasets[dataset]))
            kernels = strings_concat(plan->arena, kernels,
                                     strings_concat(plan->arena, claim->kernels, claim->rivals));
    for (size_t i = 0; i < plan->target_count; i++)
        if (plan->targets[i].family == plan->datasets[dataset].family &&
            strings_has(kernels, plan->targets[i].name))
            plan_add_case(plan, i, dataset);
}

/* Among the cases from `first` on. `bands` gets the claimed speedup for each comparison. */
static void add_comparisons(struct plan *plan, const struct claim *claim, size_t first,
                            struct band **bands)
{
    for (size_t i = first; i < plan->case_count; i++) {
        for (size_t k = first; k < plan->case_count; k++) {
            const struct target *measured = &plan->targets[plan->cases[i].target];
            const struct target *rival = &plan->targets[plan->cases[k].target];
            size_t count = plan->comparison_count;
            if (measured->build != rival->build || !strings_has(claim->kernels, measured->name) ||
                !strings_has(claim->rivals, rival->name))
                continue;
            *ARENA_PUSH(plan->arena, *bands, count) =
                (struct band){claim->text->least_speedup, claim->text->most_speedup};
            plan_compare(plan, i, k);
        }
    }
}

static bool verdict_is_sure(struct estimate speedup, double threshold, const void *bands,
                            size_t comparison)
{
    const struct band band = ((const struct band *)bands)[comparison];

    return claim_verdict_of(claim_verdict_possible(speedup, band, threshold)) !=
           CLAIM_VERDICT_INCONCLUSIVE;
}

struct plan claim_plan_experiment(struct arena *arena, struct claim_plan *claims,
                                  struct plan_settings settings, const struct catalog *selection,
                                  struct stop_rule *rule)
{
    struct plan plan = plan_start(arena, settings, selection, claims->sweep);
    struct band *bands = NULL;

    /* Fewer slices than a run takes, since the corrected intervals need more rounds. */
    plan.slicing.most = 4;
    plan.slicing.least = 2;
    for (size_t d = 0; d < plan.dataset_count; d++) {
        const size_t first = plan.case_count;
        bind(&claims->sweep.datasets[d], selection);
        add_cases(&plan, claims, d);
        for (const struct claim *claim = claims->claims;
             claim < claims->claims + claims->claim_count; claim++)
            if (claim->text->most_speedup > 0 && applies(arena, claim, &plan.datasets[d]))
                add_comparisons(&plan, claim, first, &bands);
    }
    rule->corrected = true;
    rule->is_settled = verdict_is_sure;
    rule->context = bands;
    return plan;
}
