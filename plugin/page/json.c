// SPDX-License-Identifier: GPL-3.0-or-later
#include "page/json.h"

#include <string.h>

static void start_value(Json *json, const char *key) {
    if (json->needs_comma)
        fputc(',', json->out);
    if (key)
        fprintf(json->out, "\"%s\":", key);
    json->needs_comma = true;
}

void json_open(Json *json, const char *key, char bracket) {
    start_value(json, key);
    fputc(bracket, json->out);
    json->needs_comma = false;
}

void json_close(Json *json, char bracket) {
    fprintf(json->out, "%c\n", bracket);
    json->needs_comma = true;
}

void json_string(Json *json, const char *key, const char *text) {
    start_value(json, key);
    if (!text) {
        fputs("null", json->out);
        return;
    }
    fputc('"', json->out);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || strchr("\"\\<>&", *c))
            fprintf(json->out, "\\u%04x", *c);
        else
            fputc(*c, json->out);
    }
    fputc('"', json->out);
}

// Hundredths are enough, and printing them as an integer is the same in every locale.
void json_number(Json *json, const char *key, double number) {
    start_value(json, key);
    if (number == (int)number)
        fprintf(json->out, "%d", (int)number);
    else
        fprintf(json->out, "%.0fe-2", 100 * number);
}

void json_boolean(Json *json, const char *key, bool truth) {
    start_value(json, key);
    fputs(truth ? "true" : "false", json->out);
}
