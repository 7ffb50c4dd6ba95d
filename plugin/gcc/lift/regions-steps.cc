// Blocks are taken in reverse postorder, so a fork is found before the forks nested in it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/regions-steps.h"

#include "gcc/lift/handover.h"

namespace dualcarry {
namespace {

void add_handovers(Steps::iterator first, Steps::iterator end) {
    std::vector<rtx_insn *> insns;
    std::transform(first, end, std::back_inserter(insns), std::mem_fn(&Step::insn));
    for (const HARD_REG_SET &handed_on : handed_on_after(insns)) {
        first->live_after |= handed_on;
        if (++first != end)
            first->live_before |= handed_on;
    }
}

void append_steps(basic_block block, Steps &steps) {
    const size_t before = steps.size();
    auto_bitmap live;
    bitmap_copy(live, DF_LR_OUT(block));
    df_simulate_initialize_backwards(block, live);
    rtx_insn *insn;
    FOR_BB_INSNS_REVERSE (block, insn) {
        Step step = {insn, {}, {}, {}};
        REG_SET_TO_HARD_REG_SET(step.live_after, live);
        df_simulate_one_insn_backwards(block, insn, live);
        REG_SET_TO_HARD_REG_SET(step.live_before, live);
        if (does_work(insn))
            steps.push_back(step);
    }
    const auto first = steps.begin() + static_cast<ptrdiff_t>(before);
    std::reverse(first, steps.end());
    add_handovers(first, steps.end());
}

bool is_only_way_to_join(const Fork &fork) {
    return std::all_of(fork.join->preds->begin(), fork.join->preds->end(), [&](const_edge way) {
        return way->src == fork.head || std::count(fork.arms.begin(), fork.arms.end(), way->src);
    });
}

Chain chain_from(basic_block block, bitmap taken) {
    Chain chain;
    for (bool continues = true; continues && bitmap_set_bit(taken, block->index);) {
        chain.blocks++;
        append_steps(block, chain.steps);
        const Fork fork = fork_from(block);
        if (!fork.head)
            break;
        for (const_basic_block arm : fork.arms)
            chain.blocks += bitmap_set_bit(taken, arm->index);
        chain.steps.back().fork = fork;
        REG_SET_TO_HARD_REG_SET(chain.steps.back().live_after, DF_LR_IN(fork.join));
        continues = is_only_way_to_join(fork);
        block = fork.join;
    }
    return chain;
}

} // namespace

std::vector<Chain> chains_of_function() {
    std::vector<int> order(n_basic_blocks_for_fn(cfun));
    order.resize(pre_and_rev_post_order_compute(nullptr, order.data(), false));
    auto_bitmap taken;
    std::vector<Chain> chains;
    for (const int index : order)
        if (!bitmap_bit_p(taken, index))
            chains.push_back(chain_from(BASIC_BLOCK_FOR_FN(cfun, index), taken));
    return chains;
}

} // namespace dualcarry
