// SPDX-License-Identifier: GPL-3.0-or-later
// No shape of code is matched. The condition is evaluated, noting each order of two words that it
// lacks. If both strict orders of a pair settle it, those are the top limbs, and evaluation goes on
// with them equal. The cases cover all inputs, so the result is exact.
#include "ir/comparisons.h"

#include "ir/fingerprints.h"
#include "support/word-size.h"

enum {
    MOST_LIMBS = 20,
    MOST_QUESTIONS = 2 * MOST_LIMBS,
    MOST_STEPS = 400, // of one evaluation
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
} Ordering;

typedef struct {
    Side x, y; // only y may be a number
    Ordering order;
    int outcomes[3]; // of the condition, by order
} ComparedLimb;

typedef enum {
    NO,
    YES,
    UNKNOWN
} Truth;

typedef struct {
    int count;
    ComparedLimb at[MOST_QUESTIONS];
} Questions;

typedef struct {
    Side side;
    int evaluation; // in which it was found
} Comparison;

typedef struct {
    const Region *region;
    const uint64_t *max; // by value
    bool *is_condition;
    bool opens_chains;              // whether to look through a borrow that takes another
    ComparedLimb limbs[MOST_LIMBS]; // what is assumed
    int count;
    Comparison *results; // by value
    int evaluation, steps;
    Questions questions; // the orders that the evaluation lacked
} Comparer;

typedef struct {
    uint64_t min, max;
} WordInterval;

static Side number_side(uint64_t number) {
    return (Side){NO_VALUE, number & WORD_MAX};
}

// Empty if what is assumed cannot be.
static WordInterval interval_of(const Comparer *comparer, Side side) {
    if (side.value == NO_VALUE)
        return (WordInterval){side.number, side.number};
    WordInterval interval = {0, comparer->max[side.value]};
    for (int i = 0; i < comparer->count; i++) {
        const ComparedLimb *limb = &comparer->limbs[i];
        if (limb->x.value != side.value || limb->y.value != NO_VALUE)
            continue;
        uint64_t number = limb->y.number;
        if ((limb->order == BELOW && !number) || (limb->order == ABOVE && number == WORD_MAX))
            return (WordInterval){1, 0};
        uint64_t min = limb->order == BELOW ? 0 : number + (limb->order == ABOVE);
        uint64_t max = limb->order == ABOVE ? WORD_MAX : number - (limb->order == BELOW);
        interval.min = min > interval.min ? min : interval.min;
        interval.max = max < interval.max ? max : interval.max;
    }
    return interval;
}

static bool is_number(Side side, uint64_t number) {
    return side.value == NO_VALUE && side.number == number;
}

static bool is_same(Side a, Side b) {
    return a.value == b.value && a.number == b.number;
}

static Truth negated(Truth truth) {
    return truth == UNKNOWN ? UNKNOWN : (Truth)!truth;
}

static Truth either(Truth a, Truth b) {
    return a == YES || b == YES ? YES : a == NO ? b : UNKNOWN;
}

static Truth both(Truth a, Truth b) {
    return negated(either(negated(a), negated(b)));
}

static Truth ask(Comparer *comparer, Side x, Side y) {
    Questions *questions = &comparer->questions;
    ComparedLimb question =
        x.value == NO_VALUE ? (ComparedLimb){.x = y, .y = x} : (ComparedLimb){.x = x, .y = y};
    for (int i = 0; i < questions->count; i++)
        if (is_same(questions->at[i].x, question.x) && is_same(questions->at[i].y, question.y))
            return UNKNOWN;
    if (questions->count < MOST_QUESTIONS)
        questions->at[questions->count++] = question;
    return UNKNOWN;
}

// Whether x has that order, BELOW or EQUAL, to y.
static Truth has_order(Comparer *comparer, Side x, Ordering order, Side y) {
    for (int i = 0; i < comparer->count && x.value != NO_VALUE && y.value != NO_VALUE; i++) {
        const ComparedLimb *limb = &comparer->limbs[i];
        if (limb->x.value == x.value && limb->y.value == y.value)
            return (Truth)(limb->order == order);
        if (limb->x.value == y.value && limb->y.value == x.value)
            return (Truth)(limb->order == ABOVE - order);
    }
    WordInterval a = interval_of(comparer, x);
    WordInterval b = interval_of(comparer, y);
    if (a.max < b.min)
        return (Truth)(order == BELOW);
    if (a.min > b.max || (order == BELOW && a.min == b.max))
        return NO;
    bool are_same =
        (x.value != NO_VALUE && x.value == y.value) || (a.min == a.max && b.min == b.max);
    return are_same ? (Truth)(order == EQUAL) : ask(comparer, x, y);
}

static Side evaluate(Comparer *comparer, Value value);

// x == y is tested as x - y, x ^ y or x + -y against zero.
static Truth is_zero(Comparer *comparer, Side side) {
    const Node *node = side.value == NO_VALUE ? NULL : ir_node(comparer->region, side.value);
    bool is_plain = node && comparer->max[side.value] > 1 &&
                    (node->op == IR_XOR || ((node->op == IR_ADD || node->op == IR_SUB) &&
                                            ir_is_const(comparer->region, node->in[2], 0)));
    if (!is_plain || (node->op == IR_ADD && ir_node(comparer->region, node->in[1])->op != IR_CONST))
        return has_order(comparer, side, EQUAL, number_side(0));
    Side x = evaluate(comparer, node->in[0]);
    Side y = evaluate(comparer, node->in[1]);
    return has_order(comparer, x, EQUAL, node->op == IR_ADD ? number_side(-y.number) : y);
}

static Truth is_below(Comparer *comparer, Side x, Side y) {
    if (is_number(x, 0))
        return negated(is_zero(comparer, y));
    if (y.value != NO_VALUE && comparer->max[y.value] <= 1)
        return both(is_zero(comparer, x), negated(is_zero(comparer, y)));
    return is_number(y, 1) ? is_zero(comparer, x) : has_order(comparer, x, BELOW, y);
}

static Truth is_odd(Comparer *comparer, Value value) {
    Side side = evaluate(comparer, value);
    if (side.value == NO_VALUE)
        return (Truth)(side.number & 1);
    return comparer->max[side.value] > 1 ? UNKNOWN
                                         : has_order(comparer, number_side(0), BELOW, side);
}

// The borrow of x - y - c, for a bit c.
static Truth borrows(Comparer *comparer, Side x, Side y, Value c) {
    Truth below = is_below(comparer, x, y);
    if (below == YES || ir_is_const(comparer->region, c, 0))
        return below;
    Truth above = is_below(comparer, y, x);
    return above == YES ? NO : either(below, both(negated(above), is_odd(comparer, c)));
}

// x + k + c carries if ~k - x - c borrows.
static Truth carries(Comparer *comparer, const Node *first) {
    const Value *in = first->in;
    if (first->op == IR_MUL)
        return UNKNOWN;
    bool is_plain = ir_is_const(comparer->region, in[2], 0);
    if (!is_plain && !comparer->opens_chains)
        return UNKNOWN;
    if (first->op == IR_SUB && comparer->max[in[2]] <= 1) {
        Side x = evaluate(comparer, in[0]);
        return borrows(comparer, x, evaluate(comparer, in[1]), in[2]);
    }
    // Constants come after variables, and zero comes last.
    const Node *constant = ir_node(comparer->region, in[is_plain ? 1 : 2]);
    int word = !is_plain && comparer->max[in[0]] <= 1;
    Value carry = is_plain ? in[2] : in[!word];
    if (first->op != IR_ADD || constant->op != IR_CONST || comparer->max[carry] > 1 ||
        !comparer->opens_chains)
        return UNKNOWN;
    return borrows(comparer, number_side(~constant->imm), evaluate(comparer, in[word]), carry);
}

static Truth logic(Comparer *comparer, const Node *node) {
    Truth first = is_odd(comparer, node->in[0]);
    if (node->op == (first == YES ? IR_OR : IR_AND) && first != UNKNOWN)
        return first;
    Truth second = is_odd(comparer, node->in[1]);
    if (node->op == IR_AND || node->op == IR_OR)
        return (node->op == IR_AND ? both : either)(first, second);
    return first == UNKNOWN || second == UNKNOWN ? UNKNOWN : (Truth)(first != second);
}

static Side evaluate_select(Comparer *comparer, Value value) {
    const Value *in = ir_node(comparer->region, value)->in;
    Truth condition = is_odd(comparer, in[0]);
    return condition == UNKNOWN ? (Side){value, 0} : evaluate(comparer, in[2 - condition]);
}

static Side evaluate_afresh(Comparer *comparer, Value value) {
    const Region *region = comparer->region;
    const Node *node = ir_node(region, value);
    if (node->op == IR_SELECT)
        return evaluate_select(comparer, value);
    bool is_logic =
        (node->op == IR_SUB && ir_is_const(region, node->in[2], 0)) || ir_is_bitwise(node->op);
    Truth truth = UNKNOWN;
    if (node->op == IR_SECOND)
        truth = carries(comparer, ir_node(region, node->in[0]));
    else if (is_logic && comparer->max[value] <= 1 && comparer->max[node->in[0]] <= 1 &&
             comparer->max[node->in[1]] <= 1)
        truth = logic(comparer, node);
    return truth == UNKNOWN ? (Side){value, 0} : number_side(truth);
}

// Looks through selects and through logic on bits, as far as what is assumed decides them.
static Side evaluate(Comparer *comparer, Value value) {
    const Node *node = ir_node(comparer->region, value);
    Comparison *result = &comparer->results[value];
    if (node->op == IR_CONST)
        return number_side(node->imm);
    if (result->evaluation != comparer->evaluation && ++comparer->steps <= MOST_STEPS)
        *result = (Comparison){evaluate_afresh(comparer, value), comparer->evaluation};
    return result->evaluation == comparer->evaluation ? result->side : (Side){value, 0};
}

static int outcome_of(Comparer *comparer, Value condition) {
    comparer->evaluation++;
    comparer->steps = comparer->questions.count = 0;
    Truth outcome = is_odd(comparer, condition);
    return outcome == UNKNOWN ? UNSETTLED : (int)outcome;
}

// Adds the limb, as equal, if it settles the condition when it is not.
static bool take_limb(Comparer *comparer, Value condition, ComparedLimb candidate) {
    ComparedLimb *limb = &comparer->limbs[comparer->count++];
    *limb = candidate;
    for (int order = BELOW; order <= ABOVE; order++) {
        limb->order = (Ordering)order;
        WordInterval interval = interval_of(comparer, limb->x);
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

// GCC may test x < c as x <= c - 1, and x > c as x >= c + 1.
static bool take_limb_near(Comparer *comparer, Value condition, ComparedLimb asked) {
    ComparedLimb above = asked;
    ComparedLimb below = asked;
    above.y = number_side(asked.y.number + 1);
    below.y = number_side(asked.y.number - 1);
    return take_limb(comparer, condition, asked) ||
           (asked.y.value == NO_VALUE &&
            (take_limb(comparer, condition, above) || take_limb(comparer, condition, below)));
}

// A bit is a limb only if it is an opaque carry, or the like.
static bool is_opaque(const Comparer *comparer, Side side) {
    if (side.value == NO_VALUE || comparer->max[side.value] > 1)
        return true;
    const Node *node = ir_node(comparer->region, side.value);
    if (node->op == IR_SECOND)
        return ir_node(comparer->region, node->in[0])->op != IR_SUB || !comparer->opens_chains;
    for (int i = node->op == IR_SELECT; i < ir_ops[node->op].operands; i++)
        if (comparer->max[node->in[i]] > 1)
            return true;
    return !ir_ops[node->op].operands;
}

// Returns the outcome for equal numbers, or UNSETTLED if the condition is no comparison.
static int find_limbs(Comparer *comparer, Value condition) {
    for (comparer->count = 0; comparer->count < MOST_LIMBS;) {
        int outcome = outcome_of(comparer, condition);
        if (outcome != UNSETTLED || comparer->steps > MOST_STEPS)
            return outcome;
        const Questions asked = comparer->questions;
        const ComparedLimb *limb = asked.at;
        while (limb < asked.at + asked.count &&
               !(is_opaque(comparer, limb->x) && is_opaque(comparer, limb->y) &&
                 take_limb_near(comparer, condition, *limb)))
            limb++;
        if (limb == asked.at + asked.count)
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

static Value value_of(Region *into, const Value *renamed, Side side) {
    return side.value == NO_VALUE ? ir_const(into, side.number) : renamed[side.value];
}

// The borrow says that the outcome is not that of equal numbers.
static Value borrow_through(Region *into, const Value *renamed, const ComparedLimb *limb,
                            int if_equal, Value borrow) {
    Value x = renamed[limb->x.value];
    Value y = value_of(into, renamed, limb->y);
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

static bool tests_equality(const Comparer *comparer, int if_equal) {
    for (const ComparedLimb *limb = comparer->limbs; limb < comparer->limbs + comparer->count;
         limb++)
        if (limb->outcomes[BELOW] == if_equal || limb->outcomes[ABOVE] == if_equal)
            return false;
    return true;
}

static Value any_limb_differs(const Comparer *comparer, Region *into, const Value *renamed) {
    Value zero = ir_const(into, 0);
    Value differences = zero;
    for (const ComparedLimb *limb = comparer->limbs; limb < comparer->limbs + comparer->count;
         limb++)
        differences = ir_bitwise(
            into, IR_OR, differences,
            ir_bitwise(into, IR_XOR, renamed[limb->x.value], value_of(into, renamed, limb->y)));
    return ir_sub(into, zero, differences, zero).high;
}

// Logic on one word and some bits is the carry of one limb, and no comparison.
static int count_limbs(const Comparer *comparer) {
    int count = 0;
    for (int i = 0; i < comparer->count; i++)
        count += !comparer->opens_chains || comparer->max[comparer->limbs[i].x.value] > 1;
    return count;
}

static Value respell_condition(void *context, Region *into, const Value *renamed, Value old) {
    Comparer *comparer = context;
    if (!comparer->is_condition[old] || comparer->max[old] > 1)
        return renamed[old];
    int if_equal = find_limbs(comparer, old);
    if (if_equal == UNSETTLED || count_limbs(comparer) < 2)
        return renamed[old];
    Value borrow = ir_const(into, 0);
    if (tests_equality(comparer, if_equal))
        borrow = any_limb_differs(comparer, into, renamed);
    else
        for (int i = comparer->count - 1; i >= 0; i--)
            borrow = borrow_through(into, renamed, &comparer->limbs[i], if_equal, borrow);
    return if_equal ? ir_inverted(into, borrow) : borrow;
}

static bool combines_bits(const Region *region, const uint64_t *max, Value value) {
    IrOp op = ir_node(region, value)->op;
    return max[value] <= 1 && (ir_is_bitwise(op) || op == IR_SELECT);
}

// For a bit c, the borrow of x - c is x == 0 && c, and the carry of x + c + ~0 is x != 0 || c.
static bool tests_zero_with_bit(const Region *region, const uint64_t *max, Value value) {
    if (ir_node(region, value)->op != IR_SECOND)
        return false;
    const Node *first = ir_node(region, value - 1);
    const Value *in = first->in;
    if (first->op == IR_SUB)
        return max[in[0]] > 1 && max[in[1]] <= 1 && !max[in[2]];
    return first->op == IR_ADD && ir_is_const(region, in[2], WORD_MAX) &&
           (max[in[0]] <= 1) != (max[in[1]] <= 1);
}

// Those of two operations or more, with a use that is not more such logic.
static void find_logic(Comparer *comparer) {
    const Region *region = comparer->region;
    int *other_uses = ir_use_counts(region);
    Table used = used_fingerprints(region);
    Fingerprints fingerprints = {0};
    int *operations = NEW_ARRAY(region->ws, int, region->nodes.count); // counted up to two
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        bool inverts = (node->op == IR_SUB && comparer->max[value] <= 1) ||
                       (node->op == IR_XOR && ir_is_const(region, node->in[1], 1));
        if (tests_zero_with_bit(region, comparer->max, value) &&
            !has_fingerprint(region->ws, &used, fingerprint_of(region, &fingerprints, value - 1)))
            node = ir_node(region, value - 1);
        else if (!inverts && !combines_bits(region, comparer->max, value))
            continue;
        operations[value] = !inverts;
        for (int i = 0; i < ir_ops[node->op].operands; i++) {
            operations[value] = min_int(2, operations[value] + operations[node->in[i]]);
            other_uses[node->in[i]]--;
        }
    }
    for (Value value = 0; value < region->nodes.count; value++)
        comparer->is_condition[value] = operations[value] == 2 && other_uses[value] > 0;
}

static Comparer start_comparer(const Region *region, bool opens_chains) {
    return (Comparer){region, ir_greatest_values(region),
                      NEW_ARRAY(region->ws, bool, region->nodes.count), opens_chains,
                      .results = NEW_ARRAY(region->ws, Comparison, region->nodes.count)};
}

static const Region *respell_conditions(Comparer *comparer) {
    for (Value value = 0; value < comparer->region->nodes.count; value++)
        if (comparer->is_condition[value])
            return ir_rebuild(comparer->region, respell_condition, comparer);
    return comparer->region;
}

const Region *chain_conditions(const Region *region) {
    Comparer comparer = start_comparer(region, false);
    for (Value value = 0; value < region->nodes.count; value++)
        if (ir_node(region, value)->op == IR_SELECT && comparer.max[value] > 1)
            comparer.is_condition[ir_node(region, value)->in[0]] = true;
    return respell_conditions(&comparer);
}

const Region *chain_comparisons(const Region *region) {
    Comparer comparer = start_comparer(region, true);
    find_logic(&comparer);
    return respell_conditions(&comparer);
}
