// Reads inline assembly that only moves, multiplies, adds and subtracts words, in either syntax,
// and restates each instruction as the RTL that GCC has for it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_ASM_H
#define DUALCARRY_GCC_LIFT_ASM_H

#include "gcc/core-api.h"

namespace dualcarry {

// The SETs and CLOBBERs of one instruction, which take effect together.
using Parts = std::vector<rtx>;

bool is_asm(const rtx_insn *insn);

// Empty unless every instruction of the statement is understood.
std::vector<Parts> read_asm(const rtx_insn *insn);
std::vector<Parts> read_asm(const char *text, const std::vector<rtx> &operands);

// Its instructions in lower case, without comments.
std::string bare_text_of(const rtx_insn *insn);

// What one instruction touches.
struct Footprint {
    HARD_REG_SET reads = {}, writes = {};
    bool loads = false, stores = false;
};
Footprint footprint_of(const Parts &parts);

} // namespace dualcarry

#endif
