// SPDX-License-Identifier: GPL-3.0-or-later
// No formula is matched. For a logical operation that gives a bit, take each set of up to three
// values that determines it, guess an addition or subtraction of them whose carry agrees with it on
// samples, and have the guess proved.
#include "ir/carries.h"

#include "ir/serial.h"

#include <string.h>

enum {
    MOST_FRONTIERS = 24, // for each value
    MOST_CONSTANTS = 3,
    GUESS_NODES = 6,
    SAMPLES = 128
};

// Values that determine another, in ascending order.
typedef struct {
    int count;
    Value leaves[CONE_LEAVES];
    int depth;
} Frontier;

typedef VEC(Frontier) Frontiers;

typedef struct {
    bool is_bit;
    Frontiers frontiers; // empty until asked for
} Facts;

struct CarryFinder {
    Workspace *ws;
    Region *region;
    VEC(Facts) facts; // by value
};

CarryFinder *carry_finder_new(Workspace *ws) {
    CarryFinder *finder = NEW(ws, CarryFinder);
    finder->ws = ws;
    return finder;
}

static bool is_bitwise(IrOp op) {
    return op == IR_AND || op == IR_OR || op == IR_XOR;
}

static bool gives_bit(const CarryFinder *finder, const Node *node) {
    const Node *first = node->op == IR_SECOND ? ir_node(finder->region, node->in[0]) : node;
    bool bit[3] = {false};
    for (int i = 0; i < ir_ops[first->op].operands; i++)
        bit[i] = finder->facts.at[first->in[i]].is_bit;
    switch (node->op) {
    case IR_CONST:
        return node->imm <= 1;
    case IR_SECOND:
        return first->op != IR_MUL && (bit[1] || bit[2] || (bit[0] && first->op == IR_ADD));
    case IR_SUB:
        return ir_is_const(finder->region, node->in[0], 1) && bit[1] &&
               ir_is_const(finder->region, node->in[2], 0);
    case IR_AND:
        return bit[0] || bit[1];
    case IR_OR:
    case IR_XOR:
        return bit[0] && bit[1];
    case IR_SELECT:
        return bit[1] && bit[2];
    default:
        return node->op == IR_SHR && node->imm == 63;
    }
}

static Facts *facts_of(CarryFinder *finder, Value value) {
    while (finder->facts.count <= value) {
        Facts facts = {.is_bit = gives_bit(finder, ir_node(finder->region, finder->facts.count))};
        VEC_PUSH(finder->ws, finder->facts, facts);
    }
    return &finder->facts.at[value];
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
           ((node->op == IR_SHR || node->op == IR_SAR) && node->imm == 63);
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
            VEC_EACH (addition, finder->facts.at[first->in[i]].frontiers) {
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
    Value next = value + 1;
    while (next > 0 && !facts_of(finder, next - 1)->frontiers.count)
        next--;
    for (; next <= value; next++)
        finder->facts.at[next].frontiers = frontiers_from_operands(finder, next);
    return finder->facts.at[value].frontiers;
}

// An operand of a guess.
typedef struct {
    int leaf; // or -1 for the constant
    uint64_t constant;
} Term;

typedef struct {
    IrOp op;
    Term in[3];
    bool is_inverted;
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
        terms[count++] = (Term){-1, -node->imm};
        terms[count++] = (Term){-1, ~node->imm};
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
           (carry->leaf < 0 ? carry->constant == 0 : subject->cone.nodes[carry->leaf].imm == 1);
}

static bool find_guess(const Subject *subject, Guess *guess) {
    Term terms[CONE_LEAVES + 1 + 3 * MOST_CONSTANTS];
    int count = list_terms(subject, terms);
    for (int kind = 0; kind < 4; kind++)
        for (int i = 0; i < count * count * (subject->leaves + 1); i++) {
            *guess = (Guess){kind & 1 ? IR_SUB : IR_ADD,
                             {terms[i % count], terms[i / count % count], terms[i / count / count]},
                             kind & 2};
            if (is_well_formed(subject, guess) && fits_samples(subject, guess) &&
                is_proved(subject, guess))
                return true;
        }
    return false;
}

static Value build_guess(Region *region, const Subject *subject, const Guess *guess) {
    Node node = {.op = guess->op};
    for (int i = 0; i < 3; i++)
        node.in[i] = guess->in[i].leaf < 0 ? ir_const(region, guess->in[i].constant)
                                           : subject->values[guess->in[i].leaf];
    Value carry = ir_build(region, node).high;
    if (!guess->is_inverted)
        return carry;
    Value one = ir_const(region, 1);
    return ir_sub(region, one, carry, ir_const(region, 0)).low;
}

// NO_VALUE if the bit is no carry of these leaves.
static Value carry_over(CarryFinder *finder, Value bit, const Frontier *frontier) {
    Subject subject;
    subject.leaves = subject.cone.count = frontier->count;
    bool has_word = false;
    for (int i = 0; i < frontier->count; i++) {
        bool is_bit = facts_of(finder, frontier->leaves[i])->is_bit;
        subject.values[i] = frontier->leaves[i];
        subject.cone.nodes[i] = (Node){.op = IR_INPUT, .imm = is_bit ? 1 : UINT64_MAX};
        has_word |= !is_bit;
    }
    subject.root = has_word ? copy_into_cone(finder->region, &subject, bit) : -1;
    if (subject.root < 0)
        return NO_VALUE;
    take_samples(&subject);
    Guess guess;
    return find_guess(&subject, &guess) ? build_guess(finder->region, &subject, &guess) : NO_VALUE;
}

static Value as_carry(CarryFinder *finder, Value bit) {
    if (!facts_of(finder, bit)->is_bit)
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

Value respell_carry(void *context, Region *into, const Value *renamed, Value old) {
    CarryFinder *finder = context;
    finder->region = into;
    Value value = renamed[old];
    const Node node = *ir_node(into, value);
    Value carry = NO_VALUE;
    if (is_bitwise(node.op) || node.op == IR_SELECT)
        carry = as_carry(finder, value);
    else if ((node.op == IR_SHR || node.op == IR_SAR) && node.imm == 63 &&
             is_bitwise(ir_node(into, node.in[0])->op))
        carry = as_carry(finder, ir_shift(into, IR_SHR, node.in[0], 63));
    if (carry == NO_VALUE || node.op != IR_SAR)
        return carry == NO_VALUE ? value : carry;
    Value zero = ir_const(into, 0);
    return ir_sub(into, zero, carry, zero).low;
}
