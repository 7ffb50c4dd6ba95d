// SPDX-License-Identifier: GPL-3.0-or-later
// One self-contained HTML page about a function. Its facts are JSON, which page.js draws.
#ifndef DUALCARRY_PAGE_PAGE_H
#define DUALCARRY_PAGE_PAGE_H

#include "driver/pipeline.h"

typedef struct {
    const char *file; // NULL if the place is unknown
    int line;
} SourcePlace;

// A line of the source, or an instruction of GCC's with the line that it came from.
typedef struct {
    const char *text;
    SourcePlace place;
} PageLine;

typedef struct {
    const PageLine *at;
    int count;
} PageLines;

typedef struct {
    Request request;
    Outcome outcome;
    const char *refusal; // NULL if the new code is used
    SourcePlace place;   // where it starts, in the function itself
    PageLines gcc_code;
} PageRegion;

typedef struct {
    const char *name;
    SourcePlace definition;
    bool is_rewritten;
    const char *verdict;  // the summary, or the reason for keeping it
    const char *obstacle; // what first stopped the lifting, or ""
    SourcePlace obstacle_place;
    PageLines source;
    const PageRegion *regions;
    int region_count;
} FunctionPage;

void print_page(const FunctionPage *page, FILE *out);

#endif
