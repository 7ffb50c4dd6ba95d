// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/proof.h"

#include "check/samples.h"
#include "x86/print.h"

Proof *proof_new(Workspace *ws, const Region *source, Cuts cuts, const Code *code) {
    Region *region = region_copy(ws, source);
    Proof *proof = NEW(ws, Proof);
    *proof = (Proof){.ws = ws,
                     .source = source,
                     .code = code,
                     .region = region,
                     .normal = normal_new(ws, region, cuts),
                     .instruction = AT_EXIT};
    return proof;
}

static const char *instruction_name(const Proof *proof, int index) {
    return workspace_format(proof->ws, "instruction %d (%s)", index,
                            instruction_text(proof->ws, &proof->code->instructions.at[index]));
}

void proof_complain(const Proof *proof, const char *fault) {
    refuse(proof->ws, "%s %s", instruction_name(proof, proof->instruction), fault);
}

// A cut names a word only from there on, so the name and the word it stands for are one identity.
const Form *proof_identity(Proof *proof, Value value) {
    const Form *residue = normal_residue(proof->normal, value);
    const Atom *atom = form_as_atom(residue);
    return atom && atom->kind == ATOM_CUT ? atom->argument : residue;
}

void proof_claim(Proof *proof, Value actual, Value expected, const char *subject) {
    if (actual != expected)
        VEC_PUSH(proof->ws, proof->claims, (Claim){actual, expected, proof->instruction, subject});
}

static const char *name_of_claim(const Proof *proof, const Claim *claim) {
    const char *place =
        claim->instruction == AT_EXIT ? "the exit" : instruction_name(proof, claim->instruction);
    return workspace_format(proof->ws, "at %s, %s", place, claim->subject);
}

static bool is_proved(Proof *proof, const Claim *claim) {
    return proof_identity(proof, claim->actual) == proof_identity(proof, claim->expected);
}

void proof_settle(Proof *proof) {
    // A counterexample tells wrong code from right code that the algebra cannot follow.
    const Claim *refuted = first_refuted_claim(proof);
    if (refuted && is_proved(proof, refuted))
        fail_internally(proof->ws, "%s is wrong on a sample, yet the algebra proves it",
                        name_of_claim(proof, refuted));
    if (refuted)
        refuse(proof->ws, "%s differs from the source's", name_of_claim(proof, refuted));
    VEC_EACH (claim, proof->claims)
        if (!is_proved(proof, claim))
            refuse(proof->ws, "%s is not proved equal to the source's",
                   name_of_claim(proof, claim));
}
