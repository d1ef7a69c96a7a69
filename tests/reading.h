/* Reading a file in the test's own process, for the tests that try many. */
#ifndef TESTS_READING_H
#define TESTS_READING_H

#include "sandbox.h"

#include "formats/shards.h"

/* The runs in a results file or folder, which must open. */
struct runs read_runs(const char *path);

/* The file `in` as the family prints it (Life as cells), or the message that refuses it. */
const char *reading_of(const char *family, const char *content, const char *settings);

/* Each pair is a file and a part of its refusal. The list ends with {0}. */
void expect_refusals(const char *family, const char *const files[][2]);

#endif
