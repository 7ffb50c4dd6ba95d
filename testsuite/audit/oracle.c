/* Usage: oracle [LENGTH...]   Succeeds if TESTED behaves as PLAIN, with arrays apart and in place.
 * With lengths they are rows, and their result counts too. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "../lib/operands.h"

#ifndef TESTED
#define TESTED tested
#define PLAIN plain
#endif

enum {
    MARGIN = 8,
    WORDS = 40,
    TRIALS = 100000
};

typedef uint64_t kernel(uint64_t *r, const uint64_t *a, uintptr_t b_or_length, uint64_t factor);
kernel TESTED, PLAIN;

/* Calls with noise in the other registers and the flags, and traps unless the saved ones survive.
 */
uint64_t call_among_noise(uint64_t *r, const uint64_t *a, uintptr_t b_or_length, uint64_t factor,
                          kernel *function, uint64_t noise);
__asm__(".pushsection .text\n"
        "call_among_noise:\n"
        ".irp saved, rbx, rbp, r12, r13, r14, r15, r9\n push %\\saved\n .endr\n"
        ".irp any, rbx, rbp, r12, r13, r14, r15, rax, r10, r11\n"
        "  mov %r9, %\\any\n rol $5, %r9\n"
        ".endr\n"
        "add %r10, %r9\n call *%r8\n pop %r9\n"
        ".irp saved, rbx, rbp, r12, r13, r14, r15\n"
        "  cmp %r9, %\\saved\n jne 1f\n rol $5, %r9\n"
        ".endr\n"
        ".irp saved, r15, r14, r13, r12, rbp, rbx\n pop %\\saved\n .endr\n"
        "ret\n"
        "1: ud2\n"
        ".popsection");

static bool agree(int layout, const char *length) {
    uint64_t memory[2][3][WORDS];
    uint64_t results[2];
    uint64_t factor;
    fill_operand(&factor, 1);
    for (int i = 0; i < 3; i++)
        fill_operand(memory[0][i], WORDS);
    memcpy(memory[1], memory[0], sizeof memory[0]);
    for (int side = 0; side < 2; side++) {
        uint64_t *r = memory[side][0] + MARGIN;
        uint64_t *a = layout & 1 ? r : memory[side][1] + MARGIN;
        uint64_t *b = layout & 2 ? r : memory[side][2] + MARGIN;
        results[side] = call_among_noise(r, a, length ? strtoul(length, NULL, 10) : (uintptr_t)b,
                                         factor, side ? TESTED : PLAIN, random_word());
    }
    return !memcmp(memory[0], memory[1], sizeof memory[0]) && (!length || results[0] == results[1]);
}

int main(int argc, char **argv) {
    for (int trial = 0; trial < TRIALS; trial++)
        if (!agree(trial % 4, argc > 1 ? argv[1 + trial / 4 % (argc - 1)] : NULL))
            return 1;
    return 0;
}
