// SPDX-License-Identifier: GPL-3.0-or-later
// What a loop costs once it is under way, for a row of typical length. `products` are one trip's.
#ifndef DUALCARRY_LOOP_ESTIMATE_H
#define DUALCARRY_LOOP_ESTIMATE_H

#include "loop/blocks.h"

enum {
    TYPICAL_PRODUCTS = 16
};

Cost loop_code_cost(Workspace *ws, CpuId cpu, const LoopCode *code, int products);

// GCC has not made its code yet, so this gives it one instruction for each operation, and no
// spills.
Cost loop_source_cost(CpuId cpu, const Loop *loop, int products);

#endif
