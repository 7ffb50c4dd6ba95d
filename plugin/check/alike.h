// SPDX-License-Identifier: GPL-3.0-or-later
// The proof starts from the simplified region, so simplification is checked here, on numbers.
#ifndef DUALCARRY_CHECK_ALIKE_H
#define DUALCARRY_CHECK_ALIKE_H

#include "ir/ir.h"

// Whether both leave the same registers and memory on each sample, with their pointers apart.
bool regions_run_alike(const Region *a, const Region *b);

// Refuses unless they do.
void check_simplification(const Region *before, const Region *after);

#endif
