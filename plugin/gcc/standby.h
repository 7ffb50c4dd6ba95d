// Makes a crash cost only the rewrite.
//
// After a crash the compiler's memory cannot be trusted. So a copy of the process is forked
// beforehand, and sleeps. If the work fails, the copy wakes and finishes the compilation without
// it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_STANDBY_H
#define DUALCARRY_GCC_STANDBY_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// Returns "", and the caller does the work and then calls dismiss_standby. If the compiler crashes
// or gives up in between, this returns again, with a reason to keep GCC's code. All is then as it
// was at the call, the assembly and the diagnostics too.
std::string post_standby();
void dismiss_standby();

} // namespace dualcarry

#endif
