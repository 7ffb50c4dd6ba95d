// SPDX-License-Identifier: GPL-3.0-or-later
// Additions, subtractions and left shifts are linear modulo B. So a word that they build is its
// linear combination exactly, read as signed or unsigned, if that combination's range fits.
#include "ir/columns.h"

#include <stdlib.h>

enum {
    MOST_TIMES = 8,
    MOST_STEPS = 200
};

typedef struct {
    const Region *region;
    const uint64_t *max; // by value
    Column **columns;
    Column column; // the one being read
    int steps;
} ColumnReader;

Value word_of_low_half(const Region *region, Value value) {
    const Node *node = ir_node(region, value);
    return node->op == IR_AND && ir_is_const(region, node->in[1], LOW_HALF) ? node->in[0]
                                                                            : NO_VALUE;
}

Value word_of_high_half(const Region *region, Value value) {
    const Node *node = ir_node(region, value);
    return node->op == IR_SHR && node->imm == HALF_BITS ? node->in[0] : NO_VALUE;
}

Column *column_carried_by(const Region *region, Column *const *columns, Value value) {
    const Node *node = ir_node(region, value);
    if ((node->op != IR_SHR && node->op != IR_SAR) || node->imm != HALF_BITS)
        return NULL;
    Column *column = columns[node->in[0]];
    SignedWide least = node->op == IR_SAR ? -((SignedWide)1 << TOP_BIT) : 0;
    return column && column->min >= least && column->max <= least + WORD_MAX ? column : NULL;
}

static void add_multiple(ColumnReader *reader, Value piece, int times) {
    VEC_EACH (multiple, reader->column.multiples)
        if (multiple->piece == piece) {
            multiple->times += times;
            return;
        }
    VEC_PUSH(reader->region->ws, reader->column.multiples, (Multiple){piece, times});
}

static bool read_multiple(ColumnReader *reader, Value value, SignedWide times);

static bool read_product(ColumnReader *reader, Value value, const Node *factor, SignedWide times) {
    return factor->op == IR_CONST &&
           read_multiple(reader, value, times * word_as_signed(factor->imm));
}

static bool read_operation(ColumnReader *reader, const Node *node, SignedWide times) {
    switch (node->op) {
    case IR_CONST:
        reader->column.constant += times * word_as_signed(node->imm);
        return true;
    case IR_ADD:
    case IR_SUB:
        for (int i = 0; i < 3; i++)
            if (!read_multiple(reader, node->in[i], node->op == IR_SUB && i ? -times : times))
                return false;
        return true;
    case IR_SHL:
        return read_multiple(reader, node->in[0], times * ((SignedWide)1 << node->imm));
    case IR_MUL:
        return read_product(reader, node->in[0], ir_node(reader->region, node->in[1]), times);
    case IR_XOR:
        reader->column.constant -= times;
        return ir_is_const(reader->region, node->in[1], WORD_MAX) &&
               read_multiple(reader, node->in[0], -times);
    default:
        return false;
    }
}

static bool read_multiple(ColumnReader *reader, Value value, SignedWide times) {
    if (++reader->steps > MOST_STEPS || times > MOST_TIMES || times < -MOST_TIMES)
        return false;
    const Node *node = ir_node(reader->region, value);
    Column *below = column_carried_by(reader->region, reader->columns, value);
    if (below) {
        bool is_only_carry = times == 1 && !reader->column.below;
        reader->column.below = below;
        return is_only_carry;
    }
    if (node->op == IR_CONST || reader->max[value] > LOW_HALF)
        return read_operation(reader, node, times);
    add_multiple(reader, value, (int)times);
    return true;
}

static Column *read_column(ColumnReader *reader, Value value) {
    reader->column = (Column){.value = value};
    reader->steps = 0;
    if (!read_multiple(reader, value, 1))
        return NULL;
    Column column = reader->column;
    column.min = column.constant + (column.below ? column.below->min >> HALF_BITS : 0);
    column.max = column.constant + (column.below ? column.below->max >> HALF_BITS : 0);
    VEC_EACH (multiple, column.multiples) {
        if (abs(multiple->times) > MOST_TIMES)
            return NULL;
        *(multiple->times < 0 ? &column.min : &column.max) +=
            (SignedWide)multiple->times * reader->max[multiple->piece];
    }
    Column *kept = NEW(reader->region->ws, Column);
    *kept = column;
    return kept;
}

Column **find_columns(const Region *region) {
    ColumnReader reader = {region, ir_greatest_values(region),
                           .columns = NEW_ARRAY(region->ws, Column *, region->nodes.count)};
    VEC_EACH (node, region->nodes) {
        bool shifts = node->op == IR_SHL || node->op == IR_SHR || node->op == IR_SAR;
        if (shifts && node->imm == HALF_BITS && !reader.columns[node->in[0]])
            reader.columns[node->in[0]] = read_column(&reader, node->in[0]);
    }
    return reader.columns;
}
