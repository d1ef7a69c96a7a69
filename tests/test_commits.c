/* `bisect` and `history` on repositories whose costs are exact. */
#include "repository.h"

#define BISECT "boardbench bisect first.. --rounds 6 --filter ^a " GBENCH
#define HISTORY "boardbench history --rounds 6 --filter ^a " GBENCH

REPOSITORY_SUITE(commits);

/* A commit for each word: the cost of the benchmark, or "broken" for one that does not build. */
static struct strings commit_costs(const char *words)
{
    struct strings costs = {0};
    struct strings hashes = {0};

    strings_split(&scratch, &costs, words, ' ');
    for (size_t i = 0; i < costs.count; i++) {
        if (strcmp(costs.items[i], "broken") == 0)
            write_file("broken", "a syntax error\n");
        else
            OUTPUT("rm -f broken; echo %s a >costs", costs.items[i]);
        strings_add(&scratch, &hashes,
                    commit_all(arena_format(&scratch, "cost %s", costs.items[i])));
    }
    shell("git tag first %s", hashes.items[0]);
    return hashes;
}

Test(commits, bisect_steps_round_broken_commits_to_the_greatest_step_toward_the_end)
{
    const struct strings hashes = commit_costs("2 2.2 1 broken crash 1 3 3 3");
    json_t *found = printed_json(expect_exit(0, shell(BISECT "--json --out ../out")));

    cr_expect_str_eq(string_at(found, "commit"), hashes.items[6]);
    cr_expect_float_eq(json_number_value(at(found, "ratio")), 3, 1e-6);
    cr_expect(json_equal(found, read_json("../out/bisect.json")));
}

Test(commits, bisect_finds_a_speedup_and_says_that_there_were_several_steps)
{
    const struct strings hashes = commit_costs("4 3 3 1");
    const char *out = OUTPUT(BISECT "--strict");

    expect_in(out, hashes.items[3]);
    expect_in(out, "faster");
    expect_in(out, "several steps");
}

Test(commits, bisect_names_no_commit_where_the_ends_agree)
{
    commit_costs("2 4 2.0");
    json_t *found = printed_json(expect_exit(0, shell(BISECT "--json")));

    cr_expect(json_is_null(at(found, "commit")));
    expect_in(string_at(found, "summary"), "No change");
}

Test(commits, bisect_gives_every_candidate_behind_a_broken_parent)
{
    const struct strings hashes = commit_costs("2 broken 3");
    json_t *found = printed_json(expect_exit(1, shell(BISECT "--json --strict")));

    cr_expect_str_eq(string_at(found, "candidates.0"), hashes.items[1]);
    cr_expect_str_eq(string_at(found, "candidates.1"), hashes.items[2]);
}

Test(commits, bisect_follows_merges_into_their_branches)
{
    commit_costs("2");
    OUTPUT("git branch trunk && git checkout -qb outer && git commit -q --allow-empty -m outer && "
           "git checkout -qb inner");
    const struct strings hashes = commit_costs("2 3 3");
    OUTPUT("git checkout -q outer && git merge -q --no-ff -m merge inner && "
           "git checkout -q trunk && git merge -q --no-ff -m merge outer");
    cr_expect_str_eq(string_at(printed_json(shell(BISECT "--json")), "commit"), hashes.items[1]);
}

Test(commits, history_lists_the_steps_chains_the_ratios_and_times_nothing_identical)
{
    const struct strings hashes = commit_costs("broken 2 2 3 broken error 1.5");
    const struct outcome ran = expect_exit(0, shell(HISTORY "first.. --json --out ../out"));
    json_t *history = printed_json(ran);

    cr_expect_eq(json_array_size(at(history, "changes")), 2);
    cr_expect_str_eq(string_at(history, "changes.0.commit"), hashes.items[3]);
    cr_expect_str_eq(string_at(history, "changes.0.kernel"), "a/manual_time");
    cr_expect_str_eq(string_at(history, "changes.1.commit"), hashes.items[6]);
    cr_expect_float_eq(json_number_value(at(history, "changes.1.ratio")), 0.5, 1e-6);
    cr_expect_float_eq(json_number_value(at(history, "series.0.relative.6")), 0.75, 1e-6);
    cr_expect_str_eq(string_at(history, "commits.2.cases.0.verdict"), "identical");
    cr_expect_str_eq(OUTPUT("git status --porcelain"), "");
    skip_unless("command -v gnuplot", "gnuplot-nox");
    expect_in(read_file("../out/charts/history.svg"),
              arena_format(&scratch, "%.7s cost 3", hashes.items[3]));
}

Test(commits, a_case_that_fails_or_is_absent_for_a_while_is_compared_across_the_gap)
{
    const char *const costs[] = {"1 a", "error a", "4 a", "1 c", "1 c", "8 a"};
    struct strings hashes = {0};

    for (size_t i = 0; i < sizeof costs / sizeof *costs; i++) {
        write_file("costs", arena_format(&scratch, "%s\n1 b\n", costs[i]));
        strings_add(&scratch, &hashes, commit_all(costs[i]));
    }
    const char *history = "boardbench history HEAD~5.. --rounds 8 --no-charts " GBENCH;
    json_t *whole = printed_json(expect_exit(1, shell("%s --json --strict", history)));
    OUTPUT("for i in 1 2 3 4 5; do %s --shard $i/5 --out ../shards/$i || exit; done", history);
    json_t *const both[] = {whole, printed_json(shell("%s --json --out ../shards", history))};

    for (size_t i = 0; i < 2; i++) {
        cr_expect_str_eq(string_at(both[i], "changes.0.commit"), hashes.items[2]);
        cr_expect_str_eq(string_at(both[i], "changes.1.commit"), hashes.items[5]);
        cr_expect_float_eq(json_number_value(at(both[i], "changes.0.ratio")), 4, 1e-6);
        cr_expect_float_eq(json_number_value(at(both[i], "changes.1.ratio")), 2, 1e-6);
    }
}

Test(commits, outgrowing_the_time_budget_is_a_step)
{
    skip_unless("command -v hyperfine", "hyperfine");
    write_file("script", "true\n");
    commit_all("quick");
    write_file("script", "sleep 60\n");
    const char *slow = commit_all("slow");
    json_t *history = printed_json(expect_exit(
        1, shell("boardbench history HEAD~.. --command a='sh script' --time-budget 1 --timeout 0.5 "
                 "--rounds 1 --no-charts --json --strict")));

    cr_expect_str_eq(string_at(history, "changes.0.commit"), slow);
    cr_expect(json_is_null(at(history, "changes.0.ratio")));
}

Test(commits, a_step_that_its_commit_accepts_is_found_and_passes)
{
    commit_costs("2");
    write_file("costs", "3 a\n");
    const char *slow = commit_all("slow\n\nBench-Accept: a");

    expect_in(OUTPUT(HISTORY "first.. --no-charts --strict"), "slower (accepted)");
    cr_expect_str_eq(
        string_at(printed_json(expect_exit(0, shell(BISECT "--strict --json"))), "commit"), slow);
}

Test(commits, a_shard_of_broken_commits_is_no_mistake)
{
    commit_costs("2 broken 3");
    OUTPUT("for i in 1 2; do " HISTORY "first.. --shard $i/2 --out ../shards/$i || exit; done");
    expect_in(OUTPUT(HISTORY "first.. --out ../shards --no-charts"), "+50");
}

Test(commits, history_extends_its_file_and_refuses_another_s)
{
    commit_costs("2 3 3");
    OUTPUT(HISTORY "first.. --out ../out --no-charts");
    const struct strings later = commit_costs("3 6");
    const struct outcome ran = expect_exit(0, shell(HISTORY "HEAD~3.. --out ../out --no-charts"));

    cr_expect_eq(occurrences(ran.err, "[1/3]"), 0, "%s", ran.err);
    expect_in(ran.out, arena_format(&scratch, "%.7s cost 6", later.items[1]));
    cr_expect_float_eq(
        json_number_value(at(read_json("../out/history.json"), "series.0.relative.4")), 3, 1e-6);
    expect_in(refusal(shell(HISTORY "first.. --out ../out --threshold 5")), "--force");
    OUTPUT("truncate -s 300 ../out/history.json");
    expect_in(refusal(shell(HISTORY "first.. --out ../out")), "history.json");
}

Test(commits, shards_of_a_history_join_without_measuring_more)
{
    commit_costs("2 3 broken 6 6");
    OUTPUT("for i in 1 2; do " HISTORY "first.. --shard $i/2 --out ../shards/$i; done");
    const struct outcome joined = expect_exit(0, shell(HISTORY "first.. --out ../shards --json"));

    expect_not_in(joined.err, "/4]");
    cr_expect_float_eq(json_number_value(at(printed_json(joined), "series.0.relative.4")), 3, 1e-6);
    expect_in(refusal(shell(HISTORY "first.. --shard 1/5")), "at most 4");
    skip_unless("command -v gnuplot", "gnuplot-nox");
    expect_in(OUTPUT("boardbench plot ../shards/2 ../shards/1 --out ../charts"), "history.svg");
    expect_in(read_file("../charts/history.svg"), "changed at 2 of the 4");
}

Test(commits, a_history_tries_a_failed_build_again_and_keeps_none_of_its_output)
{
    const char *history = arena_format(&scratch,
                                       "boardbench history first.. --rounds 6 --no-charts --json "
                                       "--out ../out --gbench bench --make "
                                       "\"! grep 3 costs || test -e '%s/../online' || { echo "
                                       "secret\\$((6*7)); false; } && cp " BENCHMARKS " bench\"",
                                       OUTPUT("printf %%s \"$PWD\""));
    const struct strings hashes = commit_costs("2 3 6");

    cr_expect_str_eq(string_at(printed_json(shell("%s", history)), "changes.0.commit"),
                     hashes.items[2]);
    expect_not_in(OUTPUT("cat ../out/*.json"), "secret42");
    json_t *mended = printed_json(shell("touch ../online; %s", history));
    cr_expect_str_eq(string_at(mended, "changes.0.commit"), hashes.items[1]);
    cr_expect_float_eq(json_number_value(at(mended, "changes.1.ratio")), 2, 1e-6);
}

#define COUNTED_HISTORY                                                                         \
    "boardbench history HEAD~2.. bench.c --metric allocations --no-charts --json --out ../out " \
    "--build " TEST_BUILD

static const char *commit_library(const char *functions)
{
    write_file("lib.h", arena_format(&scratch,
                                     "#include <stdlib.h>\n"
                                     "static inline int take(int n) { while (n--) { void *volatile "
                                     "p = malloc(8); free(p); } return 1; }\n%s\n",
                                     functions));
    return commit_all("library");
}

Test(commits, a_history_measures_again_after_its_benchmark_file_is_edited)
{
    OUTPUT("echo bench.c >>.gitignore");
    commit_library("#define A take(1)\n#define B take(1)");
    const char *first = commit_library("#define A take(2)\n#define B take(1)");
    const char *second = commit_library("#define A take(2)\n#define B take(2)");

    write_file("bench.c", "#include <boardbench.h>\n#include \"lib.h\"\nBB_EXPR(f, k, A);\n");
    cr_expect_str_eq(string_at(printed_json(shell(COUNTED_HISTORY)), "changes.0.commit"), first);
    expect_not_in(expect_exit(0, shell(COUNTED_HISTORY)).err, "/2]");
    OUTPUT("sed -i 's/k, A/k, B/' bench.c");
    cr_expect_str_eq(string_at(printed_json(shell(COUNTED_HISTORY)), "changes.0.commit"), second);
}

Test(commits, commits_before_a_benchmark_was_added_are_measured_by_their_own_file)
{
    write_file("bench.c", "#include <boardbench.h>\n#include \"lib.h\"\nBB_EXPR(f, k, A);\n");
    commit_library("#define A take(1)");
    const char *slow = commit_library("#define A take(2)");
    OUTPUT("echo 'BB_EXPR(g, k, B);' >>bench.c");
    commit_library("#define A take(2)\n#define B take(1)");

    json_t *history = printed_json(shell(COUNTED_HISTORY));
    cr_expect_str_eq(string_at(history, "changes.0.commit"), slow);
    cr_expect_str_eq(string_at(history, "commits.2.state"), "compared");
}

Test(commits, a_history_takes_on_a_program_that_is_added_later)
{
    const char *history =
        "boardbench history first.. --rounds 8 --no-charts --json --out ../out "
        "--make \"cp " BENCHMARKS " bench; ! test -e late.costs || cp bench late\" --gbench bench";

    commit_costs("2 3");
    write_file("late.costs", "1 z\n");
    commit_all("add");
    write_file("late.costs", "4 z\n");
    const char *slow = commit_all("slow");
    OUTPUT("%s", history);
    json_t *both = printed_json(shell("%s --gbench late", history));

    cr_expect_str_eq(string_at(both, "changes.0.kernel"), "bench:a/manual_time");
    cr_expect_str_eq(string_at(both, "changes.1.kernel"), "late:z/manual_time");
    cr_expect_str_eq(string_at(both, "changes.1.commit"), slow);
}

Test(commits, a_history_tries_again_the_one_line_of_a_suite_that_did_not_build)
{
    const char *history =
        "boardbench history first.. --suite ../suite --no-charts --json --out ../o";

    commit_costs("2 6");
    write_file(
        "../suite",
        arena_format(&scratch,
                     "--gbench one --rounds 8 --make \"cp " BENCHMARKS " one\"\n"
                     "--gbench two --rounds 8 --make \"test -e '%s/../online' && cp " BENCHMARKS
                     " two\"\n",
                     OUTPUT("printf %%s \"$PWD\"")));
    const struct outcome offline = expect_exit(2, shell("%s", history));
    expect_in(offline.err, "left out of this comparison");
    cr_expect_str_eq(string_at(printed_json(offline), "changes.0.kernel"), "one:a/manual_time");
    cr_expect_str_eq(
        string_at(printed_json(shell("touch ../online; %s", history)), "changes.1.kernel"),
        "two:a/manual_time");
    expect_not_in(expect_exit(0, shell("%s", history)).err, "/1]");
}

Test(commits, a_line_that_is_left_out_must_build_at_the_last_commit)
{
    const char *const commands[] = {"bisect", "history --no-charts"};

    commit_costs("2 2");
    write_file("../suite",
               "--gbench one --rounds 8 --make \"cp " BENCHMARKS " one\"\n"
               "--gbench two --rounds 8 --make \"cat late && cp " BENCHMARKS " two\"\n");
    for (size_t i = 0; i < 2; i++) {
        const struct outcome ran =
            expect_exit(2, shell("boardbench %s first.. --suite ../suite --strict", commands[i]));
        cr_expect_geq(occurrences(ran.err, "suite:2"), 2, "%s", ran.err);
        expect_in(ran.err, "late: No such file");
    }
    write_file("late", "");
    commit_all("add the second program");
    expect_in(OUTPUT("boardbench bisect first.. --suite ../suite --strict"), "were left out");
    OUTPUT("boardbench history first.. --suite ../suite --strict --no-charts");
}

Test(commits, bisect_and_history_take_each_lines_threshold_and_report_repeats_their_verdicts)
{
    write_file("../suite", GBENCH "--rounds 6 --threshold 60\n");
    const struct strings hashes = commit_costs("2 3 6 6");

    cr_expect_str_eq(
        string_at(
            printed_json(expect_exit(
                1, shell("boardbench bisect first.. --suite ../suite --strict --json --out ../b"))),
            "commit"),
        hashes.items[2]);
    cr_expect_eq(json_array_size(at(read_json("../b/results.json"), "context.boardbench.commits")),
                 4);
    expect_in(expect_exit(1, shell("boardbench report ../b --format md")).out,
              arena_format(&scratch, "%.7s", hashes.items[2]));
    expect_in(expect_exit(1, shell("boardbench report ../b/bisect.json --format md")).out, "+100");
    expect_in(OUTPUT("boardbench history first.. --suite ../suite --no-charts --out ../h"),
              "at 1 of the 3");
    expect_in(OUTPUT("boardbench report ../h/results.json --format md"), "at 1 of the 3");
}

Test(commits, an_interrupted_history_goes_on_where_it_stopped)
{
    const char *history =
        "boardbench history first.. --rounds 6 --gbench bench --make \"cp " BENCHMARKS
        " bench; ! grep 6 costs || ! rm '$PWD/../once' || { kill -INT \\$(cat '$PWD/../pid'); "
        "sleep 60; }\"";

    commit_costs("2 3 6");
    expect_in(expect_exit(
                  130, shell("touch ../once; sh -c 'echo $$ >../pid; exec \"$@\"' sh %s", history))
                  .out,
              "Not measured yet: 1 commit");
    const struct outcome resumed = expect_exit(0, shell("%s", history));
    expect_not_in(resumed.err, "[1/2]");
    expect_in(resumed.out, "changed at 2 of the 2");
}

Test(commits, a_build_that_always_fails_is_a_mistake_and_not_a_history)
{
    commit_costs("2 2 2 2");
    expect_in(refusal(shell("boardbench history first.. --make 'echo typo; false' --gbench b")),
              "typo");
    expect_in(refusal(shell("boardbench bisect first.. --make 'echo typo; false' --gbench b")),
              "typo");
    skip_unless("command -v hyperfine", "hyperfine");
    const char *said = refusal(shell("boardbench history first.. --command a='cat typo'"));
    expect_in(said, "No such file");
    expect_not_in(said, "[2/3]");
}
