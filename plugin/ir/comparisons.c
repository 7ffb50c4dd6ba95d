// SPDX-License-Identifier: GPL-3.0-or-later
// No shape of code is matched. The condition is evaluated until it needs the order of two words.
// If both strict orders settle it, those are the top limbs, and evaluation goes on with them equal.
// The cases cover all inputs, so the result is exact.
#include "ir/comparisons.h"

#include "support/word-size.h"

enum {
    MOST_LIMBS = 20,
    MOST_STEPS = 2000, // of one evaluation
    UNSETTLED = -1,
    IMPOSSIBLE = -2
};

// A value of the region, or a number if that is NO_VALUE.
typedef struct {
    Value value;
    uint64_t number;
} Side;

typedef enum {
    BELOW,
    EQUAL,
    ABOVE
} Order;

typedef struct {
    Side x, y; // only y may be a number
    Order order;
    int outcomes[3]; // of the condition, by order
} Limb;

typedef struct {
    const Region *region;
    const uint64_t *max; // by value
    bool *is_condition;
    Limb limbs[MOST_LIMBS]; // what is assumed
    int count;
    Limb question; // the first order that the evaluation needed and lacked
    bool is_stuck;
    int steps;
} Comparer;

typedef struct {
    uint64_t min, max;
} Interval;

static Side number_side(uint64_t number) {
    return (Side){NO_VALUE, number & WORD_MAX};
}

// Empty if what is assumed cannot be.
static Interval interval_of(const Comparer *comparer, Side side) {
    if (side.value == NO_VALUE)
        return (Interval){side.number, side.number};
    Interval interval = {0, comparer->max[side.value]};
    for (int i = 0; i < comparer->count; i++) {
        const Limb *limb = &comparer->limbs[i];
        if (limb->x.value != side.value || limb->y.value != NO_VALUE)
            continue;
        uint64_t number = limb->y.number;
        if ((limb->order == BELOW && !number) || (limb->order == ABOVE && number == WORD_MAX))
            return (Interval){1, 0};
        uint64_t min = limb->order == BELOW ? 0 : number + (limb->order == ABOVE);
        uint64_t max = limb->order == ABOVE ? WORD_MAX : number - (limb->order == BELOW);
        interval.min = min > interval.min ? min : interval.min;
        interval.max = max < interval.max ? max : interval.max;
    }
    return interval;
}

static bool ask(Comparer *comparer, Side x, Side y) {
    if (!comparer->is_stuck)
        comparer->question = x.value == NO_VALUE ? (Limb){.x = y, .y = x} : (Limb){.x = x, .y = y};
    comparer->is_stuck = true;
    return false;
}

// Whether x has that order, BELOW or EQUAL, to y. If that is not known the evaluation is stuck.
static bool has_order(Comparer *comparer, Side x, Order order, Side y) {
    for (int i = 0; i < comparer->count && x.value != NO_VALUE && y.value != NO_VALUE; i++) {
        const Limb *limb = &comparer->limbs[i];
        if (limb->x.value == x.value && limb->y.value == y.value)
            return limb->order == order;
        if (limb->x.value == y.value && limb->y.value == x.value)
            return limb->order == ABOVE - order;
    }
    Interval a = interval_of(comparer, x);
    Interval b = interval_of(comparer, y);
    if (a.max < b.min)
        return order == BELOW;
    if (a.min > b.max || (order == BELOW && a.min == b.max))
        return false;
    bool are_same =
        (x.value != NO_VALUE && x.value == y.value) || (a.min == a.max && b.min == b.max);
    return are_same ? order == EQUAL : ask(comparer, x, y);
}

static Side evaluate(Comparer *comparer, Value value);

// x == y is tested as x - y, x ^ y or x + -y against zero.
static bool is_zero(Comparer *comparer, Side side) {
    const Node *node = side.value == NO_VALUE ? NULL : ir_node(comparer->region, side.value);
    bool is_plain = node && (node->op == IR_XOR || ((node->op == IR_ADD || node->op == IR_SUB) &&
                                                    ir_is_const(comparer->region, node->in[2], 0)));
    if (!is_plain || (node->op == IR_ADD && ir_node(comparer->region, node->in[1])->op != IR_CONST))
        return has_order(comparer, side, EQUAL, number_side(0));
    Side x = evaluate(comparer, node->in[0]);
    Side y = evaluate(comparer, node->in[1]);
    return has_order(comparer, x, EQUAL, node->op == IR_ADD ? number_side(-y.number) : y);
}

static bool bit_of(Comparer *comparer, Side side) {
    if (side.value == NO_VALUE)
        return side.number & 1;
    if (comparer->max[side.value] > 1)
        comparer->steps = MOST_STEPS;
    return has_order(comparer, number_side(0), BELOW, side);
}

static Side evaluate_borrow(Comparer *comparer, const Node *subtraction) {
    Side x = evaluate(comparer, subtraction->in[0]);
    Side y = evaluate(comparer, subtraction->in[1]);
    return number_side(x.value == NO_VALUE && !x.number ? !is_zero(comparer, y)
                                                        : has_order(comparer, x, BELOW, y));
}

static Side evaluate_logic(Comparer *comparer, const Node *node) {
    bool first = bit_of(comparer, evaluate(comparer, node->in[0]));
    if (node->op == (first ? IR_OR : IR_AND))
        return number_side(first);
    uint64_t out[2];
    ir_compute(node->op, (uint64_t[3]){first, bit_of(comparer, evaluate(comparer, node->in[1]))}, 0,
               out);
    return number_side(out[0]);
}

// Looks through selects and through logic on bits. The result means nothing once stuck.
static Side evaluate(Comparer *comparer, Value value) {
    const Region *region = comparer->region;
    const Node *node = ir_node(region, value);
    if (node->op == IR_CONST || comparer->is_stuck || ++comparer->steps > MOST_STEPS)
        return number_side(node->imm);
    if (node->op == IR_SELECT)
        return evaluate(comparer, node->in[2 - bit_of(comparer, evaluate(comparer, node->in[0]))]);
    const Node *first = node->op == IR_SECOND ? ir_node(region, node->in[0]) : node;
    bool subtracts = first->op == IR_SUB && ir_is_const(region, first->in[2], 0);
    if (subtracts && node != first)
        return evaluate_borrow(comparer, first);
    bool is_logic = subtracts || node->op == IR_AND || node->op == IR_OR || node->op == IR_XOR;
    if (is_logic && comparer->max[value] <= 1 && comparer->max[node->in[0]] <= 1 &&
        comparer->max[node->in[1]] <= 1)
        return evaluate_logic(comparer, node);
    return (Side){value, 0};
}

static int outcome_of(Comparer *comparer, Value condition) {
    comparer->is_stuck = false;
    comparer->steps = 0;
    bool outcome = bit_of(comparer, evaluate(comparer, condition));
    return comparer->is_stuck || comparer->steps >= MOST_STEPS ? UNSETTLED : outcome;
}

// Adds the limb, as equal, if it settles the condition when it is not.
static bool take_limb(Comparer *comparer, Value condition, Limb candidate) {
    Limb *limb = &comparer->limbs[comparer->count++];
    *limb = candidate;
    for (int order = BELOW; order <= ABOVE; order++) {
        limb->order = (Order)order;
        Interval interval = interval_of(comparer, limb->x);
        limb->outcomes[order] = interval.min > interval.max ? IMPOSSIBLE
                                : order == EQUAL            ? UNSETTLED
                                                            : outcome_of(comparer, condition);
    }
    limb->order = EQUAL;
    bool settles = limb->outcomes[BELOW] != UNSETTLED && limb->outcomes[ABOVE] != UNSETTLED &&
                   limb->outcomes[EQUAL] != IMPOSSIBLE;
    comparer->count -= !settles;
    return settles;
}

// Returns the outcome for equal numbers, or UNSETTLED if the condition is no comparison.
static int find_limbs(Comparer *comparer, Value condition) {
    for (comparer->count = 0; comparer->count < MOST_LIMBS;) {
        int outcome = outcome_of(comparer, condition);
        if (outcome != UNSETTLED || comparer->steps >= MOST_STEPS)
            return outcome;
        // GCC may test x < c as x <= c - 1, and x > c as x >= c + 1.
        Limb asked = comparer->question;
        Limb above = asked;
        Limb below = asked;
        above.y = number_side(asked.y.number + 1);
        below.y = number_side(asked.y.number - 1);
        if (!take_limb(comparer, condition, asked) &&
            (asked.y.value != NO_VALUE ||
             !(take_limb(comparer, condition, above) || take_limb(comparer, condition, below))))
            break;
    }
    return UNSETTLED;
}

// The difference, or its negation: all that matters is whether it is zero.
static Value difference_of(Region *into, Value x, Value y) {
    Value zero = ir_const(into, 0);
    const Node node = *ir_node(into, x);
    if (node.op == IR_SUB && node.in[0] == zero && node.in[2] == zero)
        return ir_add(into, node.in[1], y, zero).low;
    return ir_sub(into, x, y, zero).low;
}

// The borrow says that the outcome is not that of equal numbers.
static Value borrow_through(Region *into, const Value *renamed, const Limb *limb, int if_equal,
                            Value borrow) {
    Value x = renamed[limb->x.value];
    Value y = limb->y.value == NO_VALUE ? ir_const(into, limb->y.number) : renamed[limb->y.value];
    const int *outcomes = limb->outcomes;
    if (outcomes[BELOW] != if_equal && outcomes[ABOVE] != !if_equal)
        return ir_sub(into, x, y, borrow).high;
    if (outcomes[BELOW] != !if_equal && outcomes[ABOVE] != if_equal)
        return ir_sub(into, y, x, borrow).high;
    Value zero = ir_const(into, 0);
    Value difference = difference_of(into, x, y);
    return outcomes[BELOW] == if_equal ? ir_sub(into, difference, zero, borrow).high
                                       : ir_sub(into, zero, difference, borrow).high;
}

static Value respell_condition(void *context, Region *into, const Value *renamed, Value old) {
    Comparer *comparer = context;
    if (!comparer->is_condition[old] || comparer->max[old] > 1)
        return renamed[old];
    int if_equal = find_limbs(comparer, old);
    if (if_equal == UNSETTLED || comparer->count < 2)
        return renamed[old];
    Value zero = ir_const(into, 0);
    Value borrow = zero;
    for (int i = comparer->count - 1; i >= 0; i--)
        borrow = borrow_through(into, renamed, &comparer->limbs[i], if_equal, borrow);
    return if_equal ? ir_sub(into, ir_const(into, 1), borrow, zero).low : borrow;
}

const Region *chain_comparisons(const Region *region) {
    uint64_t *max = NEW_ARRAY(region->ws, uint64_t, region->nodes.count);
    Comparer comparer = {region, max,
                         .is_condition = NEW_ARRAY(region->ws, bool, region->nodes.count)};
    bool has_select = false;
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        max[value] = ir_greatest_value(region, value, max);
        if (node->op == IR_SELECT)
            has_select = comparer.is_condition[node->in[0]] = true;
    }
    return has_select ? ir_rebuild(region, respell_condition, &comparer) : region;
}
