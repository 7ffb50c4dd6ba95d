// SPDX-License-Identifier: GPL-3.0-or-later
// The newest open value is either replaced by its operands or kept as a leaf. Trying the first
// before the second meets each frontier once, and those with older leaves sooner.
#include "ir/frontiers.h"

#include "support/word-size.h"

enum {
    MOST_OPEN = 8,
    MOST_STEPS = 1000
};

typedef struct {
    Value open[MOST_OPEN]; // in ascending order
    int open_count;
    Frontier kept;
    int nodes;
} Cut;

typedef struct {
    const Region *region;
    int most_nodes, steps;
    Frontiers *found;
} FrontierSearch;

static const Node *operation_of(const Region *region, Value value) {
    const Node *node = ir_node(region, value);
    return node->op == IR_SECOND ? ir_node(region, node->in[0]) : node;
}

// Returns false if there is no room.
static bool open_value(Cut *cut, Value value) {
    int place = 0;
    while (place < cut->open_count && cut->open[place] < value)
        place++;
    if (place < cut->open_count && cut->open[place] == value)
        return true;
    if (cut->open_count == MOST_OPEN)
        return false;
    for (int i = cut->open_count++; i > place; i--)
        cut->open[i] = cut->open[i - 1];
    cut->open[place] = value;
    return true;
}

static bool open_operands(const FrontierSearch *search, Cut *cut, Value value) {
    const Node *node = operation_of(search->region, value);
    if (!cone_can_hold(node) || ++cut->nodes > search->most_nodes)
        return false;
    for (int i = 0; i < ir_ops[node->op].operands; i++)
        if (ir_node(search->region, node->in[i])->op != IR_CONST && !open_value(cut, node->in[i]))
            return false;
    return true;
}

static int least_leaves(const FrontierSearch *search, const Cut *cut) {
    int bound = 0;
    for (int i = 0; i < cut->open_count; i++)
        bound += !cone_can_hold(operation_of(search->region, cut->open[i]));
    return cut->kept.count + max_int(bound, cut->open_count > 0);
}

static void explore(FrontierSearch *search, Cut cut) {
    Frontiers *found = search->found;
    if (least_leaves(search, &cut) > CONE_LEAVES || found->count == MOST_FRONTIERS ||
        ++search->steps > MOST_STEPS)
        return;
    if (!cut.open_count) {
        found->at[found->count++] = cut.kept;
        return;
    }
    Value newest = cut.open[--cut.open_count];
    Cut wider = cut;
    if (open_operands(search, &wider, newest))
        explore(search, wider);
    for (int i = cut.kept.count++; i > 0; i--)
        cut.kept.leaves[i] = cut.kept.leaves[i - 1];
    cut.kept.leaves[0] = newest;
    explore(search, cut);
}

void find_frontiers(const Region *region, Value root, int most_nodes, Frontiers *found) {
    FrontierSearch search = {region, most_nodes, 0, found};
    Cut cut = {0};
    found->count = 0;
    if (open_operands(&search, &cut, root))
        explore(&search, cut);
}

// Returns the value's index in the cone, or -1 if it does not fit.
static int copy_into_cone(const Region *region, Extract *extract, int most_nodes, Value value) {
    Cone *cone = &extract->cone;
    for (int index = 0; index < cone->count; index++)
        if (extract->values[index] == value)
            return index;
    Node node = *ir_node(region, value);
    if (!cone_can_hold(&node))
        return -1;
    for (int i = 0; i < ir_ops[node.op].operands; i++) {
        node.in[i] = copy_into_cone(region, extract, most_nodes, node.in[i]);
        if (node.in[i] < 0)
            return -1;
    }
    // A leaf has forgotten its operands, which its carry needs.
    if (cone->count == most_nodes || (node.op == IR_SECOND && node.in[0] < extract->leaves))
        return -1;
    extract->values[cone->count] = value;
    cone->nodes[cone->count] = node;
    return cone->count++;
}

bool extract_cone(const Region *region, Value root, const Frontier *frontier, int most_nodes,
                  Extract *extract) {
    extract->leaves = extract->cone.count = frontier->count;
    for (int i = 0; i < frontier->count; i++) {
        extract->values[i] = frontier->leaves[i];
        extract->cone.nodes[i] = (Node){.op = IR_INPUT, .imm = WORD_MAX};
    }
    extract->root = copy_into_cone(region, extract, most_nodes, root);
    return extract->root >= 0;
}
