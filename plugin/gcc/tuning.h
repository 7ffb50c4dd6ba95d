// Which processor model judges the current function's code.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_TUNING_H
#define DUALCARRY_GCC_TUNING_H

#include "gcc/core-api.h"

namespace dualcarry {

// The cpu option if it is given, else the model for the function's -mtune.
CpuId current_cpu();

// That the current function may use.
InstructionSets current_sets();

} // namespace dualcarry

#endif
