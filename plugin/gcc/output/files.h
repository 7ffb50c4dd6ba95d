// Names and writes the files that describe one function.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_FILES_H
#define DUALCARRY_GCC_OUTPUT_FILES_H

#include "gcc/gcc-api.h"

namespace dualcarry {

std::string symbol_of(tree decl);

// Different symbols get different names, whatever their characters and length.
std::string file_name_for(const std::string &symbol);

// DIR/SOURCE.FUNCTION, to which each dump adds its suffix.
std::string dump_stem_for(tree fndecl);

// The file appears whole or not at all, so parallel compilations may write the same one. A failure
// is reported as an error at the function.
void write_file(tree fndecl, const std::string &path, const std::function<void(FILE *)> &print);

} // namespace dualcarry

#endif
