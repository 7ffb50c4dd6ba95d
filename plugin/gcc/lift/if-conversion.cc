// Lifts a diamond as straight-line code: every way through it is lifted, and where ways meet, each
// register and private word becomes a select on the branches' conditions.
//
// Memory limits this. A load on one way must be of a place that every way accesses. Stores wait
// for the join, and a way that makes no store to a place must have stored there before the diamond.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/lift.h"

namespace dualcarry {
namespace {

constexpr char guarded_access[] = "a branch that guards an access";

// The control edges of a diamond, and the bits that say which of them are taken.
class Control {
  public:
    Control(Arithmetic &builder, const Diamond &diamond)
        : arithmetic(builder), blocks{diamond.head} {
        blocks.insert(blocks.end(), diamond.arms.begin(), diamond.arms.end());
    }

    // The value that belongs to whichever of the ways is taken, given that one is.
    Value choose(const std::vector<edge> &ways, const std::vector<Value> &values);

    std::map<const_basic_block, std::pair<Value, edge>> branches; // A bit, and the way if it is 1.

  private:
    Value decide(std::map<const_edge, Value> outcomes);

    Arithmetic &arithmetic;
    std::vector<basic_block> blocks;
};

// Works backwards, so that a comparison of limbs from the top comes out nested like a borrow chain.
// NO_VALUE is for the ways that lead to none of the given ones.
Value Control::decide(std::map<const_edge, Value> outcomes) {
    const auto outcome_of = [&](const_edge way) {
        const auto found = outcomes.find(way);
        return found != outcomes.end() ? found->second : NO_VALUE;
    };
    Value outcome = NO_VALUE;
    for (auto block = blocks.rbegin(); block != blocks.rend(); ++block) {
        const Value first = outcome_of(EDGE_SUCC(*block, 0));
        const Value second = single_succ_p(*block) ? NO_VALUE : outcome_of(EDGE_SUCC(*block, 1));
        outcome = first != NO_VALUE ? first : second;
        if (first != NO_VALUE && second != NO_VALUE) {
            const auto &[bit, if_set] = branches.at(*block);
            outcome = if_set == EDGE_SUCC(*block, 0) ? arithmetic.select(bit, first, second)
                                                     : arithmetic.select(bit, second, first);
        }
        for (const_edge way : *(*block)->preds)
            outcomes.emplace(way, outcome);
    }
    return outcome;
}

Value Control::choose(const std::vector<edge> &ways, const std::vector<Value> &values) {
    Value chosen = values[0];
    for (auto value = values.begin() + 1; value != values.end(); ++value) {
        if (std::find(values.begin(), value, *value) != value)
            continue;
        std::map<const_edge, Value> has_value;
        for (size_t i = 0; i < ways.size(); i++)
            has_value[ways[i]] = arithmetic.constant(values[i] == *value);
        chosen = arithmetic.select(decide(has_value), *value, chosen);
    }
    return chosen;
}

} // namespace

void Lifter::merge(const std::vector<State> &states, const Chooser &choose) {
    for (int gpr = 0; gpr < GPR_COUNT; gpr++) {
        std::vector<Value> values;
        values.reserve(states.size());
        for (const State &state : states)
            values.push_back(state.gprs[gpr] != NO_VALUE ? state.gprs[gpr]
                                                         : ir_leaf(region, IR_INPUT, gpr));
        gprs[gpr] = choose(values);
    }
    flags = states[0].flags;
    vectors = states[0].vectors;
    std::vector<Memory::Contents> memories;
    for (const State &state : states) {
        if (!(state.flags == flags))
            flags = {};
        if (state.vectors != vectors)
            give_up("vector code");
        memories.push_back(state.memory);
    }
    if (!memory.merge(memories, choose))
        give_up(guarded_access);
}

const char *Lifter::lift(const Diamond &diamond) {
    Control control(arithmetic, diamond);
    std::vector<std::pair<edge, State>> open;
    const auto leave = [&](basic_block block) {
        for (edge way : *block->succs)
            open.emplace_back(way, State{gprs, vectors, flags, memory.contents});
        if (single_succ_p(block))
            return;
        const_rtx choice = SET_SRC(pc_set(BB_END(block)));
        const Condition test = condition(XEXP(choice, 0));
        const bool jumps_if_set = test.negated == (XEXP(choice, 1) == pc_rtx);
        control.branches[block] = {test.bit,
                                   jumps_if_set ? BRANCH_EDGE(block) : FALLTHRU_EDGE(block)};
    };
    const auto enter = [&](const_basic_block block) {
        std::vector<edge> ways;
        std::vector<State> states;
        for (auto &[way, state] : open)
            if (way->dest == block) {
                ways.push_back(way);
                states.push_back(std::move(state));
            }
        merge(states,
              [&](const std::vector<Value> &values) { return control.choose(ways, values); });
    };

    memory.enter_diamond();
    leave(diamond.head);
    for (basic_block arm : diamond.arms) {
        enter(arm);
        for (rtx_insn *insn : working_insns(arm))
            if (obstacle || lift(insn, {}))
                return obstacle;
        leave(arm);
    }
    enter(diamond.join);
    if (!memory.leave_diamond())
        give_up(guarded_access);
    return obstacle;
}

} // namespace dualcarry
