// SPDX-License-Identifier: GPL-3.0-or-later
// Random regions, rich in the idioms of multiprecision code, for the pointers of simulate.h.
// Nodes are appended as they are, without folding.
#ifndef UNIT_RANDOM_REGION_H
#define UNIT_RANDOM_REGION_H

#include "cases.h"

enum {
    SHARED_GROUP = 1,
    PRIVATE_GROUP,
    SHARED_BASES = 4
};

typedef struct {
    Region *region;
    IntVec words, carries;
    Value zero, shared_bases[SHARED_BASES], private_base;
} Generator;

static inline ValuePair emit(Generator *generator, IrOp op, Value a, Value b, Value c,
                             uint64_t imm) {
    return ir_append(generator->region, (Node){.op = op, .in = {a, b, c}, .imm = imm});
}

static inline Value emit_word(Generator *generator, IrOp op, Value a, Value b, uint64_t imm) {
    return emit(generator, op, a, b, generator->zero, imm).low;
}

static inline void offer(Generator *generator, Value word) {
    VEC_PUSH(generator->region->ws, generator->words, word);
}

static inline void offer_carry(Generator *generator, Value carry) {
    VEC_PUSH(generator->region->ws, generator->carries, carry);
}

// Favouring recent values makes chains.
static inline Value pick_from(const IntVec *values) {
    int reach = one_in(3) ? values->count : min_int(values->count, 4);
    return values->at[values->count - 1 - random_below(reach)];
}

static inline Value pick_carry(Generator *generator) {
    return pick_from(&generator->carries);
}

static inline Value pick_word(Generator *generator) {
    if (one_in(8))
        return ir_const(generator->region, one_in(6) ? random_word() : carry_heavy_word());
    return one_in(8) ? pick_carry(generator) : pick_from(&generator->words);
}

static inline uint64_t pick_count(void) {
    static const int usual[] = {1, 32, 51, 63};
    return one_in(2) ? ANY_OF(usual) : 1 + random_below(63);
}

static inline Value emit_access(Generator *generator, IrOp op, Value stored) {
    bool is_private = one_in(5);
    Node node = {.op = op, .size = 8, .group = is_private ? PRIVATE_GROUP : SHARED_GROUP};
    node.in[0] = is_private ? generator->private_base : ANY_OF(generator->shared_bases);
    node.in[1] = stored;
    node.imm = (uint64_t)8 * (random_below(5) - 1);
    if (one_in(6)) {
        node.size = 1 << random_below(3);
        node.imm += random_below(8);
    }
    return ir_append(generator->region, node).low;
}

static inline void step_load(Generator *generator) {
    offer(generator, emit_access(generator, IR_LOAD, NO_VALUE));
}

static inline void step_store(Generator *generator) {
    emit_access(generator, IR_STORE, pick_word(generator));
}

static inline void step_chain(Generator *generator) {
    IrOp op = one_in(3) ? IR_SUB : IR_ADD;
    Value carry = one_in(2) ? generator->zero : pick_carry(generator);
    if (one_in(10))
        carry = pick_word(generator);
    for (int links = 1 + random_below(3); links > 0; links--) {
        Value a = pick_word(generator);
        Value b = one_in(5) ? generator->zero : pick_word(generator);
        ValuePair link = emit(generator, op, a, b, carry, 0);
        offer(generator, link.low);
        carry = link.high;
    }
    offer_carry(generator, carry);
}

static inline void step_multiply(Generator *generator) {
    Value a = pick_word(generator);
    ValuePair product = emit(generator, IR_MUL, a, pick_word(generator), NO_VALUE, 0);
    for (int addends = random_below(4); addends > 0; addends--) {
        ValuePair sum =
            emit(generator, IR_ADD, product.low, pick_word(generator), generator->zero, 0);
        product = (ValuePair){sum.low, emit_word(generator, IR_ADD, product.high, sum.high, 0)};
    }
    offer(generator, product.low);
    offer(generator, product.high);
}

static inline void step_shift(Generator *generator) {
    static const IrOp shifts[] = {IR_SHL, IR_SHR, IR_SAR, IR_SHRD};
    IrOp op = ANY_OF(shifts);
    Value low = pick_word(generator);
    Value high = pick_word(generator);
    offer(generator, emit_word(generator, op, low, high, pick_count()));
}

static inline void step_bitwise(Generator *generator) {
    static const IrOp ops[] = {IR_AND, IR_OR, IR_XOR};
    IrOp op = ANY_OF(ops);
    Value a = pick_word(generator);
    offer(generator, emit_word(generator, op, a, pick_word(generator), 0));
}

static inline void step_join_carries(Generator *generator) {
    static const IrOp ops[] = {IR_ADD, IR_OR, IR_XOR, IR_AND};
    IrOp op = ANY_OF(ops);
    Value a = pick_carry(generator);
    offer_carry(generator, emit_word(generator, op, a, pick_carry(generator), 0));
}

static inline void step_low_bits(Generator *generator) {
    Value mask = ir_const(generator->region, UINT64_MAX >> pick_count());
    offer(generator, emit_word(generator, IR_AND, pick_word(generator), mask, 0));
}

static inline void step_select(Generator *generator) {
    Value condition = one_in(4) ? pick_word(generator) : pick_carry(generator);
    Value odd = pick_word(generator);
    Value arms[2] = {odd, pick_word(generator)};
    if (one_in(3)) {
        Value inner = emit(generator, IR_SELECT, pick_carry(generator), arms[0], arms[1], 0).low;
        arms[0] = ANY_OF(arms);
        arms[1] = arms[0];
        arms[random_below(2)] = inner;
    }
    offer(generator, emit(generator, IR_SELECT, condition, arms[0], arms[1], 0).low);
}

static inline void step_masked_select(Generator *generator) {
    Value mask = one_in(4)
                     ? emit_word(generator, IR_SAR, pick_word(generator), NO_VALUE, 63)
                     : emit_word(generator, IR_SUB, generator->zero, pick_carry(generator), 0);
    Value a = pick_word(generator);
    Value b = pick_word(generator);
    offer(generator, mask);
    if (one_in(2)) {
        Value change = emit_word(generator, IR_AND, emit_word(generator, IR_XOR, a, b, 0), mask, 0);
        offer(generator, emit_word(generator, IR_XOR, a, change, 0));
    } else {
        Value inverse =
            emit_word(generator, IR_XOR, mask, ir_const(generator->region, UINT64_MAX), 0);
        Value kept = emit_word(generator, IR_AND, a, mask, 0);
        Value other = emit_word(generator, IR_AND, b, inverse, 0);
        offer(generator, emit_word(generator, one_in(3) ? IR_ADD : IR_OR, kept, other, 0));
    }
}

// An addition or subtraction with carry, as plain C spells it: in two halves.
static inline void step_split_carry(Generator *generator) {
    static const IrOp joins[] = {IR_ADD, IR_OR, IR_XOR};
    IrOp op = one_in(3) ? IR_SUB : IR_ADD;
    IrOp join = ANY_OF(joins);
    Value a = pick_word(generator);
    ValuePair first = emit(generator, op, a, pick_word(generator), generator->zero, 0);
    ValuePair second = emit(generator, op, first.low, pick_carry(generator), generator->zero, 0);
    offer(generator, second.low);
    offer_carry(generator, emit_word(generator, join, first.high, second.high, 0));
}

// A carry found by comparing a sum with what went into it.
static inline void step_compare(Generator *generator) {
    Value a = pick_word(generator);
    Value b = pick_word(generator);
    Value carry = one_in(2) ? generator->zero : pick_carry(generator);
    Value sum = emit(generator, IR_ADD, a, b, carry, 0).low;
    ValuePair back = emit(generator, IR_SUB, sum, a, one_in(2) ? b : generator->zero, 0);
    offer(generator, sum);
    offer_carry(generator, back.high);
}

// The two parts of one word, or of two neighbours, put together again.
static inline void step_rotate(Generator *generator) {
    uint64_t count = pick_count();
    Value word = pick_word(generator);
    Value low = emit_word(generator, IR_SHR, word, NO_VALUE, count);
    Value high =
        emit_word(generator, IR_SHL, one_in(2) ? word : pick_word(generator), NO_VALUE, 64 - count);
    offer(generator, low);
    offer(generator, high);
    offer(generator, emit_word(generator, one_in(2) ? IR_OR : IR_ADD, low, high, 0));
}

static inline void step_extract_bit(Generator *generator) {
    Value word = pick_word(generator);
    if (one_in(2))
        word = emit_word(generator, IR_SHL, word, NO_VALUE, pick_count());
    uint64_t count = pick_count();
    Value bit = emit_word(generator, IR_SHR, word, NO_VALUE, count);
    if (count != 63)
        bit = emit_word(generator, IR_AND, bit, ir_const(generator->region, 1), 0);
    offer_carry(generator, bit);
}

static inline Value any_mask(Generator *generator) {
    Value bit = pick_carry(generator);
    switch (random_below(4)) {
    case 0:
        return emit_word(generator, IR_SUB, generator->zero, bit, 0);
    case 1:
        return emit_word(generator, IR_ADD, bit, ir_const(generator->region, UINT64_MAX), 0);
    case 2:
        return emit_word(generator, IR_SAR, pick_word(generator), NO_VALUE, 63);
    default:
        return bit;
    }
}

// Logic on masks and bits, of which all or only one bit is used.
static inline void step_mask_logic(Generator *generator) {
    static const IrOp logic[] = {IR_AND, IR_OR, IR_XOR};
    Value word = any_mask(generator);
    for (int count = 1 + random_below(3); count > 0; count--) {
        Value other = one_in(4) ? ir_const(generator->region, UINT64_MAX) : any_mask(generator);
        word = emit_word(generator, ANY_OF(logic), word, other, 0);
    }
    offer(generator,
          one_in(3) ? emit_word(generator, IR_SHRD, pick_word(generator), word, 1) : word);
    offer_carry(generator,
                one_in(3) ? emit_word(generator, IR_SHR, word, NO_VALUE, 63)
                          : emit_word(generator, IR_AND, word, ir_const(generator->region, 1), 0));
}

static inline void step_doubling(Generator *generator) {
    static const IrOp joins[] = {IR_ADD, IR_OR, IR_XOR};
    Value bit = pick_carry(generator);
    for (int limbs = 1 + random_below(2); limbs > 0; limbs--) {
        Value word = pick_word(generator);
        Value shifted = emit_word(generator, IR_SHL, word, NO_VALUE, 1);
        offer(generator, emit_word(generator, ANY_OF(joins), shifted, bit, 0));
        bit = one_in(3)
                  ? emit(generator, IR_MUL, word, ir_const(generator->region, 2), NO_VALUE, 0).high
                  : emit_word(generator, IR_SHR, word, NO_VALUE, 63);
        if (one_in(3))
            offer(generator, emit_word(generator, IR_SHRD, word, pick_word(generator), 63));
    }
    offer_carry(generator, bit);
}

// Words added one by one, and the total compared with or taken from the first.
static inline void step_reassociated(Generator *generator) {
    Value first = pick_word(generator);
    Value total = first;
    for (int count = 2 + random_below(2); count > 0; count--) {
        Value addend = one_in(3) ? pick_carry(generator) : pick_word(generator);
        total = emit_word(generator, one_in(2) ? IR_ADD : IR_SUB, total, addend, 0);
    }
    if (one_in(4)) {
        offer(generator, emit_word(generator, IR_SUB, generator->zero, first, 0));
        total = emit_word(generator, IR_SUB, total, first, 0);
    }
    bool swaps = one_in(2);
    ValuePair back =
        emit(generator, IR_SUB, swaps ? first : total, swaps ? total : first, generator->zero, 0);
    offer(generator, total);
    if (one_in(2))
        offer(generator, emit_word(generator, IR_XOR, back.low, first, 0));
    offer_carry(generator, back.high);
}

// The sign of a sum of carries and borrows.
static inline void step_signed_carry(Generator *generator) {
    Value total = pick_carry(generator);
    for (int count = 1 + random_below(3); count > 0; count--)
        total = emit_word(generator, one_in(2) ? IR_ADD : IR_SUB, total, pick_carry(generator), 0);
    offer(generator, total);
    offer(generator, emit_word(generator, IR_SAR, total, NO_VALUE, 63));
}

static inline Generator start_generator(Workspace *ws) {
    Region *region = region_new(ws);
    Generator generator = {.region = region, .zero = ir_const(region, 0)};
    offer_carry(&generator, generator.zero);
    offer(&generator, ir_leaf(region, IR_INPUT, RCX));
    offer(&generator, ir_leaf(region, IR_INPUT, R8));
    generator.shared_bases[0] = ir_leaf(region, IR_INPUT, RDI);
    generator.shared_bases[1] = ir_leaf(region, IR_INPUT, RSI);
    generator.shared_bases[2] = ir_leaf(region, one_in(4) ? IR_SYMBOL : IR_INPUT, RDX);
    generator.shared_bases[3] = generator.shared_bases[1];
    if (one_in(4)) {
        Value index = emit_word(&generator, IR_AND, generator.words.at[0], ir_const(region, 24), 0);
        generator.shared_bases[3] =
            emit_word(&generator, IR_ADD, generator.shared_bases[1], index, 0);
    }
    generator.private_base = ir_leaf(region, IR_INPUT, R9);
    ir_declare_distinct(region, SHARED_GROUP, PRIVATE_GROUP);
    return generator;
}

// Outputs, if any, are in rax, rcx, rdx and r8.
static inline Region *random_region(Workspace *ws, int most_steps) {
    static void (*const steps[])(Generator *) = {
        step_load,         step_load,          step_load,     step_store,
        step_store,        step_chain,         step_chain,    step_chain,
        step_multiply,     step_multiply,      step_shift,    step_shift,
        step_low_bits,     step_masked_select, step_select,   step_bitwise,
        step_join_carries, step_split_carry,   step_compare,  step_rotate,
        step_extract_bit,  step_mask_logic,    step_doubling, step_reassociated,
        step_signed_carry,
    };
    static const Gpr outputs[] = {RAX, RCX, RDX, R8};
    Generator generator = start_generator(ws);
    for (int count = 1 + random_below(most_steps); count > 0; count--)
        ANY_OF(steps)(&generator);
    step_store(&generator);
    for (int i = 0; i < COUNT_OF(outputs); i++)
        if (one_in(2))
            generator.region->outputs[outputs[i]] = pick_word(&generator);
    return generator.region;
}

#endif
