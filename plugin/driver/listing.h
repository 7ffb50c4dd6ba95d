// SPDX-License-Identifier: GPL-3.0-or-later
// The final code for a reader.
#ifndef DUALCARRY_DRIVER_LISTING_H
#define DUALCARRY_DRIVER_LISTING_H

#include "ir/ir.h"
#include "x86/code.h"

// The line of the source that an instruction works on, or 0.
int origin_line(const Region *region, Origin origin);

// A line of assembly, with its bucket and the value of the region that it works on as a comment.
void print_annotated(const Region *region, const char *text, Origin origin, FILE *out);

// The bounds, then each instruction with its predicted cycle and its annotation.
void print_listing(const Region *region, const Code *code, const Target *target, FILE *out);

#endif
