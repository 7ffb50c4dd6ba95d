// Both steps are right for any loop, whether or not it is then rewritten.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/loops/tidy.h"

namespace dualcarry {
namespace {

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

void tidy_loop(const Shape &shape) {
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
