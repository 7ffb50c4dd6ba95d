// Says in words which memory a whole body touches, and which overlaps its code rules out.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_EXPORT_CONTRACT_H
#define DUALCARRY_GCC_OUTPUT_EXPORT_CONTRACT_H

#include "gcc/output/export-body.h"

namespace dualcarry {

struct Contract {
    std::vector<std::string> accesses; // Such as "a: reads bytes 0 to 31".
    std::vector<std::string> aliasing; // Such as "r must not overlap a".
};

Contract contract_of(const ExportedBody &body);

} // namespace dualcarry

#endif
