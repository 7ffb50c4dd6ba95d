// Accesses are lifted in program order, and everything else on demand. So a counter that only
// steers the loop and its addresses never reaches the IR.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/loops/lift.h"

#include "gcc/loops/cells.h"
#include "gcc/loops/distance.h"
#include "gcc/select/multiplies.h"

namespace dualcarry {
namespace {

constexpr int64_t farthest_offset = 1 << 20;
constexpr int deepest_definition = 5;

int words_in(tree value) {
    return is_double_word(TREE_TYPE(value)) ? 2 : 1;
}

// Zero-extended.
tree word_of(tree value, int index) {
    tree type = unsigned_type_for(TREE_TYPE(value));
    tree bits = fold_convert(type, value);
    return as_word(index ? fold_build2(RSHIFT_EXPR, type, bits, bitsize_int(64)) : bits);
}

// A bound on word_of(value, index).
uint64_t max_of(tree value, int index, int depth = deepest_definition) {
    if (TREE_CODE(value) == INTEGER_CST)
        return TREE_INT_CST_LOW(word_of(value, index));
    if (TREE_CODE(value) != SSA_NAME || !INTEGRAL_TYPE_P(TREE_TYPE(value)))
        return UINT64_MAX;
    const wide_int bits = wide_int::from(get_nonzero_bits(value), 128, UNSIGNED);
    const uint64_t known = wi::extract_uhwi(bits, 64 * index, 64);
    gimple *definition = SSA_NAME_DEF_STMT(value);
    if (auto *phi = dyn_cast<gphi *>(definition); phi && depth > 0) {
        uint64_t most = 0;
        for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
            most = std::max(most, max_of(gimple_phi_arg_def(phi, i), index, depth - 1));
        return std::min(known, most);
    }
    tree from = gimple_assign_cast_p(definition) ? gimple_assign_rhs1(definition) : NULL_TREE;
    if (!from || !INTEGRAL_TYPE_P(TREE_TYPE(from)) || !TYPE_UNSIGNED(TREE_TYPE(from)) ||
        TYPE_PRECISION(TREE_TYPE(from)) > 64)
        return known;
    return index ? 0 : depth > 0 ? std::min(known, max_of(from, 0, depth - 1)) : known;
}

bool is_used_outside(const Shape &shape, tree name) {
    use_operand_p use;
    imm_use_iterator iterator;
    FOR_EACH_IMM_USE_FAST (use, iterator, name)
        if (!is_gimple_debug(USE_STMT(use)) && shape.is_reached_after(USE_STMT(use), use))
            return true;
    return false;
}

} // namespace

LoopLifter::LoopLifter(Workspace *ws, Shape &analysed)
    : shape(analysed), region(region_new(ws)), arithmetic(region) {
    lifted.loop.body = region;
    lifted.loop.most_trips = shape.most_trips;
    for (basic_block block : shape.blocks)
        for (const gimple *stmt : statements_of(block))
            multiplies_halves &= !is_wide_multiply(stmt);
}

// Lifting goes on to the end of the statement, so this stands in for the missing value.
Value LoopLifter::give_up(const char *what) {
    if (!obstacle)
        obstacle = what;
    return arithmetic.constant(0);
}

// It is an invariant until it is given another output.
int LoopLifter::new_variable(tree initial, uint64_t max) {
    const int variable = static_cast<int>(lifted.initial.size());
    if (variable == MOST_VARIABLES) {
        give_up("more values than there are registers");
        return 0;
    }
    lifted.initial.push_back(initial);
    lifted.loop.initial_max[variable] = max;
    region->outputs[variable] = ir_leaf(region, IR_INPUT, variable);
    return variable;
}

Value LoopLifter::invariant(tree word) {
    for (int variable = 0; variable < static_cast<int>(lifted.initial.size()); variable++)
        if (invariants & gpr_bit(variable) && operand_equal_p(lifted.initial[variable], word, 0))
            return ir_leaf(region, IR_INPUT, variable);
    const int variable = new_variable(word, UINT64_MAX);
    invariants |= gpr_bit(variable);
    return ir_leaf(region, IR_INPUT, variable);
}

LoopLifter::LoopWords LoopLifter::invariant_words(tree name) {
    tree value = shape.hoisted(name);
    const Value low = invariant(word_of(value, 0));
    if (words_in(name) == 1)
        return {low, NO_VALUE};
    return {low, max_of(name, 1) ? invariant(word_of(value, 1)) : arithmetic.constant(0)};
}

LoopLifter::LoopWords LoopLifter::carried_words(tree place, tree initial) {
    Phi phi = {place, {}};
    Value inputs[2] = {NO_VALUE, NO_VALUE};
    for (int i = 0; i < words_in(place); i++) {
        phi.variables.push_back(new_variable(word_of(initial, i), max_of(initial, i)));
        inputs[i] = ir_leaf(region, IR_INPUT, phi.variables.back());
    }
    phis.push_back(phi);
    return {inputs[0], inputs[1]};
}

// What a variable holds of a value of this type.
Value LoopLifter::as_held(LoopWords value, tree type, int index) {
    return index ? value.high
                 : arithmetic.zero_extend(value.low, std::min<int>(TYPE_PRECISION(type), 64));
}

// The next value of one phi may bring in another.
void LoopLifter::close_phis() {
    for (; closed_phis < phis.size(); closed_phis++) {
        const Phi phi = phis[closed_phis];
        const LoopWords next = DECL_P(phi.place)
                                   ? values.at(phi.place)
                                   : words(PHI_ARG_DEF_FROM_EDGE(SSA_NAME_DEF_STMT(phi.place),
                                                                 loop_latch_edge(shape.loop)));
        for (size_t i = 0; i < phi.variables.size() && !obstacle; i++)
            region->outputs[phi.variables[i]] =
                as_held(next, TREE_TYPE(phi.place), static_cast<int>(i));
        if (DECL_P(phi.place) || !shape.ends_at_exit)
            lifted.results.push_back({phi.place, phi.variables});
    }
}

// There is at least one trip, so any variable with this next value ends up holding it.
void LoopLifter::add_result(tree place, LoopWords value) {
    close_phis();
    Result result = {place, {}};
    for (int i = 0; i < words_in(place) && !obstacle; i++) {
        const Value held = as_held(value, TREE_TYPE(place), i);
        int variable = static_cast<int>(
            std::find(region->outputs, region->outputs + MOST_VARIABLES, held) - region->outputs);
        if (variable == MOST_VARIABLES) {
            variable = new_variable(word_constant(0), 0);
            region->outputs[variable] = held;
        }
        result.variables.push_back(variable);
    }
    lifted.results.push_back(result);
}

void LoopLifter::add_live_names() {
    unsigned version;
    tree name;
    FOR_EACH_SSA_NAME(version, name, cfun)
    if (!virtual_operand_p(name) && gimple_bb(SSA_NAME_DEF_STMT(name)) &&
        is_defined_in(shape.loop, name) && is_used_outside(shape, name) && !shape.is_counted(name))
        add_result(name, words(name));
}

void LoopLifter::add_live_cells() {
    for (tree cell : written_cells) {
        const bool is_carried = std::any_of(phis.begin(), phis.end(),
                                            [&](const Phi &phi) { return phi.place == cell; });
        if (is_carried || !is_read_after(shape, cell))
            continue;
        if (shape.ends_at_exit)
            add_result(cell, values.at(cell));
        else
            give_up("a result that it may not write");
    }
}

// Accesses at a constant distance share a pointer.
Address LoopLifter::address_of(tree reference) {
    const Evolution evolution = shape.address_of(reference);
    if (!evolution.base)
        return {give_up("an address that does not move by a constant step"), 0};
    if (tree object = get_base_address(reference); DECL_P(object))
        lifted.objects.push_back(object);
    int64_t offset;
    for (const Pointer &pointer : pointers)
        if (pointer.evolution.step == evolution.step &&
            differ_by_constant(evolution.base, pointer.evolution.base, offset) &&
            offset >= -farthest_offset && offset <= farthest_offset)
            return {ir_leaf(region, IR_INPUT, pointer.variable), offset};

    const int variable = new_variable(evolution.base, UINT64_MAX);
    const Value base = ir_leaf(region, IR_INPUT, variable);
    region->outputs[variable] = arithmetic.add(base, arithmetic.constant(evolution.step));
    pointers.push_back({evolution, variable});
    return {base, 0};
}

// In bytes, of each of its words.
int LoopLifter::access_size(tree reference) {
    tree type = TREE_TYPE(reference);
    const int64_t size = is_liftable(type) ? int_size_in_bytes(type) / words_in(reference) : 0;
    if (size != 1 && size != 2 && size != 4 && size != 8)
        give_up("an access to something other than an integer");
    return static_cast<int>(size);
}

LoopLifter::LoopWords LoopLifter::load(tree reference) {
    if (tree cell = cell_of(reference)) {
        if (!values.count(cell))
            values[cell] = carried_words(cell, cell);
        return values[cell];
    }
    const int size = access_size(reference);
    if (obstacle)
        return nothing(obstacle);
    const Address address = address_of(reference);
    const Value low = ir_load(region, address, size, 0);
    if (words_in(reference) == 1)
        return {low, NO_VALUE};
    return {low, ir_load(region, {address.base, address.offset + 8}, size, 0)};
}

void LoopLifter::store(tree reference, LoopWords stored) {
    if (tree cell = cell_of(reference)) {
        if (std::find(written_cells.begin(), written_cells.end(), cell) == written_cells.end())
            written_cells.push_back(cell);
        values[cell] = stored;
        return;
    }
    const int size = access_size(reference);
    if (obstacle)
        return;
    const Address address = address_of(reference);
    ir_store(region, address, size, 0, extended(stored.low, TREE_TYPE(reference)));
    if (words_in(reference) == 2)
        ir_store(region, {address.base, address.offset + 8}, size, 0, stored.high);
}

// Any byte but zero counts as a carry.
void LoopLifter::lift_carry_builtin(gcall *call, IrOp op) {
    const Value carry = arithmetic.is_nonzero(word(gimple_call_arg(call, 0)));
    const Value a = word(gimple_call_arg(call, 1));
    const Value b = word(gimple_call_arg(call, 2));
    const ValuePair total = (op == IR_ADD ? ir_add : ir_sub)(region, a, b, carry);
    store(result_of_carry_builtin(call), {total.low, NO_VALUE});
    if (tree name = gimple_call_lhs(call); name && TREE_CODE(name) == SSA_NAME)
        values[name] = {total.high, NO_VALUE};
    else if (name)
        give_up("a call");
}

void LoopLifter::lift_statement(gimple *stmt) {
    const bool is_asm = gimple_code(stmt) == GIMPLE_ASM;
    if (gimple_clobber_p(stmt))
        return;
    if (gimple_has_volatile_ops(stmt) || stmt_could_throw_p(cfun, stmt))
        give_up("an operation that is volatile or may throw");
    else if (!is_asm && !gimple_vuse(stmt) && !gimple_has_side_effects(stmt))
        return;
    else if (!shape.runs_in_every_trip(gimple_bb(stmt)))
        give_up("an access that some trips skip");
    else if (is_asm)
        lift_asm(as_a<gasm *>(stmt));
    else if (carry_builtin_op(stmt) != IR_OP_COUNT)
        lift_carry_builtin(as_a<gcall *>(stmt), carry_builtin_op(stmt));
    else if (!gimple_assign_single_p(stmt))
        give_up("a call");
    else if (TREE_CODE(gimple_assign_lhs(stmt)) == SSA_NAME)
        values[gimple_assign_lhs(stmt)] = load(gimple_assign_rhs1(stmt));
    else
        store(gimple_assign_lhs(stmt), words(gimple_assign_rhs1(stmt)));
}

const char *LoopLifter::lift() {
    for (basic_block block : shape.blocks)
        for (gimple *stmt : statements_of(block)) {
            if (gimple_has_location(stmt))
                region->line = gimple_lineno(stmt);
            if (!obstacle)
                lift_statement(stmt);
        }
    if (obstacle)
        return obstacle;
    if (shape.ends_at_exit)
        add_live_names();
    else
        for (gphi *phi : phis_of(shape.loop->header))
            if (!shape.last_value(phi))
                words(gimple_phi_result(phi));
    add_live_cells();
    close_phis();
    return obstacle;
}

} // namespace dualcarry
