// SPDX-License-Identifier: GPL-3.0-or-later
// The proved code of a whole body as a System V function of its own, in GNU assembler syntax.
#ifndef DUALCARRY_EXPORT_STANDALONE_H
#define DUALCARRY_EXPORT_STANDALONE_H

#include "ir/ir.h"
#include "x86/code.h"

typedef struct {
    const char *name;           // this and `symbols` are spelled for the assembler
    const char *const *symbols; // by number; only those that the code uses are read
    bool is_weak, is_hidden;

    const Region *region; // of the code's origins
    const Code *code;
    GprSet preserved; // beyond those that the ABI names
    bool has_red_zone;

    // How the code addresses stack arguments. A base of rbp is kept as the frame pointer.
    Gpr frame_base;
    int64_t arguments_offset;
} Standalone;

// The text is for the C preprocessor, as in a .S file.
void print_standalone(const Standalone *function, FILE *out);

#endif
