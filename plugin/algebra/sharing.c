// SPDX-License-Identifier: GPL-3.0-or-later
// Products that stand in the same sums form one multiplication. Its digit for a column is the last
// value that holds as many of them as any, and no other product.
#include "algebra/sharing.h"

// A product or two cost less to repeat than to name.
enum {
    LEAST_SHARED = 4
};

typedef struct {
    int sums;      // that it stands in
    uint64_t hash; // of their numbers
    int column;    // in the first
} Occurrence;

static Occurrence *find_occurrences(Normal *normal, const Sums *sums) {
    Occurrence *by_atom = NEW_ARRAY(normal->algebra->ws, Occurrence, normal->algebra->atoms.count);
    for (int id = 0; id < sums->sums.count; id++)
        VEC_EACH (addend, sums->sums.at[id].addends) {
            if (addend->y == NO_RECIPE || addend->source == NO_VALUE ||
                sums->sums.at[id].columns <= 2)
                continue;
            const Atom *product = form_as_atom(normal_residue(normal, addend->source));
            if (!product || product->kind != ATOM_PRODUCT)
                continue;
            Occurrence *occurrence = &by_atom[product->id];
            if (!occurrence->sums++)
                occurrence->column = addend->column;
            occurrence->hash = (occurrence->hash + (uint64_t)id + 1) * 0x9e3779b97f4a7c15U;
        }
    return by_atom;
}

// Forgets the products of multiplications that are too small. A square that is summed by rows has
// each cross product in two sums, but few in the same two. Returns whether any is left.
static bool keep_large_multiplications(const Algebra *algebra, Occurrence *by_atom) {
    Occurrence *end = by_atom + algebra->atoms.count;
    Table last_numbers = {0};
    bool has_large = false;
    for (Occurrence *product = by_atom; product < end; product++)
        if (product->sums > 1)
            table_entry(algebra->ws, &last_numbers, &product->hash, 1)->value++;
    for (Occurrence *product = by_atom; product < end; product++) {
        if (product->sums > 1 &&
            table_entry(algebra->ws, &last_numbers, &product->hash, 1)->value + 1 < LEAST_SHARED)
            product->sums = 0;
        has_large |= product->sums > 1;
    }
    return has_large;
}

// How many products the form has, if they are all of one shared column; else 0.
static int count_alike(const Form *form, const Occurrence *by_atom, const Occurrence **alike) {
    int count = 0;
    for (int i = 0; i < form->count; i++) {
        const Atom *atom = form->terms[i].atom;
        if (atom->kind != ATOM_PRODUCT)
            continue;
        const Occurrence *own = &by_atom[atom->id];
        if (own->sums < 2 ||
            (count && (own->hash != (*alike)->hash || own->column != (*alike)->column)))
            return 0;
        *alike = own;
        count++;
    }
    return count;
}

void name_shared_products(Normal *normal, const Sums *sums, IntVec *wanted_cuts) {
    Workspace *ws = normal->algebra->ws;
    Occurrence *by_atom = find_occurrences(normal, sums);
    if (!keep_large_multiplications(normal->algebra, by_atom))
        return;
    Table places = {0};
    IntVec digits = {0};
    int *counts = NEW_ARRAY(ws, int, normal->region->nodes.count); // by place
    for (Value value = 0; value < normal->region->nodes.count; value++) {
        const Occurrence *alike = NULL;
        int count = count_alike(normal_residue(normal, value), by_atom, &alike);
        if (!count)
            continue;
        Entry *place =
            table_entry(ws, &places, (uint64_t[]){alike->hash, (uint64_t)alike->column}, 2);
        if (place->value < 0)
            place->value = places.count - 1;
        vec_extend(ws, &digits, places.count, NO_VALUE);
        if (count >= counts[place->value]) {
            digits.at[place->value] = value;
            counts[place->value] = count;
        }
    }
    VEC_EACH (digit, digits)
        VEC_PUSH(sums->region->ws, *wanted_cuts, *digit);
}
