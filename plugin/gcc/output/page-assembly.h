// The assembly that GCC would print for an insn of a region.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_PAGE_ASSEMBLY_H
#define DUALCARRY_GCC_OUTPUT_PAGE_ASSEMBLY_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// One string for each instruction. The insn is left as it is.
std::vector<std::string> assembly_of(rtx_insn *insn);

} // namespace dualcarry

#endif
