// Wraps finished code in one volatile asm, so that no later pass can come between its carries.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_COMMIT_ASM_H
#define DUALCARRY_GCC_COMMIT_ASM_H

#include "gcc/lift/regions.h"

namespace dualcarry {

// Where the code's stack words are, from frame_base().
struct FramePlacement {
    std::vector<int64_t> slot_offsets;
    int64_t argument_shift = 0; // Added to the offsets that the code itself has from that register.
};

// The asm's pattern, or null if it would have more operands than GCC allows.
rtx make_asm(const Candidate &candidate, const Code &code, const FramePlacement &placement);

} // namespace dualcarry

#endif
