// SPDX-License-Identifier: GPL-3.0-or-later
// Whether an instruction can be encoded, and keeps to what its target allows.
#ifndef DUALCARRY_CHECK_OPERANDS_H
#define DUALCARRY_CHECK_OPERANDS_H

#include "x86/code.h"

// NULL, or a phrase such as "has two memory operands". The operation itself must be a known one.
const char *operands_fault(Workspace *ws, const Instruction *instruction, const Target *target,
                           int slots);

#endif
