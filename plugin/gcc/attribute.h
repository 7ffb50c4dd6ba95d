// The dualcarry attribute. It only marks a function: prepare.h decides what follows.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_ATTRIBUTE_H
#define DUALCARRY_GCC_ATTRIBUTE_H

#include "gcc/gcc-api.h"

namespace dualcarry {

void register_mark_attribute(const char *plugin_name);

bool is_marked(tree fndecl);

} // namespace dualcarry

#endif
