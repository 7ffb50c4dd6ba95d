// SPDX-License-Identifier: GPL-3.0-or-later
// The frame of an exported function, at sizes that no kernel reaches.
#include "export/standalone.h"
#include "cases.h"

// Stores to the first and the last slot.
static const char *export_with_slots(Workspace *ws, int slots) {
    Code code = {.slots = slots};
    for (int slot = 0; slot < slots; slot += slots - 1)
        VEC_PUSH(
            ws, code.instructions,
            (Instruction){.op = X86_STORE,
                          .operand = {{OPERAND_SLOT, NO_GPR, slot}, {OPERAND_REGISTER, RDI, 0}},
                          .size = 8,
                          .origin = {-1, 0, NO_VALUE, 0}});
    Standalone function = {.name = "f",
                           .region = region_new(ws),
                           .code = &code,
                           .has_red_zone = true,
                           .frame_base = RSP};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    print_standalone(&function, out);
    fclose(out);
    workspace_adopt(ws, free, text);
    return text;
}

int main(void) {
    Workspace *ws = workspace_new();
    const char *small = export_with_slots(ws, 16);
    expect_phrase("16 slots lie in the red zone", small,
                  "%rdi, -128(%rsp)\n    mov    %rdi, -8(%rsp)");
    expect("and need no frame", !strstr(small, "sub "));

    const char *large = export_with_slots(ws, 1000);
    expect_phrase("a large frame is probed within its first page", large,
                  "$3968, %rsp\n    .cfi_def_cfa_offset 3976\n    orq");
    expect_phrase("its last slot is under the return address", large, "%rdi, 7864(%rsp)");
    expect_phrase("it is released at once", large,
                  "add    $7872, %rsp\n    .cfi_def_cfa_offset 8\n");
    workspace_free(ws);
    return 0;
}
