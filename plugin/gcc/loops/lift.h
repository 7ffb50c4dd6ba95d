// Lifts one trip of a loop from GIMPLE to the IR. No statement is changed.
//
// The proof takes the result on trust, so whatever is not positively understood is an obstacle.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LOOPS_LIFT_H
#define DUALCARRY_GCC_LOOPS_LIFT_H

#include "gcc/lift/arithmetic.h"
#include "gcc/loops/shape.h"

namespace dualcarry {

// Something that the code after the loop needs, and the variables that end up holding its words.
struct Result {
    tree place; // A phi of the header if !ends_at_exit, else a name from the loop; or a cell.
    std::vector<int> variables;
};

struct LiftedLoop {
    Loop loop = {};
    std::vector<tree> initial; // By variable.
    std::vector<Result> results;
    std::vector<tree> objects; // Whose addresses the new code takes.
};

class LoopLifter {
  public:
    LoopLifter(Workspace *ws, Shape &analysed);

    // Returns null, or an obstacle such as "a call".
    const char *lift();

    LiftedLoop lifted;

  private:
    // `high` is NO_VALUE up to 64 bits. The bits above a narrow type mean nothing.
    using LoopWords = ValuePair;

    struct Phi {
        tree place; // The phi's result, or a cell.
        std::vector<int> variables;
    };
    struct Pointer {
        Evolution evolution;
        int variable;
    };

    // loops/lift.cc: variables, memory and statements.
    Value give_up(const char *what);
    int new_variable(tree initial, uint64_t max);
    Value invariant(tree word);
    LoopWords invariant_words(tree name);
    LoopWords carried_words(tree place, tree initial);
    Value as_held(LoopWords value, tree type, int index);
    void close_phis();
    void add_result(tree place, LoopWords value);
    void add_live_names();
    void add_live_cells();
    Address address_of(tree reference);
    int access_size(tree reference);
    LoopWords load(tree reference);
    void store(tree reference, LoopWords stored);
    void lift_statement(gimple *stmt);
    void lift_carry_builtin(gcall *call, IrOp op);

    // loops/asm.cc.
    void lift_asm(gasm *statement);

    // loops/expressions.cc.
    LoopWords nothing(const char *what);
    LoopWords words(tree operand);
    LoopWords define(tree name);
    Value extended(Value low, const_tree type);
    Value word(tree operand); // Extended as its type says, and so is the pair.
    ValuePair pair(tree operand);
    LoopWords unary(tree_code code, tree operand);
    LoopWords binary(tree_code code, tree first, tree second);
    ValuePair sum(IrOp op, ValuePair a, ValuePair b, Value *carry = nullptr);
    ValuePair factor(tree operand);
    LoopWords shift(tree_code code, tree operand, tree count);
    Value comparison(tree_code code, tree first, tree second);
    Value condition(tree test);
    Value choose_word(Value bit, Value if_set, Value if_clear);
    LoopWords choose(Value bit, LoopWords if_set, LoopWords if_clear);
    Value is_reached(basic_block block, basic_block top);
    Value is_taken(edge way, basic_block top);
    LoopWords join(gphi *phi);
    LoopWords part_of_overflow(tree_code code, tree complex);

    Shape &shape;
    Region *const region;
    Arithmetic arithmetic;
    const char *obstacle = nullptr;
    bool multiplies_halves = true;
    std::map<tree, LoopWords> values; // Of names and cells.
    std::map<std::pair<basic_block, basic_block>, Value> reached_from;
    GprSet invariants = 0;
    std::vector<Phi> phis;
    size_t closed_phis = 0;
    std::vector<Pointer> pointers;
    std::vector<tree> written_cells;
};

inline bool is_double_word(const_tree type) {
    return INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) == 128;
}

inline bool is_liftable(const_tree type) {
    return is_double_word(type) ||
           ((INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type)) && TYPE_PRECISION(type) <= 64);
}

} // namespace dualcarry

#endif
