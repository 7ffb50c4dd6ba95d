// SPDX-License-Identifier: GPL-3.0-or-later
// The IR as text. Parsing what was printed gives the same region.
//
//   v0 = input rsi
//   v1 = load v0 +8 size 8 group 1 line 12
//   v2 v3 = mul v1 v1
//   store v0 v3 +0 size 8 group 1
//   output rax v2
//   distinct 1 2
//
// A name is any word, `#` starts a comment, and `size`, `group` and `line` are optional.
#ifndef DUALCARRY_IR_TEXT_H
#define DUALCARRY_IR_TEXT_H

#include "ir/ir.h"

void ir_print(const Region *region, FILE *out);

// Refuses malformed text, naming the line.
Region *ir_parse(Workspace *ws, const char *text);

#endif
