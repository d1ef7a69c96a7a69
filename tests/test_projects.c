/* The gate on a project's own programs and build. Costs are given, or differ tenfold. */
#include "repository.h"

#include <unistd.h>

#define GATE "boardbench gate --base HEAD "

REPOSITORY_SUITE(projects);

static json_t *case_named(json_t *report, const char *name)
{
    const json_t *cases = at(report, "cases");

    for (size_t i = 0; i < json_array_size(cases); i++)
        if (strcmp(string_at(json_array_get(cases, i), "name"), name) == 0)
            return json_array_get(cases, i);
    cr_assert_fail("no case %s in %s", name, json_dumps(report, JSON_INDENT(1)));
    return NULL;
}

static void expect_verdict(json_t *report, const char *name, const char *verdict)
{
    cr_expect_str_eq(string_at(case_named(report, name), "verdict"), verdict, "%s", name);
}

Test(projects, benchmarks_are_paired_under_their_own_names_whatever_the_program_prints)
{
    write_file("costs", "2 f<a, b>(c+)/[8]\n2 same\n4 twin\n1 twin\n1 gone\n");
    commit_all("base");
    write_file("costs", "1 fresh\n4 twin\n0.5 twin\n2 same\n3 f<a, b>(c+)/[8]\n");
    json_t *report = printed_json(
        expect_exit(1, shell("BENCHMARK_LIST_TESTS=true " GATE GBENCH "--json --out ../out")));

    json_t *slower = case_named(report, "f<a, b>(c+)/[8]/manual_time");
    cr_expect_str_eq(string_at(slower, "verdict"), "slower");
    cr_expect_float_eq(json_number_value(at(slower, "ratio")), 1.5, 1e-6);
    cr_expect_float_eq(json_number_value(at(slower, "old")), 2e6, 1);
    expect_verdict(report, "same/manual_time", "equivalent");
    expect_verdict(report, "twin/manual_time", "equivalent");
    expect_verdict(report, "twin/manual_time#2", "faster");
    expect_verdict(report, "fresh/manual_time", "added");
    expect_verdict(report, "gone/manual_time", "removed");
    cr_expect_eq(json_array_size(at(report, "cases")), 6);
    expect_in(expect_exit(1, shell("boardbench report ../out/results.json --no-charts")).out,
              "twin");
}

Test(projects, a_trailer_accepts_a_benchmark_between_any_two_revisions)
{
    write_file("costs", "2 copy/8\n2 other\n");
    commit_all("base");
    write_file("costs", "3 copy/8\n3 other\n");
    commit_all("slow\n\nBench-Accept: copy\n\n* squashed");
    write_file("costs", "crash copy/8\n");
    expect_in(OUTPUT("boardbench gate --base HEAD~ --head HEAD " GBENCH
                     "--filter copy --markdown ../gate.md"),
              "PASSED: 1 slower");
    expect_in(read_file("../gate.md"), "| case (per iteration) | base | new |");
}

Test(projects, a_name_with_commas_spaces_or_brackets_is_accepted_as_it_is_printed)
{
    write_file("costs", "2 f<a, b>[0]\n2 parse\n2 parse large\n");
    commit_all("base");
    write_file("costs", "3 f<a, b>[0]\n3 parse\n3 parse large\n");
    commit_all("slow\n\nBench-Accept: parse large");
    json_t *report =
        printed_json(expect_exit(1, shell("boardbench gate --base HEAD~ " GBENCH
                                          "--json --accept 'f<a, b>[0]/manual_time'")));

    cr_expect(json_is_true(at(case_named(report, "f<a, b>[0]/manual_time"), "accepted")));
    cr_expect(json_is_true(at(case_named(report, "parse large/manual_time"), "accepted")));
    cr_expect(json_is_true(at(case_named(report, "parse/manual_time"), "fails")));
}

Test(projects, an_error_a_crash_and_a_hang_each_fail_one_benchmark)
{
    write_file("costs", "1 a\n1 b\n1 c\n1 d\nerror e\nerror f\n");
    commit_all("base");
    write_file("costs", "error a\ncrash b\nhang c\n1 d\nerror e\n1 f\ncrash g\n");
    json_t *report =
        printed_json(expect_exit(1, shell(GATE GBENCH "--json --timeout 2 --time-budget 0.1")));

    expect_in(string_at(case_named(report, "a/manual_time"), "reason"), "no such device");
    expect_in(string_at(case_named(report, "b/manual_time"), "reason"), "exit status 3");
    expect_in(string_at(case_named(report, "c/manual_time"), "reason"), "hung");
    expect_verdict(report, "a/manual_time", "failed");
    expect_verdict(report, "d/manual_time", "equivalent");
    expect_verdict(report, "e/manual_time", "skipped");
    expect_verdict(report, "f/manual_time", "inconclusive");
    expect_verdict(report, "g/manual_time", "failed");
}

Test(projects, compare_pairs_two_programs_that_are_built)
{
    OUTPUT("cp " BENCHMARKS " old && cp old new");
    write_file("old.costs", "2 a\nclock b\nthreads c\n");
    write_file("new.costs", "4 a\nclock b\nthreads c\n");
    expect_in(expect_exit(1, shell("boardbench compare old new --filter ^a")).out, "+100");

    json_t *report = printed_json(shell("boardbench compare old new --json --rounds 2"));
    cr_expect(json_is_true(at(report, "paired")));
    cr_expect_eq(json_integer_value(at(case_named(report, "b"), "rounds")), 2);
    cr_expect_eq(json_integer_value(at(case_named(report, "c/threads:2"), "rounds")), 2);
    expect_in(refusal(shell("boardbench compare old old.costs")), "give two programs");
    expect_in(refusal(shell("boardbench compare old /bin/true")), "not a Google Benchmark");
}

Test(projects, mistakes_get_the_remedy_and_before_any_build_where_that_can_be_known)
{
    const char *const early[][2] = {
        {"gate --base nowhere --gbench b", "unknown revision"},
        {"gate --base HEAD --head nowhere --gbench b", "unknown revision"},
        {"gate --base HEAD", "add --gbench"},
        {"gate --base HEAD --gbench /bin/true", "outside the trees"},
        {"gate --base HEAD --gbench b --filter '('", "not a regular expression"},
        {"gate --base HEAD --gbench b --build gcc-O2", "is for kernels"},
        {"gate --base HEAD --command a=no-such-program", "write ./no-such-program"},
        {"bisect HEAD..HEAD --gbench b", "is empty"},
        {"history nowhere..HEAD --gbench b", "unknown revision"},
    };

    skip_unless("command -v hyperfine", "hyperfine");
    for (size_t i = 0; i < sizeof early / sizeof *early; i++)
        expect_in(refusal(shell("boardbench %s --make \"touch '$PWD/built'\"", early[i][0])),
                  early[i][1]);
    cr_expect_neq(access("built", F_OK), 0);
    expect_in(refusal(shell(GATE "--make true --gbench true")), "has no program ./true");
    expect_in(refusal(shell(GATE "--make 'cp /bin/true b' --gbench b")), "not a Google Benchmark");
    expect_in(refusal(shell("echo 1 a >costs;" GATE GBENCH "--filter z")), "no benchmark matches");
}

Test(projects, run_ranks_commands_against_the_first_without_any_kernel)
{
    skip_unless("command -v hyperfine", "hyperfine");
    const char *out =
        OUTPUT("boardbench run --command z=true --command a='echo x' --rounds 2 --out o");
    json_t *results = read_json("o/results.json");

    expect_in(out, "baseline");
    expect_in(out, "peak memory");
    cr_expect_str_eq(string_at(results, "context.boardbench.datasets.0.baseline"), "z");
    cr_expect_str_eq(string_at(results, "context.boardbench.metric"), "process");
    expect_in(OUTPUT("boardbench report o"), "baseline");
    expect_in(expect_exit(1, shell("boardbench run --command z=true --command a=false --rounds 1 "
                                   "--no-charts"))
                  .out,
              "exit status 1");
    expect_in(refusal(shell("boardbench run --command a=./absent")), "no program ./absent");
}

Test(projects, a_command_keeps_its_openmp_variables)
{
    skip_unless("command -v hyperfine", "hyperfine");
    OUTPUT("OMP_NUM_THREADS=3 boardbench run --command a='printenv OMP_NUM_THREADS' --rounds 1 "
           "--no-charts");
}
