// SPDX-License-Identifier: GPL-3.0-or-later
// Carries, comparisons and products of halves are respelled before the proof begins. So each right
// formula must be found, and none of its mutants may be changed in meaning.
#include "formulas.h"

#define K UINT64_C(0x8000000000001232)
#define KEY "key = const 0x243f6a8885a308d3\n"

// `r` is `right` but for a few inputs, such as the witness, which no sample finds.
static const struct NearMiss {
    const char *name, *text;
    uint64_t witness[4];
} NEAR_MISSES[] = {
    {"a carry that is also set for one addend",
     KEY "s right = add a b z\n e = xor a key\n _1 miss = sub e one z\n r = or right miss",
     {0x243f6a8885a308d3, 0}},
    {"a carry that is lost for one sum",
     KEY "s right = add a b c\n e = xor s key\n _1 rest = sub z e z\n r = and right rest",
     {0x243f6a8885a308d3, UINT64_MAX, 1}},
    {"a borrow that is wrong for one pair",
     KEY "d right = sub a b z\n e = xor a key\n f = xor b k\n g = or e f\n _1 miss = sub g one z\n"
         "r = xor right miss",
     {0x243f6a8885a308d3, K}},
    {"a comparison that takes two top limbs for equal",
     "i = const 0x8000000000001230\n _1 gt = sub k a z\n _2 ge = sub i a z\n _3 low = sub j b z\n"
     "t = select ge low z\n u = select gt one t\n r = select u x y\n"
     "_4 v = sub k a low\n _5 w = sub j a z\n both = and v w\n right = select both x y",
     {K - 1, K, 1, 2}},
    {"a comparison with an exception in its low limb",
     KEY "_1 lt = sub a b z\n d = xor a b\n _2 ne = sub z d z\n _3 low = sub x y z\n"
         "e = xor x key\n _4 rest = sub z e z\n t = and low rest\n u = select ne lt t\n"
         "r = select u k j\n _5 v = sub a b low\n right = select v k j",
     {5, 5, 0x243f6a8885a308d3, UINT64_MAX}},
    {"a high word that is rounded up",
     HALVES "t = shr ll 32\n u _5 = add lh t z\n v = and u half\n w _6 = add hl v one\n"
            "p = shr u 32\n q = shr w 32\n r _7 = add hh p q\n _8 right = mul a b",
     {UINT64_C(0xffffffff) << 32, 1}},
};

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
            uint64_t near[] = {K, ANY_OF(registers), ~ANY_OF(registers), UINT64_C(1) << 63};
            if (one_in(2))
                registers[i] = ANY_OF(near) + (uint64_t)random_below(3) - 1;
        }
        if (result_on(before, registers) != result_on(after, registers))
            return false;
    }
    return true;
}

static void check_mutant(void *argument) {
    Trial *trial = argument;
    Region *region = parse_formula(trial->ws, ANY_OF(FORMULAS).text);
    for (int changes = 1 + random_below(3); changes > 0; changes--)
        mutate_formula(region);
    trial->subject = region;
    if (!agree(region, join_halves(ir_simplify(region))))
        refuse(trial->ws, "the respelled region gives another result");
}

static bool stays_wrong(Workspace *ws, const struct NearMiss *miss) {
    const Region *wrong = parse_formula(ws, miss->text);
    const Region *right =
        ir_parse(ws, workspace_format(ws, "%s%s\n output rax right", PRELUDE, miss->text));
    uint64_t result = result_on(wrong, miss->witness);
    return result != result_on(right, miss->witness) &&
           result == result_on(join_halves(ir_simplify(wrong)), miss->witness);
}

int main(void) {
    Workspace *ws = workspace_new();
    for (int i = 0; i < COUNT_OF(FORMULAS); i++) {
        const Region *before = parse_formula(ws, FORMULAS[i].text);
        const Region *after = join_halves(ir_simplify(before));
        expect(FORMULAS[i].name, is_respelled(&FORMULAS[i], after) && agree(before, after));
    }
    for (int i = 0; i < COUNT_OF(NEAR_MISSES); i++)
        expect(NEAR_MISSES[i].name, stays_wrong(ws, &NEAR_MISSES[i]));
    workspace_free(ws);
    check_property("mutants keep their meaning", 3000, check_mutant);
    return 0;
}
