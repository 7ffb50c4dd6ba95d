// SPDX-License-Identifier: GPL-3.0-or-later
// The core's one entry point: from a lifted region to proved code, or to the reason why not.
#ifndef DUALCARRY_DRIVER_PIPELINE_H
#define DUALCARRY_DRIVER_PIPELINE_H

#include "algebra/sums.h"
#include "driver/memo.h"
#include "x86/code.h"

typedef struct {
    const Region *region;
    Target target;
    Cost original;           // of the code that the region was lifted from
    const char *dump_prefix; // dumps go to this path plus ".STAGE"; NULL for none
    Effort effort;
    bool is_whole_body;
    Memo *memo; // of earlier searches; NULL for none
} Request;

// It lives in the region's workspace.
typedef struct {
    const char *refusal;    // NULL if there is code; else a clause, such as "it has no multiply"
    const char *recognised; // such as "4x4 product"; NULL if that stage was not reached
    const Code *code;       // proved equal to the region, and predicted faster
    Cost cost;
    const Sums *sums;       // NULL if none were found; origins name values of its region
    const Code *draft;      // `code`, or else the best that was refused; NULL if there is none
    const char *dump_error; // about the first dump that could not be written, or NULL
} Outcome;

// Always returns: no refusal escapes it.
Outcome rewrite_region(const Request *request);

#endif
