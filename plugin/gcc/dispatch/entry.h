// Leads the calls of a function to its versions.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_DISPATCH_ENTRY_H
#define DUALCARRY_GCC_DISPATCH_ENTRY_H

#include "gcc/select/version.h"

namespace dualcarry {

void register_entries(const char *plugin_name);

// `body` is a clone. One for all arguments, or for a common length, is reached from the
// function's entry. One for other constants is called in the function's place, and jumps back to it
// on a processor without ADX.
void lead_calls_to(cgraph_node *body, const Version &version);

} // namespace dualcarry

#endif
