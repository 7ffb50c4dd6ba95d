// SPDX-License-Identifier: GPL-3.0-or-later
// Carries, comparisons and products of halves are respelled before the proof begins. So each right
// formula must be found, and none of its mutants may be changed in meaning.
#include "algebra/halves.h"
#include "cases.h"

static const char PRELUDE[] = "a = input rax\n b = input rcx\n x = input rdx\n y = input rbx\n"
                              "z = const 0\n one = const 1\n ones = const 0xffffffffffffffff\n"
                              "half = const 0xffffffff\n k = const 0x1234\n j = const 0x1233\n"
                              "c = and x one\n";

#define SUM "p _1 = add a b z\n s _2 = add p c z\n"
#define HALVES                                                            \
    "a0 = and a half\n a1 = shr a 32\n b0 = and b half\n b1 = shr b 32\n" \
    "ll _1 = mul a0 b0\n lh _2 = mul a0 b1\n hl _3 = mul a1 b0\n hh _4 = mul a1 b1\n"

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
    {"a comparison of the first limbs that differ",
     "d _1 = sub a b z\n _2 ne = sub z d z\n p = select ne a x\n q = select ne b y\n"
     "_3 lt = sub p q z\n t = select lt k j\n r _4 = add t z z",
     IR_OP_COUNT},
    {"a comparison with constants",
     "_1 gt = sub k a z\n _2 ge = sub j a z\n _3 low = sub j b z\n t = select ge low z\n"
     "u = select gt one t\n r = select u x y",
     IR_OP_COUNT},
    {"the high word of halves, summed in steps",
     HALVES "t = shr ll 32\n u _5 = add lh t z\n v = and u half\n w _6 = add hl v z\n"
            "p = shr u 32\n q = shr w 32\n r _7 = add hh p q",
     IR_SHR},
    {"the high word of halves, summed with carries",
     HALVES "t = shl lh 32\n u = shl hl 32\n v c1 = add ll t z\n w c2 = add v u z\n"
            "p = shr lh 32\n q = shr hl 32\n s _5 = add hh p c1\n r _6 = add s q c2",
     IR_SHR},
};

static Region *parse(Workspace *ws, const struct Formula *formula) {
    return ir_parse(ws, workspace_format(ws, "%s%s\n output rax r", PRELUDE, formula->text));
}

static uint64_t result_on(const Region *region, const uint64_t *registers) {
    uint64_t numbers[256] = {0};
    if (region->nodes.count > COUNT_OF(numbers))
        refuse(region->ws, "the region has grown");
    for (Value value = 0; value < region->nodes.count; value++)
        if (ir_node(region, value)->op == IR_INPUT)
            numbers[value] = registers[ir_node(region, value)->imm];
    ir_evaluate(region, numbers);
    return numbers[region->outputs[RAX]];
}

// The inputs are often equal, or next to each other or to a constant.
static bool agree(const Region *before, const Region *after) {
    for (int run = 0; run < 400; run++) {
        uint64_t registers[4];
        fill_operand(registers, COUNT_OF(registers));
        for (int i = 0; i < COUNT_OF(registers); i++) {
            uint64_t near[] = {0x1234, ANY_OF(registers), ~ANY_OF(registers), UINT64_C(1) << 63};
            if (one_in(2))
                registers[i] = ANY_OF(near) + (uint64_t)random_below(3) - 1;
        }
        if (result_on(before, registers) != result_on(after, registers))
            return false;
    }
    return true;
}

static int count_of(const Region *region, IrOp op) {
    int count = 0;
    VEC_EACH (node, region->nodes)
        count += node->op == op;
    return count;
}

static void mutate(Region *region) {
    static const IrOp siblings[IR_OP_COUNT] = {
        [IR_ADD] = IR_SUB, [IR_SUB] = IR_ADD, [IR_AND] = IR_OR,
        [IR_OR] = IR_XOR,  [IR_XOR] = IR_AND, [IR_SHR] = IR_SAR};
    Value value = random_below(region->nodes.count);
    Node *node = &region->nodes.at[value];
    if (node->op == IR_CONST)
        node->imm += (uint64_t)random_below(3) - 1;
    else if (siblings[node->op] && one_in(3))
        node->op = siblings[node->op];
    else if (ir_ops[node->op].operands && node->op != IR_SECOND)
        node->in[random_below(ir_ops[node->op].operands)] = random_below(value);
}

static void check_mutant(void *argument) {
    Trial *trial = argument;
    Region *region = parse(trial->ws, &ANY_OF(FORMULAS));
    for (int changes = 1 + random_below(3); changes > 0; changes--)
        mutate(region);
    trial->subject = region;
    if (!agree(region, join_halves(ir_simplify(region))))
        refuse(trial->ws, "the respelled region gives another result");
}

int main(void) {
    Workspace *ws = workspace_new();
    for (int i = 0; i < COUNT_OF(FORMULAS); i++) {
        const Region *before = parse(ws, &FORMULAS[i]);
        const Region *after = join_halves(ir_simplify(before));
        // A comparison leaves only the select that it decides.
        bool is_respelled = FORMULAS[i].gone == IR_OP_COUNT ? count_of(after, IR_SELECT) == 1
                                                            : !count_of(after, FORMULAS[i].gone);
        expect(FORMULAS[i].name, is_respelled && agree(before, after));
    }
    workspace_free(ws);
    check_property("mutants keep their meaning", 3000, check_mutant);
    return 0;
}
