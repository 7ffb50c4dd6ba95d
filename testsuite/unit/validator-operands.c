// SPDX-License-Identifier: GPL-3.0-or-later
// Instructions that cannot be encoded, or that the target forbids, are refused even where their
// results are dead.
#include "check/validate.h"
#include "examples.h"

static const struct {
    const char *code, *complaint;
} MALFORMED[] = {
    {"frobnicate rax", "unknown operation"},
    {"adcx rax 1", "operand 2 that is of the wrong kind"},
    {"add [rdi+0] rax", "operand 1 that is of the wrong kind"},
    {"add rax", "operand 2 that is of the wrong kind"},
    {"not rax rcx", "operand 2 that is of the wrong kind"},
    {"mov rax symbol:0", "operand 2 that is of the wrong kind"},
    {"store pool:1 rax", "operand 1 that is of the wrong kind"},
    {"lea rax slot:0", "operand 2 that is of the wrong kind"},
    {"shrd rax [rsi+0] 1", "operand 2 that is of the wrong kind"},
    {"store slot:0 pool:1", "two memory operands"},
    {"mov rax r16", "names no register"},
    {"mov rax [r16+0]", "names no register"},
    {"add rax 0x80000000", "out of range"},
    {"and rax -0x80000001", "out of range"},
    {"store slot:0 0xffffffff", "out of range"},
    {"imul_by rax rcx 0x80000000", "out of range"},
    {"shl rax 0", "out of range"},
    {"shr rax 64", "out of range"},
    {"shrd rax rcx 64", "out of range"},
    {"bt rax 64", "out of range"},
    {"bt rax -1", "out of range"},
    {"lea rax [rcx+0x80000000]", "displacement out of range"},
    {"lea rax [rcx+0] rdx*3", "scale"},
    {"lea rax [rcx+0] rsp*1", "cannot be an index"},
    {"xchg rax rbp", "not a usable register"},
    {"store slot:2 rax", "not a reserved slot"},
    {"store slot:-1 rax", "not a reserved slot"},
    {"mov rax rcx size:4", "size of 4 bytes"},
    {"store slot:0 rax size:4", "size of 4 bytes"},
    {"add rax [rsi+0] size:4", "size of 4 bytes"},
    {"mov rax [rsi+0] size:3", "size of 3 bytes"},
};

static const char *complaint_about(Workspace *ws, const char *code, Target target) {
    return validate(region_new(ws), (Cuts){0}, &target, assemble(ws, code, EXAMPLE_SLOTS));
}

int main(void) {
    Workspace *ws = workspace_new();
    for (int i = 0; i < COUNT_OF(MALFORMED); i++)
        expect_phrase(MALFORMED[i].code, complaint_about(ws, MALFORMED[i].code, EXAMPLE_TARGET),
                      MALFORMED[i].complaint);
    report("operands at their limits",
           complaint_about(ws,
                           "add rax 0x7fffffff; store slot:1 -0x80000000; shl rax 63; bt rax 63;"
                           "lea rax [rsp-0x80000000] rbp*8",
                           EXAMPLE_TARGET));

    const Target bare = {.usable = 0xffff, .most_slots = EXAMPLE_SLOTS};
    expect_phrase("a pool that the target lacks", complaint_about(ws, "mov rax pool:1", bare),
                  "constant pool");
    Target older = bare;
    older.sets = SETS_BMI2;
    expect_phrase("ADX that it lacks", complaint_about(ws, "zero rax; adox rax rcx", older),
                  "lacks");
    older.sets = SETS_BASELINE;
    expect_phrase("BMI2 that it lacks", complaint_about(ws, "mulx rax rcx rsi", older), "lacks");
    older.usable &= ~gpr_bit(RDX);
    expect_phrase("a mul without rdx", complaint_about(ws, "mul rcx", older), "not both usable");
    expect_phrase("a write to rsp", complaint_about(ws, "add rsp 8", bare), "not a usable");
    expect_phrase("more slots than the target has",
                  complaint_about(ws, "", (Target){.most_slots = 1}), "reserves 2 slots");
    expect_phrase("fewer slots than none",
                  validate(region_new(ws), (Cuts){0}, &bare, assemble(ws, "", -1)), "reserves -1");
    workspace_free(ws);
    return 0;
}
