#include "report/calibration.h"

#include "report/document/document.h"
#include "report/units.h"

static const enum verdict OUTCOMES[] = {VERDICT_SLOWER, VERDICT_INCONCLUSIVE, VERDICT_EQUIVALENT,
                                        VERDICT_FASTER};

enum { OUTCOME_COUNT = sizeof OUTCOMES / sizeof *OUTCOMES };

static double measured_percent(const struct calibration *calibration,
                               const struct planting *planting)
{
    return 100 * (median(planting->ratios, calibration->trials) - 1);
}

/* The gate is meant to pass whatever is within its threshold. */
static bool should_pass(const struct calibration *calibration, const struct planting *planting)
{
    return (double)planting->percent <= calibration->threshold;
}

static void add_kernel(struct document *document, const struct calibration *calibration,
                       const struct calibrated_kernel *kernel)
{
    struct arena *arena = document->arena;
    struct document *section =
        document_section(document, arena_format(arena, "%s in %s on %s", kernel->name,
                                                kernel->build, kernel->dataset));

    document_paragraph(section, "%s and %.2f s per comparison",
                       units_count(arena, kernel->rounds, "round"), kernel->seconds);
    struct table *table = document_table(section);
    for (const struct planting *planting = kernel->plantings;
         planting < kernel->plantings + kernel->planting_count; planting++) {
        table_row(table);
        table_figure(table, "planted", arena_format(arena, "+%zu%%", planting->percent), 0);
        table_figure(table, "measured",
                     arena_format(arena, "%+.1f%%", measured_percent(calibration, planting)), 0);
        for (size_t i = 0; i < OUTCOME_COUNT; i++)
            table_figure(table, verdict_name(OUTCOMES[i]),
                         arena_format(arena, "%zu", planting->verdicts[OUTCOMES[i]]), 0);
        table_text(table, NULL,
                   arena_format(arena, "%s %zu of %zu",
                                should_pass(calibration, planting) ? "false alarms:" : "caught:",
                                planting->verdicts[VERDICT_SLOWER], calibration->trials));
    }
}

void calibration_print_text(const struct page *page, const struct calibration *calibration)
{
    struct document *document = document_new(page->arena, NULL);

    document_paragraph(document, "%s, threshold %g%%, %s of each amount", calibration->cpu,
                       calibration->threshold,
                       units_count(page->arena, calibration->trials, "trial"));
    for (size_t i = 0; i < calibration->kernel_count; i++)
        add_kernel(document, calibration, &calibration->kernels[i]);
    document_paragraph(document, "A verdict of \"slower\" fails a gate. It is a false alarm where "
                                 "the planted work is within the threshold.");
    document_print(page, document);
}

static json_t *describe(const struct calibration *calibration,
                        const struct calibrated_kernel *kernel)
{
    json_t *plantings = json_array();

    for (const struct planting *planting = kernel->plantings;
         planting < kernel->plantings + kernel->planting_count; planting++) {
        json_t *entry = json_pack("{s:I, s:f, s:I}", "planted", (json_int_t)planting->percent,
                                  "measured", measured_percent(calibration, planting),
                                  should_pass(calibration, planting) ? "false_alarms" : "catches",
                                  (json_int_t)planting->verdicts[VERDICT_SLOWER]);
        for (size_t i = 0; i < OUTCOME_COUNT; i++)
            json_object_set_new(entry, verdict_name(OUTCOMES[i]),
                                json_integer((json_int_t)planting->verdicts[OUTCOMES[i]]));
        json_array_append_new(plantings, entry);
    }
    return json_pack("{s:s, s:s, s:o, s:I, s:f, s:o}", "kernel", kernel->name, "build",
                     kernel->build, "dataset", json_from_text(kernel->dataset), "rounds",
                     (json_int_t)kernel->rounds, "seconds_per_comparison", kernel->seconds,
                     "plantings", plantings);
}

void calibration_print_json(const struct page *page, const struct calibration *calibration)
{
    json_t *kernels = json_array();

    for (size_t i = 0; i < calibration->kernel_count; i++)
        json_array_append_new(kernels, describe(calibration, &calibration->kernels[i]));
    page_json(page,
              json_adopt(page->arena,
                         json_pack("{s:o, s:f, s:I, s:o}", "cpu", json_from_text(calibration->cpu),
                                   "threshold", calibration->threshold, "trials",
                                   (json_int_t)calibration->trials, "kernels", kernels)));
}
