// The tests are the branches that are new after that step. Each gets a location whose range starts
// nowhere in the source, which its jump inherits.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/report/overlap-ways.h"

#include "gcc/passes.h"

namespace dualcarry {
namespace {

std::set<const gimple *> earlier_branches;

std::vector<gimple *> branches_of(function *fun) {
    std::vector<gimple *> branches;
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
        if (auto end = gsi_last_bb(block); !gsi_end_p(end) && is_a<gcond *>(gsi_stmt(end)))
            branches.push_back(gsi_stmt(end));
    return branches;
}

unsigned note_branches(function *fun) {
    const std::vector<gimple *> branches = branches_of(fun);
    earlier_branches = {branches.begin(), branches.end()};
    return 0;
}

unsigned mark_tests(function *fun) {
    const location_t definition = DECL_SOURCE_LOCATION(fun->decl);
    for (gimple *branch : branches_of(fun))
        if (!earlier_branches.count(branch))
            gimple_set_location(branch, make_location(definition, BUILTINS_LOCATION, definition));
    return 0;
}

// An overlap is the rarer outcome.
bool is_way_for_overlap(edge way) {
    const rtx_insn *end = way->src->index < NUM_FIXED_BLOCKS ? nullptr : BB_END(way->src);
    return end && JUMP_P(end) && EDGE_COUNT(way->src->succs) == 2 &&
           get_start(INSN_LOCATION(end)) == BUILTINS_LOCATION &&
           way->probability < profile_probability::even();
}

} // namespace

void register_overlap_ways() {
    insert_step(GIMPLE_PASS, "dualcarry_branches", note_branches, PASS_POS_INSERT_BEFORE,
                "dualcarry_overlap");
    insert_step(GIMPLE_PASS, "dualcarry_overlap_tests", mark_tests, PASS_POS_INSERT_AFTER,
                "dualcarry_overlap");
}

std::vector<edge> ways_for_overlap() {
    std::vector<edge> ways;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        for (edge way : block->succs)
            if (is_way_for_overlap(way))
                ways.push_back(way);
    return ways;
}

std::vector<bool> blocks_for_overlap() {
    std::vector<bool> unreached(last_basic_block_for_fn(cfun), true);
    for (std::vector<basic_block> pending = {ENTRY_BLOCK_PTR_FOR_FN(cfun)}; !pending.empty();) {
        basic_block block = pending.back();
        pending.pop_back();
        for (edge way : block->succs) {
            if (!unreached[way->dest->index] || is_way_for_overlap(way))
                continue;
            unreached[way->dest->index] = false;
            pending.push_back(way->dest);
        }
    }
    return unreached;
}

} // namespace dualcarry
