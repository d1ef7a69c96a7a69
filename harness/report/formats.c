#include "report/formats.h"

#include "base/file.h"
#include "base/text.h"
#include "report/commits/commits.h"
#include "report/rows/rows.h"
#include "report/writeup.h"

void report_verdicts(struct arena *arena, struct report_request *request)
{
    const struct chain path = chain_longest_path(arena, &request->saved.history);

    for (size_t i = 0; i < request->saved.outcome_count; i++)
        *ARENA_PUSH(arena, request->verdicts, request->verdict_count) = request->saved.outcomes[i];
    if (path.count > 0)
        *ARENA_PUSH(arena, request->verdicts, request->verdict_count) =
            history_summary(arena, &path);
}

static bool read_in(struct arena *arena, const char *folder, const char *file, const char **content,
                    struct bb_failure *failure)
{
    struct bb_text text;

    if (!text_read(arena, arena_format(arena, "%s/%s", folder, file), &text, failure))
        return false;
    *content = text.content;
    return true;
}

/* Each chart is drawn twice: for a desk, and for a phone. */
static bool draw_pictures(struct report_request *request, struct bb_failure *failure)
{
    struct chart_context *wide = &request->context;
    struct chart_context narrow = *wide;

    narrow.narrow = true;
    narrow.width = narrow.height = 0;
    if (!file_temporary_folder(wide->arena, &wide->folder, failure) ||
        !file_temporary_folder(wide->arena, &narrow.folder, failure) ||
        !charts_draw(wide, &request->saved, failure) ||
        !charts_draw(&narrow, &request->saved, failure))
        return false;
    for (size_t i = 0; i < wide->drawn.count; i++)
        wide->drawn.items[i].narrow_svg = narrow.drawn.items[i].svg;
    return true;
}

static struct document *compose(struct arena *arena, const struct report_request *request,
                                struct history ranked)
{
    const struct chain path = chain_longest_path(arena, &request->saved.history);
    const struct pictures pictures = request->context.drawn;
    struct document *document =
        document_new(arena, request->format == REPORT_HTML ? "Benchmark report" : NULL);

    for (size_t i = 0; i < request->verdict_count; i++) {
        struct document *section = changes_add_summary(document, &request->verdicts[i], SIZE_MAX);
        if (i == request->saved.outcome_count)
            history_add_totals(section, &path);
        for (size_t k = 0; k < pictures.count; k++)
            if (pictures.items[k].verdict == i + 1)
                document_picture(section, (struct pictures){&pictures.items[k], 1}, "*");
        document->label = request->verdicts[i].machine;
    }
    if (ranked.count > 0)
        writeup_compose(document, ranked, pictures);
    document->text = request->title ? request->title : document->text;
    document->label = request->subtitle ? request->subtitle : document->label;
    return document;
}

static bool print_html(const struct page *page, struct report_request *request,
                       struct history ranked, struct bb_failure *failure)
{
    struct html_style style = {.dark = request->context.dark};

    if ((request->has_charts && !draw_pictures(request, failure)) ||
        !read_in(page->arena, request->context.scripts, "report.css", &style.style, failure) ||
        !read_in(page->arena, request->context.scripts, "report.js", &style.script, failure))
        return false;
    document_print_html(page, compose(page->arena, request, ranked), style);
    return true;
}

/* One outcome alone gets the summary that its command would write. */
static void print_markdown(const struct page *page, const struct report_request *request,
                           struct history ranked)
{
    if (request->saved.outcome_count != 1 || request->verdict_count + ranked.count > 1) {
        document_print_markdown(page, compose(page->arena, request, ranked));
        return;
    }
    request->verdicts->heading = request->title ? request->title : request->verdicts->heading;
    changes_print_markdown(page, request->verdicts);
}

static void print_table(const struct page *page, const struct report_request *request,
                        struct history ranked)
{
    struct table table = {page->arena};

    if (ranked.count > 0)
        table = writeup_table(page->arena, ranked, request->context.choice.every_build);
    for (size_t i = 0; i < request->verdict_count; i++)
        changes_add_rows(&table, &request->verdicts[i]);
    (request->format == REPORT_LATEX ? table_print_latex : table_print_markdown)(page, &table);
}

bool report_print(const struct page *page, struct report_request *request,
                  struct bb_failure *failure)
{
    const struct runs *saved = &request->saved;
    const struct history ranked = results_ranked(page->arena, saved);
    const char *name = REPORT_FORMAT_NAMES.items[request->format];

    switch (request->format) {
    case REPORT_HTML:
        return print_html(page, request, ranked, failure);
    case REPORT_MARKDOWN:
        print_markdown(page, request, ranked);
        break;
    case REPORT_MARKDOWN_TABLE:
    case REPORT_LATEX:
        if (request->verdict_count > 0 && ranked.count > 0)
            return bb_fail(failure,
                           "%s is one table, of runs or of verdicts; give files of one sort", name);
        print_table(page, request, ranked);
        break;
    case REPORT_CSV:
    case REPORT_CI_JSON:
        if (saved->paths.count == 0)
            return bb_fail(failure,
                           "these files hold verdicts, and none of the times that %s lists; try "
                           "--format csv-cases",
                           name);
        (request->format == REPORT_CSV ? rows_print_rounds : rows_print_ci_json)(
            page, history_of(page->arena, saved->items, saved->paths.count));
        break;
    case REPORT_CSV_CASES:
        rows_print_cases(page, ranked, request->verdicts, request->verdict_count);
    }
    return true;
}
