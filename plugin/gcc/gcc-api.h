// GCC's internal headers, in the one order that compiles. Every file of the GCC layer includes
// this first and no other GCC header.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_GCC_API_H
#define DUALCARRY_GCC_GCC_API_H

// GCC poisons names that the standard headers use, so it has to include them itself.
#define INCLUDE_ALGORITHM
#define INCLUDE_FUNCTIONAL
#define INCLUDE_MAP
#define INCLUDE_MEMORY
#define INCLUDE_SET
#define INCLUDE_STRING
#define INCLUDE_VECTOR
#include <memory> // GCC 11 does not know INCLUDE_MEMORY.
#include <optional>

// GCC's headers do not include what they depend on: sorting them breaks the build.
// clang-format off
#include "gcc-plugin.h"

// Common ground.
#include "backend.h"
#include "target.h"
#include "rtl.h"
#include "tree.h"
#include "gimple.h"
#include "cfganal.h"
#include "cfghooks.h"
#include "cfgloop.h"
#include "df.h"
#include "memmodel.h"
#include "tm_p.h"
#include "stringpool.h"
#include "attribs.h"
#include "ssa.h"
#include "cgraph.h"
#include "ipa-utils.h"
#include "diagnostic.h"
#include "context.h"
#include "pass_manager.h"
#include "tree-pass.h"
#include "opts.h"
#include "toplev.h"
#include "fold-const.h"
#include "langhooks.h"
#include "version.h"
#include "dump-context.h"

// GIMPLE.
#include "gimple-iterator.h"
#include "gimple-fold.h"
#include "gimplify.h"
#include "tree-cfg.h"
#include "tree-cfgcleanup.h"
#include "tree-dfa.h"
#include "tree-eh.h"
#include "tree-inline.h"
#include "tree-into-ssa.h"
#include "tree-ssa.h"
#include "tree-ssa-loop.h"
#include "tree-ssa-loop-niter.h"
#include "tree-scalar-evolution.h"
#include "tree-ssa-loop-manip.h"

// RTL.
#include "insn-config.h"
#include "insn-codes.h"
#include "insn-constants.h"
#include "insn-flags.h"
#include "regs.h"
#include "emit-rtl.h"
#include "recog.h"
#include "function-abi.h"
#include "alias.h"
#include "cfgrtl.h"
#include "calls.h"
#include "explow.h"
#include "output.h"
#include "debug.h"
#include "rtl-iter.h"
#include "varasm.h"
// clang-format on

#include "bversion.h"

// What differs between the versions of GCC.

#if BUILDING_GCC_MAJOR < 12
// These stand in as codes that only debug information has.
constexpr rtx_code UMUL_HIGHPART = DEBUG_IMPLICIT_PTR, SMUL_HIGHPART = DEBUG_PARAMETER_REF;

inline void suppress_warning(gimple *stmt, opt_code) {
    gimple_set_no_warning(stmt, true);
}
#endif

// What -w sets.
inline bool &warnings_are_off() {
#if BUILDING_GCC_MAJOR < 14
    return global_dc->dc_inhibit_warnings;
#else
    return global_dc->m_inhibit_warnings;
#endif
}

// As an interrupt handler does.
inline bool saves_every_register(const function *fun) {
#if BUILDING_GCC_MAJOR < 14
    return fun->machine->no_caller_saved_registers;
#else
    return fun->machine->call_saved_registers == TYPE_NO_CALLER_SAVED_REGISTERS;
#endif
}

#endif
