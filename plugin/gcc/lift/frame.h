// Which bytes of the current function's frame no pointer can reach, and where they are live.
//
// Registers have been eliminated, so a local or a spill slot is addressed from rsp or rbp.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_FRAME_H
#define DUALCARRY_GCC_LIFT_FRAME_H

#include "gcc/core-api.h"

namespace dualcarry {

// The locals and spill slots, as seen from one place in the function. Bytes are numbered from the
// lowest address.
struct Locals {
    Gpr base;
    int64_t origin; // Byte 0 is at base + origin.
    int64_t size;
    const_bitmap private_bytes; // Null for all, and then none holds anything on entry.
};

// The register from which locals are addressed.
Gpr frame_base();

// Where the incoming stack arguments start, from frame_base(), unless the stack is realigned.
int64_t arguments_offset();

// As they are on entry to the body, under the current layout.
Locals all_locals();

// Before register allocation: gives a function that multiplies at length some stack words that GCC
// does not use, so that its regions are not left with what GCC happens to have spilled.
unsigned reserve_slots(function *fun);

class Frame {
  public:
    Frame();

    Locals locals_at(const rtx_insn *insn) const;
    void live_before(const rtx_insn *insn, bitmap live) const;
    void live_after(const rtx_insn *insn, bitmap live) const;

  private:
    struct FrameAccess {
        unsigned first, size;
        bool overwrites;
    };
    struct InsnFacts {
        int64_t pushed = 0; // How far rsp is below its usual place, if it is the base.
        size_t first_access = 0, end_of_accesses = 0; // In its block's list.
    };

    void survey_block(basic_block block);
    int64_t survey_insn(rtx_insn *insn, int64_t pushed);
    bool survey_access(const_rtx mem, bool overwrites, int64_t pushed,
                       std::vector<FrameAccess> &list);
    void live_at(const_basic_block block, size_t access, bitmap live) const;
    void solve_liveness();

    Locals locals;
    bool address_escapes = false, understood = true;
    auto_bitmap accessed, spilled, private_bytes;
    std::map<const rtx_insn *, InsnFacts> insns;
    std::vector<auto_bitmap> live_out;
    std::vector<std::vector<FrameAccess>> accesses; // By block, in order; an insn reads first.
};

} // namespace dualcarry

#endif
