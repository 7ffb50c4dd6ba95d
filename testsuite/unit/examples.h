// SPDX-License-Identifier: GPL-3.0-or-later
// Regions with hand-written right code. Between them they use every operation.
#ifndef UNIT_EXAMPLES_H
#define UNIT_EXAMPLES_H

#include "assemble.h"

typedef struct {
    const char *name, *source, *code;
} Example;

enum {
    EXAMPLE_SLOTS = 2
};

static const Target EXAMPLE_TARGET = {
    .usable = 0xffff & ~(1 << RSP | 1 << RBP | 1 << R15), .most_slots = 4, .has_pool = true};

#define EXAMPLE_INPUTS                                               \
    "r = input rdi\n a = input rsi\n b = input rdx\n p = input r9\n" \
    "x = input rcx\n y = input r8\n 0 = const 0\n 1 = const 1\n"

typedef enum {
    PRODUCT,
    REDUCTION,
    RELOAD,
    NARROW,
    RARE_BORROW
} ExampleName;

static const Example EXAMPLES[] = {
    // The source takes its products by columns, and the code by rows on two chains.
    [PRODUCT] =
        {"a 2x2 product",
         EXAMPLE_INPUTS
         "a0 = load a 0\n a1 = load a 8\n b0 = load b 0\n b1 = load b 8\n"
         "l00 h00 = mul a0 b0\n l01 h01 = mul a0 b1\n"
         "l10 h10 = mul a1 b0\n l11 h11 = mul a1 b1\n"
         "s1 c1 = add h00 l01 0\n s2 c2 = add h01 0 c1\n"
         "r1 c3 = add s1 l10 0\n t2 t3 = add s2 h10 c3\n"
         "r2 c4 = add t2 l11 0\n r3 c5 = add t3 h11 c4\n"
         "store r l00 0\n store r r1 8\n store r r2 16\n store r r3 24\n output rbx x\n",
         "mov rbx rcx; mov rcx rdx; mov rdx [rcx+0]; mulx r9 r8 [rsi+0]; mulx r10 rax [rsi+8];"
         "add r9 rax; adc r10 0; store slot:1 r8; mov rdx [rcx+8]; zero r12;"
         "mulx r8 rax [rsi+0]; adcx r9 rax; adox r10 r8; mulx r11 rax [rsi+8]; adcx r10 rax;"
         "adox r11 r12; adcx r11 r12; mov r8 slot:1;"
         "store [rdi+0] r8; store [rdi+8] r9; store [rdi+16] r10; store [rdi+24] r11"},
    [REDUCTION] = {"a conditional subtraction by masks, as cmov",
                   EXAMPLE_INPUTS "m0 = const 0xfffffffefffffc2f\n ones = const -1\n"
                                  "d0 b0 = sub x m0 0\n d1 b1 = sub y ones b0\n"
                                  "keep k = sub 0 b1 0\n take = xor keep ones\n"
                                  "k0 = and x keep\n t0 = and d0 take\n r0 = or k0 t0\n"
                                  "e1 = xor y d1\n f1 = and e1 keep\n r1 = xor d1 f1\n"
                                  "output rax r0\n output r8 r1\n",
                   "mov rax rcx; mov rdx r8; sub rax pool:0xfffffffefffffc2f; sbb rdx -1;"
                   "cmovc rax rcx; cmovnc r8 rdx"},
    [RELOAD] = {"loads on both sides of a store that may alias them",
                EXAMPLE_INPUTS "before = load a 0\n store r x 0\n after = load a 0\n store b y 0\n"
                               "d w = sub before after 0\n output rax d\n",
                "mov rax [rsi+0]; store [rdi+0] rcx; sub rax [rsi+0]; store [rdx+0] r8"},
    [NARROW] = {"narrow accesses, whose upper bytes do not matter",
                EXAMPLE_INPUTS
                "w = load a 4 size 4\n low = const 0xffff\n t = and x low\n n = const -2\n"
                "store r t 2 size 2\n store r n 8 size 1\n output rax w\n",
                "mov rax [rsi+4] size:4; store [rdi+8] -2 size:1; store [rdi+2] rcx size:2"},
    [RARE_BORROW] = {"a borrow that only one input makes",
                     EXAMPLE_INPUTS
                     "key = const 0x243f6a8885a308d3\n t = xor x key\n"
                     "d0 b0 = sub t 1 0\n d1 b1 = sub y 0 b0\n output rcx d0\n output r8 d1\n",
                     "mov rax 0x243f6a8885a308d3; xor rcx rax; sub rcx 1; sbb r8 0"},
    {"nothing to do", EXAMPLE_INPUTS "v = load a 0\n output rcx x\n", ""},
    {"a baseline multiply",
     EXAMPLE_INPUTS "v = load a 0\n l h = mul x v\n output rax l\n output rdx h\n",
     "mov rax rcx; mul [rsi+0]"},
    {"a low half", EXAMPLE_INPUTS "m = const 0xffffffff\n v = and x m\n output rax v\n",
     "low_half rax rcx"},
    {"an exchange", EXAMPLE_INPUTS "output rcx y\n output r8 x\n", "xchg rcx r8"},
    {"carries saved from both flags",
     EXAMPLE_INPUTS "s c = add x y 0\n t d = add s a 0\n u e = add c d 0\n"
                    "output rcx t\n output rax u\n",
     "zero rax; zero rbx; adox rcx rsi; adcx rcx r8; setc rax; adox rbx rbx; lea rax [rax+0] "
     "rbx*1"},
    {"setc keeps the upper bytes",
     EXAMPLE_INPUTS "s c = add x y 0\n m = const -256\n h = and y m\n v = or h c\n output r8 v\n",
     "add rcx r8; setc r8"},
    {"a mask keeps CF",
     EXAMPLE_INPUTS "d w = sub x y 0\n m k = sub 0 w 0\n e f = sub a b w\n"
                    "output rax m\n output rsi e\n",
     "sub rcx r8; mask rax; sbb rsi rdx"},
    {"a select on a bit",
     EXAMPLE_INPUTS "t = shr x 5\n v = select t y a\n w = select y x b\n"
                    "output rsi v\n output rdx w\n",
     "bt rcx 5; cmovc rsi r8; bt r8 0; cmovc rdx rcx"},
    {"mulx into one register", EXAMPLE_INPUTS "l h = mul b x\n output rdx h\n", "mulx rdx rdx rcx"},
    {"low products",
     EXAMPLE_INPUTS "k = const -19\n l h = mul x y\n m n = mul l k\n output rax m\n",
     "imul rcx r8; imul_by rax rcx -19"},
    {"a multiply as shifts",
     EXAMPLE_INPUTS "k = const 0x100000000\n l h = mul x k\n output rcx l\n output rax h\n",
     "mov rax rcx; shl rcx 32; shr rax 32"},
    {"a scaled index",
     EXAMPLE_INPUTS "k = const 9\n l h = mul x k\n d w = sub l 1 0\n output rax d\n",
     "lea rax [rcx-1] rcx*8"},
    {"a double shift and a signed one",
     EXAMPLE_INPUTS "l = shr x 51\n h = shl y 13\n v = or l h\n s = sar y 7\n"
                    "output rcx v\n output r8 s\n",
     "shrd rcx r8 51; sar r8 7"},
    {"a double shift to the left",
     EXAMPLE_INPUTS "l = shr x 51\n h = shl y 13\n v = or l h\n output r8 v\n", "shld r8 rcx 13"},
    {"a complement and a negation",
     EXAMPLE_INPUTS "n w = sub 0 x 0\n m v = sub 0 y 1\n output rcx n\n output r8 m\n",
     "neg rcx; not r8"},
    {"logic", EXAMPLE_INPUTS "u = and x y\n v = or u a\n w = xor v b\n output r8 w\n",
     "and r8 rcx; or r8 rsi; xor r8 rdx"},
    {"a symbol and a moved pointer", EXAMPLE_INPUTS "s = symbol 3\n v = load s 16\n store r v 8\n",
     "symbol rax symbol:3; mov rax [rax+16]; lea rdi [rdi+40]; store [rdi-32] rax"},
    {"accesses reordered and repeated where they cannot alias",
     EXAMPLE_INPUTS "v = load p 0 group 2\n s c = add v v 0\n store r x 0 group 1\n"
                    "store r y 8 group 1\n output rax s\n distinct 1 2\n",
     "store [rdi+8] r8; mov rax [r9+0]; store [rdi+0] rcx; add rax [r9+0]"},
};

#endif
