// SPDX-License-Identifier: GPL-3.0-or-later
// One self-contained HTML page about a function. Its facts are JSON, which page.js draws.
#ifndef DUALCARRY_PAGE_PAGE_H
#define DUALCARRY_PAGE_PAGE_H

#include "ir/ir.h"
#include "x86/code.h"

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

// A region, or a loop of run-time length.
typedef struct {
    const char *recognised;
    const char *refusal; // NULL if the new code is used
    SourcePlace place;   // where it starts
    bool is_for_overlap; // it runs only if the arrays overlap
    Cost before, after;
    PageLines gcc_code;

    const Code *code; // NULL if none was made; of a loop, its main block
    int trips;        // that this block does; 0 for a region
    Target target;
    GprSet results;
    const Region *origins; // NULL if the code's lead nowhere
} PageRegion;

typedef struct {
    const char *name;
    SourcePlace definition;
    bool is_rewritten;
    const char *verdict;  // the summary, or the reason for keeping it
    const char *obstacle; // what divides the arithmetic, or ""
    SourcePlace obstacle_place;
    PageLines source;
    const PageRegion *regions;
    int region_count;
} FunctionPage;

void print_page(Workspace *ws, const FunctionPage *page, FILE *out);

#endif
