// Swaps the insns for an asm. For a whole body, the frame is laid out afresh before GCC writes the
// prologue, so the saved registers and the unwind tables follow from the new code.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/commit/commit.h"

#include "gcc/commit/asm.h"
#include "gcc/select/trial.h"
#include "gcc/trace/program.h"

namespace dualcarry {
namespace {

// Stack arguments move with the frame, and only a displacement can follow them.
bool copies_frame_base(const Code &code) {
    for (int i = 0; i < code.instructions.count; i++)
        if (gpr_in(instruction_effect(&code.instructions.at[i]).reads, frame_base()))
            return true;
    return false;
}

// Written or only read: either makes a register live for the prologue, which may then save it.
GprSet mentioned_registers(const Code &code) {
    GprSet mentioned = 0;
    VEC_EACH (instruction, code.instructions) {
        const Effect effect = instruction_effect(instruction);
        mentioned |= effect.reads | effect.address | effect.writes;
    }
    return mentioned;
}

// Outside a whole body the frame is laid out, and has no room to save another register.
bool needs_another_save(const Code &code, GprSet usable) {
    const GprSet others = mentioned_registers(code) & ~usable;
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (gpr_in(others, gpr) && !fixed_regs[regno_of(gpr)] &&
            !df_regs_ever_live_p(regno_of(gpr)))
            return true;
    return false;
}

void forget_location(rtx_insn *bind) {
    INSN_VAR_LOCATION_LOC(bind) = gen_rtx_UNKNOWN_VAR_LOC();
    df_insn_rescan(bind);
}

// Returns a note that marks the place.
rtx_insn *delete_region(const Candidate &candidate) {
    rtx_insn *place = JUMP_P(candidate.last) ? emit_note_before(NOTE_INSN_DELETED, candidate.last)
                                             : emit_note_after(NOTE_INSN_DELETED, candidate.last);
    auto diamond = candidate.diamonds.begin();
    for (rtx_insn *insn = candidate.first, *next; insn != place; insn = next) {
        next = NEXT_INSN(insn);
        if (JUMP_P(insn))
            next = BB_HEAD(diamond++->join);
        else if (NONDEBUG_INSN_P(insn))
            delete_insn(insn);
        else if (DEBUG_BIND_INSN_P(insn))
            forget_location(insn);
    }
    std::for_each(candidate.diamonds.begin(), candidate.diamonds.end(), remove_diamond);
    return place;
}

// After the region, a debugger must not look where only the old code left a value.
void forget_stale_locations(const Candidate &candidate, rtx_insn *place) {
    const_basic_block block = BLOCK_FOR_INSN(place);
    for (rtx_insn *insn = place; insn != NEXT_INSN(BB_END(block)) && !NONDEBUG_INSN_P(insn);
         insn = NEXT_INSN(insn))
        if (DEBUG_BIND_INSN_P(insn) && !CONSTANT_P(INSN_VAR_LOCATION_LOC(insn)))
            forget_location(insn);
    if (!candidate.is_whole_body)
        return;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (DEBUG_BIND_INSN_P(insn) &&
            refers_to_regno_p(regno_of(frame_base()), INSN_VAR_LOCATION_LOC(insn)))
            forget_location(insn);
}

// The body is empty by now, so nothing refers to the old frame.
FramePlacement replace_frame(const Code &code) {
    const int64_t old_arguments = arguments_offset();
    df_compute_regs_ever_live(true);
    const GprSet used = mentioned_registers(code) | gpr_bit(frame_base());
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (gpr_in(used, gpr))
            df_set_regs_ever_live(regno_of(gpr), true);

    frame_offset = 0;
    crtl->frame_space_list = nullptr;
    if (code.slots > 0)
        assign_stack_local(BLKmode, 8 * code.slots, BITS_PER_WORD);
    targetm.compute_frame_layout();

    const Locals locals = all_locals();
    gcc_assert(locals.size >= 8 * code.slots);
    FramePlacement placement;
    for (int slot = 0; slot < code.slots; slot++)
        placement.slot_offsets.push_back(locals.origin + 8 * slot);
    placement.argument_shift = arguments_offset() - old_arguments;
    return placement;
}

} // namespace

const char *commit(const Candidate &candidate, const Code &code) {
    const Target &target = candidate.request.target;
    if (code.slots > target.most_slots || (code_written_registers(&code) & ~target.usable) ||
        (candidate.is_whole_body ? copies_frame_base(code)
                                 : needs_another_save(code, target.usable)))
        return "the new code does not fit the function's frame";

    // A whole body's slots have no place yet, but the asm's validity does not depend on it.
    FramePlacement placement = {candidate.slot_offsets};
    placement.slot_offsets.resize(code.slots);
    rtx pattern = make_asm(candidate, code, placement);
    if (!pattern || !check_asm_operands(pattern))
        return "the new code has more inputs and outputs than an asm can have";

    const location_t location = INSN_LOCATION(candidate.last);
    const Operation traced = in_trial() ? describe_region(candidate, code) : Operation();
    rtx_insn *place = delete_region(candidate);
    forget_stale_locations(candidate, place);
    if (candidate.is_whole_body)
        pattern = make_asm(candidate, code, replace_frame(code));
    if (in_trial())
        remember_region(pattern, traced);
    emit_insn_after_setloc(pattern, place, location);
    df_compute_regs_ever_live(false);
    return nullptr;
}

} // namespace dualcarry
