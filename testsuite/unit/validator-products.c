// SPDX-License-Identifier: GPL-3.0-or-later
// Rows on two carry chains are proved equal to products of any size, under the cuts of recognise().
#include "algebra/sums.h"
#include "assemble.h"
#include "check/validate.h"
#include "interpret.h"
#include "products.h"

static void append(Workspace *ws, Code *code, const char *text) {
    const Code *more = assemble(ws, text, 0);
    VEC_EACH (instruction, more->instructions)
        VEC_PUSH(ws, code->instructions, *instruction);
}

// The total lives in slots, and r8 holds the high word of the product before.
static Code *rows_in_slots(Workspace *ws, int a_limbs, int b_limbs) {
    Code *code = assemble(ws, "mov rcx rdx", a_limbs + b_limbs);
    for (int i = 0; i < a_limbs; i++)
        append(ws, code, workspace_format(ws, "store slot:%d 0", i));
    for (int row = 0; row < b_limbs; row++) {
        append(ws, code, workspace_format(ws, "mov rdx [rcx+%d]; zero r8", 8 * row));
        for (int i = 0; i < a_limbs; i++)
            append(ws, code,
                   workspace_format(ws,
                                    "mulx r10 rax [rsi+%d]; adcx rax slot:%d; adox rax r8;"
                                    "store slot:%d rax; mov r8 r10",
                                    8 * i, row + i, row + i));
        append(ws, code,
               workspace_format(ws, "adcx r8 pool:0; adox r8 pool:0; store slot:%d r8",
                                row + a_limbs));
    }
    for (int i = 0; i < code->slots; i++)
        append(ws, code, workspace_format(ws, "mov rax slot:%d; store [rdi+%d] rax", i, 8 * i));
    return code;
}

static const Target TARGET = {.usable = 1 << RAX | 1 << RCX | 1 << RDX | 1 << R8 | 1 << R10,
                              .most_slots = 2 * MOST_LIMBS,
                              .has_pool = true};

static const char *complaint_about(Workspace *ws, const Kernel *kernel) {
    const Region *source = kernel_region(ws, kernel);
    const Code *code = rows_in_slots(ws, kernel->a_limbs, kernel->b_limbs);
    const char *complaint = validate(source, recognise(source)->cuts, &TARGET, code);
    return complaint || code_agrees(source, &TARGET, code, 20) ? complaint : "wrong code is proved";
}

int main(void) {
    static const Kernel kernels[] = {
        {"1x1 by rows", KERNEL_ROWS, 1, 1},       {"4x4 by rows", KERNEL_ROWS, 4, 4},
        {"2x7 by rows", KERNEL_ROWS, 2, 7},       {"16x16 by rows", KERNEL_ROWS, 16, 16},
        {"6x3 by columns", KERNEL_COLUMNS, 6, 3}, {"16x16 by columns", KERNEL_COLUMNS, 16, 16},
    };
    Workspace *ws = workspace_new();
    for (int i = 0; i < COUNT_OF(kernels); i++)
        report(kernels[i].name, complaint_about(ws, &kernels[i]));
    expect_phrase("a true product is not proved for a source that loses a carry",
                  complaint_about(ws, &(Kernel){"", KERNEL_LOST_CARRY, 4, 4}), "the stored value");
    workspace_free(ws);
    return 0;
}
