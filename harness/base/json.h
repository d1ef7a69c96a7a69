/* What the harness adds to Jansson. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/strings.h"

#include <jansson.h>

/* Hands a reference over to the arena, and returns it. */
json_t *json_adopt(struct arena *arena, json_t *value);

/* A new string, even from a file name that is not UTF-8: its other bytes then become U+FFFD. */
json_t *json_from_text(const char *text);

/* The same, but NULL for NULL, which json_pack's "o*" leaves out. */
json_t *json_from_optional_text(const char *text);

/* A new array of such strings. */
json_t *json_from_texts(struct strings texts);

#endif
