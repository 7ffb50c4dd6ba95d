// SPDX-License-Identifier: GPL-3.0-or-later
// With words of 4 bits, the steps that come before the proof keep the result for every input.
#define WORD_BITS 4
#include "../formulas.h"
#include "../random-region.h"
#include "ir/comparisons.h"
#include "ir/serial.h"
#include "shrink.h"

enum {
    INPUTS = 3,
    MOST_VALUES = 512
};

// Each would be respelled if one condition were forgotten.
static const char *const TRAPS[] = {
    // An addend of at most 2 may be odd.
    "h = shr b 63\n t _1 = add c h z\n s cf = add a t z\n e = xor t one\n"
    "_2 odd = sub e one z\n r = or cf odd",
    // A sum that is taken for an unknown still has its own carry.
    "s cf = add a c z\n t of = add a s c\n r = or cf of",
    // Only for a bit is x ^ 1 the same as 1 - x.
    "e = shr a 1\n f = shr b 1\n h = shr x 1\n g = xor h one\n s cf = add e f g\n r = and cf one",
    // With a borrow, 0 - a is no negation.
    "n _1 = sub z a c\n m = or b x\n d = xor n m\n _2 ne = sub z d z\n _3 lt = sub a b z\n"
    "t = or ne lt\n r = select t k j",
    // A select looks at the low bit, and not at whether the word is zero.
    "d = xor a b\n _1 ne = sub z d z\n _2 lt = sub a b z\n e = xor x k\n _3 ne2 = sub z e z\n"
    "_4 lt2 = sub x k z\n p = select x one z\n t = select ne2 lt2 p\n u = select ne lt t\n"
    "r = select u k j",
    // A short shift keeps part of the high half.
    "a0 = and a half\n a1 = shr a 32\n t = shl a 1\n l _1 = add t a0 z\n h _2 = add a1 a1 a1\n"
    "p = shl h 32\n low _3 = add l p z\n q = shr l 32\n u _4 = add h q z\n high = shr u 32\n"
    "r = xor high low",
    // The arms differ by more than the carry.
    HALVES BY_SELECT "more _7 = add raised a0 z\n s = select c1 more hh\n r _8 = add s p z",
    // Another product of the same word.
    HALVES "l h = mul a x\n s _5 = add l one z\n r = xor s ll",
    // The result is a bit only because the top limb is always zero.
    "_1 top = mul c c\n p _2 = mul a b\n q _3 = mul a x\n s cf = add p q c\n"
    "t _4 = add top cf z\n two = const 2\n r = and t two",
};

// `digits` has a word for each input.
static void evaluate_on(const Region *region, unsigned digits, uint64_t numbers[MOST_VALUES]) {
    if (region->nodes.count > MOST_VALUES)
        refuse(region->ws, "the region has grown");
    for (Value value = 0; value < region->nodes.count; value++)
        if (ir_node(region, value)->op == IR_INPUT)
            numbers[value] = digits >> ir_node(region, value)->imm * WORD_BITS & WORD_MAX;
    ir_evaluate(region, numbers);
}

// Visits each number whose bits lie within the mask, and ends on zero.
static unsigned next_within(unsigned digits, unsigned mask) {
    return (digits - mask) & mask;
}

static unsigned digits_read_by(const Region *region) {
    const bool *live = ir_live_values(region);
    unsigned mask = 0;
    for (Value value = 0; value < region->nodes.count; value++)
        if (live[value] && ir_node(region, value)->op == IR_INPUT)
            mask |= WORD_MAX << ir_node(region, value)->imm * WORD_BITS;
    return mask;
}

static void check_equal(Trial *trial, const Region *before, const Region *after) {
    trial->subject = before;
    uint64_t old[MOST_VALUES];
    uint64_t new[MOST_VALUES];
    unsigned mask = digits_read_by(before);
    unsigned digits = 0;
    do {
        evaluate_on(before, digits, old);
        evaluate_on(after, digits, new);
        if (old[before->outputs[RAX]] != new[after->outputs[RAX]])
            refuse(trial->ws, "the result changes on the inputs %#x", digits);
    } while ((digits = next_within(digits, mask)));
}

static void check_formula(void *argument) {
    Trial *trial = argument;
    const struct Formula *formula = &FORMULAS[trial->number % COUNT_OF(FORMULAS)];
    const Region *region = shrunk(parse_formula(trial->ws, formula->text), INPUTS);
    const Region *after = join_halves(ir_simplify(region));
    check_equal(trial, region, after);
    if (!is_respelled(formula, after))
        refuse(trial->ws, "%s is not found", formula->name);
}

static void check_trap(void *argument) {
    Trial *trial = argument;
    const char *text = TRAPS[trial->number % COUNT_OF(TRAPS)];
    const Region *region = shrunk(parse_formula(trial->ws, text), INPUTS);
    check_equal(trial, region, join_halves(ir_simplify(region)));
}

static void check_mutant(void *argument) {
    Trial *trial = argument;
    const char *text = one_in(4) ? ANY_OF(TRAPS) : ANY_OF(FORMULAS).text;
    Region *region = shrunk(parse_formula(trial->ws, text), INPUTS);
    for (int changes = 1 + random_below(2); changes > 0; changes--)
        mutate_formula(region);
    check_equal(trial, region, join_halves(ir_simplify(region)));
}

static uint64_t any_number(void) {
    const uint64_t usual[] = {0, 0, 1, WORD_MAX, WORD_MAX >> 1, random_word() & WORD_MAX};
    return ANY_OF(usual);
}

static Value any_limb(Region *region) {
    return one_in(3) ? ir_const(region, one_in(2) ? any_number() : random_word() & WORD_MAX)
                     : random_below(INPUTS);
}

// GCC moves a constant by one to turn < into <=.
static Value below(Region *region, Value x, Value y) {
    const Node limit = *ir_node(region, y);
    if (limit.op == IR_CONST && one_in(3))
        y = ir_const(region, (limit.imm + (uint64_t)random_below(3) - 1) & WORD_MAX);
    return ir_sub(region, x, y, ir_const(region, 0)).high;
}

static Value differs(Region *region, Value x, Value y) {
    Value zero = ir_const(region, 0);
    const IrOp ops[] = {IR_XOR, IR_SUB, IR_ADD};
    Value difference = ir_build(region, (Node){.op = ANY_OF(ops), .in = {x, y, zero}}).low;
    return ir_sub(region, zero, difference, zero).high;
}

static Value perhaps_inverted(Region *region, Value bit) {
    Node inverse = {.op = one_in(2) ? IR_SUB : IR_XOR};
    inverse.in[0] = ir_const(region, 1);
    inverse.in[1] = bit;
    inverse.in[2] = ir_const(region, 0);
    return one_in(3) ? ir_build(region, inverse).low : bit;
}

// A condition on one more pair of limbs, which may leave the decision to `rest`.
static Value with_top_limbs(Region *region, Value rest) {
    const IrOp logic[] = {IR_AND, IR_OR, IR_XOR};
    Value x = any_limb(region);
    Value y = one_in(8) ? ir_select(region, rest, x, 0) : any_limb(region);
    if (one_in(8))
        x = ir_sub(region, ir_const(region, 0), x, ir_const(region, 0)).low;
    for (int tests = 1 + random_below(2); tests > 0; tests--) {
        Value test = one_in(3)   ? differs(region, x, y)
                     : one_in(2) ? below(region, x, y)
                                 : below(region, y, x);
        Value settled = one_in(2) ? below(region, x, y) : ir_const(region, one_in(2));
        test = one_in(12) ? x : perhaps_inverted(region, test);
        rest = one_in(2) ? ir_select(region, test, settled, rest)
                         : ir_bitwise(region, ANY_OF(logic), test, rest);
    }
    return rest;
}

static Region *select_on_any_condition(Workspace *ws) {
    Region *region = region_with_inputs(ws, INPUTS);
    Value first = any_limb(region);
    Value condition = below(region, first, any_limb(region));
    for (int limbs = 1 + random_below(2); limbs > 0; limbs--)
        condition = with_top_limbs(region, condition);
    Value odd = ir_const(region, 5);
    region->outputs[RAX] = ir_select(region, condition, odd, ir_const(region, 9));
    return region;
}

static bool has_borrow_chain(const Region *region) {
    VEC_EACH (node, region->nodes)
        if (node->op == IR_SUB && !ir_is_const(region, node->in[2], 0))
            return true;
    return false;
}

// Only a few conditions are comparisons, and the others are not worth running.
static void check_condition(void *argument) {
    Trial *trial = argument;
    for (int draw = 0; draw < 1000; draw++) {
        const Region *before = select_on_any_condition(trial->ws);
        const Region *after = (trial->number % 2 ? chain_conditions : chain_comparisons)(before);
        if (has_borrow_chain(after)) {
            check_equal(trial, before, ir_rebuild(after, NULL, NULL));
            return;
        }
    }
    refuse(trial->ws, "no condition becomes a chain of borrows");
}

static void check_idioms(void *argument) {
    static void (*const steps[])(Generator *) = {
        step_chain,         step_split_carry, step_compare,  step_join_carries,
        step_mask_logic,    step_mask_logic,  step_doubling, step_reassociated,
        step_masked_select, step_extract_bit, step_select,
    };
    Trial *trial = argument;
    Generator generator = start_generator(trial->ws);
    offer(&generator, generator.shared_bases[0]);
    for (int count = 2 + random_below(5); count > 0; count--)
        ANY_OF(steps)(&generator);
    Value result = generator.carries.at[generator.carries.count - 1];
    VEC_EACH (word, generator.words)
        if (one_in(2))
            result = emit_word(&generator, IR_ADD, result, *word, 0);
    generator.region->outputs[RAX] = result;
    const Region *region = shrunk(generator.region, INPUTS);
    check_equal(trial, region, ir_simplify(region));
}

static Node any_cone_node(const Cone *cone) {
    const IrOp ops[] = {IR_CONST, IR_ADD,    IR_ADD,    IR_SUB, IR_SUB, IR_AND,   IR_OR,
                        IR_XOR,   IR_SECOND, IR_SECOND, IR_SHR, IR_SAR, IR_SELECT};
    Node node = {.op = ANY_OF(ops)};
    for (int i = 0; i < 3; i++)
        node.in[i] = random_below(cone->count);
    node.imm = node.op == IR_CONST ? any_number() : one_in(8) ? 1 : TOP_BIT;
    if (node.op == IR_SECOND)
        node.in[0] = cone->count - 1;
    IrOp first = cone->nodes[node.in[0]].op;
    return node.op != IR_SECOND || first == IR_ADD || first == IR_SUB ? node : any_cone_node(cone);
}

static int pairs_proved;

static void check_cone(void *argument) {
    Trial *trial = argument;
    const uint64_t kinds[] = {WORD_MAX, WORD_MAX >> 1, 1, 1};
    Cone cone = {0};
    unsigned mask = 0;
    for (; cone.count < CONE_LEAVES; cone.count++) {
        cone.nodes[cone.count] = (Node){.op = IR_INPUT, .imm = ANY_OF(kinds)};
        mask |= cone.nodes[cone.count].imm << cone.count * WORD_BITS;
    }
    for (int size = one_in(8) ? CONE_NODES : 14; cone.count < size; cone.count++)
        cone.nodes[cone.count] = any_cone_node(&cone);

    bool differ[CONE_NODES][CONE_NODES] = {{false}};
    unsigned digits = 0;
    do {
        uint64_t numbers[CONE_NODES];
        for (int leaf = 0; leaf < CONE_LEAVES; leaf++)
            numbers[leaf] = digits >> leaf * WORD_BITS & WORD_MAX;
        cone_evaluate(&cone, numbers);
        for (int i = 0; i < cone.count; i++)
            for (int j = 0; j < i; j++)
                differ[i][j] |= numbers[i] != numbers[j];
    } while ((digits = next_within(digits, mask)));
    for (int i = 0; i < cone.count; i++)
        for (int j = 0; j < i; j++) {
            bool is_proved = cone_proves_equal(&cone, i, j);
            if (is_proved && differ[i][j])
                refuse(trial->ws, "nodes %d and %d differ, but are proved equal", i, j);
            pairs_proved += is_proved;
        }
}

// The rules of folding look for an operand of an operand.
static Value any_operand(Region *region) {
    Value last = region->nodes.count - 1;
    last -= ir_node(region, last)->op == IR_SECOND;
    const Node recent = *ir_node(region, last);
    if (one_in(3) && ir_ops[recent.op].operands)
        return recent.in[random_below(ir_ops[recent.op].operands)];
    return one_in(2) ? last : random_below(region->nodes.count);
}

static void check_folding(void *argument) {
    const IrOp ops[] = {IR_ADD, IR_ADD, IR_SUB, IR_SUB, IR_SUB, IR_MUL,  IR_AND,
                        IR_OR,  IR_XOR, IR_SHL, IR_SHR, IR_SAR, IR_SHRD, IR_SELECT};
    Trial *trial = argument;
    Region *plain = region_with_inputs(trial->ws, 2);
    Region *folded = region_with_inputs(trial->ws, 2);
    trial->subject = plain;
    Value renamed[MOST_VALUES] = {0, 1};
    for (int count = 0; count < 12; count++) {
        Node node = {.op = count < 3 ? IR_CONST : ANY_OF(ops), .imm = count ? any_number() : 0};
        if (node.op != IR_CONST)
            node.imm =
                ir_ops[node.op].immediate == IMM_COUNT ? (uint64_t)random_below(WORD_BITS) : 0;
        for (int i = 0; i < ir_ops[node.op].operands; i++)
            node.in[i] = i == 2 && one_in(2) ? 2 : any_operand(plain);
        Value value = ir_append(plain, node).low;
        for (int i = 0; i < ir_ops[node.op].operands; i++)
            node.in[i] = renamed[node.in[i]];
        ValuePair built = ir_build(folded, node);
        renamed[value] = built.low;
        renamed[value + 1] = built.high;
    }
    uint64_t max[MOST_VALUES];
    for (Value value = 0; value < plain->nodes.count; value++)
        max[value] = ir_greatest_value(plain, value, max);
    for (unsigned digits = 0; digits >> 2 * WORD_BITS == 0; digits++) {
        uint64_t old[MOST_VALUES];
        uint64_t new[MOST_VALUES];
        evaluate_on(plain, digits, old);
        evaluate_on(folded, digits, new);
        for (Value value = 0; value < plain->nodes.count; value++)
            if (old[value] != new[renamed[value]] || old[value] > max[value])
                refuse(trial->ws, "v%d changes, or passes its bound, on %#x", value, digits);
    }
}

int main(void) {
    check_property("each formula is found", COUNT_OF(FORMULAS), check_formula);
    check_property("near misses", COUNT_OF(TRAPS), check_trap);
    check_property("mutants of both", 1000, check_mutant);
    check_property("random comparisons", 1000, check_condition);
    check_property("random masks, doublings and reassociated sums", 3000, check_idioms);
    check_property("the bit-serial proof, on random expressions", 1000, check_cone);
    expect("many pairs are proved equal", pairs_proved > 1000);
    check_property("folding and bounds", 3000, check_folding);
    return 0;
}
