// SPDX-License-Identifier: GPL-3.0-or-later
#include "loop/blocks.h"

#include "x86/print.h"

#include <inttypes.h>

const Block *loop_main_block(const LoopCode *code) {
    const Block *longest = code->blocks.at;
    VEC_EACH (block, code->blocks)
        if (block->trips > longest->trips)
            longest = block;
    return longest;
}

GprSet loop_code_written(const LoopCode *code) {
    GprSet written = gpr_bit(COUNTER);
    VEC_EACH (block, code->blocks)
        written |= code_written_registers(&block->code);
    return written;
}

GprSet loop_code_mentioned(const LoopCode *code) {
    GprSet mentioned = gpr_bit(COUNTER);
    VEC_EACH (block, code->blocks)
        VEC_EACH (instruction, block->code.instructions) {
            Effect effect = instruction_effect(instruction);
            mentioned |= effect.reads | effect.writes | effect.address;
        }
    return mentioned & ~(unsigned)FLAGS;
}

GprSet loop_code_fixed(const LoopCode *code) {
    GprSet fixed = gpr_bit(RDX);
    VEC_EACH (block, code->blocks)
        if (block->ending == END_JRCXZ)
            fixed |= gpr_bit(COUNTER);
    return fixed;
}

typedef struct {
    Workspace *ws;
    bool intel;
    const char *counter, *counter_byte;
    const char *label; // a block's number follows
    const char *newline;
} Dialect;

static const char *with_number(const Dialect *dialect, const char *mnemonic, const char *reg,
                               uint64_t number) {
    if (dialect->intel)
        return workspace_format(dialect->ws, "%-6s %s, %" PRIu64, mnemonic, reg, number);
    return workspace_format(dialect->ws, "%-6s $%" PRIu64 ", %s", mnemonic, number, reg);
}

static const char *test_text(const Dialect *dialect, uint64_t mask) {
    if (mask == UINT64_MAX)
        return workspace_format(dialect->ws, "test   %s, %s", dialect->counter, dialect->counter);
    return with_number(dialect, "test", dialect->counter_byte, mask);
}

static const char *then_jump(const Dialect *dialect, const char *before, const char *mnemonic,
                             int target) {
    return workspace_format(dialect->ws, "%s%s%-6s %s%d", before, dialect->newline, mnemonic,
                            dialect->label, target);
}

static const char *ending_text(const Dialect *dialect, const Block *block, int next) {
    Workspace *ws = dialect->ws;
    const char *counter = dialect->counter;
    switch (block->ending) {
    case END_SHIFT:
        return with_number(dialect, "shr", counter, block->number);
    case END_TEST:
        return then_jump(dialect, test_text(dialect, block->number), "jz", block->target);
    case END_DEC:
        return then_jump(dialect, workspace_format(ws, "dec    %s", counter), "jnz", block->target);
    case END_JRCXZ: {
        const char *count = workspace_format(
            ws, dialect->intel ? "lea    %s, [%s-1]" : "lea    -1(%s), %s", counter, counter);
        return then_jump(dialect, then_jump(dialect, count, "jrcxz", next), "jmp", block->target);
    }
    default:
        return NULL;
    }
}

static bool is_jumped_to(const LoopCode *code, int index) {
    VEC_EACH (block, code->blocks)
        if ((block_jumps(block) && block->target == index) ||
            (block->ending == END_JRCXZ && block + 1 - code->blocks.at == index))
            return true;
    return false;
}

static int most_bytes_of_branch(const Block *block) {
    if (block->ending == END_JRCXZ)
        return 11;
    return block->ending == END_TEST && block->number != UINT64_MAX ? 10 : 9;
}

typedef VEC(char) Text;

static void append(Workspace *ws, Text *text, const char *first, const char *second) {
    for (const char *c = first; *c; c++)
        VEC_PUSH(ws, *text, *c);
    for (const char *c = second; *c; c++)
        VEC_PUSH(ws, *text, *c);
}

const char *loop_code_template(Workspace *ws, const LoopCode *code, bool intel, bool aligns,
                               const int operands[GPR_COUNT]) {
    // GCC makes %= a number that is unique to each copy of an asm.
    const Dialect dialect = {ws,
                             intel,
                             workspace_format(ws, "%%q%d", operands[COUNTER]),
                             workspace_format(ws, "%%b%d", operands[COUNTER]),
                             ".Ldualcarry%=_",
                             "\n\t"};
    Text text = {0};
    append(ws, &text, LOOP_COMMENT, "");
    for (int i = 0; i <= code->blocks.count; i++) {
        const Block *block = i < code->blocks.count ? &code->blocks.at[i] : NULL;
        if (aligns && block && block_jumps(block) && block->target == i)
            append(ws, &text, dialect.newline, ".p2align 4");
        if (is_jumped_to(code, i))
            append(ws, &text, "\n", workspace_format(ws, "%s%d:", dialect.label, i));
        if (!block)
            break;
        VEC_EACH (instruction, block->code.instructions)
            append(ws, &text, dialect.newline,
                   instruction_on_operands(ws, instruction, intel, operands));
        // After a branch that crosses or ends on 32 bytes, Skylake decodes the slow way.
        if (aligns && block_jumps(block))
            append(ws, &text, dialect.newline,
                   workspace_format(ws, ".p2align 5,,%d", most_bytes_of_branch(block)));
        if (block->ending != END_PLAIN)
            append(ws, &text, dialect.newline, ending_text(&dialect, block, i + 1));
    }
    VEC_PUSH(ws, text, '\0');
    return text.at;
}

static void print_flag_use(const LoopCode *code, const char *flag, FlagUse use, FILE *out) {
    if (use.holds == HOLDS_ZERO)
        fprintf(out, "; %s is clear", flag);
    else if (use.holds != HOLDS_ANYTHING)
        fprintf(out, "; %%%s %s %s%s", gpr_name(code->setting.home[use.variable], 8),
                use.holds == HOLDS_BIT ? "is in" : "lacks", use.is_inverted ? "1 - " : "", flag);
}

void loop_code_print(Workspace *ws, const LoopCode *code, FILE *out) {
    const Dialect dialect = {ws, false, "%rcx", "%cl", "block", "\n    "};
    for (int i = 0; i < code->blocks.count; i++) {
        const Block *block = &code->blocks.at[i];
        fprintf(out, "block%d: # trips: %d", i, block->trips);
        print_flag_use(code, "CF", block->entry.cf, out);
        print_flag_use(code, "OF", block->entry.of, out);
        fputc('\n', out);
        VEC_EACH (instruction, block->code.instructions)
            fprintf(out, "    %s\n", instruction_text(ws, instruction));
        if (block->ending != END_PLAIN)
            fprintf(out, "    %s\n", ending_text(&dialect, block, i + 1));
    }
    fprintf(out, "block%d:\n", code->blocks.count);
}
