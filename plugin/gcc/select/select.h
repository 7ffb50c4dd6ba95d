// Chooses what to rewrite: the functions that are marked or named, those into which GCC inlines
// them, and under `auto` those that are mostly multiplies. Only a version that wins its trial is
// made.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_SELECT_H
#define DUALCARRY_GCC_SELECT_SELECT_H

namespace dualcarry {

void register_selection(const char *plugin_name);

} // namespace dualcarry

#endif
