// Puts exports into their directory without losing a file that something else put there.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_EXPORT_DIRECTORY_H
#define DUALCARRY_GCC_OUTPUT_EXPORT_DIRECTORY_H

#include "gcc/output/export-body.h"

namespace dualcarry {

// Writes NAME.S and NAME.h for the current function. Returns why not, or nothing.
std::string store_export(const ExportedBody &body, const std::string &assembly);

// Warns of the files that this very command exported before, and has now passed over.
void report_stale_exports();

} // namespace dualcarry

#endif
