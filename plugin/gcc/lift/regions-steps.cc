// Blocks are taken in reverse postorder, so a diamond is found before the diamonds nested in it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/regions-steps.h"

#include "gcc/lift/handover.h"

namespace dualcarry {
namespace {

void add_handovers(RtlSteps::iterator first, RtlSteps::iterator end) {
    std::vector<rtx_insn *> insns;
    std::transform(first, end, std::back_inserter(insns), std::mem_fn(&RtlStep::insn));
    for (const HARD_REG_SET &handed_on : handed_on_after(insns)) {
        first->live_after |= handed_on;
        if (++first != end)
            first->live_before |= handed_on;
    }
}

void append_steps(basic_block block, RtlSteps &steps) {
    const size_t before = steps.size();
    auto_bitmap live;
    bitmap_copy(live, DF_LR_OUT(block));
    df_simulate_initialize_backwards(block, live);
    rtx_insn *insn;
    FOR_BB_INSNS_REVERSE (block, insn) {
        RtlStep step = {insn, {}, {}, {}};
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

bool is_only_way_to_join(const Diamond &diamond) {
    return std::all_of(diamond.join->preds->begin(), diamond.join->preds->end(),
                       [&](const_edge way) {
                           return way->src == diamond.head ||
                                  std::count(diamond.arms.begin(), diamond.arms.end(), way->src);
                       });
}

StepSequence sequence_from(basic_block block, bitmap taken) {
    StepSequence sequence;
    for (bool continues = true; continues && bitmap_set_bit(taken, block->index);) {
        sequence.blocks++;
        append_steps(block, sequence.steps);
        const Diamond diamond = diamond_from(block);
        if (!diamond.head)
            break;
        for (const_basic_block arm : diamond.arms)
            sequence.blocks += bitmap_set_bit(taken, arm->index);
        sequence.steps.back().diamond = diamond;
        REG_SET_TO_HARD_REG_SET(sequence.steps.back().live_after, DF_LR_IN(diamond.join));
        continues = is_only_way_to_join(diamond);
        block = diamond.join;
    }
    return sequence;
}

} // namespace

std::vector<StepSequence> sequences_of_function() {
    std::vector<int> order(n_basic_blocks_for_fn(cfun));
    order.resize(pre_and_rev_post_order_compute(nullptr, order.data(), false));
    auto_bitmap taken;
    std::vector<StepSequence> sequences;
    for (const int index : order)
        if (!bitmap_bit_p(taken, index))
            sequences.push_back(sequence_from(BASIC_BLOCK_FOR_FN(cfun, index), taken));
    return sequences;
}

} // namespace dualcarry
