// The C text of an export: the comment that opens both files, and the header's declaration.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_EXPORT_HEADER_H
#define DUALCARRY_GCC_OUTPUT_EXPORT_HEADER_H

#include "gcc/output/export-body.h"
#include "gcc/output/paths.h"

namespace dualcarry {

std::string preface_for(const ExportedBody &body, const Provenance &provenance);
std::string declaration_for(const ExportedBody &body);

// Names and paths can neither end the comment nor, by a backslash or trigraph, join two lines.
std::string for_comment(const std::string &text);

std::string export_command();

// An exported file, read back.
struct Preface {
    std::string spelled_source;
    std::string source, object, command; // Empty in a file of the first release.
    std::vector<std::string> substance;  // The contract and the code.

    // Returns whether the lines are an export.
    bool parse(const std::vector<std::string> &lines);
};

} // namespace dualcarry

#endif
