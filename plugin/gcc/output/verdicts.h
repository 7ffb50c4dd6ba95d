// Under dump=DIR, leaves what became of this compilation's functions for dualcarry-index.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_VERDICTS_H
#define DUALCARRY_GCC_OUTPUT_VERDICTS_H

#include "gcc/report/entry.h"

namespace dualcarry {

// As DIR/SOURCE.verdicts.json, unless there are none.
void write_verdicts(const std::vector<Entry> &entries);

} // namespace dualcarry

#endif
