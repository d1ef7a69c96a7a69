/*
 * Lasting names for built files. A run loads its modules afresh in every round, and must get the
 * ones that it verified even if the user edits and builds again in another terminal.
 */
#ifndef WORKSHOP_SHELF_H
#define WORKSHOP_SHELF_H

#include "system/names.h"

/*
 * Replaces each path in the build folder by a hard link that is named for its content. A link goes
 * a week after its file was superseded. Where there are no hard links, the paths stay as they are.
 */
bool shelf_keep(struct arena *arena, const char *folder, struct names paths,
                struct bb_failure *failure);

#endif
