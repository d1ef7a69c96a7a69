#include "staging.h"

#include "int_rows.h"
#include "layouts.h"

struct staged_board {
    size_t height;
    size_t width;
    size_t generations;
    const struct board_layout *layout;
    union grid grid;
    void *scratch;
    void *own_board;               /* from own_open */
    struct conversion *conversion; /* NULL unless that is timed too */
};

/* From the int matrix to the kernel's memory and back. */
struct conversion {
    union grid matrix;
    struct life_board *board; /* a stop on the way, or NULL if there is none */
    void *memory;
};

static size_t scratch_bytes(const struct life_kernel *life, const struct staged_board *staged)
{
    if (life->woven_advance && life->woven_scratch_bytes)
        return life->woven_scratch_bytes(&staged->grid.woven);
    return life->scratch_bytes ? life->scratch_bytes(staged->height, staged->width) : 0;
}

static bool converts_directly(const struct life_kernel *life, const union grid *grid)
{
    return life->woven_advance && life_weaves_ints(&grid->woven);
}

static struct conversion *stage_conversion(const struct life_kernel *life,
                                           const struct life_board *board, const union grid *grid,
                                           void *memory, struct bb_workspace *workspace)
{
    struct conversion *conversion = workspace->take(workspace, sizeof *conversion);
    const size_t bytes = INT_LAYOUT.measure(NULL, board, &conversion->matrix);

    conversion->memory = memory;
    conversion->board = NULL;
    if (!converts_directly(life, grid)) {
        conversion->board = workspace->take(workspace, life_board_bytes(board));
        *conversion->board = *board;
    }
    INT_LAYOUT.fill(NULL, board, workspace->take(workspace, bytes), &conversion->matrix);
    return conversion;
}

static bool converts(const struct life_kernel *life, const struct life_board *board)
{
    return board->converts && life_layout(life) != &INT_LAYOUT;
}

size_t life_conversion_bytes(const void *kernel, struct bb_bytes input)
{
    union grid grid;

    if (!converts(kernel, input.data))
        return 0;
    const size_t bytes = life_layout(kernel)->measure(kernel, input.data, &grid);
    return converts_directly(kernel, &grid) ? bytes : bytes + input.size;
}

void *life_stage(const void *kernel, struct bb_bytes input, struct bb_workspace *workspace)
{
    const struct life_kernel *life = kernel;
    const struct life_board *board = input.data;
    struct staged_board *staged = workspace->take(workspace, sizeof *staged);

    *staged = (struct staged_board){board->height, board->width, board->generations,
                                    .layout = life_layout(life)};
    const size_t bytes = staged->layout->measure(life, board, &staged->grid);
    if (life->woven_advance)
        staged->grid.woven.threads = workspace->threads;
    const size_t scratch = scratch_bytes(life, staged);

    workspace->expect(workspace, scratch + bytes);
    if (scratch > 0)
        staged->scratch = workspace->scratch(workspace, scratch);
    void *memory = workspace->take(workspace, bytes);
    if (converts(life, board))
        staged->conversion = stage_conversion(life, board, &staged->grid, memory, workspace);
    else
        staged->layout->fill(life, board, memory, &staged->grid);
    if (life->own_open)
        staged->own_board = life->own_open(&staged->grid.ints);
    return staged;
}

static void advance(const struct life_kernel *life, const struct staged_board *staged)
{
    const size_t generations = staged->generations;

    if (life->woven_advance)
        life->woven_advance(&staged->grid.woven, generations, staged->scratch);
    else if (life->bit_advance)
        life->bit_advance(&staged->grid.bits, generations, staged->scratch);
    else if (life->byte_advance)
        life->byte_advance(&staged->grid.bytes, generations, staged->scratch);
    else if (life->own_step)
        for (size_t generation = 0; generation < generations; generation++)
            life->own_step(staged->own_board);
    else
        for (size_t generation = 0; generation < generations; generation++)
            life->int_step(&staged->grid.ints, staged->scratch);
}

static void convert_in(const struct life_kernel *life, struct staged_board *staged)
{
    const struct conversion *conversion = staged->conversion;

    if (!conversion->board) {
        life_place_woven(life, conversion->memory, &staged->grid);
        life_weave_ints(&conversion->matrix.ints, &staged->grid.woven, life->bands);
    } else {
        INT_LAYOUT.read(NULL, &conversion->matrix, conversion->board);
        staged->layout->fill(life, conversion->board, conversion->memory, &staged->grid);
    }
}

static void convert_out(const struct life_kernel *life, const struct staged_board *staged)
{
    struct conversion *conversion = staged->conversion;

    if (!conversion->board) {
        life_unweave_ints(&staged->grid.woven, life->bands, &conversion->matrix.ints);
    } else {
        staged->layout->read(life, &staged->grid, conversion->board);
        INT_LAYOUT.fill(NULL, conversion->board, conversion->matrix.ints.cells,
                        &conversion->matrix);
    }
}

void life_run(const void *kernel, void *staged)
{
    struct staged_board *own = staged;

    if (!own->conversion) {
        advance(kernel, own);
        return;
    }
    convert_in(kernel, own);
    advance(kernel, own);
    convert_out(kernel, own);
}

static int64_t cell_value(const struct staged_board *staged, size_t row, size_t col)
{
    const union grid *grid = &staged->grid;

    return staged->layout == &INT_LAYOUT ? grid->ints.cells[row][col]
                                         : grid->bytes.cells[row * grid->bytes.stride + col];
}

/* The first cell that is neither 0 nor 1, of a layout that has room for such. */
static struct stray_cell find_stray(const struct staged_board *staged)
{
    for (size_t row = 0; row < staged->height; row++) {
        int64_t bits = 0;
        for (size_t col = 0; col < staged->width; col++)
            bits |= cell_value(staged, row, col);
        for (size_t col = 0; (bits & ~1) != 0; col++)
            if ((cell_value(staged, row, col) & ~1) != 0)
                return (struct stray_cell){row, col, cell_value(staged, row, col)};
    }
    return (struct stray_cell){0};
}

void life_collect(const void *kernel, const void *staged, struct bb_buffer *answer)
{
    const struct life_kernel *life = kernel;
    const struct staged_board *own = staged;
    struct life_board *board = life_board_new(answer, own->height, own->width);

    if (life->own_close)
        life->own_close(own->own_board, &own->grid.ints);
    if (own->conversion)
        INT_LAYOUT.read(NULL, &own->conversion->matrix, board);
    else
        own->layout->read(kernel, &own->grid, board);
    if (own->layout->cell_bytes < 1)
        return;

    const struct stray_cell stray = find_stray(own);
    if (stray.value != 0)
        memcpy(bb_append(answer, sizeof stray), &stray, sizeof stray);
}
