// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/written-rows.h"

#include "gcc/loops/api.h"
#include "gcc/select/multiplies.h"

#include "tree-data-ref.h"

namespace dualcarry {
namespace {

constexpr int shortest_row = 6, shortest_masked_row = 4;
// With its loads first, a row cannot be cut, so it must fit the largest region.
constexpr int most_stores = 240;

tree without_conversions(tree value) {
    while (TREE_CODE(value) == SSA_NAME && gimple_assign_cast_p(SSA_NAME_DEF_STMT(value)))
        value = gimple_assign_rhs1(SSA_NAME_DEF_STMT(value));
    return value;
}

bool stores_through_pointer(const gimple *stmt) {
    tree base = gimple_store_p(stmt) ? get_base_address(gimple_get_lhs(stmt)) : NULL_TREE;
    return base && TREE_CODE(base) == MEM_REF;
}

bool is_known_on_entry(tree expression, basic_block block) {
    const auto find_late_name = [](tree *part, int *, void *within) {
        const gimple *definition =
            TREE_CODE(*part) == SSA_NAME ? SSA_NAME_DEF_STMT(*part) : nullptr;
        return definition && gimple_bb(definition) == within && !is_a<const gphi *>(definition)
                   ? *part
                   : NULL_TREE;
    };
    return !walk_tree(&expression, find_late_name, block, nullptr);
}

bool is_bit(tree factor) {
    tree value = without_conversions(factor);
    if (TREE_CODE(value) != SSA_NAME || !TYPE_UNSIGNED(TREE_TYPE(value)))
        return false;
    const gimple *definition = SSA_NAME_DEF_STMT(value);
    return get_nonzero_bits(value) == 1 || TREE_CODE(TREE_TYPE(value)) == BOOLEAN_TYPE ||
           (is_gimple_assign(definition) && gimple_assign_rhs_code(definition) == BIT_AND_EXPR &&
            integer_onep(gimple_assign_rhs2(definition)));
}

// From GCC 14, x & -bit becomes x * bit.
bool is_masking(const gimple *stmt) {
    return is_gimple_assign(stmt) &&
           (gimple_assign_rhs_code(stmt) == BIT_AND_EXPR ||
            (gimple_assign_rhs_code(stmt) == MULT_EXPR &&
             (is_bit(gimple_assign_rhs1(stmt)) || is_bit(gimple_assign_rhs2(stmt)))));
}

bool is_added(tree value) {
    use_operand_p use;
    imm_use_iterator at;
    FOR_EACH_IMM_USE_FAST (use, at, value) {
        gimple *user = USE_STMT(use);
        if (may_carry(user) || (gimple_assign_cast_p(user) && is_added(gimple_assign_lhs(user))) ||
            (is_gimple_assign(user) && (gimple_assign_rhs_code(user) == PLUS_EXPR ||
                                        gimple_assign_rhs_code(user) == MINUS_EXPR)))
            return true;
    }
    return false;
}

// The limbs that share a multiplier or a mask, with a store between one and the next.
class Rows {
  public:
    // Returns whether this limb makes its row longer.
    bool add_limb(tree shared, int stores_before) {
        Row &row = rows.try_emplace(shared, Row{stores_before, 1}).first->second;
        if (std::exchange(row.stores_before, stores_before) == stores_before)
            return false;
        longest = std::max(longest, ++row.limbs);
        return true;
    }

    int longest = 0;

  private:
    struct Row {
        int stores_before, limbs;
    };
    std::map<tree, Row> rows;
};

// The first address that has this variable part.
struct SharedPointer {
    tree variable, offset, pointer;
};

class PointerSharing {
  public:
    explicit PointerSharing(basic_block of) : block(of) {}

    bool run() {
        for (gimple *stmt : statements_of(block))
            if (gimple_assign_single_p(stmt) && gimple_vuse(stmt) && !gimple_has_volatile_ops(stmt))
                share(stmt);
        if (!ahead)
            return false;
        split_block_after_labels(block);
        auto end = gsi_last_bb(block);
        gsi_insert_seq_after(&end, ahead, GSI_NEW_STMT);
        return true;
    }

  private:
    void share(gimple *access) {
        tree &object =
            *(gimple_vdef(access) ? gimple_assign_lhs_ptr(access) : gimple_assign_rhs1_ptr(access));
        if (TREE_CODE(object) != MEM_REF || is_known_on_entry(TREE_OPERAND(object, 0), block))
            return;
        tree variable, offset;
        split_constant_offset(TREE_OPERAND(object, 0), &variable, &offset);
        if (!POINTER_TYPE_P(TREE_TYPE(variable)) || !is_known_on_entry(variable, block))
            return;
        const SharedPointer &shared = pointer_for(variable, offset);
        tree displacement = TREE_OPERAND(object, 1);
        const wide_int distance = wi::to_wide(offset) - wi::to_wide(shared.offset);
        object = copy_node(object);
        TREE_OPERAND(object, 0) = shared.pointer;
        TREE_OPERAND(object, 1) =
            wide_int_to_tree(TREE_TYPE(displacement), wi::to_wide(displacement) + distance);
        update_stmt(access);
    }

    const SharedPointer &pointer_for(tree variable, tree offset) {
        for (const SharedPointer &shared : pointers)
            if (operand_equal_p(shared.variable, variable, 0))
                return shared;
        gimple_seq seq = nullptr;
        tree address = fold_build_pointer_plus(unshare_expr(variable), offset);
        tree pointer = force_gimple_operand_1(address, &seq, is_gimple_mem_ref_addr, NULL_TREE);
        gimple_seq_add_seq(&ahead, seq);
        return pointers.emplace_back(SharedPointer{variable, offset, pointer});
    }

    basic_block block;
    gimple_seq ahead = nullptr;
    std::vector<SharedPointer> pointers;
};

} // namespace

// A formula has rows too, but stores only its results.
bool has_written_out_row(const std::vector<gimple *> &statements) {
    Rows rows;
    int stores = 0, products = 0, stored_products = 0;
    for (gimple *stmt : statements) {
        stores += stores_through_pointer(stmt);
        if (!is_gimple_assign(stmt) || !may_multiply_words(stmt) || is_masking(stmt))
            continue;
        bool follows_store = false;
        for (tree factor : {gimple_assign_rhs1(stmt), gimple_assign_rhs2(stmt)}) {
            tree multiplier = without_conversions(factor);
            // Otherwise the products are the loop's own row, unrolled.
            const class loop *around = gimple_bb(stmt)->loop_father;
            if (loop_outer(around) && !is_defined_in(around, multiplier))
                continue;
            follows_store |= rows.add_limb(multiplier, stores);
        }
        products++;
        stored_products += follows_store;
    }
    return rows.longest >= shortest_row && stores <= most_stores && 2 * stored_products > products;
}

// Beside products, a second version would cost much code and gain little.
bool adds_masked_row(const std::vector<gimple *> &statements) {
    // A longer row does not fit the registers once it is masked.
    constexpr int longest_masked_row = 8;
    Rows rows;
    int stores = 0;
    for (gimple *stmt : statements) {
        if (may_multiply_words(stmt) && !is_masking(stmt))
            return false;
        stores += stores_through_pointer(stmt);
        if (!is_masking(stmt) || !is_added(gimple_assign_lhs(stmt)))
            continue;
        tree left = gimple_assign_rhs1(stmt), right = gimple_assign_rhs2(stmt);
        if (TREE_CODE(left) == SSA_NAME && TREE_CODE(right) == SSA_NAME) {
            rows.add_limb(left, stores);
            rows.add_limb(right, stores);
        }
    }
    return IN_RANGE(rows.longest, shortest_masked_row, longest_masked_row);
}

bool share_pointers_of_rows(function *fun) {
    std::vector<basic_block> blocks;
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
        if (!bb_has_abnormal_pred(block) && has_written_out_row(statements_of(block)))
            blocks.push_back(block);
    bool has_changed = false;
    for (basic_block with_row : blocks)
        has_changed |= PointerSharing(with_row).run();
    return has_changed;
}

} // namespace dualcarry
