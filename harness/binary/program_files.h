/* The files of a project that was built twice, in two folders. */
#ifndef BINARY_PROGRAM_FILES_H
#define BINARY_PROGRAM_FILES_H

#include "base/arena.h"

/* Whether the file is in the format of programs, shared libraries and objects. */
bool program_is_elf(const char *path);

/*
 * Whether the file, folder or link at `path` is the same under both folders, or in neither. Of a
 * program or a library that `is_loaded` only the code and data count, without its build id. Where a
 * file has its own folder's name in it, that is left out.
 */
bool program_files_same(const char *one_folder, const char *other_folder, const char *path,
                        bool is_loaded);

#endif
