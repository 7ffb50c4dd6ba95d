// SPDX-License-Identifier: GPL-3.0-or-later
// The instructions whose time does not depend on their operands' values.
#ifndef DUALCARRY_CHECK_TIMING_H
#define DUALCARRY_CHECK_TIMING_H

#include <stdbool.h>

bool has_fixed_timing(const char *mnemonic);

#endif
