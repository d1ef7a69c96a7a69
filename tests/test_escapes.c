/* Random names, made of all that means something somewhere, must come back as they went in. */
#include "sandbox.h"

#include "report/charts/axis.h"
#include "report/charts/text_size.h"
#include "report/escape.h"

#include <ctype.h>
#include <math.h>

SANDBOX_SUITE(escapes);

enum { TRIES = 400 };

static const char *random_name(struct bb_random *random)
{
    static const char *const pieces[] = {"`touch made`",
                                         "'",
                                         "\"",
                                         "\\",
                                         "\\n",
                                         "\\U+41",
                                         "@name",
                                         "$data",
                                         "#",
                                         "%s",
                                         ";",
                                         ",",
                                         "|",
                                         "_",
                                         "^",
                                         "{",
                                         "}",
                                         "<b>",
                                         "</svg>",
                                         "&",
                                         "&#x41;",
                                         "]]>",
                                         "*",
                                         "[a](b)",
                                         "=",
                                         "+",
                                         "-",
                                         "~",
                                         "!",
                                         "1",
                                         "7",
                                         "a",
                                         " ",
                                         "é",
                                         "漢",
                                         "http://a",
                                         "1. ",
                                         "\n",
                                         "\t",
                                         "\033",
                                         "\xEF\xBF\xBF"};
    const char *name = "";

    for (uint64_t i = 0, count = 1 + bb_random_below(random, 6); i < count; i++)
        name = arena_format(&scratch, "%s%s", name,
                            pieces[bb_random_below(random, sizeof pieces / sizeof *pieces)]);
    return name;
}

static const char *all_replaced(const char *text, const char *from, const char *to)
{
    const char *done = "";

    for (; strstr(text, from); text = strstr(text, from) + strlen(from))
        done = arena_format(&scratch, "%s%.*s%s", done, (int)(strstr(text, from) - text), text, to);
    return arena_format(&scratch, "%s%s", done, text);
}

static const char *without_controls(const char *name, bool keep_layout)
{
    name = all_replaced(all_replaced(name, "\033", " "), "\xEF\xBF\xBF", " ");
    return keep_layout ? name : all_replaced(all_replaced(name, "\n", " "), "\t", " ");
}

Test(escapes, gnuplot_reads_back_every_name)
{
    struct bb_random random = {1};
    struct strings script =
        strings_from(&scratch, (const char *[]){"name = 'macro'; set print '-'", NULL});
    struct strings expected = {0};

    skip_unless("command -v gnuplot", "gnuplot-nox");
    for (size_t i = 0; i < TRIES; i++) {
        const char *name = random_name(&random);
        strings_add(&scratch, &script,
                    arena_format(&scratch, "print '>' . %s", escape_gnuplot(&scratch, name)));
        strings_add(&scratch, &expected,
                    arena_format(&scratch, ">%s\n", without_controls(name, false)));
    }
    write_file("names.gp", strings_join(&scratch, script, "\n"));
    cr_expect_str_eq(all_replaced(OUTPUT("gnuplot names.gp"), "\u2060", ""),
                     strings_join(&scratch, expected, ""));
    cr_expect_str_eq(OUTPUT("ls"), "names.gp\n");
}

Test(escapes, xml_has_no_markup_and_decodes_to_the_name)
{
    static const char *const entities[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}, {"&amp;", "&"}};
    struct bb_random random = {2};

    for (size_t i = 0; i < TRIES; i++) {
        const char *name = random_name(&random);
        const char *text = escape_xml(&scratch, name);
        cr_assert_null(strpbrk(text, "<>\"'"), "%s", text);
        for (size_t k = 0; k < sizeof entities / sizeof *entities; k++)
            text = all_replaced(text, entities[k][0], entities[k][1]);
        cr_assert_str_eq(text, without_controls(name, true));
    }
}

Test(escapes, markdown_leaves_nothing_active_and_decodes_to_the_name)
{
    struct bb_random random = {3};

    for (size_t i = 0; i < TRIES; i++) {
        const char *name = without_controls(random_name(&random), false);
        const char *text = escape_markdown(&scratch, name);
        char *decoded = arena_alloc(&scratch, strlen(text) + 1, 1);
        cr_assert(!strstr(text, "p://") && strncmp(text, "1. ", 3) != 0 &&
                      strspn(text, "-+=_") == 0,
                  "%s", text);
        for (char *end = decoded; *text != '\0'; text++) {
            const bool escaped = *text == '\\';
            text += escaped;
            cr_assert(escaped ? ispunct(*text) : !strchr("`*[]<>|~&$#@!", *text), "%s", name);
            *end++ = *text;
        }
        cr_assert_str_eq(decoded, name + strspn(name, " "));
    }
    cr_expect_str_eq(escape_markdown(&scratch, "two_bit _a_"), "two_bit \\_a\\_");
}

Test(escapes, a_csv_field_is_one_field_and_no_formula)
{
    struct bb_random random = {4};

    for (size_t i = 0; i < TRIES; i++) {
        const char *name = random_name(&random);
        const char *plain = without_controls(name, false);
        const char *field = escape_csv(&scratch, name);
        if (*field == '"') {
            field = arena_format(&scratch, "%.*s", (int)strlen(field) - 2, field + 1);
            cr_assert_null(strchr(all_replaced(field, "\"\"", ""), '"'));
            field = all_replaced(field, "\"\"", "\"");
        } else {
            cr_assert_null(strpbrk(field, ",\"\n"));
        }
        cr_assert_eq(strspn(field + strspn(field, " "), "=+-@"), 0, "%s", field);
        cr_assert_str_eq(field + (strspn(plain + strspn(plain, " "), "=+-@") > 0), plain);
    }
}

Test(escapes, a_file_of_such_names_makes_well_formed_charts_and_a_page_without_their_markup)
{
    struct bb_random random = {5};
    json_t *rows = json_array();

    skip_unless("command -v gnuplot", "gnuplot-nox");
    for (size_t i = 0; i < 30; i++) {
        const char *name = all_replaced(random_name(&random), "/", "");
        for (size_t k = 0; k < 4; k++)
            json_array_append_new(rows, json_pack("{s:s, s:f}", "name",
                                                  arena_format(&scratch, "%s/%zu", name, k / 2),
                                                  "real_time", (double)(1 + i + k)));
    }
    json_dump_file(json_adopt(&scratch, json_pack("{s:{s:s}, s:o}", "context", "host_name",
                                                  "<b>&#x]]>", "benchmarks", rows)),
                   "a.json", 0);
    const struct outcome drawn = expect_exit(
        0, shell("boardbench plot a.json a.json --out charts --title '<b>&#x`touch made`'"));
    expect_in(drawn.err, "charts left out");
    cr_expect_eq(lines_of(drawn.err).count, 1, "%s", drawn.err);
    expect_not_in(OUTPUT("boardbench report a.json --title '<b>'"), "<b>");
    cr_expect_str_empty(OUTPUT("find . -name made"));
    skip_unless("command -v xmllint", "libxml2-utils");
    OUTPUT("xmllint --nonet --noout charts/*.svg");
}

Test(escapes, shortened_and_wrapped_text_fits_and_stays_valid)
{
    struct bb_random random = {6};

    for (size_t i = 0; i < TRIES; i++) {
        const char *name =
            arena_format(&scratch, "%s%s", random_name(&random), random_name(&random));
        const double room = 30 + (double)bb_random_below(&random, 200);
        const struct strings lines =
            strings_concat(&scratch, text_size_wrap(&scratch, name, TYPE_PLAIN, room),
                           STRINGS(text_size_fit(&scratch, name, TYPE_PLAIN, room)));
        for (size_t k = 0; k < lines.count; k++) {
            cr_assert_leq(text_size_width(lines.items[k], TYPE_PLAIN), room + 1, "%s",
                          lines.items[k]);
            cr_assert_str_eq(escape_controls(&scratch, lines.items[k]), lines.items[k]);
        }
    }
}

Test(escapes, names_that_differ_only_in_the_middle_stay_different)
{
    const struct strings fitted =
        text_size_fit_all(&scratch,
                          STRINGS("some long command --with=one thing and then a long tail",
                                  "some long command --with=two thing and then a long tail"),
                          TYPE_PLAIN, 220);

    expect_in(fitted.items[0], "=one");
    expect_in(fitted.items[1], "=two");
}

Test(escapes, crowded_stops_are_labelled_evenly_and_shares_stay_linear)
{
    const struct axis sizes =
        axis_of_points(&scratch, (const double[]){64, 128, 256, 512, 1024},
                       STRINGS("64", "128", "256", "512", "1024"), (struct strings){0}, 130);

    cr_expect(sizes.log);
    cr_expect_str_eq(strings_join(&scratch, sizes.labels, ","), "64,,256,,1024");
    cr_expect_not(axis_of_points(&scratch, (const double[]){0.01, 0.1, 1}, STRINGS("a", "b", "c"),
                                 (struct strings){0}, 300)
                      .log);
}

Test(escapes, places_within_a_pixel_share_a_tick)
{
    double places[5000];
    struct strings labels = {0};

    for (size_t i = 0; i < 5000; i++) {
        places[i] = (double)i;
        strings_add(&scratch, &labels, arena_format(&scratch, "%zu", i));
    }
    const struct axis axis = axis_of_points(&scratch, places, labels, (struct strings){0}, 300);

    cr_expect(axis.labels.count > 200 && axis.labels.count < 320, "%zu", axis.labels.count);
    cr_expect_str_eq(axis.labels.items[0], "0");
}

Test(escapes, an_axis_holds_its_values_and_has_a_few_distinct_ticks)
{
    struct bb_random random = {7};

    for (size_t i = 0; i < TRIES; i++) {
        const double least = pow(10, (double)bb_random_below(&random, 2400) / 100 - 13);
        const double factor = pow(10, pow((double)bb_random_below(&random, 1000) / 300, 2));
        const struct extent span = i % 2 ? (struct extent){least, least * factor}
                                         : (struct extent){1 / sqrt(factor), factor};
        const struct axis axis =
            i % 2 ? axis_of_amounts(&scratch, span, UNIT_SECONDS) : axis_of_ratios(&scratch, span);
        cr_assert(axis.from < span.least && span.most < axis.to);
        cr_assert(axis.labels.count >= 2 && axis.labels.count <= 9, "%zu ticks from %g to %g",
                  axis.labels.count, span.least, span.most);
        for (size_t k = 0; k < axis.labels.count; k++)
            cr_assert_eq(strings_index(axis.labels, axis.labels.items[k]), k);
    }
}
