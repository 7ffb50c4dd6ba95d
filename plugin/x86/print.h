// SPDX-License-Identifier: GPL-3.0-or-later
// Instructions as assembly text.
#ifndef DUALCARRY_X86_PRINT_H
#define DUALCARRY_X86_PRINT_H

#include "x86/code.h"

// For a reader: AT&T syntax, with slots, constants and symbols by number.
const char *instruction_text(Workspace *ws, const Instruction *instruction);

#endif
