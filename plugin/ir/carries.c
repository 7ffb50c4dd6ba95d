// SPDX-License-Identifier: GPL-3.0-or-later
// No formula is matched. For a logical operation that gives a bit, take each set of up to three
// values that determines it, guess an addition or subtraction of them whose carry agrees with it on
// samples, and have the guess proved.
#include "ir/carries.h"

#include "ir/fingerprints.h"
#include "ir/frontiers.h"
#include "support/word-size.h"

enum {
    MOST_CONSTANTS = 4,
    GUESS_NODES = 8,
    SAMPLES = 128
};

// An operand of a guess.
typedef struct {
    int node; // of the cone, or -1 for the constant
    uint64_t constant;
} GuessOperand;

typedef struct {
    IrOp op;
    GuessOperand in[3];
    bool is_inverted, inverts_carry_in;
} Guess;

typedef VEC(Guess) Guesses;

typedef struct {
    Workspace *ws;
    const Region *old;
    const int *uses; // by old value
    Table used;      // the old region's fingerprints; empty until they are needed
    Region *region;
    Bounds bounds;
    Fingerprints fingerprints;
    Table cone_ids;
    VEC(Guesses) proved; // by cone
} CarryFinder;

static uint64_t max_of(CarryFinder *finder, Value value) {
    return ir_bound(finder->region, &finder->bounds, value);
}

typedef struct {
    uint64_t at[SAMPLES][CONE_NODES];
} Samples;

// Every combination of the words at which carries change.
static void take_samples(const Extract *subject, Samples *samples) {
    static const uint64_t words[] = {0, 1, UINT64_MAX, 0x6a09e667f3bcc908, 0xbb67ae8584caa73b};
    const int kinds = sizeof words / sizeof *words;
    for (int i = 0; i < SAMPLES; i++) {
        for (int leaf = 0, rest = i * 37; leaf < subject->leaves; leaf++, rest /= kinds)
            samples->at[i][leaf] = words[rest % kinds] & subject->cone.nodes[leaf].imm;
        cone_evaluate(&subject->cone, samples->at[i]);
    }
}

typedef struct {
    uint64_t sum, bit;
} GuessOutcome;

static GuessOutcome compute_guess(const Guess *guess, const uint64_t *numbers) {
    uint64_t in[3];
    uint64_t out[2];
    for (int i = 0; i < 3; i++)
        in[i] = guess->in[i].node < 0 ? guess->in[i].constant : numbers[guess->in[i].node];
    in[2] ^= guess->inverts_carry_in;
    ir_compute(guess->op, in, 0, out);
    return (GuessOutcome){out[0], out[1] ^ guess->is_inverted};
}

static bool fits_samples(const Extract *subject, const Samples *samples, const Guess *guess) {
    for (int i = 0; i < SAMPLES; i++)
        if (compute_guess(guess, samples->at[i]).bit != samples->at[i][subject->root])
            return false;
    return true;
}

static bool is_proved(const Extract *subject, const Guess *guess) {
    Cone cone = subject->cone;
    Node operation = {.op = guess->op};
    for (int i = 0; i < 3; i++) {
        operation.in[i] = guess->in[i].node;
        if (guess->in[i].node < 0) {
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
static int list_terms(const Extract *subject, GuessOperand *terms) {
    int count = 0;
    for (int leaf = 0; leaf < subject->leaves; leaf++)
        terms[count++] = (GuessOperand){leaf, 0};
    terms[count++] = (GuessOperand){-1, 0};
    int constants = 0;
    for (int index = 0; index < subject->cone.count && subject->leaves < CONE_LEAVES; index++) {
        const Node *node = &subject->cone.nodes[index];
        if (node->op != IR_CONST || !node->imm || constants++ >= MOST_CONSTANTS)
            continue;
        terms[count++] = (GuessOperand){-1, node->imm};
        terms[count++] = (GuessOperand){-1, -node->imm & WORD_MAX};
        terms[count++] = (GuessOperand){-1, node->imm ^ WORD_MAX};
        terms[count++] = (GuessOperand){-1, node->imm - 1};
    }
    return count;
}

static bool is_well_formed(const Extract *subject, const Guess *guess) {
    unsigned leaves = 0;
    int uses = 0;
    for (int i = 0; i < 3; i++)
        if (guess->in[i].node >= 0) {
            leaves |= 1U << guess->in[i].node;
            uses++;
        }
    const GuessOperand *carry = &guess->in[2];
    return uses == subject->leaves && leaves == (1U << uses) - 1 &&
           (carry->node < 0 ? carry->constant == 0 && !guess->inverts_carry_in
                            : subject->cone.nodes[carry->node].imm == 1);
}

static bool is_same_term(GuessOperand a, GuessOperand b) {
    return a.node == b.node && a.constant == b.constant;
}

static bool repeats(const Guesses *known, const Guess *guess) {
    VEC_EACH (other, *known)
        for (int swap = 0; swap <= (guess->op == IR_ADD); swap++)
            if (other->op == guess->op && other->inverts_carry_in == guess->inverts_carry_in &&
                is_same_term(other->in[0], guess->in[swap]) &&
                is_same_term(other->in[1], guess->in[!swap]))
                return true;
    return false;
}

// A guess that takes its carry as it is continues that carry's chain. Short of that, x > c is
// better read as the carry of x + ~c than as the borrow of c - x.
static Guesses find_guesses(Workspace *ws, const Extract *subject) {
    enum {
        SUBTRACTS = 1,
        INVERTS = 2,
        TAKES_FROM_CONSTANT = 4,
        INVERTS_CARRY_IN = 8,
        KINDS = 16
    };
    GuessOperand terms[CONE_LEAVES + 1 + 4 * MOST_CONSTANTS];
    int count = list_terms(subject, terms);
    Samples samples;
    take_samples(subject, &samples);
    Guesses proved = {0};
    for (int kind = 0; kind < KINDS; kind++)
        for (int i = 0; i < count * count * (subject->leaves + 1); i++) {
            Guess guess = {kind & SUBTRACTS ? IR_SUB : IR_ADD,
                           {terms[i % count], terms[i / count % count], terms[i / count / count]},
                           kind & INVERTS,
                           kind & INVERTS_CARRY_IN};
            bool takes_from_constant = guess.op == IR_SUB && guess.in[0].node < 0;
            if (takes_from_constant == !!(kind & TAKES_FROM_CONSTANT) &&
                is_well_formed(subject, &guess) && fits_samples(subject, &samples, &guess) &&
                !repeats(&proved, &guess) && is_proved(subject, &guess))
                VEC_PUSH(ws, proved, guess);
        }
    // GCC may have tied a carry to conditions that it implies.
    for (int index = subject->leaves; index < subject->root; index++) {
        const Node *node = &subject->cone.nodes[index];
        Guess guess = {
            node->op, {{node->in[0], 0}, {node->in[1], 0}, {node->in[2], 0}}, false, false};
        if (node->op == IR_ADD && fits_samples(subject, &samples, &guess) &&
            is_proved(subject, &guess))
            VEC_PUSH(ws, proved, guess);
    }
    return proved;
}

static Value build_guess(Region *region, const Extract *subject, const Guess *guess) {
    Node node = {.op = guess->op};
    for (int i = 0; i < 3; i++)
        node.in[i] = guess->in[i].node < 0 ? ir_const(region, guess->in[i].constant)
                                           : subject->values[guess->in[i].node];
    node.in[2] = ir_inverted_if(region, guess->inverts_carry_in, node.in[2]);
    return ir_inverted_if(region, guess->is_inverted, ir_build(region, node).high);
}

// The limbs of a number have equal cones, so each is searched once.
static Guesses proved_guesses(CarryFinder *finder, Extract *subject) {
    uint64_t key[2 * CONE_NODES];
    int length = 0;
    for (int index = 0; index < subject->cone.count; index++) {
        const Node *node = &subject->cone.nodes[index];
        uint64_t shape = node->op;
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            shape |= (uint64_t)node->in[i] << 8 * (i + 1);
        key[length++] = shape;
        key[length++] = node->imm;
    }
    Entry *entry = table_entry(finder->ws, &finder->cone_ids, key, length);
    if (entry->value < 0) {
        entry->value = VEC_PUSH(finder->ws, finder->proved, find_guesses(finder->ws, subject));
    }
    return finder->proved.at[entry->value];
}

static bool has_known_sum(CarryFinder *finder, const Extract *subject, const Guess *guess) {
    Fingerprint sum;
    for (int run = 0; run < FINGERPRINT_RUNS; run++) {
        uint64_t numbers[CONE_NODES];
        for (int leaf = 0; leaf < subject->leaves; leaf++)
            numbers[leaf] =
                fingerprint_of(finder->region, &finder->fingerprints, subject->values[leaf])
                    .numbers[run];
        cone_evaluate(&subject->cone, numbers);
        sum.numbers[run] = compute_guess(guess, numbers).sum;
    }
    if (!finder->used.count)
        finder->used = used_fingerprints(finder->old);
    return has_fingerprint(finder->ws, &finder->used, sum);
}

// Returns false if the cone is too large.
static bool start_subject(CarryFinder *finder, Extract *subject, Value bit,
                          const Frontier *frontier) {
    if (!extract_cone(finder->region, bit, frontier, CONE_NODES - GUESS_NODES, subject))
        return false;
    for (int i = 0; i < frontier->count; i++) {
        // GCC drops the terms of a formula that a small operand's clear top bit decides.
        uint64_t max = max_of(finder, frontier->leaves[i]);
        subject->cone.nodes[i].imm = max <= 1 ? 1 : max | WORD_MAX >> 1;
    }
    return true;
}

static bool has_word(CarryFinder *finder, const Frontier *frontier) {
    for (int i = 0; i < frontier->count; i++)
        if (max_of(finder, frontier->leaves[i]) > 1)
            return true;
    return false;
}

// The carry of a + b + c is also the borrow of sum - a - c, so the oldest leaves are best.
static Value carry_of_words(CarryFinder *finder, Value bit, const Frontiers *frontiers,
                            bool needs_known_sum) {
    Extract subject;
    for (int i = 0; i < frontiers->count; i++) {
        const Frontier *frontier = &frontiers->at[i];
        if (!has_word(finder, frontier) || !start_subject(finder, &subject, bit, frontier))
            continue;
        Guesses guesses = proved_guesses(finder, &subject);
        VEC_EACH (guess, guesses)
            if (!needs_known_sum || has_known_sum(finder, &subject, guess))
                return build_guess(finder->region, &subject, guess);
    }
    return NO_VALUE;
}

// NO_VALUE if the bit is no carry. The best reading is as the carry of a sum that the source has.
static Value as_carry(CarryFinder *finder, Value bit) {
    Frontiers frontiers;
    find_frontiers(finder->region, bit, CONE_NODES - GUESS_NODES, &frontiers);
    Value carry = carry_of_words(finder, bit, &frontiers, true);
    return carry != NO_VALUE ? carry : carry_of_words(finder, bit, &frontiers, false);
}

// GCC writes x < c as c - 1 >= x, or as x + 1 != 0, which no longer looks like a limb of x - c.
static bool compares_with_constant(const CarryFinder *finder, Value old, const Node *node) {
    if (node->op != IR_SECOND || finder->uses[old - 1])
        return false;
    const Node *first = ir_node(finder->region, node->in[0]);
    return first->op == IR_SUB && ir_node(finder->region, first->in[0])->op == IR_CONST;
}

// The two carries of (a + b) + c, or the two borrows.
static bool joins_carries(CarryFinder *finder, const Node *node) {
    if (node->op != IR_ADD || !ir_is_const(finder->region, node->in[2], 0))
        return false;
    for (int i = 0; i < 2; i++)
        if (ir_node(finder->region, node->in[i])->op != IR_SECOND ||
            max_of(finder, node->in[i]) > 1)
            return false;
    return true;
}

// A word whose top bit may be a carry.
static bool is_formula(const Region *region, Value value) {
    const Node *node = ir_node(region, value);
    return ir_is_bitwise(node->op) || (node->op == IR_SUB && ir_is_const(region, node->in[0], 0));
}

static Value with_carries(CarryFinder *finder, Value old, Value value) {
    const Node node = *ir_node(finder->region, value);
    if (node.op == IR_SHR && node.imm == TOP_BIT && is_formula(finder->region, node.in[0]))
        return as_carry(finder, value);
    // GCC reads a borrow back from its mask.
    const Node *mask = node.op == IR_AND ? ir_node(finder->region, node.in[0]) : NULL;
    if (mask && ir_is_const(finder->region, node.in[1], 1) && mask->op == IR_SUB &&
        !max_of(finder, mask->in[0]) && max_of(finder, mask->in[1]) <= 1 &&
        !max_of(finder, mask->in[2]))
        return mask->in[1];
    bool is_logical = ir_is_bitwise(node.op) || node.op == IR_SELECT ||
                      compares_with_constant(finder, old, &node);
    return (is_logical && max_of(finder, value) <= 1) || joins_carries(finder, &node)
               ? as_carry(finder, value)
               : NO_VALUE;
}

static Value respell_carry(void *context, Region *into, const Value *renamed, Value old) {
    CarryFinder *finder = context;
    finder->region = into;
    Value respelled = with_carries(finder, old, renamed[old]);
    return respelled == NO_VALUE ? renamed[old] : respelled;
}

const Region *chain_carries(const Region *region) {
    CarryFinder finder = {region->ws, region, .uses = ir_use_counts(region)};
    return ir_rebuild(region, respell_carry, &finder);
}
