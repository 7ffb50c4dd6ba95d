// Describes lifted insns as the instructions that GCC's later passes will make of them: double-word
// shifts are split, copies are propagated and dead code is dropped.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/effects.h"

#include "gcc/lift/frame.h"
#include "gcc/lift/lift.h"

namespace dualcarry {
namespace {

unsigned registers_in(const_rtx x) {
    HARD_REG_SET registers;
    CLEAR_HARD_REG_SET(registers);
    find_all_hard_regs(x, &registers);
    return gprs_in(registers) | (TEST_HARD_REG_BIT(registers, FLAGS_REG) ? FLAG_CF : 0);
}

bool is_shift(const_rtx x) {
    const rtx_code code = GET_CODE(x);
    return code == ASHIFT || code == LSHIFTRT || code == ASHIFTRT || code == ROTATE ||
           code == ROTATERT;
}

Work work_of(const_rtx source) {
    const rtx_code code = GET_CODE(source);
    if (code == ZERO_EXTEND)
        return work_of(XEXP(source, 0));
    if (CONSTANT_P(source))
        return source == const0_rtx ? WORK_ZERO : WORK_SIMPLE;
    if (OBJECT_P(source))
        return WORK_MOVE;
    if (code == TRUNCATE || code == UMUL_HIGHPART || code == SMUL_HIGHPART ||
        (code == MULT && GET_MODE(source) == TImode))
        return WORK_WIDE_MULTIPLY;
    if (code == MULT && !(CONST_INT_P(XEXP(source, 1)) && INTVAL(XEXP(source, 1)) <= 9))
        return WORK_MULTIPLY;
    if (code == IF_THEN_ELSE || is_flags_test(source))
        return WORK_CONDITIONAL;
    if (code == IOR && is_shift(XEXP(source, 0)))
        return WORK_DOUBLE_SHIFT;
    if (registers_in(source) & FLAG_CF)
        return WORK_CHAINED;
    return is_shift(source) ? WORK_SHIFT : WORK_SIMPLE;
}

class Describer {
  public:
    explicit Describer(StackWords &words) : slots(words) {}

    void describe(const Parts &parts);
    void propagate_copies();
    void drop_dead_code(unsigned live);

    std::vector<Effect> effects;

  private:
    void add_access(Effect &effect, rtx mem);
    void add_reads(Effect &effect, rtx source);
    void add_step(Work work, unsigned reads, unsigned writes);
    void split_shift(const_rtx set);

    StackWords &slots;
};

void Describer::add_access(Effect &effect, rtx mem) {
    effect.address |= registers_in(mem);
    poly_int64 offset;
    const_rtx base = strip_offset(XEXP(mem, 0), &offset);
    if (REG_P(base) && gpr_of(REGNO(base)) == frame_base())
        effect.slot = slots.try_emplace(offset.to_constant(), slots.size()).first->second;
    else
        effect.word = static_cast<int>(offset.to_constant() / 8);
}

void Describer::add_reads(Effect &effect, rtx source) {
    subrtx_var_iterator::array_type array;
    FOR_EACH_SUBRTX_VAR (iter, array, source, NONCONST) {
        if (REG_P(*iter)) {
            effect.reads |= registers_in(*iter);
        } else if (MEM_P(*iter)) {
            effect.loads = true;
            add_access(effect, *iter);
            iter.skip_subrtxes();
        }
    }
}

void Describer::add_step(Work work, unsigned reads, unsigned writes) {
    effects.push_back({work, reads, writes, 0, false, false, NO_SLOT, NO_GPR, 0});
}

// Bits move from the `giver` word of the pair into the `taker`.
void Describer::split_shift(const_rtx set) {
    const_rtx source = SET_SRC(set);
    const bool left = GET_CODE(source) == ASHIFT;
    const unsigned giver = gpr_bit(gpr_of(REGNO(SET_DEST(set)) + (left ? 0 : 1)));
    const unsigned taker = registers_in(SET_DEST(set)) & ~giver;
    const int64_t count = CONST_INT_P(XEXP(source, 1)) ? INTVAL(XEXP(source, 1)) : 1;
    if (count < 64) {
        add_step(WORK_DOUBLE_SHIFT, giver | taker, taker);
        add_step(WORK_SHIFT, giver, giver);
        return;
    }
    add_step(WORK_MOVE, giver, taker);
    if (count > 64)
        add_step(WORK_SHIFT, taker, taker);
    if (GET_CODE(source) == ASHIFTRT)
        add_step(WORK_SHIFT, giver, giver);
    else
        add_step(WORK_ZERO, 0, giver);
}

void Describer::describe(const Parts &parts) {
    Effect effect = bare(WORK_MOVE);
    for (rtx part : parts) {
        if (GET_CODE(part) != SET)
            continue;
        rtx destination = SET_DEST(part);
        rtx source = SET_SRC(part);
        if (is_shift(source) && GET_MODE(source) == TImode && GENERAL_REG_P(destination)) {
            split_shift(part);
            return;
        }
        // Of mulx's two sets, and of an addition and its carry, the costlier names the work.
        effect.work = std::max(effect.work, work_of(source));
        if (work_of(source) == WORK_WIDE_MULTIPLY && GENERAL_REG_P(destination))
            effect.high = gpr_of(END_REGNO(destination) - 1);
        add_reads(effect, source);
        if (MEM_P(destination)) {
            effect.stores = true;
            add_access(effect, destination);
        } else {
            effect.writes |= registers_in(destination);
        }
    }
    if (effect.reads || effect.writes || effect.stores || effect.loads)
        effects.push_back(effect);
}

// Later instructions read a copy's source instead, while both registers hold the value.
void Describer::propagate_copies() {
    unsigned original[GPR_COUNT] = {};
    for (Effect &effect : effects) {
        for (int gpr = 0; gpr < GPR_COUNT; gpr++) {
            // The operand that an instruction updates, and a multiply's implicit one, are fixed.
            const bool fixed = gpr_in(effect.writes, gpr) ||
                               (effect.work == WORK_WIDE_MULTIPLY && (gpr == RDX || gpr == RAX));
            if (original[gpr] && gpr_in(effect.reads, gpr) && !fixed)
                effect.reads = (effect.reads & ~gpr_bit(gpr)) | original[gpr];
        }
        for (int gpr = 0; gpr < GPR_COUNT; gpr++)
            if (gpr_in(effect.writes, gpr) || (original[gpr] & effect.writes))
                original[gpr] = 0;
        if (effect.work == WORK_MOVE && pow2p_hwi(effect.reads) && pow2p_hwi(effect.writes) &&
            effect.reads != effect.writes)
            original[exact_log2(effect.writes)] = effect.reads;
    }
}

void Describer::drop_dead_code(unsigned live) {
    std::vector<Effect> kept;
    for (auto effect = effects.rbegin(); effect != effects.rend(); ++effect) {
        // What writes no general register may write a vector register, which is not tracked.
        if (!effect->stores && effect->writes && !(effect->writes & live))
            continue;
        live = (live & ~effect->writes) | effect->reads | effect->address;
        kept.push_back(*effect);
    }
    effects.assign(kept.rbegin(), kept.rend());
}

} // namespace

Cost cost_of_insns(Workspace *ws, CpuId cpu, const std::vector<rtx_insn *> &insns,
                   GprSet live_after, int saved_registers) {
    StackWords words;
    Describer describer(words);
    for (const rtx_insn *insn : insns)
        for (const Parts &parts : instructions_of(insn))
            describer.describe(parts);
    describer.propagate_copies();
    describer.drop_dead_code(live_after);
    return predict_cost(ws, cpu, describer.effects.data(),
                        static_cast<int>(describer.effects.size()), saved_registers);
}

// Work on vector registers is not followed, but takes its slot.
std::vector<Effect> effects_of_final_insn(const rtx_insn *insn, StackWords &words) {
    Describer describer(words);
    for (const Parts &parts : instructions_of(insn))
        describer.describe(parts);
    return describer.effects.empty() ? std::vector<Effect>{bare(WORK_MOVE)} : describer.effects;
}

} // namespace dualcarry
