// Chooses the functions to rewrite: those marked or named, the callers of marked inline functions,
// and under `auto` those that look like multiplies. Only the ones that pass their trial are
// changed.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_SELECT_H
#define DUALCARRY_GCC_SELECT_SELECT_H

#include "gcc/gcc-api.h"

namespace dualcarry {

void register_selection();

} // namespace dualcarry

#endif
