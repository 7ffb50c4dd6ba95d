// Replaces a region's insns with the code that was proved equal to them.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_COMMIT_COMMIT_H
#define DUALCARRY_GCC_COMMIT_COMMIT_H

#include "gcc/lift/regions.h"

namespace dualcarry {

// Returns null, or the reason why GCC cannot take the code, in which case nothing has changed.
const char *commit(const Candidate &candidate, const Code &code);

} // namespace dualcarry

#endif
