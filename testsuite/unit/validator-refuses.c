// SPDX-License-Identifier: GPL-3.0-or-later
// Each kind of wrong code gets its own complaint. The wrong code is right code with one edit.
#include "check/validate.h"
#include "examples.h"

typedef struct {
    const char *name;
    ExampleName example;
    const char *right, *wrong, *complaint;
} Edit;

static const Edit EDITS[] = {
    {"a dropped carry", PRODUCT, "adc r10 0;", "", "the stored value differs"},
    {"a dropped last carry", PRODUCT, "adox r11 r12;", "", "the stored value differs"},
    {"a swapped flag", PRODUCT, "adox r10 r8", "adcx r10 r8", "the stored value differs"},
    {"a missing flag clear", PRODUCT, "zero r12", "mov r12 0", "reads OF, which is undefined"},
    {"a flag from before the region", PRODUCT, "add r9 rax", "adc r9 rax", "instruction 5 (adc"},
    {"a flag spoilt within a chain", PRODUCT, "adcx r10 rax", "shl r13 1; adcx r10 rax",
     "reads CF, which is undefined"},
    {"an add within an OF chain", PRODUCT, "adcx r10 rax", "adc r10 rax",
     "reads OF, which is undefined"},
    {"a wrong register", PRODUCT, "adox r10 r8", "adox r10 r13", "the stored value differs"},
    {"swapped halves", PRODUCT, "mulx r11 rax", "mulx rax r11", "the stored value differs"},
    {"a wrong limb", PRODUCT, "mov rdx [rcx+8]", "mov rdx [rcx+0]", "the stored value differs"},
    {"a load past the operand", PRODUCT, "mov rdx [rcx+8]", "mov rdx [rcx+16]",
     "loads from a place that the source does not load"},
    {"an unused load of a new place", PRODUCT, "zero r12", "mov r12 [rdi+0]; zero r12",
     "loads from a place that the source does not load"},
    {"a load through a clobbered pointer", PRODUCT, "mov rdx [rcx+8]", "mov rdx [rdx+8]",
     "loads from a place that the source does not load"},
    {"a store above a load that it may alias", PRODUCT, "store slot:1 r8", "store [rdi+0] r8",
     "loads after a store that may overwrite"},
    {"a load above a store that it may alias", RELOAD, "store [rdi+0] rcx; sub rax [rsi+0]",
     "sub rax [rsi+0]; store [rdi+0] rcx", "at the exit, rax differs"},
    {"a load below a store that it may alias", RELOAD, "sub rax [rsi+0]; store [rdx+0] r8",
     "store [rdx+0] r8; sub rax [rsi+0]", "loads after a store that may overwrite"},
    {"stores that may alias, swapped", RELOAD, "store [rdi+0] rcx", "store [rdx+0] r8",
     "stores before an earlier store that may alias it"},
    {"a clobbered output", PRODUCT, "zero r12", "zero rbx; zero r12", "at the exit, rbx differs"},
    {"a clobbered live register", PRODUCT, "zero r12", "zero r15; zero r12",
     "is written but is not a usable register"},
    {"a live register clobbered by a low half", PRODUCT, "zero r12", "mulx rax rbp rax; zero r12",
     "operand 2 that is written but is not a usable register"},
    {"an undefined slot", PRODUCT, "mov r8 slot:1", "mov r8 slot:0",
     "reads slot 0, which is undefined"},
    {"a missing store", PRODUCT, "store [rdi+16] r10;", "", "+16 is missing"},
    {"an extra store", PRODUCT, "store [rdi+24] r11", "store [rdi+24] r11; store [rdi+32] r12",
     "stores to a place that the source does not store"},
    {"a repeated store", PRODUCT, "store [rdi+24] r11", "store [rdi+24] r11; store [rdi+24] r11",
     "more often than the source"},
    {"a reversed condition", REDUCTION, "cmovnc", "cmovc", "at the exit, r8 differs"},
    {"a wrong constant", REDUCTION, "fc2f", "fc2e", "at the exit, rax differs"},
    {"a load that is too wide", NARROW, " size:4", "", "loads from a place"},
    {"a store that is too wide", NARROW, "size:2", "size:4", "stores to a place"},
    {"a wrong low byte", NARROW, "-2", "-3", "the stored value differs"},
    {"a symbol that the source lacks", NARROW, "mov", "symbol rax symbol:0; mov",
     "names a symbol that the source does not"},
    {"a borrow lost on one input in 2^64", RARE_BORROW, "; sbb r8 0", "",
     "at the exit, r8 is not proved equal"},
};

static const char *edited_code(Workspace *ws, const Edit *edit) {
    const char *code = EXAMPLES[edit->example].code;
    const char *place = strstr(code, edit->right);
    if (!place)
        return code;
    return workspace_format(ws, "%.*s%s%s", (int)(place - code), code, edit->wrong,
                            place + strlen(edit->right));
}

static void refuses_early_load(Workspace *ws) {
    const Region *source =
        ir_parse(ws, EXAMPLE_INPUTS "store r x 0\n v = load r 7 size 1\n output rax v\n");
    const Code *code = assemble(ws, "mov rax [rdi+7] size:1; store [rdi+0] rcx", 0);
    expect_phrase("a load above a store that overlaps one byte",
                  validate(source, (Cuts){0}, &EXAMPLE_TARGET, code), "loads before a store");
}

// Repeating one long sum spends the budget without taking much memory.
static void survives_refusal_in_algebra(Workspace *ws) {
    Region *source = region_new(ws);
    Value zero = ir_const(source, 0);
    Value total = ir_leaf(source, IR_INPUT, RAX);
    for (int symbol = 0; symbol < 200; symbol++)
        total = ir_add(source, total, ir_leaf(source, IR_SYMBOL, symbol), zero).low;
    for (int repeat = 0; repeat < 50000; repeat++)
        source->outputs[RAX] =
            ir_append(source, (Node){.op = IR_ADD, .in = {total, total, zero}}).low;
    expect_phrase("algebra beyond its budget",
                  validate(source, (Cuts){0}, &EXAMPLE_TARGET, assemble(ws, "", 0)), "budget");
}

int main(void) {
    Workspace *ws = workspace_new();
    for (int i = 0; i < COUNT_OF(EDITS); i++) {
        const Region *source = ir_parse(ws, EXAMPLES[EDITS[i].example].source);
        const Code *code = assemble(ws, edited_code(ws, &EDITS[i]), EXAMPLE_SLOTS);
        expect_phrase(EDITS[i].name, validate(source, (Cuts){0}, &EXAMPLE_TARGET, code),
                      EDITS[i].complaint);
    }
    refuses_early_load(ws);
    survives_refusal_in_algebra(ws);
    workspace_free(ws);
    return 0;
}
