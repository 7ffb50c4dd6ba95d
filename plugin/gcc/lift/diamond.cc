// Finds diamonds by taking in each block whose ways in have all been seen, until the ways that are
// still open lead to one block.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/diamond.h"

#include "gcc/lift/asm.h"

namespace dualcarry {
namespace {

// Enough to compare sixteen limbs with a modulus one by one, and to subtract it.
constexpr size_t most_arms = 48;
constexpr size_t most_arm_insns = 400;

// An arm that multiplies or calls is work that the source means to skip.
bool is_heavy(const rtx_insn *insn) {
    return CALL_P(insn) || volatile_insn_p(PATTERN(insn)) ||
           (is_asm(insn) && read_asm(insn).empty()) || has_multiply(insn);
}

// Returns false unless the block falls through, jumps or branches in the ordinary way.
bool open_exits(basic_block block, std::vector<edge> &open) {
    const rtx_insn *end = BB_END(block);
    const bool branches = JUMP_P(end) && any_condjump_p(end) && onlyjump_p(end);
    if (EDGE_COUNT(block->succs) != (branches ? 2 : 1) ||
        (JUMP_P(end) && !branches && !simplejump_p(end)))
        return false;
    for (edge exit : *block->succs) {
        if ((exit->flags & (EDGE_COMPLEX | EDGE_CROSSING)) ||
            exit->dest == EXIT_BLOCK_PTR_FOR_FN(cfun))
            return false;
        open.push_back(exit);
    }
    return true;
}

size_t edges_into(const_basic_block block, const std::vector<edge> &open) {
    return std::count_if(open.begin(), open.end(), [&](edge way) { return way->dest == block; });
}

} // namespace

bool has_multiply(const rtx_insn *insn) {
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX (iter, array, PATTERN(insn), NONCONST)
        if (GET_CODE(*iter) == MULT && !CONST_INT_P(XEXP(*iter, 1)))
            return true;
    return false;
}

// A bare USE or CLOBBER of a register only informs the liveness analysis.
bool does_work(const rtx_insn *insn) {
    if (!NONDEBUG_INSN_P(insn))
        return false;
    const_rtx pattern = PATTERN(insn);
    return (GET_CODE(pattern) != USE && GET_CODE(pattern) != CLOBBER) || !REG_P(XEXP(pattern, 0));
}

Diamond diamond_from(basic_block head) {
    Diamond diamond = {head, nullptr, {}};
    std::vector<edge> open;
    if (single_succ_p(head) || !open_exits(head, open))
        return {};
    size_t insn_count = 0;
    while (edges_into(open[0]->dest, open) < open.size()) {
        const auto ready = std::find_if(open.begin(), open.end(), [&](edge way) {
            return way->dest != head && edges_into(way->dest, open) == EDGE_COUNT(way->dest->preds);
        });
        if (ready == open.end())
            return {};
        basic_block arm = (*ready)->dest;
        const auto enters_arm = [&](edge way) { return way->dest == arm; };
        open.erase(std::remove_if(open.begin(), open.end(), enters_arm), open.end());
        diamond.arms.push_back(arm);
        const std::vector<rtx_insn *> insns = working_insns(arm);
        insn_count += insns.size();
        if (diamond.arms.size() > most_arms || insn_count > most_arm_insns ||
            !open_exits(arm, open) || std::any_of(insns.begin(), insns.end(), is_heavy))
            return {};
    }
    diamond.join = open[0]->dest;
    return diamond;
}

std::vector<rtx_insn *> working_insns(basic_block block) {
    std::vector<rtx_insn *> insns;
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn)
        if (does_work(insn) && !JUMP_P(insn))
            insns.push_back(insn);
    return insns;
}

size_t insns_in(const Diamond &diamond) {
    size_t insns = 0;
    for (basic_block arm : diamond.arms)
        insns += working_insns(arm).size();
    return insns;
}

double follow_likeliest_way(const Diamond &diamond, std::vector<rtx_insn *> &insns) {
    const auto chance_of = [](const_edge way) {
        return way->probability.initialized_p()
                   ? way->probability.to_reg_br_prob_base() / double{REG_BR_PROB_BASE}
                   : 1.0 / EDGE_COUNT(way->src->succs);
    };
    double chance = 1;
    for (basic_block block = diamond.head;;) {
        const_edge way =
            *std::max_element(block->succs->begin(), block->succs->end(),
                              [&](edge a, edge b) { return chance_of(a) < chance_of(b); });
        chance *= chance_of(way);
        block = way->dest;
        if (block == diamond.join)
            return 1 - chance;
        const std::vector<rtx_insn *> more = working_insns(block);
        insns.insert(insns.end(), more.begin(), more.end());
    }
}

void remove_diamond(const Diamond &diamond) {
    free_dominance_info(CDI_DOMINATORS);
    remove_edge(BRANCH_EDGE(diamond.head));
    delete_insn(BB_END(diamond.head));
    edge onward = single_succ_edge(diamond.head);
    onward->probability = profile_probability::always();
    if (onward->dest != diamond.join)
        redirect_edge_and_branch_force(onward, diamond.join);
    for (basic_block arm : diamond.arms)
        delete_basic_block(arm);
}

} // namespace dualcarry
