// SPDX-License-Identifier: GPL-3.0-or-later
// No arrangement is matched. For each pair of words whose halves are multiplied, the values that
// depend on those halves alone are normalised with floors taken by halves. Whichever has the form
// of the product's low or high word is that word. GCC mixes other addends into the last additions,
// so what is compared is each sum's share: the part of it that comes from the halves.
#include "algebra/halves.h"

#include "algebra/word.h"
#include "ir/columns.h"

enum {
    MOST_ROUNDS = 4
};

// `b` is NO_VALUE for the products of `a` with constants.
typedef struct {
    Value a, b;
} Factors;

// A word of a * b, or of a * multiplier, plus the constant and the remainders.
typedef struct {
    Factors factors;
    uint64_t multiplier, constant;
    bool is_high;
    VEC(SignedValue) remainders;
} Replacement;

typedef struct {
    uint64_t multiplier;
    WordPair words;
    bool has_high; // the source computes the high word
} Product;

typedef struct {
    Word word;   // has a form only if the value depends on nothing but the factors
    Form *share; // a residue, or NULL
} Known;

typedef struct {
    const Region *region;
    Replacement **replacements; // by value
    bool changed;
    uint64_t least_multiplier;
    const Value *last_uses; // by value

    // For one pair of factors.
    Algebra *algebra;
    Factors factors;
    WordPair halves[2];
    VEC(Product) products;
    Known *known;  // by value; all empty between pairs
    Value horizon; // no later value uses a factor, or a value of which something is known
} Joiner;

// The word of which the value is a half, or NO_VALUE.
static Value whole_of(const Region *region, Value half) {
    Value word = word_of_low_half(region, half);
    return word != NO_VALUE ? word : word_of_high_half(region, half);
}

static WordPair apply(const Joiner *joiner, IrOp op, Word a, Word b) {
    return word_apply(joiner->algebra, op, (Word[3]){a, b, word_constant(joiner->algebra, 0)}, 0);
}

static Word plus(const Joiner *joiner, Word a, Word b) {
    return apply(joiner, IR_ADD, a, b).low;
}

static Word shifted(const Joiner *joiner, IrOp op, Word word, int count) {
    return word_apply(joiner->algebra, op, (Word[3]){word}, (uint64_t)count).low;
}

static Word low_half(const Joiner *joiner, Word word) {
    return shifted(joiner, IR_SHR, shifted(joiner, IR_SHL, word, HALF_BITS), HALF_BITS);
}

static Word high_half(const Joiner *joiner, Word word) {
    return shifted(joiner, IR_SHR, word, HALF_BITS);
}

// The product of two words, given as halves. None of these sums can overflow.
static WordPair multiply_halves(const Joiner *joiner, WordPair a, WordPair b) {
    Word bottom = apply(joiner, IR_MUL, a.low, b.low).low;
    Word left = plus(joiner, apply(joiner, IR_MUL, a.low, b.high).low, high_half(joiner, bottom));
    Word right = plus(joiner, apply(joiner, IR_MUL, a.high, b.low).low, low_half(joiner, left));
    Word top = plus(joiner, apply(joiner, IR_MUL, a.high, b.high).low, high_half(joiner, left));
    return (WordPair){
        plus(joiner, shifted(joiner, IR_SHL, right, HALF_BITS), low_half(joiner, bottom)),
        plus(joiner, top, high_half(joiner, right))};
}

// A select between words that differ by a constant adds a multiple of its condition.
static Word select_word(const Joiner *joiner, const Word *in) {
    Algebra *algebra = joiner->algebra;
    const Form *step = form_residue(algebra, form_plus(algebra, in[1].form, -1, in[2].form));
    if (step->count)
        return (Word){0};
    Word parity = apply(joiner, IR_AND, in[0], word_constant(algebra, 1)).low;
    Word size = word_constant(algebra, integer_low_word(step->constant));
    return plus(joiner, in[2], apply(joiner, IR_MUL, parity, size).low);
}

static WordPair operate(const Joiner *joiner, const Node *node, const Word *in) {
    WordPair result = {{0}, {0}};
    if (node->op == IR_SELECT)
        result.low = select_word(joiner, in);
    else if (node->op == IR_AND && ir_is_const(joiner->region, node->in[1], LOW_HALF))
        result.low = low_half(joiner, in[0]);
    else if (node->op == IR_AND && ir_is_const(joiner->region, node->in[1], HIGH_HALF))
        result.low = shifted(joiner, IR_SHL, high_half(joiner, in[0]), HALF_BITS);
    else
        result = word_apply(joiner->algebra, node->op, in, node->imm);
    // An addition makes a masked constant linear in its selector.
    if (result.low.selector)
        result.low = plus(joiner, result.low, word_constant(joiner->algebra, 0));
    return result;
}

static bool is_constant(const Joiner *joiner, Value value) {
    return ir_node(joiner->region, value)->op == IR_CONST;
}

// The results, if they depend on the factors and on nothing else.
static WordPair words_of(const Joiner *joiner, Value value) {
    const Node *node = ir_node(joiner->region, value);
    const Factors factors = joiner->factors;
    const WordPair none = {{0}, {0}};
    Value whole = whole_of(joiner->region, value);
    if (whole != NO_VALUE && (whole == factors.a || whole == factors.b)) {
        WordPair halves = joiner->halves[whole != factors.a];
        return (WordPair){node->op == IR_SHR ? halves.high : halves.low, {0}};
    }
    // Where a constant factor has become shifts, GCC moves a half into place without masking it.
    if (node->in[0] == factors.a && node->op == IR_SHL && node->imm >= HALF_BITS)
        return (WordPair){shifted(joiner, IR_SHL, joiner->halves[0].low, (int)node->imm), {0}};
    if (node->in[0] == factors.a && node->op == IR_AND &&
        ir_is_const(joiner->region, node->in[1], HIGH_HALF))
        return (WordPair){shifted(joiner, IR_SHL, joiner->halves[0].high, HALF_BITS), {0}};
    if (factors.b != NO_VALUE && node->op == IR_MUL && node->in[0] == factors.a &&
        node->in[1] == factors.b)
        return joiner->products.at[0].words;
    if (ir_is_access(node) || !ir_ops[node->op].operands)
        return none;
    for (int i = 0; i < ir_ops[node->op].operands; i++)
        if (!joiner->known[node->in[i]].word.form && !is_constant(joiner, node->in[i]))
            return none;
    Word in[3] = {{0}};
    for (int i = 0; i < ir_ops[node->op].operands; i++)
        in[i] = is_constant(joiner, node->in[i])
                    ? word_constant(joiner->algebra, ir_node(joiner->region, node->in[i])->imm)
                    : joiner->known[node->in[i]].word;
    return operate(joiner, node, in);
}

static Form *share_of(const Joiner *joiner, Value value) {
    const Node *node = ir_node(joiner->region, value);
    if (joiner->known[value].word.form)
        return form_residue(joiner->algebra, joiner->known[value].word.form);
    bool has_share = false;
    for (int i = 0; i < 3 && (node->op == IR_ADD || node->op == IR_SUB); i++) {
        const Form *share = joiner->known[node->in[i]].share;
        if (share)
            form_accumulate_small(joiner->algebra, share, node->op == IR_SUB && i ? -1 : 1);
        has_share |= share != NULL;
    }
    return has_share ? form_residue(joiner->algebra, form_finish(joiner->algebra)) : NULL;
}

// What the value holds besides its share.
static void list_remainders(const Joiner *joiner, Replacement *replacement, SignedValue part) {
    const Node *node = ir_node(joiner->region, part.value);
    const Known *known = &joiner->known[part.value];
    if (!known->share)
        VEC_PUSH(joiner->region->ws, replacement->remainders, part);
    for (int i = 0; i < 3 && known->share && !known->word.form; i++)
        list_remainders(
            joiner, replacement,
            (SignedValue){node->in[i], part.is_subtracted != (node->op == IR_SUB && i)});
}

// Whether the value's share is that word of the product, give or take a constant.
static bool match(Joiner *joiner, Value value, const Product *product, bool is_high) {
    Algebra *algebra = joiner->algebra;
    const Word *word = is_high ? &product->words.high : &product->words.low;
    const Form *excess =
        form_residue(algebra, form_plus(algebra, joiner->known[value].share, -1, word->form));
    if (excess->count)
        return false;
    if (!joiner->replacements[value] && ir_node(joiner->region, value)->op != IR_MUL) {
        Replacement *replacement = joiner->replacements[value] =
            NEW(joiner->region->ws, Replacement);
        *replacement = (Replacement){joiner->factors, product->multiplier,
                                     integer_low_word(excess->constant), .is_high = is_high};
        list_remainders(joiner, replacement, (SignedValue){value, false});
        joiner->changed = true;
    }
    return true;
}

// The low word of a product with a constant shows the constant as the low half's coefficient.
static void note_multiplier(Joiner *joiner, const Form *share) {
    Algebra *algebra = joiner->algebra;
    if (!share->count || share->count > 2 ||
        share->terms[0].atom != form_as_atom(joiner->halves[0].low.form))
        return;
    uint64_t multiplier = integer_low_word(share->terms[0].coefficient);
    VEC_EACH (product, joiner->products)
        if (product->multiplier == multiplier)
            return;
    WordPair halves = {word_constant(algebra, multiplier & LOW_HALF),
                       word_constant(algebra, multiplier >> HALF_BITS)};
    Product product = {multiplier, multiply_halves(joiner, joiner->halves[0], halves), false};
    if (multiplier >= joiner->least_multiplier && multiplier & (multiplier - 1))
        VEC_PUSH(algebra->ws, joiner->products, product);
}

static void match_products(Joiner *joiner, Value value) {
    Known *known = &joiner->known[value];
    VEC_EACH (product, joiner->products) {
        if (match(joiner, value, product, true)) {
            product->has_high = true;
            *known = (Known){0};
            return;
        }
        // The high word's carries may still be worked out from the bare low word.
        if ((product->has_high || !product->multiplier) && match(joiner, value, product, false)) {
            known->share = NULL;
            return;
        }
    }
}

static void sweep(Joiner *joiner) {
    Word second = {0};
    for (Value value = joiner->factors.a + 1; value <= joiner->horizon; value++) {
        Known *known = &joiner->known[value];
        WordPair words = ir_node(joiner->region, value)->op == IR_SECOND ? (WordPair){second, {0}}
                                                                         : words_of(joiner, value);
        second = words.high;
        known->word = words.low;
        known->share = share_of(joiner, value);
        if (known->share)
            joiner->horizon = max_int(joiner->horizon, joiner->last_uses[value]);
        if (known->share && joiner->factors.b == NO_VALUE)
            note_multiplier(joiner, known->share);
        if (known->share && ir_node(joiner->region, value)->op != IR_SECOND)
            match_products(joiner, value);
    }
}

static WordPair unknown_halves(Algebra *algebra, Value word) {
    Word low = word_of_atom(algebra, (Atom){.kind = ATOM_LEAF, .value = word}, 0, LOW_HALF);
    return (WordPair){low, word_of_atom(algebra, (Atom){.kind = ATOM_LEAF, .value = word, .imm = 1},
                                        0, LOW_HALF)};
}

static void examine(Joiner *joiner, Workspace *ws, Factors factors) {
    joiner->algebra = algebra_new(ws, 0);
    joiner->algebra->by_halves = true;
    joiner->factors = factors;
    joiner->horizon = joiner->last_uses[factors.a];
    joiner->products = (__typeof__(joiner->products)){0};
    joiner->halves[0] = unknown_halves(joiner->algebra, factors.a);
    if (factors.b != NO_VALUE) {
        joiner->horizon = max_int(joiner->horizon, joiner->last_uses[factors.b]);
        joiner->halves[1] = unknown_halves(joiner->algebra, factors.b);
        Product product = {0, multiply_halves(joiner, joiner->halves[0], joiner->halves[1]), false};
        VEC_PUSH(ws, joiner->products, product);
    }
    // For constants, one sweep finds the multipliers, one the high words and one the low words.
    for (int sweeps = factors.b == NO_VALUE ? 3 : 1; sweeps > 0; sweeps--)
        sweep(joiner);
    for (Value value = factors.a; value <= joiner->horizon; value++)
        joiner->known[value] = (Known){0};
    workspace_empty(ws);
}

static const Value *find_last_uses(const Region *region) {
    Value *last_uses = NEW_ARRAY(region->ws, Value, region->nodes.count);
    for (Value value = 0; value < region->nodes.count; value++)
        for (int i = 0; i < ir_ops[ir_node(region, value)->op].operands; i++)
            last_uses[ir_node(region, value)->in[i]] = value;
    return last_uses;
}

// By value: whether it or a half of it is multiplied, doubled or shifted left.
static const bool *find_scaled_words(const Region *region) {
    bool *is_scaled = NEW_ARRAY(region->ws, bool, region->nodes.count);
    VEC_EACH (node, region->nodes) {
        bool doubles = node->op == IR_ADD && node->in[0] == node->in[1];
        if (node->op != IR_MUL && node->op != IR_SHL && !doubles)
            continue;
        Value whole = whole_of(region, node->in[0]);
        is_scaled[node->in[0]] = true;
        if (whole != NO_VALUE)
            is_scaled[whole] = true;
    }
    return is_scaled;
}

// Each pair has one product of low halves. A word may have products with constants if it is split
// and scaled.
static void examine_all(Joiner *joiner, Workspace *ws) {
    const Region *region = joiner->region;
    const bool *is_scaled = find_scaled_words(region);
    joiner->last_uses = find_last_uses(region);
    joiner->known = NEW_ARRAY(region->ws, Known, region->nodes.count);
    int *halves_seen = NEW_ARRAY(region->ws, int, region->nodes.count);
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        Value whole = whole_of(region, value);
        if (whole != NO_VALUE && ++halves_seen[whole] == 2 && is_scaled[whole])
            examine(joiner, ws, (Factors){whole, NO_VALUE});
        if (node->op != IR_MUL || ir_node(region, node->in[0])->op != IR_AND ||
            ir_node(region, node->in[1])->op != IR_AND)
            continue;
        Value a = whole_of(region, node->in[0]);
        Value b = whole_of(region, node->in[1]);
        if (a != NO_VALUE && b != NO_VALUE)
            examine(joiner, ws, (Factors){min_int(a, b), max_int(a, b)});
    }
}

static Value replace(void *context, Region *into, const Value *renamed, Value old) {
    const Replacement *replacement = ((const Joiner *)context)->replacements[old];
    if (!replacement)
        return renamed[old];
    const Factors factors = replacement->factors;
    Value b = factors.b == NO_VALUE ? ir_const(into, replacement->multiplier) : renamed[factors.b];
    ValuePair product = ir_mul(into, renamed[factors.a], b);
    Value zero = ir_const(into, 0);
    Value total = replacement->is_high ? product.high : product.low;
    total = ir_add(into, total, ir_const(into, replacement->constant), zero).low;
    VEC_EACH (part, replacement->remainders)
        total =
            (part->is_subtracted ? ir_sub : ir_add)(into, total, renamed[part->value], zero).low;
    return total;
}

static const Region *join_from(const Region *region, Workspace *ws, uint64_t least_multiplier) {
    // A sum that holds the shares of several products loses one of them in each round.
    for (int round = 0; round < MOST_ROUNDS; round++) {
        Joiner joiner = {.region = region, .least_multiplier = least_multiplier};
        joiner.replacements = NEW_ARRAY(region->ws, Replacement *, region->nodes.count);
        examine_all(&joiner, ws);
        if (!joiner.changed)
            break;
        region = ir_simplify(ir_rebuild(region, replace, &joiner));
    }
    return region;
}

// A product with half of a constant may be a step towards the product with all of it.
const Region *join_halves(const Region *region) {
    Workspace *ws = workspace_child(region->ws);
    return join_from(join_from(region, ws, UINT64_C(1) << HALF_BITS), ws, 0);
}
