// What one asm statement leaves in a register or the flags for a later one, without telling GCC.
//
// GCC does not promise that it lasts, but such code exists and works as long as nothing between
// the statements writes there. So it must work with new code between them too.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_HANDOVER_H
#define DUALCARRY_GCC_LIFT_HANDOVER_H

#include "gcc/core-api.h"

namespace dualcarry {

// Whether the asm may read the flags that it finds.
bool may_take_flags_over(const rtx_insn *insn);

// For each of a block's working insns, in order, what may be on its way after that insn.
std::vector<HARD_REG_SET> handed_on_after(const std::vector<rtx_insn *> &insns);

} // namespace dualcarry

#endif
