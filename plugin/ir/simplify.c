// SPDX-License-Identifier: GPL-3.0-or-later
// Removes what a region need not do: loads of known words, overwritten stores and dead values.
#include "ir/cancellations.h"
#include "ir/carries.h"
#include "ir/comparisons.h"
#include "ir/doublings.h"
#include "ir/masks.h"
#include "ir/negations.h"
#include "ir/nested-selects.h"
#include "ir/pieces.h"
#include "ir/regrouping.h"
#include "ir/top-limbs.h"

enum {
    FARTHEST_WHOLE_LOAD = 1024
};

static bool same_place(const Node *a, const Node *b) {
    return a->in[0] == b->in[0] && a->imm == b->imm && a->size == b->size;
}

// `later` holds the live accesses after the store, latest first.
static bool is_overwritten(const Region *region, Value store, const IntVec *later) {
    for (int i = later->count - 1; i >= 0; i--) {
        const Node *access = ir_node(region, later->at[i]);
        if (access->op == IR_LOAD && ir_may_alias(region, store, later->at[i]))
            return false;
        if (access->op == IR_STORE && same_place(access, ir_node(region, store)))
            return true;
    }
    return false;
}

bool *ir_live_values(const Region *region) {
    bool *live = NEW_ARRAY(region->ws, bool, region->nodes.count);
    IntVec later = {0};
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (region->outputs[gpr] != NO_VALUE)
            live[region->outputs[gpr]] = true;
    for (Value value = region->nodes.count - 1; value >= 0; value--) {
        const Node *node = ir_node(region, value);
        if (node->op == IR_STORE)
            live[value] = !is_overwritten(region, value, &later);
        if (!live[value])
            continue;
        if (ir_is_access(node))
            VEC_PUSH(region->ws, later, value);
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            live[node->in[i]] = true;
    }
    return live;
}

int *ir_use_counts(const Region *region) {
    int *uses = NEW_ARRAY(region->ws, int, region->nodes.count);
    const bool *live = ir_live_values(region);
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        for (int i = 0; i < ir_ops[node->op].operands && live[value] && node->op != IR_SECOND; i++)
            uses[node->in[i]]++;
    }
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (region->outputs[gpr] != NO_VALUE)
            uses[region->outputs[gpr]]++;
    return uses;
}

static bool holds_all_of(const Node *whole, const Node *part) {
    int64_t start = (int64_t)(part->imm - whole->imm);
    return whole->in[0] == part->in[0] && start >= 0 && start + part->size <= whole->size;
}

// The value that an earlier access leaves for this load, or the load itself.
static Value known_contents(Region *region, Value load, const IntVec *earlier) {
    for (int i = earlier->count - 1; i >= 0; i--) {
        Value access = earlier->at[i];
        const Node *node = ir_node(region, access);
        const Node wanted = *ir_node(region, load);
        if (node->op == IR_LOAD && same_place(node, &wanted))
            return access;
        if (holds_all_of(node, &wanted)) {
            Value whole = node->op == IR_LOAD ? access : node->in[1];
            Value shifted = ir_shift(region, IR_SHR, whole, 8 * (int)(wanted.imm - node->imm));
            return ir_truncate(region, shifted, 8 * wanted.size);
        }
        if (node->op == IR_STORE && ir_may_alias(region, access, load))
            break;
    }
    return load;
}

// A later load of the whole word that this one reads part of, if it could as well come first.
static Value whole_load_after(const Region *region, const bool *live, Value part) {
    const Node *wanted = ir_node(region, part);
    if (wanted->op != IR_LOAD || wanted->size == 8)
        return NO_VALUE;
    int end = min_int(region->nodes.count, part + FARTHEST_WHOLE_LOAD);
    for (Value value = part + 1; value < end && ir_node(region, value)->op != IR_STORE; value++) {
        const Node *node = ir_node(region, value);
        if (live[value] && node->op == IR_LOAD && node->size == 8 && holds_all_of(node, wanted))
            return value;
    }
    return NO_VALUE;
}

Region *ir_rebuild(const Region *region, Respelling *respell, void *context) {
    const bool *live = ir_live_values(region);
    Region *result = region_new(region->ws);
    Value *renamed = NEW_ARRAY(region->ws, Value, region->nodes.count);
    IntVec accesses = {0};
    VEC_EACH (pair, region->distinct)
        ir_declare_distinct(result, pair->first, pair->second);
    for (Value value = 0; value < region->nodes.count; value++) {
        Node node = *ir_node(region, value);
        if (live[value] && node.op == IR_SECOND && respell)
            renamed[value] = respell(context, result, renamed, value);
        if (!live[value] || node.op == IR_SECOND)
            continue;
        for (int i = 0; i < ir_ops[node.op].operands; i++)
            node.in[i] = renamed[node.in[i]];
        result->line = node.line;
        Value whole = whole_load_after(region, live, value);
        if (whole != NO_VALUE) {
            Address address = {node.in[0], (int64_t)ir_node(region, whole)->imm};
            Value early = ir_load(result, address, 8, ir_node(region, whole)->group);
            if (known_contents(result, early, &accesses) == early)
                VEC_PUSH(region->ws, accesses, early);
        }
        ValuePair built = ir_build(result, node);
        renamed[value] =
            node.op == IR_LOAD ? known_contents(result, built.low, &accesses) : built.low;
        if (built.high != NO_VALUE)
            renamed[value + 1] = built.high;
        if (ir_is_access(&node) && renamed[value] == built.low)
            VEC_PUSH(region->ws, accesses, built.low);
        if (respell && !ir_is_access(&node))
            renamed[value] = respell(context, result, renamed, value);
    }
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (region->outputs[gpr] != NO_VALUE)
            result->outputs[gpr] = renamed[region->outputs[gpr]];
    return result;
}

Region *ir_simplify(const Region *region) {
    // Comparisons come twice: whole carries hide some, and others are made of formulas on top bits.
    static const Region *(*const steps[])(const Region *) = {
        join_pieces,     regroup_compared_sums, cancel_addends,  restore_negated_addends,
        narrow_masks,    chain_conditions,      chain_carries,   chain_comparisons,
        chain_doublings, join_nested_selects,   chain_top_limbs,
    };
    Region *simplified = ir_rebuild(region, NULL, NULL);
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        // A step leaves the values that it replaced, and the stores that only they read.
        region = steps[i](simplified);
        if (region != simplified)
            simplified = ir_rebuild(region, NULL, NULL);
    }
    return simplified;
}
