// Names, reads and writes the files that describe one function.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_FILES_H
#define DUALCARRY_GCC_OUTPUT_FILES_H

#include "gcc/gcc-api.h"

namespace dualcarry {

std::string symbol_of(tree decl);

// Without the suffix of a dispatch clone: of a function's versions, only one is rewritten.
std::string undispatched_symbol_of(tree fndecl);

// Different symbols get different names, whatever their characters and length.
std::string file_name_for(const std::string &symbol);

// DIR/SOURCE.FUNCTION, to which each dump adds its suffix. No other compilation has the same.
std::string dump_stem_for(tree fndecl);

// Likewise DIR/SOURCE.verdicts, for the compilation as a whole.
std::string dump_stem_for_verdicts();

// Has this compilation remove its earlier dumps.
void register_dumps(const char *plugin_name);

// The file appears whole or not at all. A failure is reported as an error, at the function if
// there is one.
bool write_file(tree fndecl, const std::string &path, const std::function<void(FILE *)> &print);

// Without their line ends. Returns false, with errno set, unless a regular file was read through.
bool read_lines(const std::string &path, std::vector<std::string> &lines);

// In order.
std::vector<std::string> names_in(const std::string &directory);

// While it lasts, parallel compilations keep out of the directory.
class DirectoryLock {
  public:
    explicit DirectoryLock(const std::string &directory);
    DirectoryLock(const DirectoryLock &) = delete;
    DirectoryLock &operator=(const DirectoryLock &) = delete;
    ~DirectoryLock();

  private:
    int descriptor;
};

} // namespace dualcarry

#endif
