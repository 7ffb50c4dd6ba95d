//            the block's conditions -----------------------+
//   again:   head                                          |
//            tile, as often as the length says             |
//            tail, which may end at the nest's exit        |
//            the conditions that change; to `again` -------+-> the nest
//
// A last block has only a head, and always ends at the exit.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/nests/commit.h"

#include "gcc/nests/parts.h"

namespace dualcarry {
namespace {

// Blocks must seem hot enough to get the better registers, and short rows not so rare that they
// get the worse.
constexpr int guessed_passes_of_a_test = 8, guessed_blocks = 2, guessed_tiles = 3;

// Phis go by their results, since a phi may move when its block gains an edge.
using Names = std::vector<tree>;

profile_probability once_in(int times) {
    return profile_probability::guessed_always().apply_scale(1, times);
}

Names phi_results(basic_block block) {
    Names results;
    for (gphi *phi : phis_of(block))
        results.push_back(gimple_phi_result(phi));
    return results;
}

Names passed_along(edge way) {
    Names values;
    for (gphi *phi : phis_of(way->dest))
        values.push_back(PHI_ARG_DEF_FROM_EDGE(phi, way));
    return values;
}

Names names_like(const Names &models) {
    Names names;
    for (tree model : models)
        names.push_back(make_ssa_name(TREE_TYPE(model)));
    return names;
}

void pass(const Names &phis, const Names &values, edge way) {
    for (size_t i = 0; i < phis.size(); i++) {
        auto *phi = as_a<gphi *>(SSA_NAME_DEF_STMT(phis[i]));
        add_phi_arg(phi, unshare_expr(values[i]), way, UNKNOWN_LOCATION);
    }
}

// Only real uses go through the phis of an exit, and a block reaches the exit without the nest.
void forget_debug_uses_after(const class loop *nest) {
    unsigned version;
    tree name;
    FOR_EACH_SSA_NAME(version, name, cfun) {
        if (!gimple_bb(SSA_NAME_DEF_STMT(name)) || !is_defined_in(nest, name))
            continue;
        gimple *user;
        imm_use_iterator iterator;
        FOR_EACH_IMM_USE_STMT(user, iterator, name)
        if (gimple_debug_bind_p(user) && !flow_bb_inside_loop_p(nest, gimple_bb(user))) {
            gimple_debug_bind_reset_value(user);
            update_stmt(user);
        }
    }
}

class BlockLoop {
  public:
    explicit BlockLoop(JoinedBlock &block) : joined(block), nest(block.walk.values.loop) {}

    // Returns the trips that have been done when the nest is entered.
    tree build(tree trips_before);

  private:
    void append(gimple_seq sequence) const;
    tree computed(tree expression) const;
    void start_block(profile_count count);
    void start_loop(const Names &phis, const Names &initial, int guessed_trips);
    edge branch(tree_code code, tree first, tree second, basic_block target,
                profile_probability chance);
    edge leave_unless(tree condition, basic_block target);
    tree address_of(const Cursor &cursor) const;
    void add_straight_part(const PartCode &code) const;
    void add_tiles(const PartCode &code);
    Names after_block(PartWriter &writer, const Names &values) const;
    void add_exit(PartWriter &writer, edge exit);
    Names add_way_to_nest();

    JoinedBlock &joined;
    class loop *nest;
    basic_block current = nullptr, way_to_nest = nullptr;
    tree trips_done = NULL_TREE;
};

void BlockLoop::append(gimple_seq sequence) const {
    gimple_stmt_iterator end = gsi_last_bb(current);
    gsi_insert_seq_after(&end, sequence, GSI_CONTINUE_LINKING);
}

tree BlockLoop::computed(tree expression) const {
    gimple_seq sequence = nullptr;
    tree value = compute(expression, sequence);
    append(sequence);
    return value;
}

// It follows the current block, if that does not branch elsewhere.
void BlockLoop::start_block(profile_count count) {
    basic_block block = create_empty_bb(current);
    block->count = count;
    add_bb_to_loop(block, current->loop_father);
    const bool branches = EDGE_COUNT(current->succs) > 0;
    make_edge(current, block, branches ? EDGE_FALSE_VALUE : EDGE_FALLTHRU)->probability =
        branches ? EDGE_SUCC(current, 0)->probability.invert() : profile_probability::always();
    current = block;
}

void BlockLoop::start_loop(const Names &phis, const Names &initial, int guessed_trips) {
    start_block(current->count.apply_scale(guessed_trips, 1));
    for (tree name : phis)
        create_phi_node(name, current);
    pass(phis, initial, single_pred_edge(current));
}

// Returns the edge to the target, which is taken if the comparison holds.
edge BlockLoop::branch(tree_code code, tree first, tree second, basic_block target,
                       profile_probability chance) {
    gimple_seq test = nullptr;
    gimple_seq_add_stmt_without_update(
        &test, gimple_build_cond(code, first, second, NULL_TREE, NULL_TREE));
    append(test);
    edge taken = make_edge(current, target, EDGE_TRUE_VALUE);
    taken->probability = chance;
    start_block(current->count.apply_probability(chance.invert()));
    return taken;
}

edge BlockLoop::leave_unless(tree condition, basic_block target) {
    return branch(EQ_EXPR, computed(condition), boolean_false_node, target,
                  once_in(guessed_passes_of_a_test));
}

tree BlockLoop::address_of(const Cursor &cursor) const {
    return computed(joined.walk.unknowns.word(joined.address_of(cursor.place), trips_done));
}

void BlockLoop::add_straight_part(const PartCode &code) const {
    gimple_seq starts = nullptr;
    for (const Cursor &cursor : code.cursors)
        gimple_seq_add_stmt_without_update(&starts,
                                           gimple_build_assign(cursor.first, address_of(cursor)));
    append(starts);
    append(code.statements);
}

void BlockLoop::add_tiles(const PartCode &code) {
    Names starts = {computed(joined.walk.unknowns.word(affine_of(joined.block.tiles), trips_done))};
    Names counters = {make_ssa_name(uint64_type_node)};
    for (const Cursor &cursor : code.cursors) {
        starts.push_back(address_of(cursor));
        counters.push_back(cursor.first);
    }
    basic_block after = create_empty_bb(current);
    add_bb_to_loop(after, current->loop_father);
    after->count = current->count;
    branch(EQ_EXPR, starts[0], word_constant(0), after, once_in(guessed_passes_of_a_test));
    start_loop(counters, starts, guessed_tiles);
    basic_block tile = current;
    append(code.statements);

    Names next = {computed(word_operation(MINUS_EXPR, counters[0], word_constant(1)))};
    for (const Cursor &cursor : code.cursors)
        next.push_back(computed(word_operation(PLUS_EXPR, as_word(cursor.hidden),
                                               word_constant(UINT64_C(8) * TILE_LIMBS))));
    pass(counters, next,
         branch(NE_EXPR, next[0], word_constant(0), tile, once_in(guessed_tiles).invert()));
    make_single_succ_edge(current, after, EDGE_FALLTHRU);
    current = after;
}

Names BlockLoop::after_block(PartWriter &writer, const Names &values) const {
    Names results;
    gimple_seq sequence = nullptr;
    for (tree value : values)
        results.push_back(writer.value_of({joined.walk.trips - 1, value}, sequence));
    append(sequence);
    return results;
}

void BlockLoop::add_exit(PartWriter &writer, edge exit) {
    const Names results = after_block(writer, passed_along(exit));
    if (joined.walk.is_last) {
        pass(phi_results(exit->dest), results,
             make_single_succ_edge(current, exit->dest, EDGE_FALLTHRU));
        return;
    }
    const auto *test = as_a<gcond *>(gsi_stmt(gsi_last_bb(exit->src)));
    const Names operands = after_block(writer, {gimple_cond_lhs(test), gimple_cond_rhs(test)});
    edge out = branch(gimple_cond_code(test), operands[0], operands[1], exit->dest,
                      once_in(guessed_blocks));
    if (exit->flags & EDGE_FALSE_VALUE)
        std::swap(out->flags, single_pred_edge(current)->flags);
    pass(phi_results(exit->dest), results, out);
}

// Returns the variables' values there, with the count of trips after them.
Names BlockLoop::add_way_to_nest() {
    const Names variables = phi_results(nest->header);
    current = split_edge(loop_preheader_edge(nest));
    way_to_nest = split_edge(single_succ_edge(current));
    remove_edge(single_succ_edge(current));
    Names resumed = names_like(variables);
    resumed.push_back(make_ssa_name(uint64_type_node));
    for (tree name : resumed)
        create_phi_node(name, way_to_nest);
    pass(variables, resumed, single_succ_edge(way_to_nest));
    return resumed;
}

tree BlockLoop::build(tree trips_before) {
    const Names variables = phi_results(nest->header);
    Names initial = passed_along(loop_preheader_edge(nest));
    initial.push_back(trips_before);
    const Names resumed = add_way_to_nest();
    const std::vector<tree> at_first = joined.conditions(trips_before);
    for (tree condition : at_first)
        pass(resumed, initial, leave_unless(condition, way_to_nest));

    const Names inputs = names_like(resumed);
    start_loop(inputs, initial, joined.walk.is_last ? 1 : guessed_blocks);
    basic_block again = current;
    trips_done = inputs.back();
    std::map<tree, tree> renamed;
    for (size_t i = 0; i < variables.size(); i++)
        renamed[variables[i]] = inputs[i];
    PartWriter writer(joined, renamed);
    add_straight_part(writer.write(PART_HEAD));
    if (!joined.walk.is_last) {
        add_tiles(writer.write(PART_TILES));
        add_straight_part(writer.write(PART_TAIL));
    }
    if (joined.walk.last_exit)
        add_exit(writer, joined.walk.last_exit);
    if (joined.walk.is_last)
        return resumed.back();

    Names next = after_block(writer, passed_along(loop_latch_edge(nest)));
    next.push_back(
        computed(word_operation(PLUS_EXPR, trips_done, word_constant(joined.walk.trips))));
    const std::vector<tree> later = joined.conditions(next.back());
    for (size_t i = 0; i < later.size(); i++)
        if (!operand_equal_p(at_first[i], later[i], 0))
            pass(resumed, next, leave_unless(later[i], way_to_nest));
    pass(inputs, next, make_single_succ_edge(current, again, EDGE_FALLTHRU));
    return resumed.back();
}

} // namespace

void commit_blocks(JoinedBlock &repeated, JoinedBlock *last) {
    forget_debug_uses_after(repeated.walk.values.loop);
    free_dominance_info(CDI_DOMINATORS);
    tree trips = BlockLoop(repeated).build(word_constant(0));
    if (last)
        BlockLoop(*last).build(trips);
    loops_state_set(LOOPS_NEED_FIXUP);
    mark_virtual_operands_for_renaming(cfun);
}

} // namespace dualcarry
