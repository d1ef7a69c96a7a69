/* The one way to read text. Every reader gets the same text however the file was saved. */
#ifndef SYSTEM_TEXT_H
#define SYSTEM_TEXT_H

#include "system/arena.h"

/*
 * Reads a file, or standard input for "-". It may be gzipped, in UTF-8 or in UTF-16 with a
 * byte-order mark, and end its lines with LF, CRLF or CR. Fails on binary data and past 2 GiB.
 */
bool text_read(struct arena *arena, const char *path, struct bb_text *text,
               struct bb_failure *failure);

#endif
