// The C core's headers, and its registers in GCC's numbering. Only rewrite_region may be given work
// that can refuse, since a refusal is a longjmp and must not cross a C++ frame.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_CORE_API_H
#define DUALCARRY_GCC_CORE_API_H

#include "gcc/gcc-api.h"

extern "C" {
#include "cost/margins.h"
#include "driver/partition.h"
#include "driver/pipeline.h"
#include "export/standalone.h"
#include "page/page.h"
#include "x86/print.h"
}

namespace dualcarry {

using OwnedWorkspace = std::unique_ptr<Workspace, decltype(&workspace_free)>;

inline OwnedWorkspace make_workspace() {
    return {workspace_new(), workspace_free};
}

inline unsigned regno_of(int gpr) {
    static constexpr unsigned regnos[GPR_COUNT] = {
        AX_REG, CX_REG, DX_REG,  BX_REG,  SP_REG,  BP_REG,  SI_REG,  DI_REG,
        R8_REG, R9_REG, R10_REG, R11_REG, R12_REG, R13_REG, R14_REG, R15_REG};
    return regnos[gpr];
}

// NO_GPR for any other kind of register.
inline Gpr gpr_of(unsigned regno) {
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (regno_of(gpr) == regno)
            return static_cast<Gpr>(gpr);
    return NO_GPR;
}

inline GprSet gprs_in(const HARD_REG_SET &registers) {
    GprSet set = 0;
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (TEST_HARD_REG_BIT(registers, regno_of(gpr)))
            set |= gpr_bit(gpr);
    return set;
}

// Symbols may then be out of reach of rip.
inline bool is_large_code_model() {
    return ix86_cmodel == CM_LARGE || ix86_cmodel == CM_LARGE_PIC;
}

inline int size_of(machine_mode mode) {
    return GET_MODE_SIZE(mode).to_constant();
}

inline int bits_of(machine_mode mode) {
    return 8 * size_of(mode);
}

} // namespace dualcarry

#endif
