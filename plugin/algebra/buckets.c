// SPDX-License-Identifier: GPL-3.0-or-later
// A residue is a bucket: its terms are the addends of a column, and one of its floors is the carry
// from the bucket below. Following those floors from a needed word gives a sum, and other needed
// words whose residues lie on the way are its lower digits. A word that is no such bucket is
// computed as the source wrote it.
#include "algebra/buckets.h"

#include "algebra/bounds.h"

#include <stdlib.h>

enum {
    BEING_FOUND = NO_RECIPE - 1,
    MOST_REPEATS = 8
};

typedef struct Bucket {
    Form *form;
    const Atom *carry; // the floor that comes from the bucket below, or NULL
    struct Bucket *below;
    int depth;
    bool is_regular, has_recipes;
    int sum, column;      // where it first stands; sum is -1 before that
    int recipe;           // of its digit, if that is needed
    struct Bucket *early; // a part of this bucket whose digit is read first
} Bucket;

typedef struct {
    Normal *normal;
    Algebra *algebra;
    Workspace *ws;
    Sums *sums;
    IntVec *wanted_cuts;
    Value blocked;
    bool *is_word;         // by atom: a floor that is needed as a word of its own
    bool more_words;       // is_word grew, so buckets must be read again
    IntVec recipe_ids;     // by form
    VEC(Bucket *) buckets; // by form
    VEC(Bucket *) digits;
    IntVec *holders;  // by atom: the forms of the buckets that hold it and stand in a sum
    IntVec scaled_in; // by recipe: the latest sum that holds a large multiple of it
} Reader;

static int need(Reader *reader, Form *form);

// +1 if the floor is a word, -1 if its negation is, else 0.
static int word_sign(Reader *reader, const Atom *floor) {
    form_tighten(reader->algebra, floor->form);
    IntegerRange range = form_range(reader->algebra, floor->form);
    if (mpz_sgn(range.min) >= 0 && mpz_size(range.max) <= 1)
        return 1;
    return mpz_sgn(range.max) <= 0 && mpz_size(range.min) <= 1 ? -1 : 0;
}

// A floor too wide for a word has to be the carry. Otherwise the latest one continues the chain.
static const Atom *choose_carry(Reader *reader, const Form *form) {
    const Atom *carry = NULL;
    for (int i = 0; i < form->count; i++) {
        const Atom *atom = form->terms[i].atom;
        if (atom->kind != ATOM_FLOOR || mpz_cmp_ui(form->terms[i].coefficient, 1) != 0)
            continue;
        if (form == atom->form || !word_sign(reader, atom))
            return atom;
        if (!reader->is_word[atom->id])
            carry = atom;
    }
    return carry;
}

static Bucket *bucket_of(Reader *reader, Form *form) {
    while (reader->buckets.count <= form->id)
        VEC_PUSH(reader->algebra->ws, reader->buckets, NULL);
    if (reader->buckets.at[form->id])
        return reader->buckets.at[form->id];
    Bucket *bucket = reader->buckets.at[form->id] = NEW(reader->algebra->ws, Bucket);
    *bucket = (Bucket){.form = form, .is_regular = true, .sum = -1, .recipe = NO_RECIPE};
    for (int i = 0; i < form->count; i++)
        if (form->terms[i].atom->kind == ATOM_PRODUCT &&
            mpz_cmpabs_ui(form->terms[i].coefficient, 2) > 0)
            bucket->is_regular = false;
    bucket->carry = choose_carry(reader, form);
    for (int i = 0; i < form->count && bucket->is_regular; i++) {
        const Atom *atom = form->terms[i].atom;
        if (atom->kind == ATOM_FLOOR)
            bucket->is_regular = bucket_of(reader, atom->argument)->is_regular &&
                                 (atom == bucket->carry || word_sign(reader, atom));
    }
    if (bucket->carry) {
        bucket->below = bucket_of(reader, bucket->carry->argument);
        bucket->depth = bucket->below->depth + 1;
    }
    return bucket;
}

static int add_recipe(Reader *reader, Recipe recipe) {
    recipe.max = recipe.kind == RECIPE_OPERATION && recipe.op == IR_CONST ? recipe.imm : UINT64_MAX;
    return VEC_PUSH(reader->ws, reader->sums->recipes, recipe);
}

static Recipe operation(IrOp op, uint64_t imm, int a, int b, int c) {
    return (Recipe){.kind = RECIPE_OPERATION, .op = op, .in = {a, b, c}, .imm = imm};
}

static int need_word(Reader *reader, Word word) {
    int id = need(reader, word.form);
    Recipe *recipe = &reader->sums->recipes.at[id];
    if (word.max < recipe->max)
        recipe->max = word.max;
    recipe->is_bit |= word.max <= 1;
    return id;
}

static int need_value(Reader *reader, Value value) {
    return need_word(reader, *normal_word(reader->normal, value));
}

static int need_constant(Reader *reader, uint64_t number) {
    return need(reader, form_constant(reader->algebra, number));
}

// A term that is not a product, as a word times `*sign` times its coefficient.
static int need_term(Reader *reader, const Atom *atom, int *sign) {
    *sign = atom->kind == ATOM_FLOOR ? word_sign(reader, atom) : 1;
    Form *form = *sign > 0 ? atom->form : form_negated(reader->algebra, atom->form);
    uint64_t max = mpz_get_ui(form_range(reader->algebra, form).max);
    int id = need_word(reader, (Word){.form = form, .max = UINT64_MAX});
    Recipe *recipe = &reader->sums->recipes.at[id];
    recipe->is_bit |= max <= 1;
    // The validator opens floors when it bounds a sum, which can cost it up to one.
    if (atom->kind == ATOM_FLOOR && max < UINT64_MAX)
        max++;
    if (max < recipe->max)
        recipe->max = max;
    return id;
}

static void need_addends(Reader *reader, Bucket *bucket) {
    for (; bucket && !bucket->has_recipes; bucket = bucket->below) {
        bucket->has_recipes = true;
        for (int i = 0; i < bucket->form->count; i++) {
            const Atom *atom = bucket->form->terms[i].atom;
            int sign;
            if (atom->kind == ATOM_PRODUCT) {
                need_word(reader, atom->operand[0]);
                need_word(reader, atom->operand[1]);
            } else if (atom != bucket->carry) {
                need_term(reader, atom, &sign);
            }
        }
    }
}

static Recipe as_written(Reader *reader, Value value) {
    if (value == NO_VALUE)
        refuse(reader->ws, "a carry is used in a way that fits no sum");
    const Node *node = ir_node(reader->normal->region, value);
    if (node->op == IR_SECOND) {
        // With its operands named, any carry or high word is a sum.
        node = ir_node(reader->normal->region, node->in[0]);
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            VEC_PUSH(reader->ws, *reader->wanted_cuts, node->in[i]);
        reader->blocked = value;
        return operation(IR_CONST, 0, NO_RECIPE, NO_RECIPE, NO_RECIPE);
    }
    Recipe recipe = operation(node->op, node->imm, NO_RECIPE, NO_RECIPE, NO_RECIPE);
    for (int i = 0; i < ir_ops[node->op].operands; i++)
        recipe.in[i] = need_value(reader, node->in[i]);
    return recipe;
}

static Recipe select_recipe(Reader *reader, const Atom *atom) {
    Form *selector = atom->argument;
    Form *primitive = form_primitive(reader->algebra, selector);
    int arms[2];
    for (int i = 0; i < 2; i++)
        arms[i] = need_word(reader, atom->operand[i]);
    int condition;
    int odd; // the selector's value when the condition is odd
    if (form_residue(reader->algebra, primitive) == primitive &&
        (bucket_of(reader, primitive)->is_regular || selector->witness == NO_VALUE)) {
        condition = need(reader, primitive);
        IntegerRange range = form_range(reader->algebra, primitive);
        reader->sums->recipes.at[condition].is_bit |=
            mpz_sgn(range.min) >= 0 && mpz_cmp_ui(range.max, 1) <= 0;
        odd = mpz_even_p(selector->constant);
    } else if (selector->witness != NO_VALUE) {
        odd = (int)(normal_word(reader->normal, selector->witness)->when[1] & 1);
        condition = need_value(reader, selector->witness);
    } else {
        refuse(reader->ws, "a condition is used in a way that fits no sum");
    }
    return operation(IR_SELECT, 0, condition, arms[odd], arms[!odd]);
}

static Recipe atom_recipe(Reader *reader, const Atom *atom) {
    if (atom->kind == ATOM_LEAF)
        return as_written(reader, atom->value);
    if (atom->kind == ATOM_SELECT)
        return select_recipe(reader, atom);
    int first = need_word(reader, atom->operand[0]);
    int second = atom->operand[1].form ? need_word(reader, atom->operand[1]) : NO_RECIPE;
    return operation(atom->op, atom->imm, first, second, NO_RECIPE);
}

// The floor if the residue is minus one that is never positive: a borrow.
static const Atom *negated_floor(Reader *reader, const Form *residue) {
    const Atom *atom = form_as_atom(form_negated(reader->algebra, residue));
    return atom && atom->kind == ATOM_FLOOR && word_sign(reader, atom) < 0 ? atom : NULL;
}

// Shifts that spread a borrow into a mask do not count, since the borrow is read from its mask.
static bool is_shift(const Reader *reader, const Form *residue) {
    Value value = residue->first_word;
    if (value == NO_VALUE ||
        ir_ops[ir_node(reader->normal->region, value)->op].immediate != IMM_COUNT)
        return false;
    const Atom *atom = form_as_atom(residue);
    if (!atom || atom->kind != ATOM_FLOOR)
        return true;
    Value borrow = form_negated(reader->algebra, residue)->first_word;
    return borrow == NO_VALUE || borrow > value;
}

// A Montgomery quotient is a multiple of its column's word, even if the multiplier is -1 and so
// could be spread over the column's addends.
static bool scales_a_column(Reader *reader, Value value) {
    const Region *region = reader->normal->region;
    const Node *node = value == NO_VALUE ? NULL : ir_node(region, value);
    bool negates = node && node->op == IR_SUB && ir_is_const(region, node->in[0], 0) &&
                   ir_is_const(region, node->in[2], 0);
    if (!negates && !(node && node->op == IR_MUL && ir_node(region, node->in[1])->op == IR_CONST))
        return false;
    const Form *scaled = normal_residue(reader->normal, node->in[negates]);
    for (int i = 0; i < scaled->count; i++)
        if (scaled->terms[i].atom->kind == ATOM_PRODUCT)
            return true;
    return false;
}

static Recipe find_recipe(Reader *reader, Form *residue) {
    if (!residue->count)
        return operation(IR_CONST, integer_low_word(residue->constant), NO_RECIPE, NO_RECIPE,
                         NO_RECIPE);
    if (residue_is_named(residue))
        return atom_recipe(reader, form_as_atom(residue));
    const Atom *floor = form_as_atom(residue);
    if (floor && floor->kind == ATOM_FLOOR && !reader->is_word[floor->id])
        reader->is_word[floor->id] = reader->more_words = true;
    if (is_shift(reader, residue) || scales_a_column(reader, residue->first_word) ||
        !bucket_of(reader, residue)->is_regular)
        return as_written(reader, residue->first_word);
    const Atom *borrow = negated_floor(reader, residue);
    if (borrow) {
        int zero = need_constant(reader, 0);
        return operation(IR_SUB, 0, zero, need(reader, borrow->form), zero);
    }
    return (Recipe){.kind = RECIPE_DIGIT};
}

static int need(Reader *reader, Form *form) {
    Form *residue = form_residue(reader->algebra, form);
    const Atom *atom = form_as_atom(residue);
    if (atom && atom->kind == ATOM_CUT)
        residue = atom->argument;
    vec_extend(reader->algebra->ws, &reader->recipe_ids, residue->id + 1, NO_RECIPE);
    if (reader->recipe_ids.at[residue->id] == BEING_FOUND)
        refuse(reader->ws, "a carry is used in a way that fits no sum");
    if (reader->recipe_ids.at[residue->id] != NO_RECIPE)
        return reader->recipe_ids.at[residue->id];

    // A word that is computed as the source wrote it may be an addend of its own operand.
    reader->recipe_ids.at[residue->id] = BEING_FOUND;
    Recipe recipe = find_recipe(reader, residue);
    recipe.source = residue->first_word;
    int id = reader->recipe_ids.at[residue->id] = add_recipe(reader, recipe);
    if (recipe.kind == RECIPE_DIGIT) {
        Bucket *bucket = bucket_of(reader, residue);
        bucket->recipe = id;
        VEC_PUSH(reader->algebra->ws, reader->digits, bucket);
        need_addends(reader, bucket);
    }
    return id;
}

// A Montgomery quotient reads its column before the column's own multiple of the modulus is in.
static bool is_part_of(const Bucket *part, const Bucket *whole) {
    if (whole->early || part->carry != whole->carry || part->form->count >= whole->form->count ||
        mpz_cmp(part->form->constant, whole->form->constant) != 0)
        return false;
    for (int i = 0; i < part->form->count; i++) {
        const Term *term = form_term(whole->form, part->form->terms[i].atom);
        if (!term || mpz_cmp(term->coefficient, part->form->terms[i].coefficient) != 0)
            return false;
    }
    // With a second carry, the whole is the top of another sum, such as the closing subtraction.
    for (int i = 0; i < whole->form->count; i++) {
        const Atom *atom = whole->form->terms[i].atom;
        if (atom->kind == ATOM_FLOOR && !form_term(part->form, atom))
            return false;
    }
    return true;
}

static int deepest_first(const void *left, const void *right) {
    const Bucket *a = *(Bucket *const *)left;
    const Bucket *b = *(Bucket *const *)right;
    if (a->depth != b->depth)
        return b->depth - a->depth;
    return a->form->count != b->form->count ? b->form->count - a->form->count
                                            : a->form->id - b->form->id;
}

static bool is_scaled(const Reader *reader, const Addend *addend) {
    return mpz_cmpabs_ui(addend->coefficient, MOST_REPEATS) > 0 ||
           reader->sums->recipes.at[addend->x].is_bit;
}

// Joins a word's coefficients in several columns into one integer, so that a plan can choose
// other digits for it. A word that is only added a few times stays in each of its columns.
static void join_scaled_words(Reader *reader, Sum *sum) {
    Addend *addends = sum->addends.at;
    int count = 0;
    VEC_EACH (addend, sum->addends)
        if (addend->y == NO_RECIPE && (is_scaled(reader, addend) || addend->gate != NO_RECIPE))
            reader->scaled_in.at[addend->x] = reader->sums->sums.count;
    VEC_EACH (addend, sum->addends) {
        bool joins = addend->y == NO_RECIPE && addend->gate == NO_RECIPE &&
                     reader->scaled_in.at[addend->x] == reader->sums->sums.count;
        int earlier = joins ? count - 1 : -1;
        while (earlier >= 0 && (addends[earlier].x != addend->x || addends[earlier].y != NO_RECIPE))
            earlier--;
        if (earlier < 0) {
            addends[count++] = *addend;
            continue;
        }
        mpz_ptr total = reader->algebra->scratch[0];
        mpz_mul_2exp(total, addend->coefficient,
                     column_bits(addend->column - addends[earlier].column));
        mpz_add(total, total, addends[earlier].coefficient);
        addends[earlier].coefficient = integer_copy(reader->ws, total);
    }
    sum->addends.count = count;
}

static void add_columns(Reader *reader, Sum *sum, int sum_id, const Bucket *bucket,
                        mpz_ptr constant) {
    if (bucket->below)
        add_columns(reader, sum, sum_id, bucket->below, constant);
    mpz_ptr scratch = reader->algebra->scratch[0];
    mpz_mul_2exp(scratch, bucket->form->constant, column_bits(bucket->depth));
    mpz_add(constant, constant, scratch);
    const Bucket *early = bucket->sum == sum_id ? bucket->early : NULL;
    for (int i = 0; i < bucket->form->count; i++) {
        const Term *term = &bucket->form->terms[i];
        if (term->atom == bucket->carry)
            continue;
        Addend addend = {.y = NO_RECIPE, .column = bucket->depth, .gate = NO_RECIPE};
        if (early && !form_term(early->form, term->atom))
            addend.gate = early->recipe;
        int sign = 1;
        if (term->atom->kind == ATOM_PRODUCT) {
            addend.x = need(reader, term->atom->operand[0].form);
            addend.y = need(reader, term->atom->operand[1].form);
            addend.source = term->atom->form->first_word;
        } else {
            addend.x = need_term(reader, term->atom, &sign);
            addend.source = reader->sums->recipes.at[addend.x].source;
        }
        mpz_mul_si(scratch, term->coefficient, sign);
        addend.coefficient = integer_copy(reader->ws, scratch);
        VEC_PUSH(reader->ws, sum->addends, addend);
    }
}

// Notes the sum that holds the bucket, and under each of its atoms, the bucket.
static void place_bucket(Reader *reader, Bucket *bucket, int sum) {
    bucket->sum = sum;
    for (int i = 0; i < bucket->form->count; i++)
        VEC_PUSH(reader->algebra->ws, reader->holders[bucket->form->terms[i].atom->id],
                 bucket->form->id);
}

// The oldest, if several could be.
static Bucket *find_whole(const Reader *reader, const Bucket *part) {
    Bucket *whole = NULL;
    VEC_EACH (id, reader->holders[part->form->terms[part->form->count - 1].atom->id])
        if ((!whole || *id < whole->form->id) && is_part_of(part, reader->buckets.at[*id]))
            whole = reader->buckets.at[*id];
    return whole;
}

static void assemble_sums(Reader *reader) {
    if (!reader->digits.count)
        return;
    qsort(reader->digits.at, (size_t)reader->digits.count, sizeof(Bucket *), deepest_first);
    reader->holders = NEW_ARRAY(reader->algebra->ws, IntVec, reader->algebra->atoms.count);
    VEC(Bucket *) tops = {0};
    VEC_EACH (digit, reader->digits) {
        Bucket *bucket = *digit;
        Bucket *whole = bucket->sum < 0 ? find_whole(reader, bucket) : NULL;
        if (whole) {
            whole->early = bucket;
        } else if (bucket->sum < 0) {
            int sum = VEC_PUSH(reader->ws, tops, bucket);
            for (Bucket *lower = bucket; lower && lower->sum < 0; lower = lower->below)
                place_bucket(reader, lower, sum);
        }
        Recipe *recipe = &reader->sums->recipes.at[bucket->recipe];
        recipe->sum = whole ? whole->sum : bucket->sum;
        recipe->column = bucket->depth;
        // An early digit stays nameless, so that its column reads the same in any order.
        if (!whole && recipe->source != NO_VALUE)
            VEC_PUSH(reader->ws, *reader->wanted_cuts, recipe->source);
    }
    for (int id = 0; id < tops.count; id++) {
        mpz_ptr constant = integer_new(reader->ws);
        Sum sum = {.columns = tops.at[id]->depth + 1, .constant = constant};
        add_columns(reader, &sum, id, tops.at[id], constant);
        vec_extend(reader->algebra->ws, &reader->scaled_in, reader->sums->recipes.count, -1);
        join_scaled_words(reader, &sum);
        VEC_PUSH(reader->ws, reader->sums->sums, sum);
    }
}

static void need_effects(Reader *reader) {
    const Region *region = reader->normal->region;
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        if (node->op != IR_STORE)
            continue;
        int base = need_value(reader, node->in[0]);
        StoreRecipe store = {value, base, need_value(reader, node->in[1])};
        VEC_PUSH(reader->ws, reader->sums->stores, store);
    }
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        reader->sums->outputs[gpr] =
            region->outputs[gpr] == NO_VALUE ? NO_RECIPE : need_value(reader, region->outputs[gpr]);
}

Sums *read_sums(Normal *normal, IntVec *wanted_cuts, Value *blocked) {
    Workspace *ws = normal->region->ws;
    bool *is_word = NEW_ARRAY(ws, bool, normal->algebra->atoms.count);
    Reader reader;
    do {
        wanted_cuts->count = 0;
        reader = (Reader){.normal = normal,
                          .algebra = normal->algebra,
                          .ws = ws,
                          .sums = NEW(ws, Sums),
                          .wanted_cuts = wanted_cuts,
                          .blocked = NO_VALUE,
                          .is_word = is_word};
        need_effects(&reader);
    } while (reader.more_words);
    reader.sums->region = normal->region;
    reader.sums->cuts = normal->cuts;
    *blocked = reader.blocked;
    if (reader.blocked == NO_VALUE)
        assemble_sums(&reader);
    return reader.sums;
}
