// SPDX-License-Identifier: GPL-3.0-or-later
// An instruction is spelled as a mnemonic and operands in Intel's order, which AT&T syntax
// reverses.
#include "x86/print.h"

#include <inttypes.h>

typedef struct {
    Workspace *ws;
    bool intel;
    const char *register_prefix;
    const char *place;   // NULL to describe it by number
    const int *operands; // by register: the asm operand that stands for it; NULL to name it
} Style;

typedef struct {
    const char *mnemonic;
    const char *operand[MOST_OPERANDS]; // ends at the first NULL
} Spelling;

static const char *register_text(const Style *style, Gpr gpr, int size) {
    static const char modifiers[] = {[1] = 'b', [2] = 'w', [4] = 'k', [8] = 'q'};
    if (style->operands)
        return workspace_format(style->ws, "%%%c%d", modifiers[size], style->operands[gpr]);
    return workspace_format(style->ws, "%s%s", style->register_prefix, gpr_name(gpr, size));
}

static const char *immediate_text(const Style *style, int64_t number) {
    const char *prefix = style->intel ? "" : "$";
    if (number < 256 && number >= INT32_MIN)
        return workspace_format(style->ws, "%s%" PRId64, prefix, number);
    return workspace_format(style->ws, "%s0x%" PRIx64, prefix, (uint64_t)number);
}

static const char *address_text(const Style *style, const Operand *address, const Operand *index) {
    Workspace *ws = style->ws;
    const char *inside = register_text(style, address->gpr, 8);
    if (index)
        inside = workspace_format(ws, style->intel ? "%s+%s*%" PRId64 : "%s,%s,%" PRId64, inside,
                                  register_text(style, index->gpr, 8), index->number);
    if (address->number == 0)
        return workspace_format(ws, style->intel ? "[%s]" : "(%s)", inside);
    if (style->intel)
        return workspace_format(ws, "[%s%+" PRId64 "]", inside, address->number);
    return workspace_format(ws, "%" PRId64 "(%s)", address->number, inside);
}

static const char *place_text(const Style *style, const Operand *operand) {
    if (style->place)
        return style->place;
    if (operand->kind == OPERAND_POOL)
        return workspace_format(style->ws, "pool[0x%" PRIx64 "]", (uint64_t)operand->number);
    return workspace_format(style->ws, "%s%" PRId64,
                            operand->kind == OPERAND_SLOT ? "slot" : "symbol", operand->number);
}

static const char *operand_text(const Style *style, const Operand *operand, int size) {
    static const char *const widths[] = {[1] = "BYTE", [2] = "WORD", [4] = "DWORD", [8] = "QWORD"};
    switch (operand->kind) {
    case OPERAND_NONE:
        return NULL;
    case OPERAND_REGISTER:
        return register_text(style, operand->gpr, size);
    case OPERAND_IMMEDIATE:
        return immediate_text(style, operand->number);
    case OPERAND_MEMORY: {
        const char *address = address_text(style, operand, NULL);
        return style->intel ? workspace_format(style->ws, "%s PTR %s", widths[size], address)
                            : address;
    }
    default:
        return place_text(style, operand);
    }
}

// Writing the low half of a register clears the high half, and has a shorter encoding.
static Spelling spell_move(const Style *style, const Operand *to, const Operand *from, int size) {
    const char *mnemonic = "mov";
    int written = 8;
    if (from->kind == OPERAND_IMMEDIATE) {
        if ((uint64_t)from->number <= UINT32_MAX)
            written = 4;
        else if (!fits_immediate((uint64_t)from->number))
            mnemonic = "movabs";
    } else if (size < 8) {
        written = 4;
        if (size < 4)
            mnemonic = style->intel ? "movzx" : size == 1 ? "movzbl" : "movzwl";
    }
    return (Spelling){mnemonic,
                      {operand_text(style, to, written), operand_text(style, from, size)}};
}

static Spelling spell_store(const Style *style, const Operand *to, Operand from, int size) {
    static const char *const sized[] = {[1] = "movb", [2] = "movw", [4] = "movl", [8] = "movq"};
    bool immediate = from.kind == OPERAND_IMMEDIATE;
    if (immediate && size < 8)
        from.number &= (INT64_C(1) << (8 * size)) - 1;
    return (Spelling){immediate && !style->intel ? sized[size] : "mov",
                      {operand_text(style, to, size), operand_text(style, &from, size)}};
}

static Spelling spell(const Style *style, const Instruction *instruction) {
    const X86OpInfo *info = &x86_ops[instruction->op];
    const Operand *operand = instruction->operand;
    Spelling spelling = {.mnemonic = info->mnemonic};
    switch (instruction->op) {
    case X86_MOV:
        return spell_move(style, &operand[0], &operand[1], instruction->size);
    case X86_STORE:
        return spell_store(style, &operand[0], operand[1], instruction->size);
    case X86_LEA:
        spelling.operand[0] = operand_text(style, &operand[0], 8);
        spelling.operand[1] = address_text(
            style, &operand[1], operand[2].kind == OPERAND_REGISTER ? &operand[2] : NULL);
        break;
    case X86_ZERO:
    case X86_MASK:
        spelling.operand[0] = operand_text(style, &operand[0], instruction->op == X86_ZERO ? 4 : 8);
        spelling.operand[1] = spelling.operand[0];
        break;
    case X86_MUL: // in memory, its one operand has no size in AT&T syntax
        spelling.mnemonic = style->intel ? "mul" : "mulq";
        spelling.operand[0] = operand_text(style, &operand[0], 8);
        break;
    case X86_LOW_HALF:
        for (int i = 0; i < 2; i++)
            spelling.operand[i] = operand_text(style, &operand[i], 4);
        break;
    case X86_SETC:
        spelling.operand[0] = operand_text(style, &operand[0], 1);
        break;
    default:
        for (int i = 0; i < MOST_OPERANDS && info->operands[i]; i++)
            spelling.operand[i] = operand_text(style, &operand[i], 8);
    }
    return spelling;
}

static const char *line_text(const Style *style, const Instruction *instruction) {
    Spelling spelling = spell(style, instruction);
    const char *list = spelling.operand[0];
    for (int i = 1; i < MOST_OPERANDS && spelling.operand[i]; i++)
        list = style->intel ? workspace_format(style->ws, "%s, %s", list, spelling.operand[i])
                            : workspace_format(style->ws, "%s, %s", spelling.operand[i], list);
    return workspace_format(style->ws, "%-6s %s", spelling.mnemonic, list);
}

const char *instruction_assembly(Workspace *ws, const Instruction *instruction, const char *place) {
    return line_text(&(Style){ws, false, "%", place, NULL}, instruction);
}

const char *instruction_text(Workspace *ws, const Instruction *instruction) {
    return instruction_assembly(ws, instruction, NULL);
}

const char *instruction_template(Workspace *ws, const Instruction *instruction, bool intel,
                                 const char *place) {
    return line_text(&(Style){ws, intel, intel ? "" : "%%", place, NULL}, instruction);
}

const char *instruction_on_operands(Workspace *ws, const Instruction *instruction, bool intel,
                                    const int operands[GPR_COUNT]) {
    return line_text(&(Style){.ws = ws, .intel = intel, .operands = operands}, instruction);
}
