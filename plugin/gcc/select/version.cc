// Reads and rebuilds the constant arguments of calls.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/version.h"

namespace dualcarry {
namespace {

varpool_node *table_at(tree address, int64_t &offset) {
    poly_int64 bytes;
    tree object = get_addr_base_and_unit_offset(TREE_OPERAND(address, 0), &bytes);
    if (!object || !VAR_P(object) || !is_global_var(object) || DECL_THREAD_LOCAL_P(object))
        return nullptr;
    tree contents = ctor_for_folding(object);
    offset = bytes.to_constant();
    return contents && contents != error_mark_node ? varpool_node::get(object) : nullptr;
}

} // namespace

Constants constants_of(const gcall *call) {
    Constants constants;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i);
        int64_t offset = 0;
        if (TREE_CODE(argument) == INTEGER_CST && TYPE_PRECISION(TREE_TYPE(argument)) <= 64)
            constants.push_back({i, nullptr, static_cast<int64_t>(TREE_INT_CST_LOW(argument))});
        else if (varpool_node *table =
                     TREE_CODE(argument) == ADDR_EXPR ? table_at(argument, offset) : nullptr)
            constants.push_back({i, table, offset});
    }
    return constants;
}

tree value_of(const Constant &constant, tree type) {
    if (!constant.table)
        return build_int_cst(type, constant.number);
    tree place = fold_build2(MEM_REF, TREE_TYPE(type), build_fold_addr_expr(constant.table->decl),
                             build_int_cst(type, constant.number));
    return build1(ADDR_EXPR, type, place);
}

} // namespace dualcarry
