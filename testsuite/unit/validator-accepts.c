// SPDX-License-Identifier: GPL-3.0-or-later
// The validator proves right code, and the interpreter agrees that it is right.
#include "check/validate.h"
#include "examples.h"
#include "interpret.h"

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
    workspace_free(ws);
    return 0;
}
