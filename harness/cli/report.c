#include "cli/report.h"

#include "base/file.h"
#include "cli/chart_options.h"
#include "cli/gate.h"
#include "cli/output.h"
#include "report/changes/phrases.h"
#include "report/escape.h"
#include "report/formats.h"
#include "report/unmeasured.h"

#include <sys/stat.h>
#include <unistd.h>

/* Without --format, the file's ending decides. A terminal gets Markdown, and all else HTML. */
static bool choose_format(const struct invocation *call, const char *path,
                          enum report_format *format)
{
    const struct strings endings =
        STRINGS("htm", "md", "md-table", "tex", "csv", "csv-cases", "json");
    const char *wanted = GIVEN(call, FORMAT);
    const char *dot = path ? strrchr(basename(path), '.') : NULL;
    size_t index = strings_index(REPORT_FORMAT_NAMES, wanted ? wanted : dot ? dot + 1 : "");

    if (wanted && index == endings.count)
        return bb_fail(call->failure, "unknown format '%s'; choose from %s", wanted,
                       strings_join(call->arena, REPORT_FORMAT_NAMES, ", "));
    if (dot && index == endings.count)
        index = strings_index(endings, dot + 1);
    if (dot && index == endings.count)
        fprintf(stderr,
                "boardbench: warning: %s is no known ending, so %s gets HTML; see --format\n", dot,
                path);
    *format = index < endings.count            ? (enum report_format)index
              : !path && isatty(STDOUT_FILENO) ? REPORT_MARKDOWN
                                               : REPORT_HTML;
    return true;
}

static bool check_destination(const struct invocation *call, const char *path)
{
    struct strings files = {0};
    struct stat target;
    struct stat source;

    if (!path || stat(path, &target) != 0)
        return true;
    if (S_ISDIR(target.st_mode))
        return bb_fail(call->failure,
                       "%s is a folder; --out names the report's file, as in %s/report.html", path,
                       path);
    if (!results_locate_all(call->arena, call->arguments.operands, &files, call->failure))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (stat(files.items[i], &source) == 0 && source.st_dev == target.st_dev &&
            source.st_ino == target.st_ino)
            return bb_fail(call->failure, "%s holds the results; choose another --out", path);
    return true;
}

/* To standard output, if `path` is NULL. */
static bool print(const struct invocation *call, struct report_request *request, const char *path)
{
    struct draft draft = {call->page.out};
    struct bb_failure missing;

    request->title = GIVEN(call, TITLE);
    request->subtitle = GIVEN(call, SUBTITLE);
    request->has_charts = request->format == REPORT_HTML && !GIVEN(call, NO_CHARTS);
    if (request->has_charts && !gnuplot_check(&missing)) {
        fprintf(stderr, "boardbench: %s. The report has no charts.\n", missing.message);
        request->has_charts = false;
    }
    if (path && !output_open(call, path, &draft))
        return false;
    if (!report_print(&(struct page){call->arena, draft.out}, request, call->failure)) {
        if (path)
            draft_discard(&draft);
        return false;
    }
    if (request->has_charts)
        chart_options_mention_left_out(&request->context);
    return !path || draft_commit(&draft, call->failure);
}

bool report_save_page(const struct invocation *call, const struct runs *run, const char *path)
{
    struct report_request request = {*run, .format = REPORT_HTML};

    return chart_options_context(call, &request.context) && print(call, &request, path);
}

/* Rows for programs are seldom read by a person, so their failures are told apart. */
static enum status conclude(struct arena *arena, const struct report_request *request)
{
    const struct change_report *verdicts = request->verdicts;
    size_t failures = 0;

    for (size_t run = 0; run < request->saved.paths.count && request->format >= REPORT_CSV; run++) {
        const struct strings sentences = unmeasured_failed(arena, &request->saved.items[run]);
        for (size_t i = 0; i < sentences.count; i++)
            fprintf(stderr, "boardbench: %s: %s\n", request->saved.items[run].name,
                    sentences.items[i]);
    }
    for (size_t i = 0; i < request->verdict_count; i++) {
        failures += verdicts[i].failures;
        if (verdicts[i].failures > 0)
            fprintf(stderr, "boardbench: FAILED: %s: %s\n",
                    escape_controls(arena, verdicts[i].title), phrase_outcome(arena, &verdicts[i]));
    }
    return failures > 0 ? STATUS_FINDING : STATUS_FINE;
}

/* As the gate itself would have written them. */
static bool summarise(const struct invocation *call, const struct report_request *request)
{
    if (request->verdict_count != 1)
        return bb_fail(call->failure,
                       "--markdown and --junit are for what one gate, bisect or history "
                       "saved; for other results, use --out FILE.md");
    return gate_write_summaries(call, request->verdicts);
}

static enum status report(const struct invocation *call)
{
    const char *path = GIVEN(call, OUT);
    struct report_request request = {0};

    if (!choose_format(call, path, &request.format) ||
        !chart_options_context(call, &request.context) ||

        !chart_options_read(call, call->arguments.operands, &request.saved) ||
        !check_destination(call, path))
        return STATUS_TROUBLE;
    report_verdicts(call->arena, &request);
    const bool has_summaries = GIVEN(call, MARKDOWN) || GIVEN(call, JUNIT);
    if (has_summaries && !summarise(call, &request))
        return STATUS_TROUBLE;
    if (has_summaries && !path && !GIVEN(call, FORMAT)) {
        changes_print_text(&call->page, request.verdicts);
        return request.verdicts->failures > 0 ? STATUS_FINDING : STATUS_FINE;
    }
    /* Rows for programs keep the run's own baseline, unless the call asks for another. */
    const bool is_as_saved =
        request.format >= REPORT_CSV && !GIVEN(call, BASELINE) && !GIVEN(call, LABEL);
    return (is_as_saved || chart_options_present(call, &request.saved, &request.context)) &&
                   print(call, &request, path)
               ? conclude(call->arena, &request)
               : STATUS_TROUBLE;
}

const struct subcommand REPORT_COMMAND = {
    .name = "report",
    .operands = "RESULTS...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options = SHOWING_OPTIONS | TAKES(NO_CHARTS) | TAKES(MARKDOWN) | TAKES(JUNIT),
    .summary = "write saved results up as html, md, tex, csv or json",
    .description =
        "Writes a report to standard output, or to the file that --out names. RESULTS are what "
        "run, gate, bisect or history saved, "
        "or Google Benchmark's or hyperfine's JSON. A gate's shards get one summary. Exits with 1 "
        "if a gate failed, or lacks a shard.\n\n"
        "Formats: html, one page that works offline; md; md-table and tex, one table and nothing "
        "else; "
        "csv, a row per round; csv-cases, a row per case; ci-json, for github-action-benchmark and "
        "Bencher. "
        "The default follows the ending of --out, and is otherwise html, or md on a terminal. "
        "Runs from several machines get their speedups side by side.",
    .examples =
        (const char *const[]){"results/reference --out report.html",
                              "results/reference --format md --kernel life --build gcc-O2",
                              "results/reference --format ci-json",
                              "shard-1 shard-2 --markdown summary.md --junit gate.xml", NULL},
    .run = report,
};
