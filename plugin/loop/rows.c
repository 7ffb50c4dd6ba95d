// SPDX-License-Identifier: GPL-3.0-or-later
// The next carry word is a floor, which holds the column below. Multiplying by B and adding that
// column's digit cancels the floor. When none is left, the row's terms stand there to be read.
#include "loop/rows.h"

#include "algebra/normal.h"

enum {
    MOST_COLUMNS = 64
};

typedef struct {
    const Loop *loop;
    Normal *normal;
    Algebra *algebra;
} Finder;

static const Atom *latest_floor(const Form *form) {
    for (int i = form->count - 1; i >= 0; i--)
        if (form->terms[i].atom->kind == ATOM_FLOOR)
            return form->terms[i].atom;
    return NULL;
}

// The first value that is congruent to the form, or NO_VALUE.
static Value value_of(const Finder *finder, Form *form) {
    const Form *residue = form_residue(finder->algebra, form);
    const Atom *atom = form_as_atom(residue);
    return (atom && atom->kind == ATOM_CUT ? atom->argument : residue)->first_word;
}

// A floor stands for its column or for the column's complement, whichever the source had first.
static Form *peel_digit(const Finder *finder, const Form *total, int sign, Value *digit) {
    Algebra *algebra = finder->algebra;
    const Atom *floor = latest_floor(total);
    Form *complement = form_plus(algebra, form_constant(algebra, UINT64_MAX), -1, floor->argument);
    const Value candidates[] = {value_of(finder, floor->argument), value_of(finder, complement)};
    for (int i = 0; i < 2; i++) {
        if (candidates[i] == NO_VALUE)
            continue;
        const Form *word = normal_word(finder->normal, candidates[i])->form;
        form_accumulate(algebra, total, algebra->base);
        form_accumulate_small(algebra, word, sign);
        Form *rest = form_finish(algebra);
        if (!latest_floor(rest) || latest_floor(rest)->id < floor->id) {
            *digit = candidates[i];
            return rest;
        }
    }
    return NULL;
}

static bool is_factor(const Loop *loop, Value value) {
    const Node *node = value == NO_VALUE ? NULL : ir_node(loop->body, value);
    return node && ((node->op == IR_LOAD && node->size == 8) ||
                    (node->op == IR_INPUT && loop->body->outputs[node->imm] == value));
}

static bool read_product(const Finder *finder, const Atom *product, RowColumn *column) {
    if (column->factors[0] != NO_VALUE)
        return false;
    for (int i = 0; i < 2; i++)
        column->factors[i] = value_of(finder, product->operand[i].form);
    return is_factor(finder->loop, column->factors[0]) &&
           is_factor(finder->loop, column->factors[1]);
}

static bool read_chain_term(const Finder *finder, const Term *term, Row *row, RowColumn *column,
                            bool is_last) {
    bool is_negative = mpz_sgn(term->coefficient) < 0;
    if (term->atom->kind == ATOM_PRODUCT) {
        if (is_negative || is_last)
            return false;
        column[1].takes_high = true;
        return read_product(finder, term->atom, column);
    }
    bool is_addend = row->subtracts ? is_negative : column->addend == NO_VALUE;
    Value *place = is_addend ? &column->addend : &column->other;
    if (*place != NO_VALUE || (is_negative && !row->subtracts))
        return false;
    *place = value_of(finder, term->atom->form);
    return is_factor(finder->loop, *place) || (term->atom->kind == ATOM_CUT && *place != NO_VALUE);
}

static bool is_full(const Row *row, const RowColumn *column) {
    bool adds = row->is_chain || row->subtracts || row->columns[0].addend != NO_VALUE;
    int words = (column->factors[0] != NO_VALUE) + (column->other != NO_VALUE) + column->takes_high;
    return words == 1 && (column->addend != NO_VALUE) == adds;
}

static bool read_term(const Finder *finder, const Term *term, Row *row, int columns) {
    mp_bitcnt_t bit = mpz_scan1(term->coefficient, 0);
    bool is_doubled = row->is_chain && bit % WORD_BITS == 1;
    if ((bit % WORD_BITS && !is_doubled) || bit + 1 != mpz_sizeinbase(term->coefficient, 2) ||
        bit >= column_bits(columns))
        return false;
    RowColumn *column = &row->columns[bit / WORD_BITS];
    bool is_last = bit >= column_bits(columns - 1);
    if (row->is_chain)
        return read_chain_term(finder, term, row, column, is_last) &&
               (!is_doubled || read_chain_term(finder, term, row, column, is_last));
    bool is_negative = mpz_sgn(term->coefficient) < 0;
    if (term->atom->kind == ATOM_PRODUCT)
        return !is_negative && read_product(finder, term->atom, column);

    Value word = value_of(finder, term->atom->form);
    if (word == NO_VALUE || column->addend != NO_VALUE || is_negative != row->subtracts)
        return false;
    column->addend = word;
    const Node *node = ir_node(finder->loop->body, word);
    return term->atom->kind == ATOM_CUT || (node->op == IR_LOAD && node->size == 8);
}

// As a set, which is empty if the atom is no variable.
static unsigned variable_of(const Finder *finder, const Atom *atom) {
    const Region *body = finder->loop->body;
    Value value = value_of(finder, atom->form);
    const Node *node = value == NO_VALUE ? NULL : ir_node(body, value);
    if (node && node->op == IR_AND && ir_is_const(body, node->in[1], 1) &&
        ir_node(body, node->in[0])->op == IR_INPUT)
        return finder->loop->bits & gpr_bit((int)ir_node(body, node->in[0])->imm);
    return node && node->op == IR_INPUT ? gpr_bit((int)node->imm) : 0;
}

static bool read_terms(const Finder *finder, const Form *total, Row *row, int columns) {
    unsigned missing = gpr_bit(row->carry) | row->bits;
    for (int i = 0; i < total->count; i++) {
        const Term *term = &total->terms[i];
        unsigned variable = variable_of(finder, term->atom);
        if ((missing & variable) && mpz_cmp_ui(term->coefficient, 1) == 0)
            missing &= ~variable;
        else if (!read_term(finder, term, row, columns))
            return false;
    }
    for (int i = 0; i < columns; i++)
        if (!is_full(row, &row->columns[i]))
            return false;
    return !missing && mpz_sgn(total->constant) == 0;
}

// Returns the row's columns, or 0 if its carry word is not that of a row with this sign.
static int read_row(const Finder *finder, Row *row) {
    const Region *body = finder->loop->body;
    const Form *total = normal_word(finder->normal, body->outputs[row->carry])->form;
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (gpr_in(row->bits, variable) && variable != row->carry)
            total = form_plus(finder->algebra, total, 1,
                              normal_word(finder->normal, body->outputs[variable])->form);
    Value digits[MOST_COLUMNS];
    int columns = 0;
    while (total && latest_floor(total) && columns < MOST_COLUMNS)
        total = peel_digit(finder, total, row->subtracts ? -1 : 1, &digits[columns++]);
    if (!total)
        return 0;
    row->columns = NEW_ARRAY(body->ws, RowColumn, columns);
    for (int i = 0; i < columns; i++)
        row->columns[i] =
            (RowColumn){{NO_VALUE, NO_VALUE}, NO_VALUE, digits[columns - 1 - i], NO_VALUE, false};
    return read_terms(finder, total, row, columns) ? columns : 0;
}

static unsigned passed_on(const Loop *loop) {
    unsigned variables = 0;
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (loop_carries(loop, variable) && loop_reads(loop, variable))
            variables |= gpr_bit(variable);
    return variables;
}

static bool add_row(const Finder *finder, Rows *rows) {
    unsigned words = passed_on(finder->loop) & ~finder->loop->bits;
    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        if (!gpr_in(words ? words : passed_on(finder->loop), variable) ||
            (rows->count && rows->at[0].carry == variable))
            continue;
        for (int subtracts = 0; subtracts < 2; subtracts++) {
            unsigned bits = words ? passed_on(finder->loop) & ~words : gpr_bit(variable);
            Row row = {variable, bits, subtracts, !words, NULL};
            int columns = read_row(finder, &row);
            if (columns && (!rows->count || columns == rows->columns)) {
                rows->columns = columns;
                rows->at[rows->count++] = row;
                return true;
            }
        }
    }
    return false;
}

static bool is_digit(const Rows *rows, Value value) {
    for (int row = 0; row < rows->count; row++)
        for (int column = 0; column < rows->columns; column++)
            if (rows->at[row].columns[column].digit == value)
                return true;
    return false;
}

static bool accesses_fit(const Finder *finder, Rows *rows) {
    const Region *body = finder->loop->body;
    rows->stored = workspace_ints(body->ws, body->nodes.count, NO_VALUE);
    for (Value value = 0; value < body->nodes.count; value++) {
        const Node *node = ir_node(body, value);
        if (ir_is_access(node) && ir_node(body, node->in[0])->op != IR_INPUT)
            return false;
        if (node->op != IR_STORE)
            continue;
        rows->stored[value] = value_of(finder, normal_word(finder->normal, node->in[1])->form);
        if (node->size != 8 || !is_digit(rows, rows->stored[value]))
            return false;
    }
    return true;
}

static bool results_fit(const Finder *finder, Rows *rows) {
    const Loop *loop = finder->loop;
    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        rows->kept[variable] = NO_VALUE;
        if (!loop_carries(loop, variable) || loop_reads(loop, variable))
            continue;
        rows->kept[variable] =
            value_of(finder, normal_word(finder->normal, loop->body->outputs[variable])->form);
        if (!is_digit(rows, rows->kept[variable]))
            return false;
    }
    return true;
}

// Returns whether all are of loads and invariants.
static bool name_halves(const Loop *loop, bool *is_cut) {
    for (Value value = 0; value < loop->body->nodes.count; value++) {
        const Node *node = ir_node(loop->body, value);
        if (node->op != IR_MUL)
            continue;
        if (!is_factor(loop, node->in[0]) || !is_factor(loop, node->in[1]))
            return false;
        is_cut[value] = is_cut[value + 1] = true;
    }
    return true;
}

const Rows *find_rows(const Loop *loop) {
    const Region *body = loop->body;
    int carried = __builtin_popcount(passed_on(loop) & ~loop->bits);
    int bits = __builtin_popcount(passed_on(loop) & loop->bits);
    int count = carried ? carried : bits;
    if (count < 1 || count > MOST_ROWS || bits > (carried > 1 ? 0 : 2))
        return NULL;

    Rows *rows = NEW(body->ws, Rows);
    bool *is_cut = NEW_ARRAY(body->ws, bool, body->nodes.count);
    if (!carried && count > 1 && !name_halves(loop, is_cut))
        return NULL;
    Finder finder = {.loop = loop};
    while (rows->count < count) {
        // With names for the first row's digits, its floors stay out of the second.
        for (int i = 0; rows->count && i < rows->columns; i++)
            is_cut[rows->at[0].columns[i].digit] = true;
        finder.normal = normal_new(body->ws, body, (Cuts){is_cut, body->nodes.count});
        finder.algebra = finder.normal->algebra;
        normal_word(finder.normal, body->nodes.count - 1);
        if (!add_row(&finder, rows))
            return NULL;
    }
    // Chains that meet in memory must keep the source's order.
    const Row first = rows->at[0];
    if (!carried && count > 1 && rows->at[1].columns[0].digit < first.columns[0].digit) {
        rows->at[0] = rows->at[1];
        rows->at[1] = first;
    }
    return accesses_fit(&finder, rows) && results_fit(&finder, rows) ? rows : NULL;
}

const char *rows_describe(const Rows *rows) {
    if (rows->count > 1)
        return rows->at[0].is_chain ? "two-chain row" : "fused row";
    if (rows->at[0].is_chain)
        return rows->at[0].subtracts ? "sub row" : "add row";
    if (rows->at[0].subtracts)
        return "submul row";
    return rows->at[0].columns[0].addend == NO_VALUE ? "mul row" : "addmul row";
}
