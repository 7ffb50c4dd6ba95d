// SPDX-License-Identifier: GPL-3.0-or-later
// Writes JSON that is safe inside an HTML script element, whatever its strings hold.
#ifndef DUALCARRY_PAGE_JSON_H
#define DUALCARRY_PAGE_JSON_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *out;
    bool needs_comma;
} Json;

// `key` is NULL outside an object. A bracket is one of {, }, [ and ].
void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);
void json_string(Json *json, const char *key, const char *text); // NULL is null
void json_number(Json *json, const char *key, double number);
void json_boolean(Json *json, const char *key, bool truth);

#endif
