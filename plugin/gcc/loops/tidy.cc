// Each step is right for any loop, whether or not it is then rewritten.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/loops/tidy.h"

namespace dualcarry {
namespace {

// The definition, if it compares counters or invariants.
const gassign *comparison_of_counters(class loop *around, tree bit) {
    const auto *definition =
        TREE_CODE(bit) == SSA_NAME ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(bit)) : nullptr;
    if (!definition || TREE_CODE_CLASS(gimple_assign_rhs_code(definition)) != tcc_comparison)
        return nullptr;
    for (tree operand : {gimple_assign_rhs1(definition), gimple_assign_rhs2(definition)}) {
        affine_iv counter;
        if (!simple_iv(around, around, operand, &counter, false) ||
            (TREE_CODE(operand) == SSA_NAME && SSA_NAME_OCCURS_IN_ABNORMAL_PHI(operand)))
            return nullptr;
    }
    return definition;
}

void test_for(gcond *test, const gassign *comparison) {
    gimple_cond_set_condition(test, gimple_assign_rhs_code(comparison),
                              gimple_assign_rhs1(comparison), gimple_assign_rhs2(comparison));
    update_stmt(test);
}

// A loop that stays if `p & q`, or leaves if `p | q`, has two exits to one place.
void split_exit(class loop *around, edge exit) {
    auto *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(exit->src)));
    if (!test || (exit->flags & EDGE_COMPLEX) || gimple_cond_code(test) != NE_EXPR ||
        !integer_zerop(gimple_cond_rhs(test)) || TREE_CODE(gimple_cond_lhs(test)) != SSA_NAME)
        return;
    const bool leaves_if = exit->flags & EDGE_TRUE_VALUE;
    const gimple *both = SSA_NAME_DEF_STMT(gimple_cond_lhs(test));
    if (!is_gimple_assign(both) ||
        gimple_assign_rhs_code(both) != (leaves_if ? BIT_IOR_EXPR : BIT_AND_EXPR))
        return;
    const gassign *first = comparison_of_counters(around, gimple_assign_rhs1(both));
    const gassign *second = comparison_of_counters(around, gimple_assign_rhs2(both));
    if (!first || !second)
        return;

    // The latch has one successor, so this is no back edge. No block's dominator changes.
    basic_block added = split_edge(EDGE_SUCC(exit->src, EDGE_SUCC(exit->src, 0) == exit));
    gcond *next = gimple_build_cond_from_tree(boolean_true_node, NULL_TREE, NULL_TREE);
    gimple_set_location(next, gimple_location(test));
    gimple_stmt_iterator at = gsi_last_bb(added);
    gsi_insert_after(&at, next, GSI_NEW_STMT);
    test_for(test, first);
    test_for(next, second);
    edge stay = single_succ_edge(added);
    stay->flags = leaves_if ? EDGE_FALSE_VALUE : EDGE_TRUE_VALUE;
    stay->probability = exit->probability.invert();
    edge leave = make_edge(added, exit->dest, exit->flags);
    rescan_loop_exit(leave, true, false);
    leave->probability = exit->probability;
    for (auto phis = gsi_start_phis(exit->dest); !gsi_end_p(phis); gsi_next(&phis))
        add_phi_arg(phis.phi(), PHI_ARG_DEF_FROM_EDGE(phis.phi(), exit), leave,
                    gimple_phi_arg_location_from_edge(phis.phi(), exit));
    free_numbers_of_iterations_estimates(around);
}

// GCC merges two tests into one against the lesser bound, and leaves that minimum in the loop.
void hoist_bounds(const Shape &shape, gcond *test) {
    for (tree *operand : {gimple_cond_lhs_ptr(test), gimple_cond_rhs_ptr(test)}) {
        tree bound = is_defined_in(shape.loop, *operand) ? shape.hoisted(*operand) : NULL_TREE;
        if (!bound)
            continue;
        gimple_seq sequence = nullptr;
        *operand = compute(bound, sequence);
        insert_ahead(shape.loop, sequence);
        update_stmt(test);
    }
}

// The load through a pointer that gives the phi its value on the edge, if no store follows it.
gimple *last_load(gphi *phi, gphi *memory, edge way) {
    tree value = PHI_ARG_DEF_FROM_EDGE(phi, way);
    gimple *load = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
    if (!load || !gimple_assign_load_p(load) || gimple_has_volatile_ops(load) ||
        stmt_could_throw_p(cfun, load) || gimple_vuse(load) != PHI_ARG_DEF_FROM_EDGE(memory, way))
        return nullptr;
    tree place = gimple_assign_rhs1(load);
    if (TREE_CODE(place) != MEM_REF || REF_REVERSE_STORAGE_ORDER(place))
        return nullptr;
    tree pointer = TREE_OPERAND(place, 0);
    return TREE_CODE(pointer) == SSA_NAME && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(pointer) ? load
                                                                                       : nullptr;
}

// GCC copies the start of a trip as far as its last test, so a load ahead of that test ends up in
// the trip before. A phi of two loads is a load through the phi of their pointers.
void sink_load(class loop *around, gphi *phi, gphi *memory) {
    edge entry = loop_preheader_edge(around);
    edge back = loop_latch_edge(around);
    const gimple *first = last_load(phi, memory, entry);
    gimple *next = last_load(phi, memory, back);
    if (!first || !next || !flow_bb_inside_loop_p(around, gimple_bb(next)))
        return;
    tree before = gimple_assign_rhs1(first);
    tree within = gimple_assign_rhs1(next);
    if (TREE_TYPE(before) != TREE_TYPE(within) ||
        TREE_OPERAND(before, 1) != TREE_OPERAND(within, 1) ||
        !types_compatible_p(TREE_TYPE(TREE_OPERAND(before, 0)), TREE_TYPE(TREE_OPERAND(within, 0))))
        return;

    tree pointer = make_ssa_name(TREE_TYPE(TREE_OPERAND(within, 0)));
    gphi *pointers = create_phi_node(pointer, around->header);
    add_phi_arg(pointers, TREE_OPERAND(before, 0), entry, UNKNOWN_LOCATION);
    add_phi_arg(pointers, TREE_OPERAND(within, 0), back, UNKNOWN_LOCATION);
    tree name = gimple_phi_result(phi);
    gimple_stmt_iterator at = gsi_for_stmt(phi);
    remove_phi_node(&at, false);
    gassign *load = gimple_build_assign(
        name, build2(MEM_REF, TREE_TYPE(within), pointer, TREE_OPERAND(within, 1)));
    gimple_set_vuse(load, gimple_phi_result(memory));
    gimple_set_location(load, gimple_location(next));
    at = gsi_after_labels(around->header);
    gsi_insert_before(&at, load, GSI_SAME_STMT);
    scev_reset();
    if (has_zero_uses(gimple_assign_lhs(next))) {
        at = gsi_for_stmt(next);
        gsi_remove(&at, true);
        release_defs(next);
    }
}

} // namespace

void tidy_loop(Shape &shape) {
    for (edge exit : get_loop_exit_edges(shape.loop))
        split_exit(shape.loop, exit);
    basic_block *body = get_loop_body_in_dom_order(shape.loop);
    shape.blocks.assign(body, body + shape.loop->num_nodes);
    free(body);
    for (basic_block block : shape.blocks)
        if (auto *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block)));
            test && loop_exits_from_bb_p(shape.loop, block))
            hoist_bounds(shape, test);
    gphi *memory = get_virtual_phi(shape.loop->header);
    if (memory && !single_exit(shape.loop) && !bb_has_abnormal_pred(shape.loop->header))
        for (gphi *phi : phis_of(shape.loop->header))
            sink_load(shape.loop, phi, memory);
}

} // namespace dualcarry
