// SPDX-License-Identifier: GPL-3.0-or-later
// Only a row that multiplies and adds, limb after limb, is taken for a plain one.
#include "cases.h"
#include "nest/plain-row.h"

// The variables are the pointers rdi and rsi, the multiplier rdx, and the carry rax.
#define ROW(step, operation, addend, stores, carry)                                       \
    "r = input rdi\n a = input rsi\n b = input rdx\n c = input rax\n zero = const 0\n"    \
    "step = const " step "\n r2 r3 = add r step zero\n a2 a3 = add a step zero\n"         \
    "output rdi r2\n output rsi a2\n output rdx b\n x = load a +0\n low high = mul x b\n" \
    "sum k = add low c zero\n top k2 = add high k zero\n y = load r " addend "\n"         \
    "digit j = " operation " y sum zero\n next j2 = add top j zero\n" stores "\n"         \
    "output rax " carry "\n"

static const struct {
    const char *name, *text;
    bool is_plain;
} CASES[] = {
    {"addmul", ROW("8", "add", "+0", "store r digit +0", "next"), true},
    {"a sum that moves down", ROW("8", "add", "+8", "store r digit +0", "next"), true},
    {"a sum of its own results", ROW("8", "add", "-8", "store r digit +0", "next"), false},
    {"submul", ROW("8", "sub", "+0", "store r digit +0", "next"), false},
    {"every other limb", ROW("16", "add", "+0", "store r digit +0", "next"), false},
    {"downwards", ROW("0xfffffffffffffff8", "add", "+0", "store r digit +0", "next"), false},
    {"a lost carry", ROW("8", "add", "+0", "store r digit +0", "top"), false},
    {"the wrong word stored", ROW("8", "add", "+0", "store r sum +0", "next"), false},
    {"two stores", ROW("8", "add", "+0", "store r digit +0\n store a digit +0", "next"), false},
};

static const PlainRow *row_in(Workspace *ws, const char *text) {
    Loop loop = {.body = ir_parse(ws, text), .most_trips = 1000};
    loop.initial_max[RAX] = UINT64_MAX;
    return find_plain_row(&loop);
}

static void prove(void *row) {
    prove_plain_row(((const PlainRow *)row)->loop.body->ws, row);
}

int main(void) {
    Workspace *ws = workspace_new();
    for (int i = 0; i < COUNT_OF(CASES); i++)
        expect(CASES[i].name, (row_in(ws, CASES[i].text) != NULL) == CASES[i].is_plain);

    const PlainRow right = *row_in(ws, CASES[0].text);
    PlainRow wrong[] = {right, right, right, right, right};
    wrong[0].addends.variable = NO_VARIABLE;
    wrong[1].terms[0].factors.variable = RDI;
    wrong[2].terms[0].carry = RDX;
    wrong[3].results.offset = -8;
    wrong[4].terms[0].multiplier.variable = RAX;
    int refused = 0;
    for (int i = 0; i < COUNT_OF(wrong); i++)
        refused += attempt(ws, prove, &wrong[i]) != NULL;
    expect("no wrong role is proved", refused == COUNT_OF(wrong));
    workspace_free(ws);
    return 0;
}
