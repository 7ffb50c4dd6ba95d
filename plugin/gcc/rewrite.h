// The RTL pass that hands each prepared function's regions to the core, commits the code that comes
// back and reports the verdict.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REWRITE_H
#define DUALCARRY_GCC_REWRITE_H

namespace dualcarry {

void register_rewrite();

} // namespace dualcarry

#endif
