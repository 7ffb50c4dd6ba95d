// The C text of an export: the comment that opens both files, and the header's declaration.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_EXPORT_HEADER_H
#define DUALCARRY_GCC_OUTPUT_EXPORT_HEADER_H

#include "gcc/output/export-body.h"

namespace dualcarry {

std::string preface_for(const ExportedBody &body);
std::string declaration_for(const ExportedBody &body);

// Whether the file is absent, or its preface names the function's source.
bool may_replace(tree fndecl, const std::string &path);

} // namespace dualcarry

#endif
