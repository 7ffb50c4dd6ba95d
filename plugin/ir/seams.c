// SPDX-License-Identifier: GPL-3.0-or-later
// Words that come from products and are added to each other form one sum. A seam lies within a
// multiplication if one factor has products for the same sum on both sides of it.
#include "ir/seams.h"

enum {
    LIVE_COST = 1,
    UNFINISHED_COST = 4, // a word of a sum that is still to be added to
    SPLIT_FACTOR_COST = 8
};

// A multiply, a select and a mask take a finished word.
static bool continues_sum(const Region *region, const Node *node) {
    if (node->op == IR_AND)
        return ir_node(region, node->in[1])->op == IR_CONST;
    return node->op != IR_MUL && node->op != IR_SELECT && !ir_is_access(node);
}

static Value root_of(int *parents, Value value) {
    while (parents[value] != value)
        value = parents[value] = parents[parents[value]];
    return value;
}

// A union-find forest, with NO_VALUE for the words that belong to no sum.
static int *join_sums(const Region *region) {
    int *parents = workspace_ints(region->ws, region->nodes.count, NO_VALUE);
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        if (node->op == IR_MUL)
            parents[value] = value;
        for (int i = 0; i < ir_ops[node->op].operands && continues_sum(region, node); i++) {
            if (parents[node->in[i]] == NO_VALUE)
                continue;
            parents[root_of(parents, node->in[i])] = value;
            parents[value] = value;
        }
    }
    return parents;
}

static void add_to_seam(Seam *seam, const Seam *amount, int sign) {
    seam->multiplies += sign * amount->multiplies;
    seam->split_sums += sign * amount->split_sums;
    seam->split_factors += sign * amount->split_factors;
    seam->cost += sign * amount->cost;
}

// Adds to the seams between two values. Until they are summed up, seams hold differences.
static void span(Seam *seams, Value from, Value to, Seam amount) {
    if (from == NO_VALUE)
        return;
    add_to_seam(&seams[from + 1], &amount, 1);
    add_to_seam(&seams[to + 1], &amount, -1);
}

static void span_products(const Region *region, int *sums, Seam *seams) {
    int *last_of_sum = workspace_ints(region->ws, region->nodes.count, NO_VALUE);
    Table last_of_factor = {0};
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        if (node->op != IR_MUL)
            continue;
        Value sum = root_of(sums, value);
        seams[value + 1].multiplies++;
        span(seams, last_of_sum[sum], value, (Seam){.split_sums = 1});
        last_of_sum[sum] = value;
        for (int i = 0; i < 2; i++) {
            // GCC may load a factor again for each product.
            const Node *factor = ir_node(region, node->in[i]);
            bool is_loaded = factor->op == IR_LOAD;
            uint64_t key[] = {(uint64_t)sum, is_loaded, is_loaded ? factor->imm : 0,
                              (uint64_t)(is_loaded ? factor->in[0] : node->in[i])};
            Entry *last = table_entry(region->ws, &last_of_factor, key, sizeof key / sizeof *key);
            span(seams, last->value, value, (Seam){.split_factors = 1, .cost = SPLIT_FACTOR_COST});
            last->value = value;
        }
    }
}

static void span_lives(const Region *region, const int *sums, Seam *seams) {
    bool *is_live = NEW_ARRAY(region->ws, bool, region->nodes.count);
    bool *is_unfinished = NEW_ARRAY(region->ws, bool, region->nodes.count);
    for (Value value = region->nodes.count - 1; value >= 0; value--) {
        const Node *node = ir_node(region, value);
        for (int i = 0; i < ir_ops[node->op].operands; i++) {
            Value operand = node->in[i];
            if (!is_live[operand] && ir_ops[ir_node(region, operand)->op].operands)
                span(seams, operand, value, (Seam){.cost = LIVE_COST});
            is_live[operand] = true;
            if (is_unfinished[operand] || sums[operand] == NO_VALUE || !continues_sum(region, node))
                continue;
            span(seams, operand, value, (Seam){.cost = UNFINISHED_COST});
            is_unfinished[operand] = true;
        }
    }
}

const Seam *ir_seams(const Region *region) {
    Seam *seams = NEW_ARRAY(region->ws, Seam, region->nodes.count + 1);
    int *sums = join_sums(region);
    span_products(region, sums, seams);
    span_lives(region, sums, seams);
    for (Value value = 0; value < region->nodes.count; value++)
        add_to_seam(&seams[value + 1], &seams[value], 1);
    return seams;
}
