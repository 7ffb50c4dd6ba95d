// SPDX-License-Identifier: GPL-3.0-or-later
#include "algebra/normal.h"

#include "algebra/word.h"

enum {
    MOST_PLAIN_ADDENDS = 8
};

Normal *normal_new(Workspace *ws, const Region *region, Cuts cuts) {
    Normal *normal = NEW(ws, Normal);
    *normal =
        (Normal){.algebra = algebra_new(ws, region->nodes.count), .region = region, .cuts = cuts};
    return normal;
}

bool residue_is_named(const Form *residue) {
    const Atom *atom = form_as_atom(residue);
    return atom && atom->kind != ATOM_FLOOR && atom->kind != ATOM_PRODUCT;
}

static Word named(Algebra *algebra, Form *residue, const Word *word) {
    Word name =
        word_of_atom(algebra, (Atom){.kind = ATOM_CUT, .argument = residue}, word->min, word->max);
    residue->cut = form_as_atom(name.form);
    name.bits &= word->bits;
    return name;
}

// A short sum may pass through a word that has a name. If it then ends in another such word, that
// one's residue is given.
static Form *named_by_addends(Algebra *algebra, Form *residue) {
    if (residue->first_word != NO_VALUE || residue->count > MOST_PLAIN_ADDENDS ||
        !form_has_only_words(residue))
        return residue;
    for (const Term *term = residue->terms; term < residue->terms + residue->count; term++) {
        if (term->atom->kind != ATOM_CUT || !form_has_only_words(term->atom->argument))
            continue;
        const Form *change = form_plus(algebra, term->atom->argument, -1, term->atom->form);
        form_accumulate(algebra, change, term->coefficient);
        form_accumulate_small(algebra, residue, 1);
        Form *opened = form_residue(algebra, form_finish(algebra));
        if (opened->cut)
            return opened;
    }
    return residue;
}

static void define(Normal *normal, Word word) {
    Algebra *algebra = normal->algebra;
    Value value = normal->words.count;
    Form *residue = named_by_addends(algebra, form_residue(algebra, word.form));
    if (residue->first_word == NO_VALUE)
        residue->first_word = value;
    bool wants_name = value < normal->cuts.count && normal->cuts.is_cut[value];
    if (wants_name)
        word = word_refined(algebra, word);
    if (!residue->count)
        word = word_constant(algebra, integer_low_word(residue->constant));
    // A name would hide that a word is a carry or a mask.
    else if (residue->cut || (wants_name && !word.selector && !residue_is_named(residue)))
        word = named(algebra, residue, &word);
    if (word.selector && word.selector->witness == NO_VALUE && ((word.when[0] ^ word.when[1]) & 1))
        word.selector->witness = value;
    VEC_PUSH(algebra->ws, normal->words, word);
}

static void normalise_next(Normal *normal) {
    Algebra *algebra = normal->algebra;
    Value value = normal->words.count;
    const Node *node = ir_node(normal->region, value);
    if (node->op == IR_STORE) {
        // It has no value, so it must not become the first word of any residue.
        VEC_PUSH(algebra->ws, normal->words, word_constant(algebra, 0));
    } else if (node->op == IR_CONST) {
        define(normal, word_constant(algebra, node->imm));
    } else if (node->op == IR_INPUT || node->op == IR_SYMBOL || node->op == IR_LOAD) {
        uint64_t max = node->op == IR_LOAD ? UINT64_MAX >> (64 - 8 * node->size) : WORD_MAX;
        define(normal, word_of_atom(algebra, (Atom){.kind = ATOM_LEAF, .value = value}, 0, max));
    } else {
        Word in[3] = {{0}};
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            in[i] = normal->words.at[node->in[i]];
        WordPair results = word_apply(algebra, node->op, in, node->imm);
        define(normal, results.low);
        if (ir_ops[node->op].results == 2)
            define(normal, results.high);
    }
}

const Word *normal_word(Normal *normal, Value value) {
    while (normal->words.count <= value)
        normalise_next(normal);
    return &normal->words.at[value];
}

Form *normal_residue(Normal *normal, Value value) {
    return form_residue(normal->algebra, normal_word(normal, value)->form);
}
