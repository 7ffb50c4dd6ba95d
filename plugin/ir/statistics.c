// SPDX-License-Identifier: GPL-3.0-or-later
// Counts what a region is made of. The counts only decide whether it is worth trying.
#include "ir/ir.h"

static bool is_carry(const Region *region, Value value) {
    const Node *node = ir_node(region, value);
    return node->op == IR_SECOND && ir_node(region, node->in[0])->op != IR_MUL;
}

static bool joins_shifts(const Region *region, const Node *node) {
    if (node->op != IR_OR && node->op != IR_XOR && node->op != IR_ADD)
        return node->op == IR_SHRD;
    const Node *a = ir_node(region, node->in[0]);
    const Node *b = ir_node(region, node->in[1]);
    return ((a->op == IR_SHL && b->op == IR_SHR) || (a->op == IR_SHR && b->op == IR_SHL)) &&
           a->imm + b->imm == 64 && a->in[0] != b->in[0];
}

bool ir_works_on_limbs(const Region *region) {
    enum {
        LEAST_LIMBS = 3
    };
    int *masked = NEW_ARRAY(region->ws, int, region->nodes.count);
    int carries = 0;
    int shifts = 0;
    int most_masked = 0;
    VEC_EACH (node, region->nodes) {
        shifts += joins_shifts(region, node);
        for (int i = 0; i < ir_ops[node->op].operands; i++) {
            carries += (node->op == IR_ADD || node->op == IR_SUB) && is_carry(region, node->in[i]);
            bool masks = node->op == IR_AND && ir_node(region, node->in[i])->op != IR_CONST;
            if (masks || (node->op == IR_SELECT && i == 0))
                most_masked = max_int(most_masked, ++masked[node->in[i]]);
        }
    }
    return max_int(carries, shifts) + 1 >= LEAST_LIMBS || most_masked >= LEAST_LIMBS;
}

RegionStatistics ir_statistics(const Region *region) {
    RegionStatistics statistics = {0};
    VEC_EACH (node, region->nodes) {
        statistics.values += node->op != IR_STORE;
        statistics.multiplies += node->op == IR_MUL;
        statistics.additions += node->op == IR_ADD || node->op == IR_SUB;
        statistics.loads += node->op == IR_LOAD;
        statistics.stores += node->op == IR_STORE;
    }
    return statistics;
}
