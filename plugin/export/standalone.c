// SPDX-License-Identifier: GPL-3.0-or-later
// The instructions are printed as they are. Only what GCC would have supplied is made here: the
// frame, with unwind information that is right at every instruction, and the operands' addresses.
#include "export/standalone.h"

#include "driver/listing.h"
#include "x86/print.h"

#include <inttypes.h>

enum {
    RED_ZONE_BYTES = 128,
    PROBE_BYTES = 4096 - RED_ZONE_BYTES,
    CALLEE_SAVED = 1 << RBX | 1 << RBP | 1 << R12 | 1 << R13 | 1 << R14 | 1 << R15,
};

typedef struct {
    const Standalone *function;
    FILE *out;
    bool has_frame_pointer;
    GprSet saved;
    int reserved;   // bytes of slots above rsp
    int first_slot; // from rsp
    int depth;      // of rsp below the canonical frame address, where stack arguments start
    VEC(int64_t) pool;
} Writer;

static const char file_start[] =
    "#if !defined(__x86_64__) || !defined(__LP64__) || !defined(__ELF__)\n"
    "#error \"This file is for the x86-64 System V ABI with ELF.\"\n"
    "#endif\n"
    "\n"
    "    .att_syntax\n"
    "    .text\n"
    "    .p2align 4\n";

// Without these notes, the linker would make the whole program's stack executable and turn CET off.
static const char file_end[] = "\n"
                               "    .section .note.GNU-stack, \"\", @progbits\n"
                               "\n"
                               "    .section .note.gnu.property, \"a\", @note\n"
                               "    .p2align 3\n"
                               "    .long 4, 16, 5          /* sizes; NT_GNU_PROPERTY_TYPE_0 */\n"
                               "    .asciz \"GNU\"\n"
                               "    .long 0xc0000002, 4, 3  /* X86_FEATURE_1_AND: IBT, SHSTK */\n"
                               "    .p2align 3\n";

static void note_stack_change(Writer *writer, int bytes) {
    writer->depth += bytes;
    if (!writer->has_frame_pointer)
        fprintf(writer->out, "    .cfi_def_cfa_offset %d\n", writer->depth);
}

static void push(Writer *writer, Gpr gpr) {
    fprintf(writer->out, "    push   %%%s\n", gpr_name(gpr, 8));
    note_stack_change(writer, 8);
    fprintf(writer->out, "    .cfi_offset %%%s, %d\n", gpr_name(gpr, 8), -writer->depth);
}

static void pop(Writer *writer, Gpr gpr) {
    fprintf(writer->out, "    pop    %%%s\n", gpr_name(gpr, 8));
    note_stack_change(writer, -8);
    fprintf(writer->out, "    .cfi_restore %%%s\n", gpr_name(gpr, 8));
}

static void reserve(Writer *writer, int bytes) {
    if (bytes == 0)
        return;
    fprintf(writer->out, "    %-6s $%d, %%rsp\n", bytes > 0 ? "sub" : "add",
            max_int(bytes, -bytes));
    note_stack_change(writer, bytes);
}

// Touching each page keeps a large frame from stepping over the stack's guard.
static void reserve_slots(Writer *writer) {
    int left = writer->reserved;
    for (; left > PROBE_BYTES; left -= PROBE_BYTES) {
        reserve(writer, PROBE_BYTES);
        fputs("    orq    $0, (%rsp)\n", writer->out);
    }
    reserve(writer, left);
}

static void print_prologue(Writer *writer) {
    fputs("    .cfi_startproc\n    endbr64\n", writer->out);
    if (writer->function->frame_base == RBP) {
        push(writer, RBP);
        fputs("    mov    %rsp, %rbp\n    .cfi_def_cfa_register %rbp\n", writer->out);
        writer->has_frame_pointer = true;
    }
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (gpr_in(writer->saved, gpr))
            push(writer, gpr);
    reserve_slots(writer);
}

static void print_epilogue(Writer *writer) {
    reserve(writer, -writer->reserved);
    for (int gpr = GPR_COUNT - 1; gpr >= 0; gpr--)
        if (gpr_in(writer->saved, gpr))
            pop(writer, gpr);
    if (writer->has_frame_pointer)
        fputs("    pop    %rbp\n    .cfi_def_cfa %rsp, 8\n    .cfi_restore %rbp\n", writer->out);
    fputs("    ret\n    .cfi_endproc\n", writer->out);
}

static int pool_index(Writer *writer, int64_t word) {
    for (int i = 0; i < writer->pool.count; i++)
        if (writer->pool.at[i] == word)
            return i;
    return VEC_PUSH(writer->function->region->ws, writer->pool, word);
}

// Gives a stack operand its address. Returns the text of a pool or symbol operand, or NULL.
static const char *resolve(Writer *writer, Instruction *instruction, Operand *operand) {
    const Standalone *function = writer->function;
    Workspace *ws = function->region->ws;
    if (operand->kind == OPERAND_MEMORY && operand->gpr == function->frame_base) {
        operand->number -= function->arguments_offset;
        operand->number += writer->has_frame_pointer ? 16 : writer->depth;
    } else if (operand->kind == OPERAND_SLOT) {
        *operand = (Operand){OPERAND_MEMORY, RSP, writer->first_slot + 8 * operand->number};
    } else if (operand->kind == OPERAND_POOL) {
        return workspace_format(ws, ".Lconstant%d(%%rip)", pool_index(writer, operand->number));
    } else if (operand->kind == OPERAND_SYMBOL) {
        // This suits a shared library too, and the linker makes it a lea where it can.
        instruction->op = X86_MOV;
        return workspace_format(ws, "%s@GOTPCREL(%%rip)", function->symbols[operand->number]);
    }
    return NULL;
}

static void print_instruction(Writer *writer, Instruction instruction) {
    const Region *region = writer->function->region;
    const char *place = NULL;
    for (int i = 0; i < MOST_OPERANDS; i++) {
        const char *text = resolve(writer, &instruction, &instruction.operand[i]);
        place = text ? text : place;
    }
    print_annotated(region, instruction_assembly(region->ws, &instruction, place),
                    instruction.origin, writer->out);
}

static void print_pool(const Writer *writer) {
    if (writer->pool.count > 0)
        fputs("\n    .section .rodata.cst8, \"aM\", @progbits, 8\n    .p2align 3\n", writer->out);
    for (int i = 0; i < writer->pool.count; i++)
        fprintf(writer->out, ".Lconstant%d:\n    .quad 0x%016" PRIx64 "\n", i,
                (uint64_t)writer->pool.at[i]);
}

void print_standalone(const Standalone *function, FILE *out) {
    const Code *code = function->code;
    const char *name = function->name;
    int below_rsp = function->has_red_zone ? min_int(8 * code->slots, RED_ZONE_BYTES) : 0;
    Writer writer = {.function = function,
                     .out = out,
                     .saved = code_written_registers(code) & (function->preserved | CALLEE_SAVED),
                     .reserved = 8 * code->slots - below_rsp,
                     .first_slot = -below_rsp,
                     .depth = 8};

    fprintf(out, "%s    .%s %s\n", file_start, function->is_weak ? "weak" : "globl", name);
    if (function->is_hidden)
        fprintf(out, "    .hidden %s\n", name);
    fprintf(out, "    .type %s, @function\n%s:\n", name, name);
    print_prologue(&writer);
    fputc('\n', out);
    VEC_EACH (instruction, code->instructions)
        print_instruction(&writer, *instruction);
    fputc('\n', out);
    print_epilogue(&writer);
    fprintf(out, "    .size %s, . - %s\n", name, name);
    print_pool(&writer);
    fputs(file_end, out);
}
