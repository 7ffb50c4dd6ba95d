// SPDX-License-Identifier: GPL-3.0-or-later
// The validator proves right code, and the interpreter agrees that it is right.
#include "check/validate.h"
#include "examples.h"
#include "interpret.h"

static void accepts_word_named_late(Workspace *ws) {
    const Region *source = ir_parse(
        ws, EXAMPLE_INPUTS "s c = add x y a\n t d = add a y x\n output rcx s\n output r8 t\n");
    bool *is_cut = NEW_ARRAY(ws, bool, source->nodes.count);
    is_cut[source->outputs[R8]] = true;
    const Code *code = assemble(ws, "add rcx rsi; add rcx r8; mov r8 rcx", 0);
    report("a word that is cut only at its second spelling",
           validate(source, (Cuts){is_cut, source->nodes.count}, &EXAMPLE_TARGET, code));
}

int main(void) {
    Workspace *ws = workspace_new();
    bool is_used[X86_OP_COUNT] = {false};
    for (int i = 0; i < COUNT_OF(EXAMPLES); i++) {
        const Example *example = &EXAMPLES[i];
        const Region *source = ir_parse(ws, example->source);
        const Code *code = assemble(ws, example->code, EXAMPLE_SLOTS);
        report(example->name, code_agrees(source, &EXAMPLE_TARGET, code, 200)
                                  ? validate(source, (Cuts){0}, &EXAMPLE_TARGET, code)
                                  : "the example is wrong");
        VEC_EACH (instruction, code->instructions)
            is_used[instruction->op] = true;
    }
    expect("the examples use every operation", !memchr(is_used, false, sizeof is_used));
    accepts_word_named_late(ws);
    workspace_free(ws);
    return 0;
}
