// A header that was precompiled without the plugin has lost its marks, so it must not be used.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_PRECOMPILED_H
#define DUALCARRY_GCC_SELECT_PRECOMPILED_H

namespace dualcarry {

// GCC then reads the header itself, as it does when any other option differs.
void reject_foreign_precompiled_headers();

} // namespace dualcarry

#endif
