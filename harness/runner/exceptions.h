/* A library apart from the runner, which loads it only into a program that has C++ in it. */
#ifndef RUNNER_EXCEPTIONS_H
#define RUNNER_EXCEPTIONS_H

#define EXCEPTIONS_LIBRARY "libboardbench_exceptions.so"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Has an exception that nothing catches call `report`, which must not return, with words such as
 * "threw std::out_of_range (bad index)".
 */
__attribute__((visibility("default"))) void
boardbench_report_exceptions(void (*report)(const char *reason));

#ifdef __cplusplus
}
#endif

#endif
