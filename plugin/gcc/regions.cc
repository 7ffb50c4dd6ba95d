// Finds where regions end by lifting until an obstacle, then works out what their code may use.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/regions.h"

#include "gcc/effects.h"
#include "gcc/lift.h"
#include "gcc/loops.h"
#include "gcc/options.h"
#include "gcc/tuning.h"

namespace dualcarry {
namespace {

constexpr int most_new_slots = 1024;

struct Step {
    rtx_insn *insn;
    HARD_REG_SET live_before, live_after;
};
using Steps = std::vector<Step>;

// A bare USE or CLOBBER of a register only informs the liveness analysis.
bool does_work(const rtx_insn *insn) {
    if (!NONDEBUG_INSN_P(insn))
        return false;
    const_rtx pattern = PATTERN(insn);
    return (GET_CODE(pattern) != USE && GET_CODE(pattern) != CLOBBER) || !REG_P(XEXP(pattern, 0));
}

Steps steps_of(basic_block block) {
    Steps steps;
    auto_bitmap live;
    bitmap_copy(live, DF_LR_OUT(block));
    df_simulate_initialize_backwards(block, live);
    rtx_insn *insn;
    FOR_BB_INSNS_REVERSE (block, insn) {
        Step step = {insn, {}, {}};
        REG_SET_TO_HARD_REG_SET(step.live_after, live);
        df_simulate_one_insn_backwards(block, insn, live);
        REG_SET_TO_HARD_REG_SET(step.live_before, live);
        if (does_work(insn))
            steps.push_back(step);
    }
    std::reverse(steps.begin(), steps.end());
    return steps;
}

template <typename Predicate> GprSet gprs_where(Predicate holds) {
    GprSet set = 0;
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (holds(regno_of(gpr)))
            set |= gpr_bit(gpr);
    return set;
}

GprSet unreserved_registers() {
    return gprs_where([](unsigned regno) {
        return !fixed_regs[regno] && !global_regs[regno] &&
               !(regno == HARD_FRAME_POINTER_REGNUM && frame_pointer_needed);
    });
}

GprSet callee_saved_registers() {
    return unreserved_registers() & gprs_where([](unsigned regno) {
               return saves_every_register(cfun) || !crtl->abi->clobbers_full_reg_p(regno);
           });
}

GprSet saved_registers() {
    return callee_saved_registers() & gprs_where(df_regs_ever_live_p);
}

// What code may write if the prologue is to stay as it is.
GprSet available_registers() {
    return (unreserved_registers() & ~callee_saved_registers()) | saved_registers();
}

bool can_end_after(const Lifter &lifter, const Step &step) {
    return !TEST_HARD_REG_BIT(step.live_after, FLAGS_REG) &&
           !lifter.wrote_vector_in(step.live_after);
}

// Completes a candidate whose target's registers have been chosen.
void finish(Candidate &candidate, Lifter &lifter, const Steps &steps, int saved) {
    Request &request = candidate.request;
    const GprSet live = gprs_in(steps.back().live_after);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (gpr_in(live & request.target.usable, gpr))
            lifter.region->outputs[gpr] = lifter.register_value(gpr);
    lifter.memory.declare_distinct_groups();

    std::vector<rtx_insn *> insns;
    for (const Step &step : steps)
        insns.push_back(step.insn);
    request.region = lifter.region;
    request.target.has_pool = ix86_cmodel != CM_LARGE && ix86_cmodel != CM_LARGE_PIC;
    request.effort = options.effort;
    request.original =
        cost_of_insns(candidate.workspace.get(), request.target.cpu, insns, live, saved);
    candidate.first = insns.front();
    candidate.last = insns.back();
    candidate.symbols = lifter.memory.symbols;
}

bool frame_can_be_replaced() {
    return n_basic_blocks_for_fn(cfun) == NUM_FIXED_BLOCKS + 1 &&
           EDGE_COUNT(EXIT_BLOCK_PTR_FOR_FN(cfun)->preds) == 1 &&
           single_succ_p(ENTRY_BLOCK_PTR_FOR_FN(cfun)->next_bb) && !crtl->stack_realign_needed &&
           !crtl->drap_reg && !cfun->stdarg && !cfun->calls_alloca && !crtl->accesses_prior_frames;
}

// Whether the old frame can go: nothing depends on its place but accesses to stack arguments.
bool only_addresses_arguments(const Region *region) {
    const auto is_frame_register = [&](Value value) {
        const Node *node = ir_node(region, value);
        return node->op == IR_INPUT &&
               (node->imm == RSP || node->imm == static_cast<uint64_t>(frame_base()));
    };
    for (const Value output : region->outputs)
        if (output != NO_VALUE && is_frame_register(output))
            return false;

    const bool *live = ir_live_values(region);
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        for (int i = 0; live[value] && i < ir_ops[node->op].operands; i++) {
            if (!is_frame_register(node->in[i]))
                continue;
            if (!ir_is_access(node) || i != 0 ||
                ir_node(region, node->in[0])->imm != static_cast<uint64_t>(frame_base()) ||
                static_cast<int64_t>(node->imm) < arguments_offset())
                return false;
        }
    }
    return true;
}

bool lift_whole_body(Candidate &candidate) {
    if (!frame_can_be_replaced())
        return false;
    const Steps steps = steps_of(ENTRY_BLOCK_PTR_FOR_FN(cfun)->next_bb);
    Lifter lifter(candidate.workspace.get(), all_locals(), unreserved_registers());
    for (const Step &step : steps)
        if (lifter.lift(step.insn))
            return false;
    if (!lifter.has_multiply || !can_end_after(lifter, steps.back()))
        return false;

    candidate.is_whole_body = true;
    candidate.request.target = {unreserved_registers(), callee_saved_registers(), most_new_slots,
                                false, current_cpu()};
    finish(candidate, lifter, steps, popcount_hwi(saved_registers()));
    return only_addresses_arguments(lifter.region);
}

// The private words that hold nothing at either end of a region, and so are free within it.
std::vector<int64_t> free_words(const Locals &locals, const_bitmap live_in, const_bitmap live_out) {
    auto_bitmap free_bytes;
    bitmap_and_compl(free_bytes, locals.private_bytes, live_in);
    bitmap_and_compl_into(free_bytes, live_out);

    std::vector<int64_t> offsets;
    unsigned byte;
    bitmap_iterator iterator;
    EXECUTE_IF_SET_IN_BITMAP(free_bytes, 0, byte, iterator) {
        bool is_free = (locals.size - byte) % 8 == 0;
        for (unsigned i = 1; i < 8; i++)
            is_free = is_free && bitmap_bit_p(free_bytes, static_cast<int>(byte + i));
        if (is_free)
            offsets.push_back(locals.origin + byte);
    }
    return offsets;
}

void lift_part(const Frame &frame, const Steps &steps, Division &division) {
    Candidate candidate;
    const Locals locals = frame.locals_at(steps.front().insn);
    Lifter lifter(candidate.workspace.get(), locals, available_registers());
    for (const Step &step : steps)
        if (lifter.lift(step.insn))
            gcc_unreachable();
    if (!lifter.has_multiply)
        return;

    auto_bitmap live_in;
    auto_bitmap live_out;
    frame.live_before(steps.front().insn, live_in);
    frame.live_after(steps.back().insn, live_out);
    lifter.memory.write_back(live_out);
    candidate.slot_offsets = free_words(locals, live_in, live_out);
    candidate.request.target = {available_registers(), 0,
                                static_cast<int>(candidate.slot_offsets.size()), false,
                                current_cpu()};
    finish(candidate, lifter, steps, 0);
    division.candidates.push_back(std::move(candidate));
}

void note_obstacle(const char *obstacle, const rtx_insn *insn, Division &division) {
    if (dump_file) {
        fprintf(dump_file, "Lifting stops at %s:\n", obstacle);
        print_rtl_single(dump_file, insn);
    }
    if (!division.obstacle.empty() || JUMP_P(insn) || is_rewritten_loop(insn))
        return;
    division.obstacle = obstacle;
    division.obstacle_location = INSN_LOCATION(insn);
    if (INSN_HAS_LOCATION(insn))
        division.obstacle += " on line " + std::to_string(insn_line(insn));
}

// The end of the longest region that starts at `start`, which is `start` if there is none.
Steps::const_iterator end_of_region(const Frame &frame, Steps::const_iterator start,
                                    Steps::const_iterator limit, Division &division) {
    auto end = start;
    if (TEST_HARD_REG_BIT(start->live_before, FLAGS_REG))
        return end;
    const OwnedWorkspace scratch = make_workspace();
    Lifter lifter(scratch.get(), frame.locals_at(start->insn), available_registers());
    for (auto step = start; step != limit; ++step) {
        if (const char *obstacle = lifter.lift(step->insn)) {
            note_obstacle(obstacle, step->insn, division);
            break;
        }
        if (can_end_after(lifter, *step))
            end = step + 1;
    }
    return end;
}

void divide_block(const Frame &frame, basic_block block, Division &division) {
    const Steps steps = steps_of(block);
    for (auto start = steps.begin(); start != steps.end();) {
        const auto end = end_of_region(frame, start, steps.end(), division);
        if (end != start)
            lift_part(frame, Steps(start, end), division);
        start = std::max(end, start + 1);
    }
}

} // namespace

Division divide_function() {
    Division division;
    // These return to the function along edges that liveness does not know.
    if (cfun->calls_setjmp || cfun->has_nonlocal_label || crtl->calls_eh_return) {
        division.obstacle = "setjmp or a non-local jump";
        return division;
    }

    df_analyze();
    Candidate whole;
    if (lift_whole_body(whole)) {
        if (dump_file)
            fputs("The whole body is one region.\n", dump_file);
        division.candidates.push_back(std::move(whole));
        return division;
    }
    const Frame frame;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        divide_block(frame, block, division);
    return division;
}

} // namespace dualcarry
