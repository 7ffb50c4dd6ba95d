// SPDX-License-Identifier: GPL-3.0-or-later
// Reporting cases, and seeded choices.
#ifndef UNIT_CASES_H
#define UNIT_CASES_H

#include "../lib/operands.h"
#include "ir/text.h"

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define ANY_OF(array) ((array)[random_below(COUNT_OF(array))])

static inline int random_below(int limit) {
    return (int)(random_word() % (uint64_t)limit);
}

static inline bool one_in(int times) {
    return random_below(times) == 0;
}

// The fault is NULL if the case passed.
static inline void report(const char *name, const char *fault) {
    if (fault)
        printf("FAIL: %s: %s\n", name, fault);
    else
        printf("PASS: %s\n", name);
    fflush(stdout);
}

static inline void expect(const char *name, bool holds) {
    report(name, holds ? NULL : "it does not hold");
}

static inline void expect_phrase(const char *name, const char *text, const char *phrase) {
    if (!text)
        report(name, "there is no message");
    else
        report(name, strstr(text, phrase) ? NULL : text);
}

static inline const char *text_of(const Region *region) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    ir_print(region, out);
    fclose(out);
    workspace_adopt(region->ws, free, text);
    return text;
}

// A trial refuses if the property fails, and leaves in `subject` the region to show then.
typedef struct {
    Workspace *ws;
    int number;
    const Region *subject;
} Trial;

// The environment's TRIALS_FACTOR lengthens the search.
static inline void check_property(const char *name, int trials, void (*run_trial)(void *)) {
    const char *factor = getenv("TRIALS_FACTOR");
    trials *= factor ? (int)strtol(factor, NULL, 10) : 1;
    Workspace *ws = workspace_new();
    const char *fault = NULL;
    for (int number = 0; number < trials && !fault; number++) {
        workspace_empty(ws);
        Trial trial = {ws, number, NULL};
        fault = attempt(ws, run_trial, &trial);
        if (fault && trial.subject)
            ir_print(trial.subject, stdout);
        if (fault)
            fault = workspace_format(ws, "trial %d: %s", number, fault);
    }
    report(name, fault);
    workspace_free(ws);
}

#endif
