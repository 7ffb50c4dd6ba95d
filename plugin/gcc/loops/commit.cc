// The asm goes ahead of the loop, which is then entered with its counters at their last values and
// left at once. What the code after it needs of the counters is thus computed by GCC's own
// statements, and the rest of the body is dead.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/loops/commit.h"

#include "gcc/loops/distance.h"
#include "gcc/loops/loops.h"
#include "gcc/select/trial.h"
#include "gcc/trace/program.h"

namespace dualcarry {
namespace {

void require_gaps(Shape &shape, const LiftedLoop &lifted, const Setting &setting) {
    for (int i = 0; i < setting.gaps.count; i++) {
        const Gap &gap = setting.gaps.at[i];
        tree distance = word_operation(MINUS_EXPR, lifted.initial.at(gap.stored),
                                       lifted.initial.at(gap.loaded));
        shape.require(invert_truthvalue(lies_within(distance, gap.least, gap.most - gap.least)));
    }
}

tree find_name_defined_in(tree *operand, int *, void *around) {
    return is_defined_in(static_cast<const class loop *>(around), *operand) ? *operand : NULL_TREE;
}

// Whether a copy of the loop would be small, and would be GCC's own code.
bool is_cheap_to_copy(class loop *around) {
    constexpr long most_instructions = 400;
    basic_block *blocks = get_loop_body(around);
    long size = 0;
    for (unsigned i = 0; i < around->num_nodes; i++)
        for (gimple *stmt : statements_of(blocks[i]))
            size += is_rewritten_loop(stmt) ? most_instructions
                                            : estimate_num_insns(stmt, &eni_size_weights);
    const bool is_cheap = size < most_instructions && can_copy_bbs_p(blocks, around->num_nodes);
    free(blocks);
    return is_cheap;
}

// Tested once for a whole nest, a guard costs short rows nothing.
class loop *outermost_under(tree guard, class loop *inner) {
    for (class loop *outer; loop_depth(inner) > 1; inner = outer) {
        outer = loop_outer(inner);
        if (walk_tree(&guard, find_name_defined_in, outer, nullptr) || !is_cheap_to_copy(outer))
            break;
    }
    return inner;
}

void keep_copy_for_failed_guard(const Shape &shape) {
    if (integer_onep(shape.guard))
        return;
    rewrite_into_loop_closed_ssa(nullptr, TODO_update_ssa);
    class loop *guarded = outermost_under(shape.guard, shape.loop);
    gimple_seq sequence = nullptr;
    tree holds = compute(shape.guard, sequence);
    insert_ahead(guarded, sequence);

    // The copy must not seem so rare that GCC gives it the worse registers.
    const profile_probability likely = profile_probability::guessed_always().apply_scale(2, 3);
    initialize_original_copy_tables();
    class loop *copy =
        loop_version(guarded, build2(NE_EXPR, boolean_type_node, holds, boolean_false_node),
                     nullptr, likely, likely.invert(), likely, likely.invert(), true);
    free_original_copy_tables();
    gcc_assert(copy);
    update_ssa(TODO_update_ssa);
}

class AsmBuilder {
  public:
    AsmBuilder(const LoopOutcome &finished, gimple_seq &into)
        : outcome(finished), code(*finished.code), sequence(into) {}

    void set_initial(Gpr gpr, tree value) {
        contents[gpr] = compute(value, sequence);
    }
    void emit(Workspace *ws, bool aligns, location_t location);

    tree contents[GPR_COUNT] = {}; // Before emit(), and then after the asm.

  private:
    static tree operand(const std::string &constraint, tree value);
    std::string register_class(int gpr) const;

    const LoopOutcome &outcome;
    const LoopCode &code;
    gimple_seq &sequence;
};

tree AsmBuilder::operand(const std::string &constraint, tree value) {
    tree text = build_string(static_cast<int>(constraint.size() + 1), constraint.c_str());
    return build_tree_list(build_tree_list(NULL_TREE, text), value);
}

std::string AsmBuilder::register_class(int gpr) const {
    return !gpr_in(loop_code_fixed(&code), gpr) ? "r" : gpr == RDX ? "d" : "c";
}

// An early clobber keeps each written register apart from every other operand.
void AsmBuilder::emit(Workspace *ws, bool aligns, location_t location) {
    const GprSet mentioned = loop_code_mentioned(&code);
    GprSet written = loop_code_written(&code);
    vec<tree, va_gc> *outputs = nullptr;
    vec<tree, va_gc> *inputs = nullptr;
    vec<tree, va_gc> *clobbers = nullptr;
    int numbers[GPR_COUNT] = {};
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (gpr_in(mentioned, gpr) && !contents[gpr])
            written |= gpr_bit(gpr);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++) {
        if (gpr_in(written, gpr)) {
            numbers[gpr] = static_cast<int>(vec_safe_length(outputs));
            if (contents[gpr])
                vec_safe_push(inputs, operand(std::to_string(numbers[gpr]), contents[gpr]));
            contents[gpr] = make_ssa_name(uint64_type_node);
            vec_safe_push(outputs, operand("=&" + register_class(gpr), contents[gpr]));
        } else if (gpr_in(mentioned, gpr)) {
            numbers[gpr] = popcount_hwi(written) + static_cast<int>(vec_safe_length(inputs));
            vec_safe_push(inputs, operand(register_class(gpr), contents[gpr]));
        }
    }
    vec_safe_push(clobbers, build_tree_list(NULL_TREE, build_string(sizeof "memory", "memory")));

    const char *text =
        loop_code_template(ws, &code, ASSEMBLER_DIALECT == ASM_INTEL, aligns, numbers);
    if (in_trial())
        remember_loop(text, outcome, numbers);
    gasm *statement = gimple_build_asm_vec(text, inputs, outputs, clobbers, nullptr);
    gimple_asm_set_volatile(statement, true);
    gimple_set_location(statement, location);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (gpr_in(written, gpr))
            SSA_NAME_DEF_STMT(contents[gpr]) = statement;
    gimple_seq_add_stmt(&sequence, statement);
}

tree value_of(const Result &result, const LoopOutcome &outcome, const AsmBuilder &builder) {
    tree type = unsigned_type_for(TREE_TYPE(result.place));
    tree value = build_zero_cst(type);
    for (size_t i = 0; i < result.variables.size(); i++) {
        if (!loop_has_variable(&outcome.loop, result.variables[i]))
            continue;
        tree word =
            fold_convert(type, builder.contents[outcome.code->setting.home[result.variables[i]]]);
        value = fold_build2(BIT_IOR_EXPR, type, value,
                            fold_build2(LSHIFT_EXPR, type, word, bitsize_int(64 * i)));
    }
    return fold_convert(TREE_TYPE(result.place), value);
}

// A pointer that moves with one of the asm's ends near it, so its first value need not be kept.
tree last_value_from_asm(const Shape &shape, gphi *phi, const LiftedLoop &lifted,
                         const LoopOutcome &outcome, const AsmBuilder &builder) {
    tree name = gimple_phi_result(phi);
    affine_iv counter;
    if (!POINTER_TYPE_P(TREE_TYPE(name)) || TYPE_PRECISION(TREE_TYPE(name)) != 64 ||
        !simple_iv(shape.loop, shape.loop, name, &counter, false))
        return NULL_TREE;
    const auto step = static_cast<int64_t>(TREE_INT_CST_LOW(counter.step));
    int64_t offset;
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (step && loop_step(&outcome.loop, variable) == step &&
            differ_by_constant(as_word(counter.base), lifted.initial.at(variable), offset))
            return fold_convert(
                TREE_TYPE(name),
                word_operation(PLUS_EXPR, builder.contents[outcome.code->setting.home[variable]],
                               word_constant(offset - (shape.ends_at_exit ? step : 0))));
    return NULL_TREE;
}

void replace_outside(const class loop *around, tree name, tree value) {
    gimple *user;
    use_operand_p use;
    imm_use_iterator iterator;
    FOR_EACH_IMM_USE_STMT(user, iterator, name) {
        if (flow_bb_inside_loop_p(around, gimple_bb(user)))
            continue;
        FOR_EACH_IMM_USE_ON_STMT(use, iterator)
        SET_USE(use, value);
        update_stmt(user);
    }
}

void enter_with(class loop *entered, gphi *phi, tree value) {
    SET_USE(PHI_ARG_DEF_PTR_FROM_EDGE(phi, loop_preheader_edge(entered)), value);
}

// A debugger must not be shown what the dead body computes.
void forget_debug_uses(const Shape &shape) {
    unsigned version;
    tree name;
    FOR_EACH_SSA_NAME(version, name, cfun) {
        if (virtual_operand_p(name) || !gimple_bb(SSA_NAME_DEF_STMT(name)) ||
            !is_defined_in(shape.loop, name))
            continue;
        gimple *user;
        imm_use_iterator iterator;
        FOR_EACH_IMM_USE_STMT(user, iterator, name)
        if (gimple_debug_bind_p(user)) {
            gimple_debug_bind_reset_value(user);
            update_stmt(user);
        }
    }
}

// The names that such a statement defines have only dead uses left.
void remove_effects(basic_block block) {
    for (gimple *stmt : statements_of(block)) {
        if (!gimple_vdef(stmt) && gimple_code(stmt) != GIMPLE_ASM)
            continue;
        gimple_stmt_iterator at = gsi_for_stmt(stmt);
        tree name;
        ssa_op_iter iterator;
        FOR_EACH_SSA_TREE_OPERAND(name, stmt, iterator, SSA_OP_DEF)
        gsi_insert_before(&at, gimple_build_assign(name, build_zero_cst(TREE_TYPE(name))),
                          GSI_SAME_STMT);
        tree memory = gimple_vdef(stmt);
        unlink_stmt_vdef(stmt);
        gsi_remove(&at, true);
        if (memory)
            release_ssa_name(memory);
    }
}

// A last trip that passes the other exits takes the last one.
void leave_at_once(const Shape &shape) {
    for (const Exit &exit : shape.ruled_out)
        exit.settle(false);
    shape.exits.back().settle(true);
    scale_loop_frequencies(
        shape.loop,
        loop_preheader_edge(shape.loop)->count().probability_in(shape.loop->header->count));
    loops_state_set(LOOPS_NEED_FIXUP);
}

bool may_access(const std::vector<basic_block> &blocks, tree variable) {
    for (basic_block block : blocks)
        for (gimple *stmt : statements_of(block))
            if (gimple_vuse(stmt) && (ref_maybe_used_by_stmt_p(stmt, variable, false) ||
                                      stmt_may_clobber_ref_p(stmt, variable, false)))
                return true;
    return false;
}

location_t location_of(const Shape &shape) {
    for (basic_block block : shape.blocks)
        for (const gimple *stmt : statements_of(block))
            if (gimple_has_location(stmt))
                return gimple_location(stmt);
    return DECL_SOURCE_LOCATION(current_function_decl);
}

} // namespace

void keep_locals_alive(const std::vector<basic_block> &blocks) {
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        for (gimple *stmt : statements_of(block)) {
            if (!gimple_clobber_p(stmt) || !VAR_P(gimple_assign_lhs(stmt)) ||
                !may_access(blocks, gimple_assign_lhs(stmt)))
                continue;
            gimple_stmt_iterator at = gsi_for_stmt(stmt);
            unlink_stmt_vdef(stmt);
            gsi_remove(&at, true);
            release_defs(stmt);
        }
    }
}

void commit_loop(Shape &shape, const LiftedLoop &lifted, const LoopOutcome &outcome,
                 bool is_compact) {
    std::vector<std::pair<gphi *, tree>> entries;
    for (gphi *phi : phis_of(shape.loop->header))
        if (tree last = shape.last_value(phi))
            entries.emplace_back(phi, last);
    for (tree object : lifted.objects)
        mark_addressable(object);
    keep_locals_alive(shape.blocks);
    require_gaps(shape, lifted, outcome.code->setting);
    keep_copy_for_failed_guard(shape);

    gimple_seq sequence = nullptr;
    AsmBuilder builder(outcome, sequence);
    builder.set_initial(COUNTER, shape.trips());
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (loop_has_variable(&outcome.loop, variable))
            builder.set_initial(outcome.code->setting.home[variable], lifted.initial.at(variable));
    builder.emit(outcome.loop.body->ws, !is_compact, location_of(shape));

    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        tree bit = gpr_in(outcome.loop.bits, variable)
                       ? builder.contents[outcome.code->setting.home[variable]]
                       : NULL_TREE;
        if (bit && gpr_in(loop_code_written(outcome.code), outcome.code->setting.home[variable]))
            set_nonzero_bits(bit, wi::one(64));
    }
    for (auto &[phi, value] : entries) {
        tree nearby = last_value_from_asm(shape, phi, lifted, outcome, builder);
        value = compute(nearby ? nearby : value, sequence);
    }
    std::vector<std::pair<tree, tree>> replacements;
    for (const Result &result : lifted.results) {
        tree value = compute(value_of(result, outcome, builder), sequence);
        if (DECL_P(result.place))
            gimple_seq_add_stmt(&sequence, gimple_build_assign(result.place, value));
        else if (shape.ends_at_exit)
            replacements.emplace_back(result.place, value);
        else
            entries.emplace_back(as_a<gphi *>(SSA_NAME_DEF_STMT(result.place)), value);
    }
    insert_ahead(shape.loop, sequence);

    for (const auto &[name, value] : replacements)
        replace_outside(shape.loop, name, value);
    for (const auto &[phi, value] : entries)
        enter_with(shape.loop, phi, value);
    if (shape.ends_at_exit) {
        forget_debug_uses(shape);
        for (basic_block block : shape.blocks)
            remove_effects(block);
    }
    leave_at_once(shape);
    mark_virtual_operands_for_renaming(cfun);
}

} // namespace dualcarry
