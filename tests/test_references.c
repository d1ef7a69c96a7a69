/* The references, against facts that were known before this project. */
#include "sandbox.h"

#include "life/board.h"

SANDBOX_SUITE(references);

#define SAMPLE(name) SOURCE_FOLDER "/datasets/samples/" name

static const char *life_after(const char *file, const char *settings)
{
    return reference_answer(make_input("life", file, settings, 1), 1);
}

Test(references, a_blinker_turns_and_turns_back)
{
    cr_expect_str_eq(life_after(SAMPLE("blinker.cells"), "size=3 generations=1"),
                     ".O.\n.O.\n.O.\n");
    cr_expect_str_eq(life_after(SAMPLE("blinker.cells"), "size=3 generations=2"),
                     "...\nOOO\n...\n");
}

Test(references, a_glider_moves_one_cell_diagonally_in_four_generations)
{
    cr_expect_str_eq(life_after(SAMPLE("glider.rle"), "size=5 generations=4"),
                     ".....\n.....\n...O.\n....O\n..OOO\n");
}

Test(references, a_glider_becomes_a_block_in_the_corner_instead_of_wrapping)
{
    cr_expect_str_eq(life_after(SAMPLE("glider.rle"), "size=5 generations=20"),
                     ".....\n.....\n.....\n...OO\n...OO\n");
}

Test(references, the_gosper_gun_adds_a_glider_every_thirty_generations)
{
    for (int gliders = 1; gliders <= 4; gliders++) {
        const char *settings = arena_format(&scratch, "generations=%d", 30 * gliders);
        cr_expect_eq(occurrences(life_after(SAMPLE("gosper-gun.rle"), settings), "O"),
                     36 + 5 * gliders);
    }
}

Test(references, the_r_pentomino_settles_as_116_cells)
{
    cr_expect_eq(
        occurrences(life_after(SAMPLE("r-pentomino.cells"), "size=600 generations=1103"), "O"),
        116);
}

Test(references, life_solves_the_leetcode_examples)
{
    write_file("second.json", "[[1,1],[1,0]]");
    cr_expect_str_eq(life_after(SAMPLE("leetcode-289.json"), ""), "...\nO.O\n.OO\n.O.\n");
    cr_expect_str_eq(life_after("second.json", ""), "OO\nOO\n");
}

Test(references, the_life_spot_check_sees_corners_edges_and_the_centre)
{
    static const size_t places[][2] = {{0, 0},   {0, 999},   {899, 0}, {899, 999}, {450, 500},
                                       {0, 500}, {899, 500}, {450, 0}, {450, 999}};
    const struct made_input input = make_input("life", "soup", "size=1000x900 generations=5", 3);
    struct bb_buffer answer = {0};

    input.family->reference(input.bytes, &answer);
    cr_expect(input.family->spot_check(input.bytes, bb_contents(&answer), &(struct bb_random){1}));
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        struct life_board *board = answer.data;
        uint64_t *word = &board->words[places[i][0] * life_row_words(board) + places[i][1] / 64];
        *word ^= UINT64_C(1) << places[i][1] % 64;
        cr_expect_not(
            input.family->spot_check(input.bytes, bb_contents(&answer), &(struct bb_random){1}));
        *word ^= UINT64_C(1) << places[i][1] % 64;
    }
    free(answer.data);
}

Test(references, sudoku_solves_the_leetcode_examples)
{
    cr_expect_str_eq(reference_answer(make_input("sudoku", SAMPLE("leetcode-36.txt"), "", 1), 0),
                     "valid\ninvalid\n");
}

static const char *verdict_on(const int *cells, size_t count)
{
    char board[82] = "";

    memset(board, '.', 81);
    for (size_t i = 0; i < count; i++)
        board[cells[i]] = '9';
    write_file("board.txt", board);
    return reference_answer(make_input("sudoku", "board.txt", "", 1), 0);
}

Test(references, sudoku_finds_each_kind_of_conflict_in_the_last_cell)
{
    cr_expect_str_eq(verdict_on((int[]){72, 80}, 2), "invalid\n", "row");
    cr_expect_str_eq(verdict_on((int[]){8, 80}, 2), "invalid\n", "column");
    cr_expect_str_eq(verdict_on((int[]){60, 80}, 2), "invalid\n", "box");
    cr_expect_str_eq(verdict_on((int[]){72, 76, 80}, 3), "invalid\n", "three copies");
    cr_expect_str_eq(verdict_on((int[]){59, 80}, 2), "valid\n", "the box next door");
}

Test(references, the_generals_have_54_pairs_and_never_share_a_file)
{
    const char *pairs = reference_answer(make_input("generals", "palace", "", 1), 0);

    cr_expect_eq(lines_of(pairs).count, 54);
    expect_in(pairs, "1 2\n1 3\n1 5\n1 6\n1 8\n1 9\n2 1\n");
    expect_in(pairs, "9 1\n9 2\n9 4\n9 5\n9 7\n9 8\n");
}

Test(references, layout_adds_up_what_awk_adds_up)
{
    const char *sum = OUTPUT("boardbench dataset layout --set records=5000 --seed 9 |"
                             "awk '{ total += $1 + $2 + $3 } END { printf \"%%.0f\\n\", total }'");

    cr_expect_str_eq(reference_answer(make_input("layout", "random", "records=5000", 9), 0), sum);
}
