/* What `compare` and `report` make of files as Google Benchmark and hyperfine write them. */
#include "sandbox.h"

SANDBOX_SUITE(other_tools);

/* So that JSON can be typed here with apostrophes. */
static void write_json(const char *path, const char *text)
{
    char *copy = arena_format(&scratch, "%s", text);

    for (char *c = strchr(copy, '\''); c; c = strchr(c, '\''))
        *c = '"';
    write_file(path, copy);
}

/* Six repetitions from those times up, in steps of 0.2%. `more` is keys, each with its comma. */
static const char *rows(const char *name, double real, double cpu, const char *more)
{
    struct strings all = {0};

    for (int i = 0; i < 6; i++)
        strings_add(
            &scratch, &all,
            arena_format(
                &scratch,
                "{'name': '%s', %s 'repetition_index': %d, 'real_time': %g, 'cpu_time': %g}", name,
                more, i, real * (1 + i / 500.0), cpu * (1 + i / 500.0)));
    return strings_join(&scratch, all, ",\n");
}

static void write_google(const char *path, const char *context, struct strings benchmarks)
{
    write_json(path, arena_format(&scratch, "{\n'context': {%s},\n'benchmarks': [%s]}\n", context,
                                  strings_join(&scratch, benchmarks, ",\n")));
}

static const char *command(const char *text, double seconds, const char *more)
{
    return arena_format(&scratch, "{'command': '%s', %s 'times': [%g, %g, %g, %g]}", text, more,
                        seconds, seconds * 1.001, seconds * 1.002, seconds * 1.003);
}

static void write_hyperfine(const char *path, struct strings commands)
{
    write_json(path,
               arena_format(&scratch, "{'results': [%s]}", strings_join(&scratch, commands, ",")));
}

/* "NAME: VERDICT" for each case, with "; " between. */
static const char *verdicts(int status, const char *options)
{
    const char *out =
        expect_exit(status, shell("boardbench compare old new --json %s", options)).out;
    json_t *cases = at(json_adopt(&scratch, json_loads(out, 0, NULL)), "cases");
    struct strings all = {0};

    for (size_t i = 0; i < json_array_size(cases); i++)
        strings_add(&scratch, &all,
                    arena_format(&scratch, "%s: %s",
                                 json_string_value(at(json_array_get(cases, i), "name")),
                                 json_string_value(at(json_array_get(cases, i), "verdict"))));
    return strings_join(&scratch, all, "; ");
}

static void expect_verdicts(int status, const char *options, const char *expected)
{
    const char *found = verdicts(status, options);

    cr_expect_str_eq(found, expected, "%s, and not %s", found, expected);
}

/* Without its line breaks. */
static const char *compared(int status)
{
    return strings_join(
        &scratch, lines_of(expect_exit(status, shell("boardbench compare old new")).out), " ");
}

Test(other_tools, an_error_in_any_repetition_is_a_failure)
{
    const char *error =
        "{'name': 'b', 'error_occurred': true, 'error_message': 'bad sum', 'real_time': 0}";

    write_google("old", "", STRINGS(rows("a", 9, 9, ""), rows("b", 5, 5, "")));
    write_google("new", "", STRINGS(rows("a", 9, 9, ""), rows("b", 5, 5, ""), error));
    expect_verdicts(1, "", "a: equivalent; b: failed");
    expect_in(compared(1), "bad sum");
    write_google("new", "", STRINGS(error));
    expect_verdicts(1, "", "b: failed; a: removed");
}

Test(other_tools, a_command_that_failed_is_not_faster)
{
    static const char *const codes[] = {"[2, 2, 2, 2]", "[0, 0, 1, 0]", "[0, null, 0, 0]"};

    write_hyperfine("old", STRINGS(command("sort", 1, "'exit_codes': [0, 0, 0, 0],")));
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
        write_hyperfine(
            "new",
            STRINGS(command("sort", 0.01, arena_format(&scratch, "'exit_codes': %s,", codes[i]))));
        expect_verdicts(1, "", "sort: failed");
    }
}

Test(other_tools, strict_fails_what_has_no_interval_or_no_time)
{
    write_google("old", "", STRINGS("{'name': 'a', 'real_time': 10}"));
    write_google("new", "", STRINGS("{'name': 'a', 'real_time': 100}"));
    expect_verdicts(0, "", "a: inconclusive");
    expect_verdicts(1, "--strict", "a: inconclusive");
    write_google("new", "", STRINGS("{'name': 'a', 'skipped': true, 'skip_message': 'no GPU'}"));
    expect_in(refusal(shell("boardbench compare old new")), "no GPU");
    expect_verdicts(1, "--strict", "a: skipped");
    /* Hyperfine stops at a command that fails, and keeps the results before it. */
    write_hyperfine("old", STRINGS(command("a", 1, ""), command("b", 1, "")));
    write_hyperfine("new", STRINGS(command("a", 1, "")));
    expect_verdicts(1, "--strict", "a: equivalent; b: removed");
    expect_exit(0, shell("boardbench compare new old --strict"));
}

Test(other_tools, benchmarks_that_share_a_name_stay_apart_wherever_they_stand)
{
    write_google(
        "old", "",
        STRINGS(rows("m", 5, 5, "'family_index': 0,"), rows("m", 900, 900, "'family_index': 1,")));
    write_google("new", "",
                 STRINGS(rows("x", 1, 1, "'family_index': 0,"),
                         rows("m", 900, 900, "'family_index': 2,"),
                         rows("m", 10, 10, "'family_index': 1,")));
    expect_verdicts(1, "", "x: added; m (1 of 2): slower; m (2 of 2): equivalent");
    write_google(
        "old", "",
        STRINGS(rows("m", 5, 5, "'label': 'hash',"), rows("m", 900, 900, "'label': 'tree',")));
    write_google(
        "new", "",
        STRINGS(rows("m", 900, 900, "'label': 'tree',"), rows("m", 5, 5, "'label': 'hash',")));
    expect_verdicts(0, "", "m (tree): equivalent; m (hash): equivalent");
    write_google("old", "", STRINGS(rows("m", 90, 90, "'label': 'tree',")));
    expect_verdicts(1, "", "m (tree): slower; m (hash): added");
}

Test(other_tools, a_parameter_that_a_command_does_not_show_is_part_of_its_name)
{
    const char *small = command("make", 1, "'parameters': {'jobs': '8'},");

    write_hyperfine("old", STRINGS(command("make", 8, "'parameters': {'jobs': '1'},"), small));
    write_hyperfine("new", STRINGS(small));
    expect_verdicts(0, "", "make (jobs=8): equivalent; make (jobs=1): removed");
}

/* Two programs a side, in opposite orders. Only the first of `old` has become slower. */
static void write_programs(struct strings executables)
{
    static const char *const paths[] = {"old/1.json", "old/2.json", "new/1.json", "new/2.json"};
    static const double times[] = {5, 90, 90, 10};

    OUTPUT("mkdir -p old new");
    for (size_t i = 0; i < executables.count; i++)
        write_google(paths[i], arena_format(&scratch, "'executable': '%s'", executables.items[i]),
                     STRINGS(rows("fill", times[i], times[i], "")));
}

Test(other_tools, a_folder_of_json_files_is_a_side_and_its_programs_stay_apart)
{
    write_programs(STRINGS("./map", "./set", "C:\\\\b\\\\set", "b/map"));
    OUTPUT("touch old/notes.txt");
    expect_verdicts(1, "", "set: fill: equivalent; map: fill: slower");
    cr_expect_eq(occurrences(OUTPUT("boardbench report old --format ci-json"), "\"name\""), 2);
}

Test(other_tools, programs_of_one_name_stay_apart_only_if_both_sides_have_their_folders)
{
    write_programs(STRINGS("a/map/b", "a/set/b", "z/set/b", "z/map/b"));
    expect_verdicts(1, "", "set/b: fill: equivalent; map/b: fill: slower");
    for (size_t i = 0; i < 4; i++)
        write_google(arena_format(&scratch, "%s/%zu.json", i < 2 ? "old" : "new", 1 + i % 2),
                     arena_format(&scratch, "'executable': 'build%zu/b'", i),
                     STRINGS(rows("fill", 5, 5, "")));
    expect_verdicts(0, "", "fill: equivalent");
}

Test(other_tools, two_programs_that_share_a_few_names_have_no_history)
{
    write_google("parse.json", "'executable': './parse'",
                 STRINGS(rows("small", 5, 5, ""), rows("tokens", 7, 7, "")));
    write_google("print.json", "'executable': './print'",
                 STRINGS(rows("small", 90, 90, ""), rows("indent", 7, 7, "")));
    const char *report = OUTPUT("boardbench report parse.json print.json --format md");

    expect_not_in(report, "Since the first run");
    cr_expect_eq(occurrences(report, "| small |"), 2);
    expect_not_in(OUTPUT("boardbench plot parse.json print.json --out charts && ls charts"),
                  "history");
}

Test(other_tools, builds_of_one_program_have_a_history_and_differing_names_are_told)
{
    const char *small = rows("small", 10, 10, "");

    write_google("1.json", "'executable': 'a/v1'", STRINGS(rows("small", 5, 5, "")));
    write_google("2.json", "'executable': 'b/v1'", STRINGS(small));
    write_google("3.json", "'executable': 'b/v2'", STRINGS(small, rows("new", 7, 7, "")));
    const char *report = OUTPUT("boardbench report 1.json 2.json --format md");

    expect_in(report, "| +100% |");
    expect_not_in(report, "one program");
    report = OUTPUT("boardbench report 1.json 2.json 3.json --format md");
    expect_in(report, "| +100% |");
    expect_in(report, "v1 and v2 are taken for one program");
    expect_in(OUTPUT("boardbench plot 1.json 3.json --out charts && cat charts/*history*.gp"),
              "v1 and v2");
}

Test(other_tools, every_format_of_a_report_has_a_failure_and_no_time_for_it)
{
    const struct strings formats =
        STRINGS("html --no-charts", "md", "md-table", "tex", "csv", "csv-cases", "ci-json");

    write_hyperfine("good", STRINGS(command("fine", 1, ""), command("broken", 1, "")));
    write_hyperfine("bad", STRINGS(command("fine", 1, ""),
                                   command("broken", 0.01, "'exit_codes': [0, 2, 0, 0],")));
    for (size_t i = 0; i < formats.count; i++)
        OUTPUT("boardbench report bad --format %s | tr -d '\\n' | grep -i "
               "'broken.*fail\\|fail.*broken'",
               formats.items[i]);
    OUTPUT("boardbench report good --out old --format ci-json && "
           "boardbench report good bad --out new --format ci-json");
    cr_expect_eq(json_array_size(at(read_json("new"), "benchmarks")), 1);
    expect_verdicts(1, "", "fine: inconclusive; broken: failed");
}

Test(other_tools, threaded_times_mean_the_same_before_and_after_version_1_9)
{
    static const char *const versions[] = {"", "'library_version': 'v1.8.5'"};

    write_google("new", "'library_version': 'v1.10.0'",
                 STRINGS(rows("a/threads:4", 100, 100, "'threads': 4,"),
                         rows("a", 100, 100, "'threads': 1,")));
    for (size_t i = 0; i < 2; i++) {
        write_google("old", versions[i],
                     STRINGS(rows("a/threads:4", 25, 100, "'threads': 4,"),
                             rows("a", 100, 100, "'threads': 1,")));
        expect_verdicts(0, "", "a/threads:4: equivalent; a: equivalent");
        expect_in(compared(0), "1.9.0");
    }
    expect_in(OUTPUT("boardbench compare old old"), "25.1 ns");
    OUTPUT("sed -i s/v1.8.5/v1.9.0/ old");
    expect_verdicts(1, "", "a/threads:4: slower; a: equivalent");
}

Test(other_tools, cpu_time_decides_where_real_time_was_disturbed)
{
    write_google("old", "",
                 STRINGS(rows("hidden", 200, 100, ""), rows("busy", 100, 100, ""),
                         rows("waits", 1000, 10, ""), rows("wall/real_time", 100, 100, "")));
    write_google("new", "",
                 STRINGS(rows("hidden", 150, 150, ""), rows("busy", 150, 100, ""),
                         rows("waits", 2000, 10, ""), rows("wall/real_time", 150, 100, "")));
    expect_verdicts(1, "",
                    "hidden: slower; busy: inconclusive; waits: slower; wall/real_time: slower");
    expect_in(compared(1), "real time changed by +50.0%");
}

Test(other_tools, a_debug_library_on_one_side_gets_a_warning)
{
    write_google("old", "'library_build_type': 'debug'", STRINGS(rows("a", 5, 5, "")));
    write_google("new", "'library_build_type': 'release'", STRINGS(rows("a", 5, 5, "")));
    expect_in(compared(0), "Warning: the libraries differ: Google Benchmark: a debug build");
    expect_not_in(OUTPUT("boardbench compare old old"), "Warning");
}

Test(other_tools, repetitions_without_a_time_are_counted)
{
    write_google("old", "", STRINGS(rows("a", 5, 5, "")));
    write_google("new", "", STRINGS(rows("a", 5, 5, ""), "{'name': 'a', 'real_time': NaN}"));
    expect_in(compared(0), "1 of 7 repetitions have no time");
}

Test(other_tools, a_file_is_read_as_any_platform_writes_it)
{
    static const char *const filters[] = {
        "{ echo 'lib 1.2'; cat; }",
        "{ echo '[info] \"a {b}'; echo '{\"log\": 1}'; cat; echo 'done {'; }",
        "sed 's/$/\\r/' | iconv -t UTF-16",
        "sed 's/HOST/Zo\\xeb/'",
        "sed 's/HOST/C:\\\\Users\\\\user\\\\x.exe/'",
        "sed 's/HOST/\\x1b[1m/'",
        "sed 's/\"HOST\"/-nan(ind)/'",
    };

    write_google("old", "'host_name': 'HOST'", STRINGS(rows("a", 5, 5, "")));
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++) {
        OUTPUT("cat old | %s >new", filters[i]);
        expect_verdicts(0, "", "a: equivalent");
    }
    expect_in(refusal(shell("cat old old >new; boardbench compare old new")), "several runs");
    expect_in(refusal(shell("{ echo hi; head -4 old; } >new; boardbench compare old new")),
              "may have crashed");
    expect_in(refusal(shell("{ echo hi; sed '4s/^/oops/' old; } >new; boardbench compare old new")),
              "new:5:4:");
}

static void write_schema(const char *path, int schema, double seconds, const char *unit, int code)
{
    struct strings runs = {0};

    for (int i = 1; i <= 4; i++)
        strings_add(
            &scratch, &runs,
            arena_format(&scratch,
                         "{'time_wall_clock': {'value': %g, 'unit': '%s'}, 'exit_code': %d}",
                         seconds + i / 1000.0, unit, code));
    write_json(path, arena_format(&scratch,
                                  "{'schema_version': %d, 'results': [{'command': 'sleep 1', "
                                  "'name': 'nap', 'measurements': [%s]}]}",
                                  schema, strings_join(&scratch, runs, ",")));
}

Test(other_tools, hyperfines_second_schema_is_read_and_a_third_refused)
{
    write_schema("old", 2, 0.2005, "second", 0);
    write_schema("new", 2, 0.7005, "second", 0);
    expect_in(compared(1), "203 ms  703 ms");
    write_hyperfine("new", STRINGS(command("nap", 0.1, "")));
    expect_verdicts(0, "", "nap: faster");
    write_schema("new", 2, 0.2, "second", 3);
    expect_verdicts(1, "", "nap: failed");
    write_schema("new", 2, 0.2, "hour", 0);
    expect_in(refusal(shell("boardbench compare old new")), "unit 'hour'");
    write_schema("new", 3, 0.2, "second", 0);
    expect_in(refusal(shell("boardbench compare old new")), "schema_version 3");
}

Test(other_tools, no_benchmark_is_called_the_fastest_while_one_with_arguments_is_faster)
{
    write_google("run", "",
                 STRINGS(rows("open", 700, 700, ""), rows("parse", 6000, 6000, ""),
                         rows("copy/8", 10, 10, "")));
    const char *text = OUTPUT("boardbench report run --format md");

    expect_in(text, "open takes 704 ns per iteration.");
    expect_not_in(text, "open is the fastest");
}

Test(other_tools, a_peak_that_an_earlier_command_set_is_left_out)
{
    write_hyperfine("run", STRINGS(command("big", 1, "'memory_usage_byte': [7000000],"),
                                   command("small", 1, "'memory_usage_byte': [7000000],"),
                                   command("huge", 1, "'memory_usage_byte': [9000000],")));
    const char *table = OUTPUT("boardbench report run --format csv-cases | sort");

    cr_expect_eq(occurrences(table, ",7000000,"), 1, "%s", table);
    cr_expect_eq(occurrences(table, ",9000000,"), 1, "%s", table);
    expect_not_in(strstr(table, "run,small"), ",7000000,");
}

Test(other_tools, a_parameter_of_words_names_the_rivals_and_a_number_is_a_setting)
{
    write_hyperfine("run",
                    STRINGS(command("gzip -1", 4, "'parameters': {'n': '1', 'tool': 'gzip'},"),
                            command("gzip -9", 8, "'parameters': {'n': '9', 'tool': 'gzip'},"),
                            command("lz4 -1", 1, "'parameters': {'n': '1', 'tool': 'lz4'},"),
                            command("lz4 -9", 4, "'parameters': {'n': '9', 'tool': 'lz4'},")));
    const char *table = OUTPUT("boardbench report run --format csv-cases");

    expect_in(table, "dataset,n,metric");
    expect_in(table, ",gzip -{n},false,4,");
    expect_in(table, ",gzip -{n},false,2,");
}
