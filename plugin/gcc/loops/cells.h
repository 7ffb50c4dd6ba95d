// _addcarry_u64 and _subborrow_u64 return a word through a pointer, which keeps a local variable in
// memory all through GIMPLE. A cell is such a variable, if its address goes nowhere else. No other
// access can reach it, so the lifter renames it like a register.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LOOPS_CELLS_H
#define DUALCARRY_GCC_LOOPS_CELLS_H

#include "gcc/loops/shape.h"

namespace dualcarry {

// IR_ADD or IR_SUB for those two builtins, and IR_OP_COUNT for any other statement.
IrOp carry_builtin_op(const gimple *stmt);

// The word that such a builtin writes.
tree result_of_carry_builtin(const gimple *call);

// The cell that the reference is, or null.
tree cell_of(tree reference);

// Whether what the loop leaves in the cell may be read.
bool is_read_after(const Shape &shape, tree cell);

} // namespace dualcarry

#endif
