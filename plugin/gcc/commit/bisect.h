// Counts a compilation's rewrites, so that bisect= can let only some of them through.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_COMMIT_BISECT_H
#define DUALCARRY_GCC_COMMIT_BISECT_H

namespace dualcarry {

// Call it once for each rewrite that is ready to commit. Returns why it must not be, or null.
const char *bisection_refusal();

} // namespace dualcarry

#endif
