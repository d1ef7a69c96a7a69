/*
 * Users' text, made to stay text in each language that we write. All of these give valid UTF-8 in
 * which a control character has become a space, unless they say otherwise.
 */
#ifndef REPORT_ESCAPE_H
#define REPORT_ESCAPE_H

#include "base/arena.h"

const char *escape_controls(struct arena *arena, const char *text);

/* The same, but line breaks and tabs are kept. */
const char *escape_lines(struct arena *arena, const char *text);

/* For content or an attribute, in HTML too. Line breaks and tabs are kept. */
const char *escape_xml(struct arena *arena, const char *text);

/* No markup, table cell, formula, link or mention can come out of it. */
const char *escape_markdown(struct arena *arena, const char *text);

/* For LaTeX without any package. No command, argument or ligature can come out of it. */
const char *escape_latex(struct arena *arena, const char *text);

/* A whole field. One that a spreadsheet would take for a formula gets an apostrophe in front. */
const char *escape_csv(struct arena *arena, const char *text);

/* A string constant, with its quotes, that gnuplot draws as it is in `noenhanced` mode. */
const char *escape_gnuplot(struct arena *arena, const char *text);

#endif
