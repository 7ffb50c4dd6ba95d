// GCC puts the name of the source before an asm, in quotes but not escaped. The plugin's asms go
// without that line where the name would break the assembly.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_LINE_MARKERS_H
#define DUALCARRY_GCC_OUTPUT_LINE_MARKERS_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// The location, or none if the assembler would misread its file's name.
location_t location_for_asm(location_t location);

// Sees to every asm that starts with the plugin's comment, once GCC has no more to say about it.
void register_line_markers();

} // namespace dualcarry

#endif
