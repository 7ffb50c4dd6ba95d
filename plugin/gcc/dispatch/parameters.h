// Where the arguments of the current function are on entry. It must be RTL already.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_DISPATCH_PARAMETERS_H
#define DUALCARRY_GCC_DISPATCH_PARAMETERS_H

#include "gcc/core-api.h"

namespace dualcarry {

struct Parameter {
    unsigned index;
    bool is_integer; // Else a pointer.
    Gpr gpr;         // Or NO_GPR, and then it is on the stack.
    int64_t offset;  // From rsp.
};

std::vector<Parameter> word_parameters();

} // namespace dualcarry

#endif
