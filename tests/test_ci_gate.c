/* scripts/ci-gate and the action's step, in the shallow clones that CI services make. */
#include "repository.h"

#include <unistd.h>

#define CI_GATE "BOARDBENCH=boardbench \"$SOURCE/scripts/ci-gate\" " GBENCH

/* These tests may themselves run under a service. */
static void enter(void)
{
    const struct strings variables =
        STRINGS("GITHUB_BASE_REF", "GITHUB_EVENT_NAME", "GITHUB_EVENT_PATH", "GITHUB_WORKSPACE",
                "CI_MERGE_REQUEST_DIFF_BASE_SHA", "CI_MERGE_REQUEST_TARGET_BRANCH_SHA",
                "CI_COMMIT_BEFORE_SHA", "CI_PROJECT_DIR");

    repository_enter();
    for (size_t i = 0; i < variables.count; i++)
        unsetenv(variables.items[i]);
}

TestSuite(ci_gate, .init = enter, .fini = sandbox_leave, .timeout = TEST_SECONDS);

static const char *fork_point;

/* Since the fork, the target has halved the cost `theirs`, and the branch has raised `ours`. */
static void diverge(const char *message)
{
    write_file("costs", "2 ours\n1 apart\n1 still\n4 theirs\n");
    fork_point = commit_all("base");
    OUTPUT("git branch -M target && git branch topic && sed -i 's/4 theirs/2 theirs/' costs");
    commit_all("faster");
    OUTPUT("git checkout -q topic && sed -i 's/2 ours/3 ours/' costs");
    commit_all(message);
    commit_all("more");
    OUTPUT("git checkout -q --detach target && git merge -q --no-edit topic && "
           "git update-ref refs/pull/1/merge HEAD");
}

static void clone_shallowly(const char *reference)
{
    OUTPUT("git init -q ../job && cd ../job && git remote add origin \"file://$OLDPWD\" && "
           "git fetch -q --depth 1 origin %s && git checkout -q FETCH_HEAD",
           reference);
    cr_assert_eq(chdir("../job"), 0);
}

/* Runs the action's shell step, with those variables. */
static struct outcome run_action(const char *variables)
{
    return shell(
        "sed -n '/run: |/,/^    #/s/^        //p' \"$SOURCE/.github/actions/gate/action.yml\" "
        ">../step.sh && %s BOARDBENCH=boardbench RUNNER_TEMP=.. "
        "GITHUB_ACTION_PATH=\"$SOURCE/.github/actions/gate\" "
        "GITHUB_STEP_SUMMARY=../summary bash -eo pipefail ../step.sh",
        variables);
}

Test(ci_gate, the_action_takes_a_suite_in_shards_and_joins_them)
{
    write_file("my suite", GBENCH "\n");
    diverge("slower");
    clone_shallowly("refs/pull/1/merge");
    setenv("GITHUB_BASE_REF", "target", 1);
    run_action("SUITE='my suite' ARGUMENTS='--shard 1/2 --out ../shards/1'");
    cr_expect_neq(run_action("JOIN=../shards").status, 0);
    run_action("SUITE='my suite' ARGUMENTS='--shard 2/2 --out ../shards/2'");
    write_file("../summary", "");
    expect_exit(1, run_action("JOIN=../shards"));
    expect_in(read_file("../summary"), "1 slower, 3 equivalent");
}

Test(ci_gate, the_action_judges_a_pull_request_s_own_change_and_writes_the_summary)
{
    diverge("slower");
    clone_shallowly("refs/pull/1/merge");
    setenv("ARGUMENTS", GBENCH "\n--filter 'rs|$(touch x)'\n", 1);
    expect_in(expect_exit(1, run_action("GITHUB_BASE_REF=target")).out,
              "FAILED: 1 slower, 1 equivalent");
    expect_in(read_file("../summary"), "ours/manual");
    cr_expect_neq(access("x", F_OK), 0);
}

Test(ci_gate, a_merge_request_from_a_fork_needs_no_branch_of_the_target_and_keeps_its_trailer)
{
    diverge("slower\n\nBench-Accept: ours");
    OUTPUT("git branch -qD target");
    clone_shallowly("topic");
    expect_in(OUTPUT("CI_MERGE_REQUEST_DIFF_BASE_SHA=%s " CI_GATE, fork_point),
              "PASSED: 1 slower, 3 equivalent");
}

Test(ci_gate, a_push_is_judged_whole_and_a_new_branch_by_its_last_commit)
{
    diverge("slower");
    clone_shallowly("topic");
    expect_exit(1, shell("CI_COMMIT_BEFORE_SHA=%s " CI_GATE, fork_point));
    expect_in(OUTPUT("CI_COMMIT_BEFORE_SHA=%040d " CI_GATE, 0), "PASSED: 4 identical");
}

/* What ci-gate would give to boardbench. */
#define ECHO_GATE "BOARDBENCH=echo \"$SOURCE/scripts/ci-gate\""

Test(ci_gate, a_merge_group_and_a_push_have_the_base_that_their_event_names)
{
    diverge("slower");
    clone_shallowly("topic");
    write_file("../event", arena_format(&scratch,
                                        "{\"message\": \"\\\"base_sha\\\": \\\"abc\\\"\",\n"
                                        "\"merge_group\": {\"base_sha\": \"%s\"}}",
                                        fork_point));
    setenv("GITHUB_EVENT_PATH", "../event", 1);
    expect_in(OUTPUT("GITHUB_EVENT_NAME=merge_group " ECHO_GATE), fork_point);
    write_file("../event", arena_format(&scratch, "{\"before\":\"%s\"}", fork_point));
    expect_in(OUTPUT("GITHUB_EVENT_NAME=push " ECHO_GATE), fork_point);
}

Test(ci_gate, pull_request_target_is_refused_with_the_reason)
{
    expect_in(refusal(shell("GITHUB_EVENT_NAME=pull_request_target " ECHO_GATE)), "secrets");
}

Test(ci_gate, a_checkout_that_belongs_to_another_user_is_gated)
{
    write_file("costs", "1 a\n");
    commit_all("base");
    commit_all("next");
    setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1", 1);
    expect_in(refusal(shell(ECHO_GATE)), "safe.directory");
    expect_in(OUTPUT("GITHUB_WORKSPACE=\"$PWD\" " CI_GATE), "1 identical");
}
