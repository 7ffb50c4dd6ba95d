// SPDX-License-Identifier: GPL-3.0-or-later
// Multiprecision kernels as regions: r is at rdi, a at rsi and b at rdx, and they may overlap.
#ifndef UNIT_PRODUCTS_H
#define UNIT_PRODUCTS_H

#include "cases.h"

enum {
    MOST_LIMBS = 16
};

typedef struct {
    int count;
    Value limb[2 * MOST_LIMBS + 2];
} Number;

static inline Number load_number(Region *region, Gpr pointer, int count) {
    Number number = {.count = count};
    Value base = ir_leaf(region, IR_INPUT, pointer);
    for (int i = 0; i < count; i++)
        number.limb[i] = ir_load(region, (Address){base, 8 * i}, 8, 0);
    return number;
}

static inline Number constant_number(Region *region, const uint64_t *limbs, int count) {
    Number number = {.count = count};
    for (int i = 0; i < count; i++)
        number.limb[i] = ir_const(region, limbs ? limbs[i] : 0);
    return number;
}

static inline void store_result(Region *region, Number number) {
    Value base = ir_leaf(region, IR_INPUT, RDI);
    for (int i = 0; i < number.count; i++)
        ir_store(region, (Address){base, 8 * i}, 8, 0, number.limb[i]);
}

static inline ValuePair add_words(Region *region, Value a, Value b) {
    return ir_add(region, a, b, ir_const(region, 0));
}

static inline ValuePair add_to_pair(Region *region, ValuePair pair, Value word) {
    ValuePair sum = add_words(region, pair.low, word);
    return (ValuePair){sum.low, add_words(region, pair.high, sum.high).low};
}

// Adds a * factor to the limbs, and returns the word that carries out.
static inline Value add_row(Region *region, Value *limbs, const Number *a, Value factor) {
    Value carry = ir_const(region, 0);
    for (int i = 0; i < a->count; i++) {
        ValuePair total = add_to_pair(region, ir_mul(region, a->limb[i], factor), limbs[i]);
        total = add_to_pair(region, total, carry);
        limbs[i] = total.low;
        carry = total.high;
    }
    return carry;
}

static inline Number product_by_rows(Region *region, Number a, Number b) {
    Number result = constant_number(region, NULL, a.count + b.count);
    for (int row = 0; row < b.count; row++)
        result.limb[row + a.count] = add_row(region, &result.limb[row], &a, b.limb[row]);
    return result;
}

// Comba's method. The carries out of the two lower words are lost in `lossy_column`, if any.
static inline Number product_by_columns(Region *region, Number a, Number b, int lossy_column) {
    Number result = constant_number(region, NULL, a.count + b.count + 1);
    result.count--;
    for (int column = 0; column < result.count - 1; column++)
        for (int i = max_int(0, column - b.count + 1); i <= min_int(column, a.count - 1); i++) {
            Value *window = &result.limb[column];
            ValuePair product = ir_mul(region, a.limb[i], b.limb[column - i]);
            ValuePair low = add_words(region, window[0], product.low);
            ValuePair middle = ir_add(region, window[1], product.high, low.high);
            window[0] = low.low;
            window[1] = middle.low;
            if (column != lossy_column)
                window[2] = add_words(region, window[2], middle.high).low;
        }
    return result;
}

// `total` has one more limb than the modulus.
static inline Number subtract_if_not_less(Region *region, const Value *total, Number modulus) {
    Number result = {.count = modulus.count};
    Value zero = ir_const(region, 0);
    Value borrow = zero;
    for (int i = 0; i <= modulus.count; i++) {
        ValuePair step =
            ir_sub(region, total[i], i < modulus.count ? modulus.limb[i] : zero, borrow);
        result.limb[i] = step.low;
        borrow = step.high;
    }
    for (int i = 0; i < modulus.count; i++)
        result.limb[i] = ir_select(region, borrow, total[i], result.limb[i]);
    return result;
}

static inline void add_top_word(Region *region, Value *limbs, Value word) {
    ValuePair sum = add_words(region, limbs[0], word);
    limbs[0] = sum.low;
    limbs[1] = add_words(region, limbs[1], sum.high).low;
}

// Product rows alternate with reduction rows. `inverse` is -1 / modulus, modulo a word.
static inline Number montgomery_product(Region *region, Number a, Number b, Number modulus,
                                        Value inverse) {
    int count = modulus.count;
    Number total = constant_number(region, NULL, 2 * count + 1);
    for (int row = 0; row < count; row++) {
        Value *window = &total.limb[row];
        add_top_word(region, window + count, add_row(region, window, &a, b.limb[row]));
        Value quotient = ir_mul(region, window[0], inverse).low;
        add_top_word(region, window + count, add_row(region, window, &modulus, quotient));
    }
    return subtract_if_not_less(region, &total.limb[count], modulus);
}

// Its last limb is the carry or the borrow.
static inline Number chain_of(Region *region, IrOp op, Number a, Number b) {
    Value carry = ir_const(region, 0);
    for (int i = 0; i < a.count; i++) {
        ValuePair step = ir_build(region, (Node){.op = op, .in = {a.limb[i], b.limb[i], carry}});
        a.limb[i] = step.low;
        carry = step.high;
    }
    a.limb[a.count] = carry;
    return a;
}

static inline Number modular_sum(Region *region, Number a, Number b, Number modulus) {
    const Number total = chain_of(region, IR_ADD, a, b);
    return subtract_if_not_less(region, total.limb, modulus);
}

static inline Number modular_difference(Region *region, Number a, Number b, Number modulus) {
    const Number difference = chain_of(region, IR_SUB, a, b);
    Value zero = ir_const(region, 0);
    Value mask = ir_sub(region, zero, difference.limb[a.count], zero).low;
    for (int i = 0; i < a.count; i++)
        modulus.limb[i] = ir_bitwise(region, IR_AND, modulus.limb[i], mask);
    return chain_of(region, IR_ADD, difference, modulus);
}

// (a + b)(a - b) + ab, for a modulus whose inverse is one.
static inline Number small_formula(Region *region, Number a, Number b, Number modulus) {
    Value one = ir_const(region, 1);
    Number sum = modular_sum(region, a, b, modulus);
    Number difference = modular_difference(region, a, b, modulus);
    Number first = montgomery_product(region, sum, difference, modulus, one);
    return modular_sum(region, first, montgomery_product(region, a, b, modulus, one), modulus);
}

typedef enum {
    KERNEL_ROWS,
    KERNEL_COLUMNS,
    KERNEL_LOST_CARRY,
    KERNEL_SQUARE,
    KERNEL_LOW_HALF,
    KERNEL_P256,
    KERNEL_SECP256K1,
    KERNEL_ANY_MODULUS,        // at r9, with its inverse in rcx
    KERNEL_MODULAR_SUM,        // by the modulus at r9
    KERNEL_MODULAR_DIFFERENCE, // likewise
    KERNEL_FORMULA,            // on P-256
    KERNEL_KIND_COUNT
} KernelKind;

typedef struct {
    const char *name;
    KernelKind kind;
    int a_limbs, b_limbs;
} Kernel;

static inline Number kernel_result(Region *region, KernelKind kind, Number a, Number b) {
    static const uint64_t p256[] = {UINT64_MAX, 0xffffffff, 0, 0xffffffff00000001};
    static const uint64_t secp256k1[] = {0xfffffffefffffc2f, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    switch (kind) {
    case KERNEL_COLUMNS:
    case KERNEL_LOST_CARRY:
        return product_by_columns(region, a, b, kind == KERNEL_LOST_CARRY ? 2 : -1);
    case KERNEL_SQUARE:
        return product_by_rows(region, a, a);
    case KERNEL_P256:
        return montgomery_product(region, a, b, constant_number(region, p256, 4),
                                  ir_const(region, 1));
    case KERNEL_SECP256K1: {
        Value inverse = ir_const(region, 0xd838091dd2253531);
        return montgomery_product(region, a, b, constant_number(region, secp256k1, 4), inverse);
    }
    case KERNEL_ANY_MODULUS: {
        Value inverse = ir_leaf(region, IR_INPUT, RCX);
        return montgomery_product(region, a, b, load_number(region, R9, a.count), inverse);
    }
    case KERNEL_MODULAR_SUM:
        return modular_sum(region, a, b, load_number(region, R9, a.count));
    case KERNEL_MODULAR_DIFFERENCE:
        return modular_difference(region, a, b, load_number(region, R9, a.count));
    case KERNEL_FORMULA:
        return small_formula(region, a, b, constant_number(region, p256, 4));
    default:
        return product_by_rows(region, a, b);
    }
}

static inline Region *kernel_region(Workspace *ws, const Kernel *kernel) {
    Region *region = region_new(ws);
    Number a = load_number(region, RSI, kernel->a_limbs);
    Number result =
        kernel_result(region, kernel->kind, a, load_number(region, RDX, kernel->b_limbs));
    if (kernel->kind == KERNEL_LOW_HALF)
        result.count = a.count;
    store_result(region, result);
    return ir_simplify(region);
}

#endif
