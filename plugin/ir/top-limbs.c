// SPDX-License-Identifier: GPL-3.0-or-later
// A function of two bits x and c in which one case differs from the other three is a threshold:
// but for inversions, it is the carry of x + (B - 2) + c or of x + (B - 1) + c, and the borrow of
// x - 0 - c or of x - 1 - c.
#include "ir/top-limbs.h"

#include "ir/frontiers.h"
#include "support/word-size.h"

enum {
    MOST_NODES = 16
};

// A bit for each case, at 2c + x; or -1 if the cone is too large or some case gives no bit.
static int truth_table(const Region *region, Value root, const Frontier *frontier) {
    Extract extract;
    if (!extract_cone(region, root, frontier, MOST_NODES, &extract))
        return -1;
    int table = 0;
    for (int index = 0; index < 4; index++) {
        uint64_t numbers[CONE_NODES] = {(uint64_t)index & 1, (uint64_t)index >> 1};
        cone_evaluate(&extract.cone, numbers);
        if (numbers[extract.root] > 1)
            return -1;
        table |= (int)numbers[extract.root] << index;
    }
    return table;
}

static Value threshold(Region *region, int table, Value x, Value c) {
    bool is_mostly_true = __builtin_popcount((unsigned)table) == 3;
    int odd_case = __builtin_ctz((unsigned)(is_mostly_true ? ~table : table));
    bool adds = ir_node(region, c - 1)->op != IR_SUB;
    // If c is set in the odd case, that case alone carries. Otherwise it alone does not.
    bool alone_carries = odd_case >> 1;
    Value limb = ir_inverted_if(region, ((odd_case & 1) == alone_carries) != adds, x);
    Value constant = ir_const(region, adds ? WORD_MAX - alone_carries : !alone_carries);
    Value carry = (adds ? ir_add : ir_sub)(region, limb, constant, c).high;
    return ir_inverted_if(region, alone_carries == is_mostly_true, carry);
}

static bool ends_a_chain(const Region *region, Value bit) {
    if (ir_node(region, bit)->op != IR_SECOND)
        return false;
    const Node *limb = ir_node(region, bit - 1);
    return limb->op != IR_MUL &&
           (!ir_is_const(region, limb->in[2], 0) || ir_node(region, limb->in[0])->op == IR_SECOND ||
            ir_node(region, limb->in[1])->op == IR_SECOND);
}

static Value respell_logic(void *context, Region *into, const Value *renamed, Value old) {
    Bounds *bounds = context;
    Value bit = renamed[old];
    IrOp op = ir_node(into, bit)->op;
    if ((op != IR_AND && op != IR_OR && op != IR_SELECT && op != IR_SHR) ||
        ir_bound(into, bounds, bit) > 1)
        return bit;
    Frontiers frontiers;
    find_frontiers(into, bit, MOST_NODES, &frontiers);
    for (const Frontier *frontier = frontiers.at; frontier < frontiers.at + frontiers.count;
         frontier++) {
        const Value *leaves = frontier->leaves;
        if (frontier->count != 2 || ir_bound(into, bounds, leaves[0]) > 1 ||
            ir_bound(into, bounds, leaves[1]) > 1 || !ends_a_chain(into, leaves[1]))
            continue;
        int table = truth_table(into, bit, frontier);
        if (table >= 0 && __builtin_parity((unsigned)table))
            return threshold(into, table, leaves[0], leaves[1]);
    }
    return bit;
}

const Region *chain_top_limbs(const Region *region) {
    return ir_rebuild(region, respell_logic, &(Bounds){0});
}
