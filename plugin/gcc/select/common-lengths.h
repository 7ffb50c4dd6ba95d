// A nest of run-time length pays for the set-up of each row. At the few limbs of an elliptic curve
// that is most of its time, so those lengths get versions with no loop.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_COMMON_LENGTHS_H
#define DUALCARRY_GCC_SELECT_COMMON_LENGTHS_H

#include "gcc/select/version.h"

namespace dualcarry {

// One for each value of lengths=, or none if the function is not one whole operation.
std::vector<Version> versions_for_common_lengths(const Version &general);

} // namespace dualcarry

#endif
