/* Walking through text by line, and pointing at the place where it went wrong. */
#ifndef DATASETS_SCAN_H
#define DATASETS_SCAN_H

#include "boardbench_dataset.h"

/* A line without its indentation, trailing blanks or newline. */
struct line {
    const char *start;
    const char *end;
    const char *margin; /* where its indentation starts */
};

/*
 * Makes room to append `size` bytes of text or boards at once. Huge pages are asked for, since page
 * faults otherwise take longer than the parsing.
 */
void scan_reserve(struct bb_buffer *buffer, size_t size);

/* Takes the line at `*cursor` and moves past it. False at the end of the text. */
bool scan_line(const char **cursor, struct line *line);

/* Whether the line has no characters but these. */
bool scan_only(struct line line, const char *characters);

/* The first `symbol` in the line, or NULL. */
const char *scan_find(struct line line, char symbol);

/* The spreadsheet cell from `start` to `end`, without the blanks and quotes around it. */
struct line scan_field(const char *start, const char *end);

/* Whether the line starts with '#', other than as a spreadsheet's error value such as #N/A. */
bool scan_is_comment(struct line line);

/* Moves past the ".0" or ".000e+00" of a whole number. `point` is a second decimal mark. */
const char *scan_zero_fraction(const char *at, char point);

/* Moves past spaces, tabs and line ends. */
const char *scan_space(const char *at);

/* Moves past spaces and tabs. */
const char *scan_blanks(const char *at);

/* Moves past blanks, then past `word` in either case. Stays put and is false if it is not there. */
bool scan_word(const char **cursor, const char *word);

/* Like scan_word, for a run of digits. A number too large for 64 bits becomes UINT64_MAX. */
bool scan_number(const char **cursor, uint64_t *number);

/* Fails with "name:line:column: " and the message. `at` points into the text. */
__attribute__((format(printf, 4, 5))) bool scan_fail(struct bb_failure *failure,
                                                     const struct bb_text *text, const char *at,
                                                     const char *format, ...);

/* scan_fail for the character at `at`: "expected ..., but found 'x'". */
bool scan_expected(struct bb_failure *failure, const struct bb_text *text, const char *at,
                   const char *expected);

#endif
