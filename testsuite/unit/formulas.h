// SPDX-License-Identifier: GPL-3.0-or-later
// Spellings of carries, comparisons and products that are respelled before the proof begins.
#ifndef UNIT_FORMULAS_H
#define UNIT_FORMULAS_H

#include "algebra/halves.h"
#include "cases.h"
#include "support/word-size.h"

static const char PRELUDE[] = "a = input rax\n b = input rcx\n x = input rdx\n y = input rbx\n"
                              "z = const 0\n one = const 1\n ones = const 0xffffffffffffffff\n"
                              "half = const 0xffffffff\n "
                              "k = const 0x8000000000001232\n j = const 0x8000000000001231\n"
                              "c = and x one\n";

#define SUM "p _1 = add a b z\n s _2 = add p c z\n"
#define HALVES                                                            \
    "a0 = and a half\n a1 = shr a 32\n b0 = and b half\n b1 = shr b 32\n" \
    "ll _1 = mul a0 b0\n lh _2 = mul a0 b1\n hl _3 = mul a1 b0\n hh _4 = mul a1 b1\n"
#define BY_SELECT                                                            \
    "t = shr ll 32\n u _5 = add lh t z\n v c1 = add u hl z\n p = shr v 32\n" \
    "unit = shl one 32\n raised _6 = add hh unit z\n"

// `r` is the result. Once respelled, no operation `gone` is left.
static const struct Formula {
    const char *name, *text;
    IrOp gone;
} FORMULAS[] = {
    {"a carry by majority",
     SUM "n = xor s ones\n t = and a b\n u = or a b\n v = and u n\n w = or t v\n r = shr w 63",
     IR_SHR},
    {"a carry by one comparison",
     SUM "_3 lt = sub s a z\n _4 gt = sub a s z\n le _5 = sub one gt z\n r = select c le lt",
     IR_SELECT},
    {"a borrow from top bits",
     "d _1 = sub a b z\n t = xor a b\n u = xor d b\n v = or t u\n w = xor a v\n r = shr w 63",
     IR_XOR},
    {"a borrow with a borrow, as a mask",
     "d _1 = sub a b c\n n = xor a ones\n t = and n b\n u = or n b\n v = and u d\n w = or t v\n"
     "r = sar w 63",
     IR_SAR},
    {"a carry of a constant, whose top bit is set",
     "s _1 = add a k z\n n = xor s ones\n w = or a n\n r = shr w 63", IR_SHR},
    {"a comparison of the first limbs that differ",
     "d _1 = sub a b z\n _2 ne = sub z d z\n p = select ne a x\n q = select ne b y\n"
     "_3 lt = sub p q z\n t = select lt k j\n r _4 = add t z z",
     IR_OP_COUNT},
    {"a comparison with constants",
     "_1 gt = sub k a z\n _2 ge = sub j a z\n _3 low = sub j b z\n t = select ge low z\n"
     "u = select gt one t\n r = select u x y",
     IR_OP_COUNT},
    {"a carry that stays unless the sum changed",
     SUM "d = xor s a\n _3 ne = sub z d z\n _4 lt = sub s a z\n r = select ne lt c", IR_SELECT},
    {"a carry from masks of equality and order",
     SUM "d = xor s a\n n _3 = sub z d z\n o = or d n\n t = shr o 63\n eq _4 = add t ones z\n"
         "e _5 = sub s a z\n f = xor e a\n g = or d f\n h = xor s g\n lt = sar h 63\n"
         "u = and eq c\n v = or lt u\n r = and v one",
     IR_OR},
    {"a carry or no borrow",
     "s cf = add a b z\n _1 low = sub a x z\n _2 bf = sub s b low\n ge = xor bf one\n r = or cf ge",
     IR_OR},
    {"a comparison by masks, from the top",
     "_1 lt = sub a b z\n m _2 = sub z lt z\n d = xor a b\n _3 ne = sub z d z\n"
     "eq _4 = add ne ones z\n _5 low = sub x k z\n n _6 = sub z low z\n t = and eq n\n r = or m t",
     IR_OR},
    {"a number doubled by shifts",
     "l = shl a 1\n h = shrd a b 63\n t = shr b 63\n u = xor l h\n r _1 = add u t z", IR_SHR},
    {"the high word of halves, summed in steps",
     HALVES "t = shr ll 32\n u _5 = add lh t z\n v = and u half\n w _6 = add hl v z\n"
            "p = shr u 32\n q = shr w 32\n r _7 = add hh p q",
     IR_SHR},
    {"the high word of halves, summed with carries",
     HALVES "t = shl lh 32\n u = shl hl 32\n v c1 = add ll t z\n w c2 = add v u z\n"
            "p = shr lh 32\n q = shr hl 32\n s _5 = add hh p c1\n r _6 = add s q c2",
     IR_SHR},
    {"the high word of halves, with a carry that selects",
     HALVES BY_SELECT "s = select c1 raised hh\n r _8 = add s p z", IR_SHR},
    {"the high word of halves and a constant, with an addend mixed in",
     "a0 = and a half\n a1 = shr a 32\n k0 = and k half\n k1 = shr k 32\n"
     "ll _1 = mul a0 k0\n lh _2 = mul a0 k1\n hl _3 = mul a1 k0\n hh _4 = mul a1 k1\n"
     "t = shr ll 32\n u _5 = add lh t z\n v = and u half\n w _6 = add hl v z\n"
     "p = shr u 32\n q = shr w 32\n e _7 = sub b hh one\n f _8 = sub p e z\n g _9 = add f q z\n"
     "n = shl u 32\n m = shl hl 32\n l = and ll half\n o _10 = add n m l\n r = xor g o",
     IR_SHR},
};

static inline Region *parse_formula(Workspace *ws, const char *text) {
    return ir_parse(ws, workspace_format(ws, "%s%s\n output rax r", PRELUDE, text));
}

static inline int count_of(const Region *region, IrOp op) {
    int count = 0;
    VEC_EACH (node, region->nodes)
        count += node->op == op;
    return count;
}

static inline void mutate_formula(Region *region) {
    static const IrOp siblings[IR_OP_COUNT] = {
        [IR_ADD] = IR_SUB, [IR_SUB] = IR_ADD, [IR_AND] = IR_OR,
        [IR_OR] = IR_XOR,  [IR_XOR] = IR_AND, [IR_SHR] = IR_SAR};
    Value value = random_below(region->nodes.count);
    Node *node = &region->nodes.at[value];
    if (node->op == IR_CONST)
        node->imm = (node->imm + (uint64_t)random_below(3) - 1) & WORD_MAX;
    else if (siblings[node->op] && one_in(3))
        node->op = siblings[node->op];
    else if (ir_ops[node->op].operands && node->op != IR_SECOND)
        node->in[random_below(ir_ops[node->op].operands)] = random_below(value);
}

// A comparison leaves only the select that it decides.
static inline bool is_respelled(const struct Formula *formula, const Region *after) {
    return formula->gone == IR_OP_COUNT ? count_of(after, IR_SELECT) == 1
                                        : !count_of(after, formula->gone);
}

#endif
