#include "report/document/document.h"

#include "report/escape.h"

void table_print_latex(const struct page *page, const struct table *table)
{
    const struct grid grid = table_grid(table);

    if (grid.column_count == 0)
        return;
    fputs("\\begin{tabular}{", page->out);
    for (size_t i = 0; i < grid.column_count; i++)
        fputc(grid.columns[i].is_figure ? 'r' : 'l', page->out);
    fputs("}\n\\hline\n", page->out);
    for (size_t row = 0; row <= grid.row_count; row++) {
        for (size_t i = 0; i < grid.column_count; i++)
            fprintf(page->out, "%s%s", i > 0 ? " & " : "",
                    escape_latex(page->arena, row == 0 ? grid.columns[i].title
                                                       : grid.rows[row - 1].cells[i].text));
        fputs(row == 0 ? " \\\\\n\\hline\n" : " \\\\\n", page->out);
    }
    fputs("\\hline\n\\end{tabular}\n", page->out);
}
