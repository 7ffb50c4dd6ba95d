// Gives a multiply that writes its result as it goes a second version, for pointers that are apart.
//
// While the result may overlap an operand, each product has to read its factors again after the
// stores before it, and so the products cannot be reordered. Nor can a row keep its carries in the
// flags, as each limb is loaded after the last store. In the new version all the loads come
// first. A test of the addresses chooses it, and leaves the old one for overlaps that would show
// that.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/dispatch/way-back.h"
#include "gcc/options.h"
#include "gcc/prepare/places.h"
#include "gcc/prepare/steps.h"
#include "gcc/prepare/written-rows.h"
#include "gcc/select/multiplies.h"

namespace dualcarry {
namespace {

constexpr int least_reloads = 6;
constexpr size_t most_tests = 4;

// The accesses through one pointer.
struct Extent {
    tree pointer;
    std::vector<gimple *> loads, stores;
};

// Statements in a row, with no effect on memory but plain loads and stores at known places.
struct StatementRun {
    std::vector<gimple *> statements;
    std::vector<Extent> extents;
    int multiplies = 0;
};

tree accessed_object(const gimple *stmt) {
    return gimple_vdef(stmt) ? gimple_assign_lhs(stmt) : gimple_assign_rhs1(stmt);
}

bool is_defined_in(const StatementRun &stretch, tree pointer) {
    const auto &statements = stretch.statements;
    return TREE_CODE(pointer) == SSA_NAME &&
           std::count(statements.begin(), statements.end(), SSA_NAME_DEF_STMT(pointer)) > 0;
}

bool add_access(StatementRun &stretch, gimple *stmt) {
    if (!gimple_assign_single_p(stmt) || !INTEGRAL_TYPE_P(TREE_TYPE(accessed_object(stmt))))
        return false;
    tree object = accessed_object(stmt);
    const Place place = place_of_object(object);
    const HOST_WIDE_INT size = int_size_in_bytes(TREE_TYPE(object));
    if (!place.pointer || contains_bitfld_component_ref_p(object) ||
        reverse_storage_order_for_component_p(object) || size <= 0 ||
        !IN_RANGE(place.offset, INT32_MIN, INT32_MAX))
        return false;
    auto extent = std::find_if(stretch.extents.begin(), stretch.extents.end(), [&](auto &known) {
        return operand_equal_p(known.pointer, place.pointer, 0);
    });
    if (extent == stretch.extents.end()) {
        if (is_defined_in(stretch, place.pointer))
            return false;
        extent = stretch.extents.insert(extent, {place.pointer, {}, {}});
    }
    (gimple_vdef(stmt) ? extent->stores : extent->loads).push_back(stmt);
    return true;
}

// The end of a local's life writes nothing that a load could see.
bool extend(StatementRun &stretch, gimple *stmt) {
    const bool ends_local = gimple_clobber_p(stmt) && VAR_P(gimple_assign_lhs(stmt)) &&
                            !may_be_aliased(gimple_assign_lhs(stmt));
    if (!ends_local && (stmt_ends_bb_p(stmt) || gimple_code(stmt) == GIMPLE_LABEL ||
                        gimple_has_side_effects(stmt) || stmt_could_throw_p(cfun, stmt) ||
                        (gimple_vuse(stmt) && !add_access(stretch, stmt))))
        return false;
    stretch.statements.push_back(stmt);
    stretch.multiplies += may_multiply_words(stmt);
    return true;
}

bool is_operand(const Extent &extent) {
    return extent.stores.empty();
}

// A formula that reads a coordinate again after a result is often run in place, and gains little.
// So the repeated loads must be about as many as the multiplies.
bool reloads_its_factors(const StatementRun &stretch) {
    int reloads = 0;
    for (const Extent &extent : stretch.extents) {
        std::set<HOST_WIDE_INT> offsets;
        for (const gimple *load : extent.loads)
            reloads += is_operand(extent) &&
                       !offsets.insert(place_of_object(accessed_object(load)).offset).second;
    }
    return reloads >= least_reloads && 6 * reloads >= stretch.multiplies &&
           2 * stretch.multiplies >= reloads;
}

// The values of the result's pointer minus the operand's at which a load may see an earlier store.
// At any other distance, as in most calls in place, it makes no difference that the loads go first.
struct Conflict {
    const Extent *result, *operand;
    HOST_WIDE_INT least = HOST_WIDE_INT_MAX, most = HOST_WIDE_INT_MIN;
};

// The statements' uids must be in their order.
Conflict conflict_of(const Extent &result, const Extent &operand) {
    Conflict conflict = {&result, &operand};
    for (const gimple *store : result.stores) {
        tree stored = accessed_object(store);
        const HOST_WIDE_INT stored_at = place_of_object(stored).offset;
        for (const gimple *load : operand.loads) {
            if (gimple_uid(load) < gimple_uid(store))
                continue;
            tree loaded = accessed_object(load);
            const HOST_WIDE_INT distance = place_of_object(loaded).offset - stored_at;
            const HOST_WIDE_INT least = distance - int_size_in_bytes(TREE_TYPE(stored)) + 1;
            const HOST_WIDE_INT most = distance + int_size_in_bytes(TREE_TYPE(loaded)) - 1;
            if ((least < conflict.least || most > conflict.most) &&
                refs_may_alias_p(stored, loaded, false)) {
                conflict.least = std::min(conflict.least, least);
                conflict.most = std::max(conflict.most, most);
            }
        }
    }
    return conflict;
}

using Conflicts = std::vector<Conflict>;

Conflicts conflicts_in(const StatementRun &stretch) {
    unsigned position = 0;
    for (gimple *stmt : stretch.statements)
        gimple_set_uid(stmt, position++);
    Conflicts conflicts;
    for (const Extent &result : stretch.extents)
        for (const Extent &operand : stretch.extents)
            if (is_operand(operand))
                if (const Conflict found = conflict_of(result, operand); found.least <= found.most)
                    conflicts.push_back(found);
    return conflicts;
}

// An empty asm keeps GCC from knowing that the copy equals the address.
tree hidden_copy(tree address, tree type, gimple_seq &seq) {
    const auto operand = [](const char *constraint, tree value) {
        tree text = build_string(static_cast<unsigned>(strlen(constraint)) + 1, constraint);
        vec<tree, va_gc> *operands = nullptr;
        vec_safe_push(operands, build_tree_list(build_tree_list(NULL_TREE, text), value));
        return operands;
    };
    tree copy = make_ssa_name(type);
    gasm *barrier = gimple_build_asm_vec("", operand("0", unshare_expr(address)),
                                         operand("=r", copy), nullptr, nullptr);
    SSA_NAME_DEF_STMT(copy) = barrier;
    gimple_seq_add_stmt(&seq, barrier);
    return copy;
}

// Ends the block with a test that is true at the distances that conflict.
void append_test(basic_block block, const Conflict &conflict) {
    tree type = pointer_sized_int_node;
    gimple_seq seq = nullptr;
    // Hidden, the sum is worked out once for all the tests.
    tree last = gimple_convert(&seq, type, unshare_expr(conflict.result->pointer));
    last = gimple_build(&seq, PLUS_EXPR, type, last, build_int_cst(type, -conflict.least));
    last = hidden_copy(last, type, seq);
    tree start = gimple_convert(&seq, type, unshare_expr(conflict.operand->pointer));
    tree distance = gimple_build(&seq, MINUS_EXPR, type, last, start);
    tree limit = build_int_cst(type, conflict.most - conflict.least + 1);
    gimple_seq_add_stmt(&seq, gimple_build_cond(LT_EXPR, distance, limit, NULL_TREE, NULL_TREE));
    auto end = gsi_last_bb(block);
    gsi_insert_seq_after(&end, seq, GSI_NEW_STMT);
}

basic_block isolate(const StatementRun &stretch) {
    auto before = gsi_for_stmt(stretch.statements.front());
    basic_block block = gsi_bb(before);
    gsi_prev(&before);
    block =
        (gsi_end_p(before) ? split_block_after_labels(block) : split_block(block, gsi_stmt(before)))
            ->dest;
    split_block(block, stretch.statements.back());
    return block;
}

// If GCC saw that both versions load the same words, it would load them, and compute their first
// product, ahead of the test, and so outside the region.
void hide_pointer(const Extent &extent, gimple_stmt_iterator &before) {
    gimple_seq seq = nullptr;
    tree pointer = hidden_copy(extent.pointer, ptr_type_node, seq);
    gsi_insert_seq_before(&before, seq, GSI_SAME_STMT);
    const auto readdress = [&](gimple *access, tree &object) {
        tree type = build_aligned_type(TREE_TYPE(object), BITS_PER_UNIT);
        tree offset =
            build_int_cst(reference_alias_ptr_type(object), place_of_object(object).offset);
        object = build2(MEM_REF, type, pointer, offset);
        update_stmt(access);
    };
    for (gimple *load : extent.loads)
        readdress(load, *gimple_assign_rhs1_ptr(load));
    for (gimple *store : extent.stores)
        readdress(store, *gimple_assign_lhs_ptr(store));
}

void move_loads(const Extent &operand, gimple_stmt_iterator &before) {
    for (gimple *load : operand.loads) {
        auto from = gsi_for_stmt(load);
        gsi_move_before(&from, &before);
    }
}

bool is_updated_result(const Extent &extent, const Conflicts &conflicts) {
    return !extent.loads.empty() && TREE_CODE(extent.pointer) == SSA_NAME &&
           std::any_of(conflicts.begin(), conflicts.end(),
                       [&](const Conflict &conflict) { return conflict.result == &extent; });
}

void add_version(const StatementRun &stretch, const Conflicts &conflicts) {
    free_dominance_info(CDI_DOMINATORS);
    basic_block apart = isolate(stretch);
    initialize_original_copy_tables();
    const bool goes_back = can_go_back_from(apart);
    basic_block overlapping =
        goes_back ? make_way_back(apart) : duplicate_block(apart, nullptr, apart);
    free_original_copy_tables();
    overlapping->count = profile_count::zero();
    for (const Conflict &conflict : conflicts) {
        basic_block test = split_edge(single_pred_edge(apart));
        append_test(test, conflict);
        edge onward = single_succ_edge(test);
        edge aside = make_edge(test, overlapping, EDGE_TRUE_VALUE);
        onward->flags = EDGE_FALSE_VALUE;
        aside->probability = profile_probability::guessed_always().apply_scale(1, 10);
        onward->probability = aside->probability.invert();
        overlapping->count += aside->count();
        apart->count = onward->count();
    }

    auto start = gsi_after_labels(apart);
    gsi_insert_before(&start, gimple_build_nop(), GSI_NEW_STMT);
    for (const Extent &extent : stretch.extents) {
        if (is_operand(extent) || (!goes_back && is_updated_result(extent, conflicts)))
            hide_pointer(extent, start);
        if (is_operand(extent))
            move_loads(extent, start);
    }
    gsi_remove(&start, true);
    mark_virtual_operands_for_renaming(cfun);
    update_ssa(TODO_update_ssa);
}

std::vector<StatementRun> stretches_of(basic_block block) {
    std::vector<StatementRun> stretches(1);
    for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
        if (!extend(stretches.back(), gsi_stmt(at)))
            stretches.emplace_back();
    return stretches;
}

} // namespace

unsigned version_for_overlap(function *fun) {
    // An exported function must be one region.
    if (optimize_function_for_size_p(fun) || !options.export_dir.empty())
        return 0;
    const bool has_new_blocks = share_pointers_of_rows(fun);
    std::vector<StatementRun> chosen;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        if (!can_duplicate_block_p(block))
            continue;
        for (StatementRun &stretch : stretches_of(block))
            if (has_written_out_row(stretch.statements) ||
                (!loop_outer(block->loop_father) &&
                 (reloads_its_factors(stretch) || adds_masked_row(stretch.statements))))
                chosen.push_back(std::move(stretch));
    }
    for (const StatementRun &stretch : chosen) {
        // An earlier version may have renamed its pointers.
        StatementRun current;
        for (gimple *stmt : stretch.statements)
            extend(current, stmt);
        const Conflicts conflicts = conflicts_in(current);
        if (current.statements == stretch.statements && !conflicts.empty() &&
            conflicts.size() <= most_tests)
            add_version(current, conflicts);
    }
    return chosen.empty() && !has_new_blocks ? 0 : TODO_cleanup_cfg;
}

} // namespace dualcarry
