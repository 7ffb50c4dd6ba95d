// SPDX-License-Identifier: GPL-3.0-or-later
// Instructions as assembly text.
#ifndef DUALCARRY_X86_PRINT_H
#define DUALCARRY_X86_PRINT_H

#include "x86/code.h"

// For a reader: AT&T syntax, with slots, constants and symbols by number.
const char *instruction_text(Workspace *ws, const Instruction *instruction);

// For an assembler. `place` is the text of the slot, pool or symbol operand, if there is one.
const char *instruction_assembly(Workspace *ws, const Instruction *instruction, const char *place);

// For the template of a GCC asm, in which a percent sign is doubled.
const char *instruction_template(Workspace *ws, const Instruction *instruction, bool intel,
                                 const char *place);

// For a GCC asm in which operand number operands[gpr] stands for each register.
const char *instruction_on_operands(Workspace *ws, const Instruction *instruction, bool intel,
                                    const int operands[GPR_COUNT]);

#endif
