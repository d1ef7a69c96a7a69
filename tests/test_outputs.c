/* What a command may replace, and what it takes from a file that someone else wrote. */
#include "repository.h"

#define GATE "boardbench gate --base HEAD " GBENCH

REPOSITORY_SUITE(outputs);

Test(outputs, a_summary_replaces_only_an_empty_file_or_an_unedited_one_of_ours)
{
    const char *const options[] = {"--markdown", "--junit"};

    write_file("costs", "1 a\n");
    commit_all("base");
    for (size_t i = 0; i < 2; i++) {
        write_file("../summary", "");
        OUTPUT(GATE "%s ../summary && " GATE "%s ../summary", options[i], options[i]);
        OUTPUT("sed -i '1a my remark' ../summary");
        expect_in(refusal(shell(GATE "%s ../summary", options[i])), "--force");
        expect_in(read_file("../summary"), "my remark");
        expect_in(refusal(shell(GATE "%s costs", options[i])), "costs exists");
        cr_expect_str_eq(read_file("costs"), "1 a\n");
    }
    OUTPUT(GATE "--markdown ../summary --force");
    expect_not_in(read_file("../summary"), "my remark");
}

Test(outputs, history_leaves_the_charts_of_another_command)
{
    OUTPUT("mkdir -p ../out/charts && echo '# A boardbench chart.' >../out/charts/a.gp");
    commit_all("next");
    expect_in(refusal(shell("boardbench history HEAD~..HEAD " GBENCH "--out ../out")),
              "charts exists");
    expect_in(read_file("../out/charts/a.gp"), "chart");
}

Test(outputs, like_names_the_code_of_saved_results_and_builds_none_of_it)
{
    const char *const cases[][2] = {{"theirs.c", "/theirs.c"},
                                    {"--source theirs.c", "--source /"},
                                    {"--suite lines.txt", "--suite /"}};
    json_t *saved = read_json(FORMAT_1);

    OUTPUT("mkdir ../received && echo '#error built' >../received/theirs.c && "
           "echo theirs.c >../received/lines.txt");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        json_object_set_new(at(saved, "context.boardbench"), "command",
                            json_sprintf("boardbench run %s", cases[i][0]));
        json_dump_file(saved, "../received/results.json", 0);
        const char *said = refusal(shell("boardbench run --like ../received"));
        expect_in(said, "give it yourself");
        expect_in(said, cases[i][1]);
        expect_not_in(said, "#error");
    }
}

Test(outputs, a_pointer_of_git_lfs_is_not_data_for_a_kernel)
{
    OUTPUT("printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%%064d\\nsize 9\\n' 1 "
           ">corpus");
    expect_in(refusal(shell("boardbench run life/copy --data corpus")), "is a Git LFS pointer");
}

Test(outputs, a_system_library_is_linked_for_a_run_its_repeat_and_a_line_of_a_suite)
{
    write_file("z.c", "#include <boardbench.h>\n#include <zlib.h>\nBB_EXPR(sum, zlib, "
                      "adler32(bb_u64(), 0, 0));\n");
    write_file("lines", "z.c --library z\n");
    commit_all("base");
    refusal(shell("boardbench verify z.c"));
    OUTPUT("boardbench run z.c -lz --metric allocations --no-charts --out ../first");
    OUTPUT("boardbench run --like ../first z.c --out ../second");
    OUTPUT("boardbench gate --base HEAD --suite lines --metric allocations");
    expect_in(refusal(shell("boardbench verify life/copy -l z")), "for a benchmark file");
}
