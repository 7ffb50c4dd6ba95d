// SPDX-License-Identifier: GPL-3.0-or-later
// A register that no waiting move reads can be written now. When none is left, the rest are cycles,
// and an exchange shortens one.
#include "sched/moves.h"

static bool is_waiting(const Gpr *source, Gpr gpr) {
    return source[gpr] != NO_GPR && source[gpr] != gpr;
}

static bool is_read(const Gpr *source, Gpr gpr) {
    for (Gpr other = 0; other < GPR_COUNT; other++)
        if (source[other] == gpr)
            return true;
    return false;
}

static Gpr next_destination(const Gpr *source) {
    Gpr on_cycle = NO_GPR;
    for (Gpr gpr = 0; gpr < GPR_COUNT; gpr++) {
        if (is_waiting(source, gpr) && !is_read(source, gpr))
            return gpr;
        if (is_waiting(source, gpr))
            on_cycle = gpr;
    }
    return on_cycle;
}

void emit_parallel_move(Workspace *ws, Code *code, const Gpr source[GPR_COUNT]) {
    Gpr waiting[GPR_COUNT];
    for (Gpr gpr = 0; gpr < GPR_COUNT; gpr++)
        waiting[gpr] = source[gpr];
    for (Gpr to; (to = next_destination(waiting)) != NO_GPR;) {
        Gpr from = waiting[to];
        VEC_PUSH(ws, code->instructions,
                 (Instruction){is_read(waiting, to) ? X86_XCHG : X86_MOV,
                               {register_operand(to), register_operand(from)},
                               8,
                               outside_sums(-1)});
        waiting[to] = NO_GPR;
        for (Gpr gpr = 0; gpr < GPR_COUNT; gpr++)
            if (waiting[gpr] == to)
                waiting[gpr] = from;
    }
}
