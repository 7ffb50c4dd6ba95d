// Predicts the cost of GCC's own code, with the model that judges its replacement.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_EFFECTS_H
#define DUALCARRY_GCC_LIFT_EFFECTS_H

#include "gcc/core-api.h"

namespace dualcarry {

// An instruction that needs nothing and writes nothing.
constexpr Effect bare(Work work) {
    return {work, 0, 0, 0, false, false, NO_SLOT, NO_GPR, 0};
}

// `live_after` holds the general registers that matter once the insns have run.
Cost cost_of_insns(Workspace *ws, CpuId cpu, const std::vector<rtx_insn *> &insns,
                   GprSet live_after, int saved_registers);

// Numbers the words of one function's frame, by their offsets.
using StackWords = std::map<int64_t, int>;

// For any insn but a call or a jump, after the last of GCC's changes. Never empty.
std::vector<Effect> effects_of_final_insn(const rtx_insn *insn, StackWords &words);

} // namespace dualcarry

#endif
