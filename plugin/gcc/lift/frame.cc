// Surveys every use of the frame's base register. If it only ever addresses memory at a constant
// offset, every local is private. Otherwise only spill slots are, whose address GCC never takes.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/frame.h"

#include "gcc/lift/diamond.h"

namespace dualcarry {
namespace {

// The lifter finds a private byte by its offset, and ir_address leaves a larger one in the base.
constexpr int64_t farthest_local = 1 << 29;

constexpr int reserved_words = 32, multiplies_to_reserve = 32;

// Of the current function, from the top of its locals.
struct Reserve {
    unsigned function = 0; // A DECL_UID.
    int64_t offset = 0;
} reserve;

bool is_register(const_rtx x, Gpr gpr) {
    return REG_P(x) && REGNO(x) == regno_of(gpr);
}

bool is_offset_from(const_rtx address, Gpr base, int64_t &offset) {
    offset = 0;
    if (GET_CODE(address) == PLUS && CONST_INT_P(XEXP(address, 1))) {
        offset = INTVAL(XEXP(address, 1));
        address = XEXP(address, 0);
    }
    return is_register(address, base) && GET_MODE(address) == DImode;
}

// Whether x is a push or adds a constant to rsp, and by how much it changes rsp.
bool moves_stack_pointer(const_rtx x, int64_t &change) {
    if (GET_CODE(x) == SET)
        return is_register(SET_DEST(x), RSP) && is_offset_from(SET_SRC(x), RSP, change);
    if (!MEM_P(x))
        return false;
    const_rtx address = XEXP(x, 0);
    if (GET_CODE(address) == PRE_MODIFY)
        return is_offset_from(XEXP(address, 1), RSP, change);
    change = -size_of(GET_MODE(x));
    return GET_CODE(address) == PRE_DEC && is_register(XEXP(address, 0), RSP);
}

bool is_spill(const_rtx mem) {
    return MEM_EXPR(mem) && MEM_EXPR(mem) == get_spill_slot_decl(false);
}

} // namespace

unsigned reserve_slots(function *fun) {
    int multiplies = 0;
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
        for (const rtx_insn *insn : working_insns(block))
            multiplies += has_multiply(insn);
    if (multiplies < multiplies_to_reserve)
        return 0;
    const_rtx address = XEXP(assign_stack_local(BLKmode, 8 * reserved_words, BITS_PER_WORD), 0);
    if (GET_CODE(address) == PLUS && XEXP(address, 0) == frame_pointer_rtx &&
        CONST_INT_P(XEXP(address, 1)))
        reserve = {DECL_UID(fun->decl), INTVAL(XEXP(address, 1))};
    return 0;
}

Gpr frame_base() {
    return frame_pointer_needed && !stack_realign_fp ? RBP : RSP;
}

int64_t arguments_offset() {
    return ix86_initial_elimination_offset(ARG_POINTER_REGNUM,
                                           static_cast<int>(regno_of(frame_base())));
}

Locals all_locals() {
    const Gpr base = frame_base();
    const int64_t size = get_frame_size().to_constant();
    const int64_t top =
        ix86_initial_elimination_offset(FRAME_POINTER_REGNUM, static_cast<int>(regno_of(base)));
    return {base, top - size, size, nullptr};
}

Frame::Frame()
    : locals(all_locals()), live_out(last_basic_block_for_fn(cfun)), accesses(live_out.size()) {
    understood = std::max(std::abs(locals.origin), locals.origin + locals.size) <= farthest_local;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        survey_block(block);
    if (understood)
        bitmap_copy(private_bytes, address_escapes ? spilled : accessed);
    if (understood && reserve.function == DECL_UID(cfun->decl)) {
        const auto first = static_cast<unsigned>(locals.size + reserve.offset);
        bitmap_set_range(private_bytes, first, 8 * reserved_words);
    }
    locals.private_bytes = private_bytes;
    solve_liveness();
}

// GCC addresses the frame from rsp only if pushes are undone within their block.
void Frame::survey_block(basic_block block) {
    std::vector<FrameAccess> &list = accesses[block->index];
    int64_t pushed = 0;
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn) {
        InsnFacts &facts = insns[insn] = {pushed, list.size()};
        if (NONDEBUG_INSN_P(insn))
            pushed -= survey_insn(insn, pushed);
        understood &= std::abs(pushed) <= farthest_local;
        facts.end_of_accesses = list.size();
        std::partition(list.begin() + static_cast<ptrdiff_t>(facts.first_access), list.end(),
                       [](const FrameAccess &access) { return !access.overwrites; });
    }
    if (pushed != 0 && EDGE_COUNT(block->succs) > 0)
        understood = false;
}

// Returns what the insn adds to the base register.
int64_t Frame::survey_insn(rtx_insn *insn, int64_t pushed) {
    const bool is_asm = asm_noperands(PATTERN(insn)) >= 0;
    const_rtx stored =
        !is_asm && GET_CODE(PATTERN(insn)) == SET ? SET_DEST(PATTERN(insn)) : nullptr;
    int64_t total_change = 0;
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX (iter, array, PATTERN(insn), NONCONST) {
        const_rtx x = *iter;
        int64_t change;
        if (locals.base == RSP && moves_stack_pointer(x, change)) {
            total_change += change;
            iter.skip_subrtxes();
        } else if (MEM_P(x)) {
            if (survey_access(x, x == stored, pushed, accesses[BLOCK_FOR_INSN(insn)->index])) {
                // An asm may take the address of its memory operand.
                address_escapes |= is_asm && !is_spill(x);
                iter.skip_subrtxes();
            }
        } else if (is_register(x, locals.base)) {
            address_escapes = true;
            understood &= !reg_set_p(x, PATTERN(insn));
        } else if (GET_RTX_CLASS(GET_CODE(x)) == RTX_AUTOINC) {
            understood &= !is_register(XEXP(x, 0), locals.base);
        }
    }
    return total_change;
}

// Returns whether the access has a known size and a constant offset from the base.
bool Frame::survey_access(const_rtx mem, bool overwrites, int64_t pushed,
                          std::vector<FrameAccess> &list) {
    const int size = size_of(GET_MODE(mem));
    int64_t offset;
    const bool direct = size > 0 && is_offset_from(XEXP(mem, 0), locals.base, offset);
    const int64_t first = direct ? offset - pushed - locals.origin : 0;
    if (!direct || first + size <= 0 || first >= locals.size) {
        understood &= !is_spill(mem);
    } else if (first < 0 || first + size > locals.size) {
        understood = false;
    } else {
        const FrameAccess access = {static_cast<unsigned>(first), static_cast<unsigned>(size),
                                    overwrites};
        list.push_back(access);
        bitmap_set_range(accessed, access.first, access.size);
        if (is_spill(mem))
            bitmap_set_range(spilled, access.first, access.size);
    }
    return direct;
}

// Before that access of the block.
void Frame::live_at(const_basic_block block, size_t access, bitmap live) const {
    const std::vector<FrameAccess> &list = accesses[block->index];
    bitmap_copy(live, const_cast<auto_bitmap &>(live_out[block->index]));
    for (size_t i = list.size(); i-- > access;)
        if (list[i].overwrites)
            bitmap_clear_range(live, list[i].first, list[i].size);
        else
            bitmap_set_range(live, list[i].first, list[i].size);
}

void Frame::solve_liveness() {
    for (bool changed = true; changed;) {
        changed = false;
        basic_block block;
        FOR_EACH_BB_REVERSE_FN (block, cfun) {
            auto_bitmap live;
            live_at(block, 0, live);
            edge incoming;
            edge_iterator iterator;
            FOR_EACH_EDGE (incoming, iterator, block->preds)
                changed |= bitmap_ior_into(live_out[incoming->src->index], live);
        }
    }
}

Locals Frame::locals_at(const rtx_insn *insn) const {
    Locals here = locals;
    here.origin += insns.at(insn).pushed;
    return here;
}

void Frame::live_after(const rtx_insn *insn, bitmap live) const {
    live_at(BLOCK_FOR_INSN(insn), insns.at(insn).end_of_accesses, live);
}

void Frame::live_before(const rtx_insn *insn, bitmap live) const {
    live_at(BLOCK_FOR_INSN(insn), insns.at(insn).first_access, live);
}

} // namespace dualcarry
