// Between rounds of inlining, GCC's early passes dissolve small classes and bring out constants.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/copy.h"

#include "gcc/crash.h"
#include "gcc/dispatch/clone.h"
#include "gcc/dispatch/dispatch.h"
#include "gcc/passes.h"
#include "gcc/prepare/inline.h"
#include "gcc/prepare/prepare.h"
#include "gcc/prepare/steps.h"
#include "gcc/prepare/trips.h"
#include "gcc/select/census.h"
#include "gcc/select/length.h"
#include "gcc/select/markers.h"

namespace dualcarry {
namespace {

// Also ends the inlining of helpers that call each other.
constexpr int most_rounds = 16;

bool can_take(tree parameter, const Constant &constant) {
    tree type = TREE_TYPE(parameter);
    return is_gimple_reg(parameter) &&
           (POINTER_TYPE_P(type) ||
            (!constant.table && INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) <= 64));
}

// The copy keeps its parameters, so that it can stand in for the function.
void substitute(const Constants &constants) {
    for (const Constant &constant : constants) {
        if (constant.tested.is_loaded)
            continue;
        tree parameter = chain_index(static_cast<int>(constant.index), DECL_ARGUMENTS(cfun->decl));
        tree name = parameter && can_take(parameter, constant) ? ssa_default_def(cfun, parameter)
                                                               : NULL_TREE;
        if (!name || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name))
            continue;
        tree value = make_ssa_name(TREE_TYPE(name));
        gsi_insert_on_edge_immediate(
            single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)),
            gimple_build_assign(value, value_of(constant, TREE_TYPE(name))));
        replace_uses_by(name, value);
    }
}

// GCC takes the carry intrinsics for calls that may throw, which gives their loops a second exit.
void drop_false_exits() {
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            if (cfun->can_throw_non_call_exceptions ||
                !gimple_call_builtin_p(gsi_stmt(at), BUILT_IN_MD))
                continue;
            gimple_call_set_nothrow(as_a<gcall *>(gsi_stmt(at)), true);
            maybe_clean_eh_stmt(gsi_stmt(at));
        }
        gimple_purge_dead_eh_edges(block);
    }
    cleanup_tree_cfg();
}

// An array of variable length that has turned out constant leaves its bracket behind. With nothing
// allocated, the stack pointer is already what a restore would make it.
void drop_idle_stack_restores() {
    std::vector<gimple *> restores;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            if (gimple_maybe_alloca_call_p(gsi_stmt(at)))
                return;
            if (gimple_call_builtin_p(gsi_stmt(at), BUILT_IN_STACK_RESTORE))
                restores.push_back(gsi_stmt(at));
        }
    }
    if (cfun->calls_setjmp || cfun->has_nonlocal_label)
        return;
    for (gimple *restore : restores) {
        auto at = gsi_for_stmt(restore);
        unlink_stmt_vdef(restore);
        gsi_remove(&at, true);
        release_defs(restore);
    }
}

void tidy() {
    // An array whose variable length turns out constant becomes an ordinary one up to a tenth of
    // this.
    constexpr int frame_for_arrays = 10 * 2 * 8 * max_unrolled_trips;
    const int frame = std::exchange(param_large_stack_frame, frame_for_arrays);
    drop_false_exits();
    run_tidying_passes();
    respell_exit_tests(cfun);
    if (replace_final_values())
        run_tidying_passes();
    param_large_stack_frame = frame;
    drop_idle_stack_restores();
    cgraph_edge::rebuild_edges();
}

// Tidying brings the loads of a length together, and then spreads its value.
void assume(const Constants &constants) {
    substitute(constants);
    tidy();
    for (const Constant &constant : constants) {
        if (!constant.tested.is_loaded)
            continue;
        assume_loaded_length(constant.tested, constant.number);
        tidy();
    }
}

// Makes a function the current one for as long as it lives.
class Visit {
  public:
    explicit Visit(cgraph_node *node) {
        note_work_on(node->decl);
        push_cfun(DECL_STRUCT_FUNCTION(node->decl));
    }
    ~Visit() {
        free_dominance_info(CDI_DOMINATORS);
        free_dominance_info(CDI_POST_DOMINATORS);
        pop_cfun();
    }
    Visit(const Visit &) = delete;
    Visit &operator=(const Visit &) = delete;
};

} // namespace

void build_final_body(cgraph_node *node) {
    if (gimple_has_body_p(node->decl) && !node->clone_of && !node->ipa_transforms_to_apply.exists())
        return;
    node->get_body();
    push_cfun(DECL_STRUCT_FUNCTION(node->decl));
    remove_markers(cfun);
    cgraph_edge::rebuild_references();
    pop_cfun();
}

void with_scratch_copy(cgraph_node *node, const Constants &constants,
                       const std::function<void()> &read) {
    build_final_body(node);
    if (copy_forbidden(DECL_STRUCT_FUNCTION(node->decl)))
        return;
    note_work_on(node->decl);
    cgraph_node *copy = clone_function(node, "scratch");
    mark_prepared(copy->decl);
    {
        const Visit visit(copy);
        assume(constants);
        read();
    }
    copy->remove();
}

cgraph_node *build_version(const Version &version, bool in_place, Length &length) {
    build_final_body(version.original);
    const bool tests_length = version.constants.empty() && can_test_length(version.original);
    note_work_on(version.original->decl);
    cgraph_node *body = in_place ? version.original : clone_for_version(version);
    mark_prepared(body->decl);
    if (version.takes_all() || version.choice == Selection::host)
        mark_on_request(body->decl);
    const Visit visit(body);
    assume(version.constants);
    for (int round = 0; round < most_rounds; round++) {
        const std::vector<gcall *> calls = calls_to_inline(version.original, version.takes_all());
        if (calls.empty())
            break;
        inline_calls(calls);
        tidy();
    }
    if (tests_length)
        length = adopt_length();
    return body;
}

} // namespace dualcarry
