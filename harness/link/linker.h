/* The linker's own command, which is started without a compiler's driver. */
#ifndef LINK_LINKER_H
#define LINK_LINKER_H

#include "base/strings.h"

/*
 * Asks a driver, such as `gcc a.o b.o -lm`, how it would start its linker, and gives that as
 * linker_replayable does. The files that it names must exist.
 */
bool linker_ask_driver(struct arena *arena, struct strings driver, struct strings *command,
                       struct bb_failure *failure);

/* Without its output, its other reports and its plug-in for LTO, which needs the driver. */
struct strings linker_replayable(struct arena *arena, struct strings command);

/* The options, for the linker itself, with which it writes what link_map_read reads. */
struct strings linker_map_options(struct arena *arena, const char *map);

/* The same link to a script from layout_write. `-o FILE` is still to be added. */
struct strings linker_with_script(struct arena *arena, struct strings command, const char *script);

#endif
