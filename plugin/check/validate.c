// SPDX-License-Identifier: GPL-3.0-or-later
// Three steps, any of which may refuse: the instructions are well formed; executing them on the
// source's values gives claims; the claims are proved.
#include "check/validate.h"

#include "check/machine.h"
#include "check/operands.h"

typedef struct {
    Workspace *ws;
    const Region *source;
    Cuts cuts;
    const Target *target;
    const Code *code;
} Validation;

void check_well_formed(Workspace *ws, const Target *target, const Code *code) {
    if (code->slots < 0 || code->slots > target->most_slots)
        refuse(ws, "the code reserves %d slots, but the target has %d", code->slots,
               target->most_slots);
    for (int i = 0; i < code->instructions.count; i++) {
        const Instruction *instruction = &code->instructions.at[i];
        if ((unsigned)instruction->op >= X86_OP_COUNT)
            refuse(ws, "instruction %d has an unknown operation", i);
        const char *fault = operands_fault(ws, instruction, target, code->slots);
        if (fault)
            refuse(ws, "instruction %d (%s) %s", i, x86_ops[instruction->op].mnemonic, fault);
    }
}

static void run_validation(void *argument) {
    const Validation *validation = argument;
    check_well_formed(validation->ws, validation->target, validation->code);
    Proof *proof =
        proof_new(validation->ws, validation->source, validation->cuts, validation->code);
    machine_run(proof);
    proof_settle(proof);
}

const char *validate(const Region *source, Cuts cuts, const Target *target, const Code *code) {
    Validation validation = {workspace_child(source->ws), source, cuts, target, code};
    const char *complaint = attempt(validation.ws, run_validation, &validation);
    workspace_empty(validation.ws);
    return complaint;
}
