/* What passes a gate: nothing that is left unresolved, unless it is accepted. */
#include "repository.h"

#include "git/git_log.h"
#include "stats/changes.h"
#include "stats/stopping.h"

#define GATE "boardbench gate --base HEAD --placements 1 "

REPOSITORY_SUITE(passing);

static size_t failures_of(struct estimate ratio, struct judging judging, bool accepted)
{
    struct changes changes = {0};
    struct change *change = changes_add(&scratch, &changes, VERDICT_INCONCLUSIVE, "a", NULL, NULL);

    change_set_figures(change, 1, ratio.median, reciprocal(ratio), 0.02);
    change->accepted = accepted;
    return changes_judge(&scratch, &changes, judging);
}

Test(passing, an_inconclusive_case_must_rule_out_the_limit)
{
    const struct estimate narrow = {1.02, 0.96, 1.09, true};
    const struct estimate wide = {1.1, 0.96, 1.58, true};

    cr_expect_eq(failures_of(narrow, (struct judging){.limit = 0.1}, false), 0);
    cr_expect_eq(failures_of(narrow, (struct judging){true, 0.1}, false), 1);
    cr_expect_eq(failures_of(wide, (struct judging){.limit = 0.1}, false), 1);
    cr_expect_eq(failures_of(wide, (struct judging){.limit = 0.1}, true), 0);
    cr_expect_eq(failures_of(wide, (struct judging){.limit = 0.6}, false), 0);
}

Test(passing, too_few_rounds_for_an_interval_rule_nothing_out)
{
    write_file("costs", "1 a\n");
    commit_all("base");
    write_file("costs", "1.0 a\n");

    expect_in(expect_exit(1, shell(GATE GBENCH "--rounds 2")).out, "10%");
    expect_in(expect_exit(1, shell(GATE GBENCH "--rounds 2 --threshold 8")).out, "16%");
    OUTPUT(GATE GBENCH "--rounds 2 --inconclusive-limit 1000");
    OUTPUT(GATE GBENCH "--rounds 2 --accept a");
}

Test(passing, a_short_max_time_does_not_let_a_slowdown_through)
{
    write_file("costs", "1 a\n");
    commit_all("base");
    write_file("costs", "2 a\n");

    expect_in(expect_exit(1, shell(GATE GBENCH "--max-time 0.001")).out, "1 slower");
}

Test(passing, a_command_over_budget_on_both_sides_fails_unless_a_suite_set_the_budget)
{
    skip_unless("command -v hyperfine", "hyperfine");
    write_file("script", "sleep 0.3\n");
    commit_all("base");
    write_file("script", "sleep 0.30\n");
    write_file("../suite", "--command slow='sh script' --time-budget 0.03\n"
                           "--command same='cat .gitignore'\n");

    expect_in(OUTPUT(GATE "--suite ../suite"), "1 skipped");
    expect_in(expect_exit(1, shell(GATE "--suite ../suite slow --time-budget 0.03")).out,
              "on both sides");
    OUTPUT(GATE "--suite ../suite slow --time-budget 0.03 --accept slow");
}

Test(passing, a_kernel_over_budget_on_both_sides_fails)
{
    const char *gate = GATE "bench.c --time-budget 0.002 --build " TEST_BUILD;

    write_file("bench.c", "#include <boardbench.h>\n#include <unistd.h>\n"
                          "BB_BENCH(f, k) { BB_TIME { usleep(20000); } }\n");
    commit_all("base");
    OUTPUT("sed -i s/20000/20001/ bench.c");
    expect_in(expect_exit(1, shell("%s", gate)).out, "on both sides");
    OUTPUT("%s --accept f/k", gate);
}

Test(passing, removing_every_benchmark_fails_and_removing_some_does_not)
{
    write_file("costs", "1 a\n1 b\n");
    commit_all("base");
    write_file("costs", "1 a\n");
    OUTPUT(GATE GBENCH "--rounds 6");
    write_file("costs", "1 c\n");
    expect_in(expect_exit(1, shell(GATE GBENCH)).out, "none of the base's cases");
    OUTPUT(GATE GBENCH "--accept a,b");
    write_file("costs", "");
    expect_exit(1, shell(GATE GBENCH));
}

Test(passing, the_fix_of_the_only_benchmark_passes)
{
    write_file("costs", "crash a\n");
    commit_all("base");
    write_file("costs", "1 a\n");
    OUTPUT(GATE GBENCH);
}

Test(passing, a_command_that_stops_printing_its_answer_fails_unless_answers_may_differ)
{
    skip_unless("command -v hyperfine", "hyperfine");
    const char *gate = GATE "--command a='sh script' --rounds 1 --inconclusive-limit 1000";

    write_file("script", "echo 42\n");
    commit_all("base");
    write_file("script", "true\n");
    expect_in(expect_exit(1, shell("%s", gate)).out, "--answers-differ");
    OUTPUT("%s --answers-differ", gate);
    OUTPUT("%s --accept a", gate);
}

static const char *trailers_since(const char *base)
{
    struct trailers trailers;

    cr_assert(git_trailers(&scratch, base, "HEAD", ACCEPT_TRAILER, &trailers, &failure));
    return strings_join(&scratch, trailers.values, ";");
}

static void commit_message(const char *message)
{
    write_file("../message", message);
    OUTPUT("echo >>file && git add -A && git commit -q -F ../message");
}

#define PROSE                                                                              \
    "To accept it, one would write\n\n    Bench-Accept: indented\n\n\tBench-Accept: tab\n" \
    "> Bench-Accept: quoted\n```\nBench-Accept: fenced\n```\nNo Bench-Accept: inline\n"    \
    "  * Bench-Accept: listed\n"

Test(passing, a_trailer_counts_in_a_squashed_message_and_not_in_prose)
{
    commit_message("Squashed (#1)\n\n* One\n\nBench-Accept: a, b\n  c\n\n* Two\n\n" PROSE
                   "\n* bench-accept: d\n\n---------\n\nCo-authored-by: x\n");
    cr_expect_str_eq(trailers_since("HEAD~"), " a, b;  c; d");
}

Test(passing, a_trailer_survives_git_merge_squash_twice_and_prose_stays_prose)
{
    OUTPUT("git branch outer && git branch trunk");
    commit_message("One\n\n" PROSE "\nBench-Accept: a\n");
    commit_message("Two\n\nBench-Accept: b\n");
    OUTPUT("git tag inner && git checkout -q outer && git merge -q --squash inner && git commit -q "
           "--no-edit");
    cr_expect_str_eq(trailers_since("HEAD~"), " b; a");
    OUTPUT("git checkout -q trunk && git merge -q --squash outer && git commit -q --no-edit");
    cr_expect_str_eq(trailers_since("HEAD~"), " b; a");
}
