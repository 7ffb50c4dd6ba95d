// What the files that handle loops need of GCC and of the core, beyond core-api.h.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LOOPS_API_H
#define DUALCARRY_GCC_LOOPS_API_H

#include "gcc/core-api.h"

// clang-format off
#include "asan.h"
#include "cfganal.h"
#include "cfgloopmanip.h"
#include "gimple-expr.h"
#include "gimple-range.h"
#include "gimplify-me.h"
#include "tree-affine.h"
#include "tree-ssa-loop-ivopts.h"
#include "tree-ssa-loop-manip.h"
// clang-format on

extern "C" {
#include "loop/compile.h"
#include "loop/estimate.h"
}

namespace dualcarry {

// Trees that are to be computed ahead of a loop are unsigned words.
inline tree as_word(tree value) {
    return fold_convert(uint64_type_node, value);
}

inline tree word_constant(uint64_t number) {
    return build_int_cstu(uint64_type_node, number);
}

inline tree word_operation(tree_code code, tree a, tree b) {
    return fold_build2(code, uint64_type_node, a, b);
}

// Whether `value` lies in [least, least + width], modulo 2^64.
inline tree lies_within(tree value, uint64_t least, uint64_t width) {
    return fold_build2(LE_EXPR, boolean_type_node,
                       word_operation(MINUS_EXPR, value, word_constant(least)),
                       word_constant(width));
}

inline tree compute(tree expression, gimple_seq &sequence) {
    gimple_seq more = nullptr;
    tree value = force_gimple_operand(rewrite_to_non_trapping_overflow(unshare_expr(expression)),
                                      &more, true, NULL_TREE);
    gimple_seq_add_seq(&sequence, more);
    return value;
}

inline void insert_ahead(class loop *of, gimple_seq sequence) {
    if (sequence)
        gsi_insert_seq_on_edge_immediate(loop_preheader_edge(of), sequence);
}

inline bool is_defined_in(const class loop *around, tree name) {
    return TREE_CODE(name) == SSA_NAME && !SSA_NAME_IS_DEFAULT_DEF(name) &&
           flow_bb_inside_loop_p(around, gimple_bb(SSA_NAME_DEF_STMT(name)));
}

// Without those for debugging, so that -g changes nothing.
inline std::vector<gimple *> statements_of(basic_block block) {
    std::vector<gimple *> statements;
    for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
        if (!is_gimple_debug(gsi_stmt(at)))
            statements.push_back(gsi_stmt(at));
    return statements;
}

// Without that of memory.
inline std::vector<gphi *> phis_of(basic_block block) {
    std::vector<gphi *> phis;
    for (auto at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at))
        if (!virtual_operand_p(gimple_phi_result(at.phi())))
            phis.push_back(at.phi());
    return phis;
}

} // namespace dualcarry

#endif
