// SPDX-License-Identifier: GPL-3.0-or-later
// No formula is matched. For a logical operation that gives a bit, take each set of up to three
// values that determines it, guess an addition or subtraction of them whose carry agrees with it on
// samples, and have the guess proved.
#include "ir/carries.h"

#include "ir/serial.h"
#include "support/word-size.h"

#include <string.h>

enum {
    MOST_FRONTIERS = 24, // for each value
    MOST_CONSTANTS = 3,
    GUESS_NODES = 8,
    SAMPLES = 128
};

// Values that determine another, in ascending order.
typedef struct {
    int count;
    Value leaves[CONE_LEAVES];
    int depth;
} Frontier;

typedef VEC(Frontier) Frontiers;

struct CarryFinder {
    Workspace *ws;
    Region *region;
    VEC(uint64_t) max;        // by value
    VEC(Frontiers) frontiers; // by value
    bool *is_operand;         // by old value, not counting the use that names a second result
};

CarryFinder *carry_finder_new(const Region *old) {
    CarryFinder *finder = NEW(old->ws, CarryFinder);
    finder->ws = old->ws;
    finder->is_operand = NEW_ARRAY(old->ws, bool, old->nodes.count);
    VEC_EACH (node, old->nodes)
        for (int i = 0; i < ir_ops[node->op].operands && node->op != IR_SECOND; i++)
            finder->is_operand[node->in[i]] = true;
    return finder;
}

static bool is_bitwise(IrOp op) {
    return op == IR_AND || op == IR_OR || op == IR_XOR;
}

static uint64_t max_of(CarryFinder *finder, Value value) {
    while (finder->max.count <= value) {
        uint64_t max = ir_greatest_value(finder->region, finder->max.count, finder->max.at);
        VEC_PUSH(finder->ws, finder->max, max);
    }
    return finder->max.at[value];
}

// Returns false if the union has too many leaves.
static bool unite(Frontier *into, const Frontier *other) {
    into->depth = max_int(into->depth, other->depth + 1);
    for (int i = 0; i < other->count; i++) {
        int place = 0;
        while (place < into->count && into->leaves[place] < other->leaves[i])
            place++;
        if (place < into->count && into->leaves[place] == other->leaves[i])
            continue;
        if (into->count == CONE_LEAVES)
            return false;
        for (int j = into->count++; j > place; j--)
            into->leaves[j] = into->leaves[j - 1];
        into->leaves[place] = other->leaves[i];
    }
    return true;
}

static void add_frontier(Workspace *ws, Frontiers *frontiers, Frontier frontier) {
    VEC_EACH (known, *frontiers)
        if (memcmp(known->leaves, frontier.leaves, sizeof frontier.leaves) == 0 &&
            known->count == frontier.count)
            return;
    if (frontiers->count < MOST_FRONTIERS && frontier.depth < CONE_NODES / 2)
        VEC_PUSH(ws, *frontiers, frontier);
}

static bool can_look_through(const Node *node) {
    return is_bitwise(node->op) || node->op == IR_ADD || node->op == IR_SUB ||
           node->op == IR_SECOND || node->op == IR_SELECT || node->op == IR_CONST ||
           ((node->op == IR_SHR || node->op == IR_SAR) && node->imm == TOP_BIT);
}

// The operands' frontiers are known.
static Frontiers frontiers_from_operands(CarryFinder *finder, Value value) {
    const Node *node = ir_node(finder->region, value);
    const Node *first = node->op == IR_SECOND ? ir_node(finder->region, node->in[0]) : node;
    Frontiers found = {0};
    if (can_look_through(first))
        VEC_PUSH(finder->ws, found, (Frontier){0});
    for (int i = 0; i < ir_ops[first->op].operands && found.count; i++) {
        Frontiers wider = {0};
        VEC_EACH (partial, found)
            VEC_EACH (addition, finder->frontiers.at[first->in[i]]) {
                Frontier united = *partial;
                if (unite(&united, addition))
                    add_frontier(finder->ws, &wider, united);
            }
        found = wider;
    }
    Frontiers all = {0};
    if (node->op != IR_CONST)
        VEC_PUSH(finder->ws, all, (Frontier){1, {value}, 0});
    VEC_EACH (frontier, found)
        add_frontier(finder->ws, &all, *frontier);
    return all;
}

static Frontiers frontiers_of(CarryFinder *finder, Value value) {
    while (finder->frontiers.count <= value) {
        Frontiers frontiers = frontiers_from_operands(finder, finder->frontiers.count);
        VEC_PUSH(finder->ws, finder->frontiers, frontiers);
    }
    return finder->frontiers.at[value];
}

// An operand of a guess.
typedef struct {
    int leaf; // or -1 for the constant
    uint64_t constant;
} Term;

typedef struct {
    IrOp op;
    Term in[3];
    bool is_inverted, inverts_carry_in;
} Guess;

typedef struct {
    Cone cone; // it starts with the leaves
    Value values[CONE_NODES];
    int leaves, root;
    uint64_t samples[SAMPLES][CONE_NODES];
} Subject;

// Returns the value's index in the cone, or -1 if it does not fit.
static int copy_into_cone(const Region *region, Subject *subject, Value value) {
    Cone *cone = &subject->cone;
    for (int index = 0; index < cone->count; index++)
        if (subject->values[index] == value)
            return index;
    Node node = *ir_node(region, value);
    if (!can_look_through(&node))
        return -1;
    for (int i = 0; i < ir_ops[node.op].operands; i++) {
        node.in[i] = copy_into_cone(region, subject, node.in[i]);
        if (node.in[i] < 0)
            return -1;
    }
    // A leaf has forgotten its operands, which its carry needs.
    if (cone->count == CONE_NODES - GUESS_NODES ||
        (node.op == IR_SECOND && node.in[0] < subject->leaves))
        return -1;
    subject->values[cone->count] = value;
    cone->nodes[cone->count] = node;
    return cone->count++;
}

// Every combination of the words at which carries change.
static void take_samples(Subject *subject) {
    static const uint64_t words[] = {0, 1, UINT64_MAX, 0x6a09e667f3bcc908, 0xbb67ae8584caa73b};
    const int kinds = sizeof words / sizeof *words;
    for (int i = 0; i < SAMPLES; i++) {
        for (int leaf = 0, rest = i * 37; leaf < subject->leaves; leaf++, rest /= kinds)
            subject->samples[i][leaf] = words[rest % kinds] & subject->cone.nodes[leaf].imm;
        cone_evaluate(&subject->cone, subject->samples[i]);
    }
}

static bool fits_samples(const Subject *subject, const Guess *guess) {
    for (int i = 0; i < SAMPLES; i++) {
        const uint64_t *numbers = subject->samples[i];
        uint64_t in[3];
        uint64_t out[2];
        for (int j = 0; j < 3; j++)
            in[j] = guess->in[j].leaf < 0 ? guess->in[j].constant : numbers[guess->in[j].leaf];
        in[2] ^= guess->inverts_carry_in;
        ir_compute(guess->op, in, 0, out);
        if ((out[1] ^ guess->is_inverted) != numbers[subject->root])
            return false;
    }
    return true;
}

static bool is_proved(const Subject *subject, const Guess *guess) {
    Cone cone = subject->cone;
    Node operation = {.op = guess->op};
    for (int i = 0; i < 3; i++) {
        operation.in[i] = guess->in[i].leaf;
        if (guess->in[i].leaf < 0) {
            operation.in[i] = cone.count;
            cone.nodes[cone.count++] = (Node){.op = IR_CONST, .imm = guess->in[i].constant};
        }
    }
    // A guess has a leaf, so this makes GUESS_NODES at most.
    int flip = cone.count;
    cone.nodes[cone.count++] = (Node){.op = IR_CONST, .imm = guess->inverts_carry_in};
    cone.nodes[cone.count++] = (Node){.op = IR_XOR, .in = {operation.in[2], flip}};
    operation.in[2] = flip + 1;
    int sum = cone.count;
    cone.nodes[cone.count++] = operation;
    cone.nodes[cone.count++] = (Node){.op = IR_SECOND, .in = {sum}};
    cone.nodes[cone.count++] = (Node){.op = IR_CONST, .imm = guess->is_inverted};
    cone.nodes[cone.count++] = (Node){.op = IR_XOR, .in = {sum + 1, sum + 2}};
    return cone_proves_equal(&cone, subject->root, sum + 3);
}

// The leaves, zero, and what a constant of the cone may have been before GCC folded it.
static int list_terms(const Subject *subject, Term *terms) {
    int count = 0;
    for (int leaf = 0; leaf < subject->leaves; leaf++)
        terms[count++] = (Term){leaf, 0};
    terms[count++] = (Term){-1, 0};
    int constants = 0;
    for (int index = 0; index < subject->cone.count && subject->leaves < CONE_LEAVES; index++) {
        const Node *node = &subject->cone.nodes[index];
        if (node->op != IR_CONST || !node->imm || constants++ >= MOST_CONSTANTS)
            continue;
        terms[count++] = (Term){-1, node->imm};
        terms[count++] = (Term){-1, -node->imm & WORD_MAX};
        terms[count++] = (Term){-1, node->imm ^ WORD_MAX};
    }
    return count;
}

static bool is_well_formed(const Subject *subject, const Guess *guess) {
    unsigned leaves = 0;
    int uses = 0;
    for (int i = 0; i < 3; i++)
        if (guess->in[i].leaf >= 0) {
            leaves |= 1U << guess->in[i].leaf;
            uses++;
        }
    const Term *carry = &guess->in[2];
    return uses == subject->leaves && leaves == (1U << uses) - 1 &&
           (carry->leaf < 0 ? carry->constant == 0 && !guess->inverts_carry_in
                            : subject->cone.nodes[carry->leaf].imm == 1);
}

// Taking a word from a constant comes last: x > c is better read as the carry of x + ~c.
static bool find_guess(const Subject *subject, Guess *guess) {
    enum {
        SUBTRACTS = 1,
        INVERTS = 2,
        INVERTS_CARRY_IN = 4,
        TAKES_FROM_CONSTANT = 8,
        KINDS = 16
    };
    Term terms[CONE_LEAVES + 1 + 3 * MOST_CONSTANTS];
    int count = list_terms(subject, terms);
    for (int kind = 0; kind < KINDS; kind++)
        for (int i = 0; i < count * count * (subject->leaves + 1); i++) {
            *guess = (Guess){kind & SUBTRACTS ? IR_SUB : IR_ADD,
                             {terms[i % count], terms[i / count % count], terms[i / count / count]},
                             kind & INVERTS,
                             kind & INVERTS_CARRY_IN};
            bool takes_from_constant = guess->op == IR_SUB && guess->in[0].leaf < 0;
            if (takes_from_constant == !!(kind & TAKES_FROM_CONSTANT) &&
                is_well_formed(subject, guess) && fits_samples(subject, guess) &&
                is_proved(subject, guess))
                return true;
        }
    return false;
}

static Value inverted_if(Region *region, bool inverts, Value bit) {
    if (!inverts)
        return bit;
    Value one = ir_const(region, 1);
    return ir_sub(region, one, bit, ir_const(region, 0)).low;
}

static Value build_guess(Region *region, const Subject *subject, const Guess *guess) {
    Node node = {.op = guess->op};
    for (int i = 0; i < 3; i++)
        node.in[i] = guess->in[i].leaf < 0 ? ir_const(region, guess->in[i].constant)
                                           : subject->values[guess->in[i].leaf];
    node.in[2] = inverted_if(region, guess->inverts_carry_in, node.in[2]);
    return inverted_if(region, guess->is_inverted, ir_build(region, node).high);
}

// NO_VALUE if the bit is no carry of these leaves.
static Value carry_over(CarryFinder *finder, Value bit, const Frontier *frontier) {
    Subject subject;
    subject.leaves = subject.cone.count = frontier->count;
    bool has_word = false;
    for (int i = 0; i < frontier->count; i++) {
        // GCC drops the terms of a formula that a small operand's clear top bit decides.
        uint64_t max = max_of(finder, frontier->leaves[i]);
        uint64_t bits = max <= 1 ? 1 : max | WORD_MAX >> 1;
        subject.values[i] = frontier->leaves[i];
        subject.cone.nodes[i] = (Node){.op = IR_INPUT, .imm = bits};
        has_word |= max > 1;
    }
    subject.root = has_word ? copy_into_cone(finder->region, &subject, bit) : -1;
    if (subject.root < 0)
        return NO_VALUE;
    take_samples(&subject);
    Guess guess;
    return find_guess(&subject, &guess) ? build_guess(finder->region, &subject, &guess) : NO_VALUE;
}

static Value as_carry(CarryFinder *finder, Value bit) {
    if (max_of(finder, bit) > 1)
        return NO_VALUE;
    Frontiers frontiers = frontiers_of(finder, bit);
    // The carry of a + b + c is also the borrow of sum - a - c, so the oldest leaves are best.
    Value best = NO_VALUE;
    Value newest_leaf = bit;
    VEC_EACH (frontier, frontiers) {
        Value leaf = frontier->count ? frontier->leaves[frontier->count - 1] : bit;
        Value carry = leaf < newest_leaf ? carry_over(finder, bit, frontier) : NO_VALUE;
        if (carry != NO_VALUE) {
            best = carry;
            newest_leaf = leaf;
        }
    }
    return best;
}

// GCC writes x < c as c - 1 >= x, or as x + 1 != 0, which no longer looks like a limb of x - c.
static bool compares_with_constant(const CarryFinder *finder, Value old, const Node *node) {
    if (node->op != IR_SECOND || finder->is_operand[old - 1])
        return false;
    const Node *first = ir_node(finder->region, node->in[0]);
    return first->op == IR_SUB && ir_node(finder->region, first->in[0])->op == IR_CONST;
}

Value respell_carry(void *context, Region *into, const Value *renamed, Value old) {
    CarryFinder *finder = context;
    finder->region = into;
    Value value = renamed[old];
    const Node node = *ir_node(into, value);
    Value carry = NO_VALUE;
    if (is_bitwise(node.op) || node.op == IR_SELECT || compares_with_constant(finder, old, &node))
        carry = as_carry(finder, value);
    else if ((node.op == IR_SHR || node.op == IR_SAR) && node.imm == TOP_BIT &&
             is_bitwise(ir_node(into, node.in[0])->op))
        carry = as_carry(finder, ir_shift(into, IR_SHR, node.in[0], TOP_BIT));
    if (carry == NO_VALUE || node.op != IR_SAR)
        return carry == NO_VALUE ? value : carry;
    Value zero = ir_const(into, 0);
    return ir_sub(into, zero, carry, zero).low;
}
