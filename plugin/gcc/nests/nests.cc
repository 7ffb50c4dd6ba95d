// A nest that is not joined loses nothing, as each of its rows is still rewritten. So no refusal is
// reported.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/nests/nests.h"

#include "gcc/commit/bisect.h"
#include "gcc/loops/commit.h"
#include "gcc/nests/commit.h"
#include "gcc/options.h"
#include "gcc/output/files.h"
#include "gcc/prepare/trips.h"
#include "gcc/select/multiplies.h"

namespace dualcarry {
namespace {

// Each takes about 3 KB.
constexpr size_t most_nests = 6;
constexpr size_t most_inner_loops = 12, most_statements = 2000;
constexpr int64_t greatest_least_length = 3;

std::vector<basic_block> blocks_of(const class loop *around) {
    basic_block *body = get_loop_body(around);
    std::vector<basic_block> blocks(body, body + around->num_nodes);
    free(body);
    return blocks;
}

// Whether it is small, and holds nothing but innermost loops that multiply.
bool may_be_nest(const class loop *outer) {
    size_t statements = 0;
    std::set<const class loop *> multiplying;
    for (basic_block block : blocks_of(outer))
        for (const gimple *stmt : statements_of(block)) {
            statements++;
            if (block->loop_father != outer && may_multiply_words(stmt))
                multiplying.insert(block->loop_father);
        }
    for (const class loop *inner = outer->inner; inner; inner = inner->next)
        if (inner->inner || !multiplying.count(inner))
            return false;
    return outer->inner && multiplying.size() <= most_inner_loops &&
           statements <= most_statements &&
           optimize_loop_for_speed_p(const_cast<class loop *>(outer));
}

// The walk can take a value for an unknown only if it is made ahead of the nest. GCC leaves cheap
// ones in the loop, such as the bound of a test that starts each trip.
void hoist_invariants_of_header(class loop *outer) {
    for (gimple *stmt : statements_of(outer->header)) {
        if (!is_gimple_assign(stmt) || !is_pure(stmt))
            return;
        bool is_invariant = true;
        for (unsigned i = 1; i < gimple_num_ops(stmt); i++)
            is_invariant &=
                is_gimple_val(gimple_op(stmt, i)) && !is_defined_in(outer, gimple_op(stmt, i));
        if (auto at = gsi_for_stmt(stmt); is_invariant)
            gsi_move_to_bb_end(&at, loop_preheader_edge(outer)->src);
    }
}

bool read_rows(Workspace *ws, class loop *outer, InnerRows &rows) {
    for (class loop *inner = outer->inner; inner; inner = inner->next) {
        InnerRow &row = rows[inner];
        if (row.shape.analyse(inner) || row.shape.exits.size() != 1 || !row.shape.ends_at_exit)
            return false;
        LoopLifter lifter(ws, row.shape);
        if (lifter.lift())
            return false;
        row.lifted = lifter.lifted;
        row.plain = find_plain_row(&row.lifted.loop);
        if (!row.plain || std::any_of(row.lifted.results.begin(), row.lifted.results.end(),
                                      [](const Result &result) { return DECL_P(result.place); }))
            return false;
    }
    return !workspace_fault(ws);
}

void write_dump(const class loop *outer, const NestBlock &repeated, const NestBlock *last) {
    tree fndecl = current_function_decl;
    const std::string name = dump_stem_for(fndecl) + ".nest" + std::to_string(outer->num) + ".cut";
    write_file(fndecl, name, [&](FILE *out) {
        print_block(&repeated, out);
        if (last)
            print_block(last, out);
    });
}

bool try_joining(Workspace *ws, BlockWalk &walk) {
    JoinedBlock joined(ws, walk);
    if (!walk.run() || !joined.join() || bisection_refusal())
        return false;
    BlockWalk rest(walk.values.loop, walk.rows, walk.unknowns);
    rest.unknowns.fix_length(walk.unknowns.least_length - 1);
    JoinedBlock last(ws, rest);
    const bool has_last = walk.unknowns.length_shrinks() && rest.run_to_exit() && last.join();
    for (tree object : rest.unknowns.objects())
        mark_addressable(object);
    keep_locals_alive(blocks_of(walk.values.loop));
    commit_blocks(joined, has_last ? &last : nullptr);
    if (!options.dump_dir.empty())
        write_dump(walk.values.loop, joined.block, has_last ? &last.block : nullptr);
    return true;
}

// The n of n & 3 or n / 4, if the value is that: the first test in an unrolled row is of such a
// part.
tree whole_count(const Affine &value, const Unknowns &unknowns) {
    tree name =
        value.terms.size() == 1 ? unknowns.invariant_of(value.terms.begin()->first) : NULL_TREE;
    const auto *definition = name && TREE_CODE(name) == SSA_NAME
                                 ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(name))
                                 : nullptr;
    const tree_code code = definition ? gimple_assign_rhs_code(definition) : ERROR_MARK;
    const bool takes_part = code == BIT_AND_EXPR || code == RSHIFT_EXPR || code == TRUNC_DIV_EXPR ||
                            code == TRUNC_MOD_EXPR;
    return takes_part && TREE_CODE(gimple_assign_rhs2(definition)) == INTEGER_CST
               ? gimple_assign_rhs1(definition)
               : NULL_TREE;
}

// A first walk, which assumes no length, shows what the path and the rows depend on.
bool join_nest(Workspace *ws, int number) {
    const LoopAnalysis analysis;
    class loop *outer = get_loop(cfun, number);
    InnerRows rows;
    if (!outer || !may_be_nest(outer) || !read_rows(ws, outer, rows))
        return false;
    hoist_invariants_of_header(outer);
    rewrite_into_loop_closed_ssa(nullptr, TODO_update_ssa);
    BlockWalk first(outer, rows, {});
    if (try_joining(ws, first))
        return true;

    std::vector<Affine> lengths = {first.evaluator.undecided};
    if (tree whole = rows.size() > 1 ? whole_count(lengths[0], first.unknowns) : NULL_TREE)
        lengths.push_back(first.evaluator.value_of({0, whole}).value_or(Affine{}));
    for (const Affine &length : lengths)
        for (int64_t least = 1; least <= greatest_least_length; least++) {
            BlockWalk walk(outer, rows, first.unknowns);
            if (walk.unknowns.define_length(length, least) && try_joining(ws, walk))
                return true;
        }
    return false;
}

} // namespace

std::vector<LoopVerdict> join_nests(function *fun) {
    // Otherwise GCC would branch on each carry, wherever a part is not rewritten.
    if (!flag_if_conversion)
        return {};
    std::vector<int> numbers;
    for (const class loop *outer : *get_loops(fun))
        if (outer && loop_outer(outer) && outer->inner && !outer->inner->inner)
            numbers.push_back(outer->num);
    std::vector<LoopVerdict> verdicts;
    for (size_t i = 0; i < numbers.size() && verdicts.size() < most_nests; i++) {
        const OwnedWorkspace workspace = make_workspace();
        if (join_nest(workspace.get(), numbers[i])) {
            cleanup_tree_cfg(TODO_update_ssa);
            verdicts.push_back({"", "rows joined in blocks", {}, {}, false, true});
        } else if (const char *fault = workspace_fault(workspace.get())) {
            return {{fault, "", {}, {}, true}};
        }
    }
    return verdicts;
}

} // namespace dualcarry
