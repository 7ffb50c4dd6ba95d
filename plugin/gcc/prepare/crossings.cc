// Keeps cheap values from crossing between the regions of a formula.
//
// GCC computes a word's 128-bit extension, or loads it, once for the whole function, and spills it
// across calls and branches. The region before then stores what the one after could have read in
// place, and that one no longer knows that an upper half is zero.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/steps.h"
#include "gcc/select/multiplies.h"

namespace dualcarry {
namespace {

// Statements of one block with no call between them have the same number.
void number_stretches(function *fun) {
    unsigned number = 0;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        number++;
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            gimple *stmt = gsi_stmt(at);
            gimple_set_uid(stmt, number);
            number += is_gimple_call(stmt) && !may_carry(stmt);
        }
    }
}

gassign *definition_of(tree name) {
    return TREE_CODE(name) == SSA_NAME && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name)
               ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(name))
               : nullptr;
}

bool is_integer_of(tree value, unsigned bits) {
    return INTEGRAL_TYPE_P(TREE_TYPE(value)) && TYPE_PRECISION(TREE_TYPE(value)) == bits;
}

bool extends_word(const gassign *stmt) {
    tree word = gimple_assign_rhs1(stmt);
    return CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(stmt)) &&
           is_integer_of(gimple_assign_lhs(stmt), 128) && is_integer_of(word, 64) &&
           TREE_CODE(word) == SSA_NAME && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(word);
}

// GIMPLE counts a register variable as memory, but even a call that stores nothing may change it.
bool loads_from_memory(const gassign *stmt) {
    if (!gimple_assign_load_p(stmt))
        return false;
    tree base = get_base_address(gimple_assign_rhs1(stmt));
    return !VAR_P(base) || !DECL_HARD_REGISTER(base);
}

// Whether nothing has been stored since, so that the same access gives the same word.
bool can_load_again(gassign *load, tree memory) {
    return loads_from_memory(load) && is_integer_of(gimple_assign_lhs(load), 64) &&
           !gimple_has_volatile_ops(load) && !stmt_could_throw_p(cfun, load) &&
           !stmt_references_abnormal_ssa_name(load) && gimple_vuse(load) == memory;
}

// The state of memory at the block's first access, or null if that does not show.
tree memory_on_entry(basic_block block) {
    for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
        if (gimple_vuse(gsi_stmt(at)))
            return gimple_vuse(gsi_stmt(at));
    return NULL_TREE;
}

class Repeater {
  public:
    void visit(basic_block block) {
        memory = memory_on_entry(block);
        for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at)) {
            if (is_gimple_assign(gsi_stmt(at)))
                localise_operands(gsi_stmt(at), at);
            if (gimple_vdef(gsi_stmt(at)))
                memory = gimple_vdef(gsi_stmt(at));
        }
    }

  private:
    void localise_operands(gimple *user, gimple_stmt_iterator &at) {
        use_operand_p use;
        ssa_op_iter iterator;
        FOR_EACH_SSA_USE_OPERAND(use, user, iterator, SSA_OP_USE) {
            gassign *source = definition_of(USE_FROM_PTR(use));
            if (source && gimple_uid(source) != gimple_uid(user) &&
                gimple_bb(source)->loop_father == gsi_bb(at)->loop_father &&
                (extends_word(source) || can_load_again(source, memory)))
                SET_USE(use, repeat(source, at));
        }
        update_stmt(user);
    }

    tree repeat(gassign *source, gimple_stmt_iterator &at) {
        const unsigned stretch = gimple_uid(gsi_stmt(at));
        tree &copy = copies[{SSA_NAME_VERSION(gimple_assign_lhs(source)), stretch}];
        if (copy)
            return copy;
        gimple *again = gimple_copy(source);
        copy = copy_ssa_name(gimple_assign_lhs(source), again);
        gimple_assign_set_lhs(again, copy);
        gimple_set_uid(again, stretch);
        gsi_insert_before(&at, again, GSI_SAME_STMT);
        auto place = gsi_for_stmt(again);
        localise_operands(again, place);
        return copy;
    }

    std::map<std::pair<unsigned, unsigned>, tree> copies; // By name and stretch.
    tree memory = NULL_TREE;
};

} // namespace

unsigned repeat_cheap_values(function *fun) {
    number_stretches(fun);
    Repeater repeater;
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
        repeater.visit(block);
    return 0;
}

} // namespace dualcarry
