/* Signals, full disks, odd paths and locales: nothing is lost, and nothing is left running. */
#include "sandbox.h"

#include "base/file.h"

SANDBOX_SUITE(user_mistakes);

#define RUN "boardbench run --build " TEST_BUILD " --no-charts "
#define OLDER_RESULTS RUN "base9 --rounds 1 --out out && cp out/results.json before.json"

/*
 * Signals a long run once it has finished a round, and waits until its workers are gone too: they
 * hold the pipe open. `tires` adds a byte to `processes` for each worker. A background job ignores
 * SIGINT unless it is told otherwise.
 */
static const char *signalled_run(const char *signal, const char *target)
{
    return OUTPUT(
        "touch processes; { " WITH_FAULTS "setsid env --default-signal=INT " RUN
        "tires tally/slow --set bytes=16384 --rounds 1000 --placements 1 --out out --force >log & "
        "until [ $(wc -c <processes) -ge 7 ]; do sleep 0.02; done; "
        "kill -%s %s; wait $!; echo status $?; } 2>&1 | cat",
        signal, target);
}

Test(user_mistakes, ctrl_c_saves_the_finished_rounds_and_blames_no_kernel)
{
    /* A terminal signals the whole process group. */
    expect_in(signalled_run("INT", "-$!"), "status 130");
    json_t *ours = at(read_json("out/results.json"), "context.boardbench");

    cr_expect(json_is_true(at(ours, "partial")));
    cr_expect_geq(json_integer_value(at(ours, "rounds")), 1);
    expect_not_in(read_file("log"), "crashed");
}

Test(user_mistakes, no_signal_leaves_a_hanging_worker_behind)
{
    static const char *const signals[] = {"INT", "TERM", "KILL"};

    skip_unless("test -e /proc/$$/task/$$/children", "linux, with CONFIG_PROC_CHILDREN");
    /* A worker that lived on would hold the pipe open for ever. */
    for (size_t i = 0; i < 3; i++)
        OUTPUT("{ " WITH_FAULTS "env --default-signal=INT " RUN
               "hangs --timeout 200 --out out --force & "
               "until grep -q . /proc/$!/task/$!/children; do sleep 0.02; done; sleep 0.1; "
               "kill -%s $!; } 2>&1 | timeout 100 cat",
               signals[i]);
}

Test(user_mistakes, kill_9_leaves_the_older_results_intact)
{
    OUTPUT(OLDER_RESULTS);
    expect_in(signalled_run("KILL", "$!"), "status 137");
    OUTPUT("cmp before.json out/results.json");
    cr_expect_str_eq(OUTPUT("ls -A out"), "results.json\n");
    OUTPUT(RUN "base9 --rounds 1 --out out --force");
}

Test(user_mistakes, a_full_disk_leaves_the_older_results_and_still_prints_the_ranking)
{
    OUTPUT(OLDER_RESULTS);
    write_file("full.c",
               "#include <errno.h>\nint fsync(int file) { errno = ENOSPC; return -1; }\n");
    OUTPUT("cc -shared -fPIC full.c -o full.so");
    const struct outcome outcome = expect_exit(
        2, shell("ASAN_OPTIONS=\"$ASAN_OPTIONS:verify_asan_link_order=0\" "
                 "LD_PRELOAD=\"$PWD/full.so\" " RUN "base9 --rounds 2 --out out --force"));

    expect_in(outcome.err, "cannot write out/results.json: No space left on device");
    expect_in(outcome.out, "base9");
    OUTPUT("cmp before.json out/results.json");
    cr_expect_str_eq(OUTPUT("ls -A out"), "results.json\n");
}

Test(user_mistakes, a_death_in_mid_write_leaves_the_older_file_intact)
{
    struct draft draft;

    write_file("results.json", "older");
    cr_assert(draft_open(&scratch, "results.json", &draft, &failure));
    fputs("newer", draft.out);
    fflush(draft.out);
    cr_expect_str_eq(read_file("results.json"), "older");
    cr_assert(draft_commit(&draft, &failure));
    cr_expect_str_eq(read_file("results.json"), "newer");
}

Test(user_mistakes, spaces_quotes_and_accents_in_paths_change_nothing)
{
    const char *name = "Zoë's \"best\", `one` $x.rle";

    skip_unless("command -v gnuplot", "gnuplot-nox");
    setenv("ODD", name, 1);
    OUTPUT("cp \"$SAMPLES/glider.rle\" \"$ODD\"");
    cr_expect_str_eq(OUTPUT("boardbench apply lut512 \"$ODD\""),
                     OUTPUT("boardbench apply lut512 \"$SAMPLES/glider.rle\""));
    OUTPUT("boardbench run lut512 life/marker --build " TEST_BUILD
           " --rounds 1 --data \"$ODD\" --out \"$ODD out\" && ls \"$ODD out\"/charts/*.svg");
    json_t *results = read_json(arena_format(&scratch, "%s out/results.json", name));
    cr_expect_str_eq(json_string_value(at(results, "benchmarks.0.dataset")), name);
}

#define GERMAN "LOCPATH=\"$PWD\" LC_ALL=de_DE.UTF-8 "

Test(user_mistakes, a_locale_with_a_decimal_comma_changes_nothing)
{
    skip_unless("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8 && command -v gnuplot",
                "locales and gnuplot-nox");
    cr_assert_str_eq(OUTPUT(GERMAN "locale decimal_point"), ",\n");

    cr_expect_str_eq(OUTPUT(GERMAN "boardbench dataset life --set size=9 --set density=0.25"),
                     OUTPUT("boardbench dataset life --set size=9 --set density=0.25"));
    expect_in(OUTPUT(GERMAN "boardbench run lut512 life/marker --build " TEST_BUILD
                            " --rounds 2 --set size=64 --set density=0.25 --out out"),
              "density=0.25");
    cr_expect_eq(
        json_number_value(at(read_json("out/results.json"), "benchmarks.0.settings.density")),
        0.25);
    OUTPUT("cp -r out/charts german && LC_ALL=C boardbench plot out --force && "
           "diff -r german out/charts");
}
