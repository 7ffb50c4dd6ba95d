// A run is lifted once to find where it ends, and again to that end.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/regions-lift.h"

#include "gcc/lift/effects.h"
#include "gcc/lift/lift.h"
#include "gcc/loops/loops.h"
#include "gcc/options.h"
#include "gcc/tuning.h"

namespace dualcarry {
namespace {

constexpr int most_new_slots = 1024;

// What it costs to leave a diamond's likeliest way, on about every supported processor.
constexpr double misprediction_cycles = 15;
constexpr double insns_per_cycle = 3;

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

void note_obstacle(const char *what, const rtx_insn *insn, Division &notes) {
    if (dump_file) {
        fprintf(dump_file, "Lifting stops at %s:\n", what);
        print_rtl_single(dump_file, insn);
    }
    if (JUMP_P(insn) || is_rewritten_loop(insn))
        return;
    notes.stops.push_back({what, insn});
    if (!notes.obstacle.empty())
        return;
    notes.obstacle = what;
    if (INSN_HAS_LOCATION(insn))
        notes.obstacle += " on line " + std::to_string(insn_line(insn));
}

std::vector<CutPoint> lift_steps(Lifter &lifter, RtlSteps::const_iterator start,
                                 RtlSteps::const_iterator limit, Division &notes) {
    std::vector<CutPoint> cut_points;
    for (auto step = start; step != limit; ++step) {
        if (const char *what = lifter.lift(*step)) {
            note_obstacle(what, step->insn, notes);
            break;
        }
        if (!TEST_HARD_REG_BIT(step->live_after, FLAGS_REG) &&
            !lifter.wrote_vector_in(step->live_after))
            cut_points.push_back({static_cast<int>(step + 1 - start), lifter.region->nodes.count});
    }
    return cut_points;
}

// Carries that are spelled as comparisons show only once the region is simplified.
bool is_of_interest(const Lifter &lifter) {
    constexpr int least_additions = 4;
    return lifter.has_multiply || ir_works_on_limbs(lifter.region) ||
           ir_statistics(lifter.region).additions >= least_additions;
}

Cost original_cost(const Run &run, GprSet live, int saved) {
    std::vector<rtx_insn *> insns;
    double detours = 0;
    for (auto step = run.start; step != run.end; ++step) {
        if (!step->is_diamond()) {
            insns.push_back(step->insn);
            continue;
        }
        const size_t before = insns.size();
        const double chance = std::min(0.5, follow_likeliest_way(step->diamond, insns));
        const size_t skipped = insns_in(step->diamond) - (insns.size() - before);
        detours += chance * (misprediction_cycles + static_cast<double>(skipped) / insns_per_cycle);
    }
    Cost cost = cost_of_insns(run.candidate.workspace.get(), current_cpu(), insns, live, saved);
    cost.cycles += detours;
    return cost;
}

// Completes a candidate whose target's registers have been chosen.
void finish(Run &run, Lifter &lifter, int saved) {
    Candidate &candidate = run.candidate;
    Request &request = candidate.request;
    const GprSet live = gprs_in(run.end[-1].live_after);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (gpr_in(live & request.target.usable, gpr))
            lifter.region->outputs[gpr] = lifter.register_value(gpr);
    lifter.memory.declare_distinct_groups();

    request.region = lifter.region;
    request.target.has_pool = !is_large_code_model();
    request.effort = options.effort;
    request.is_whole_body = candidate.is_whole_body;
    request.original = original_cost(run, live, saved);
    candidate.first = run.start->insn;
    candidate.last = run.end[-1].insn;
    candidate.multiplies = lifter.has_multiply;
    candidate.symbols = lifter.memory.symbols;
    for (auto step = run.start; step != run.end; ++step) {
        candidate.insns.push_back(step->insn);
        if (step->is_diamond())
            candidate.diamonds.push_back(step->diamond);
        for (basic_block arm : step->diamond.arms)
            for (rtx_insn *insn : working_insns(arm))
                candidate.insns.push_back(insn);
    }
}

bool frame_can_be_replaced(const StepSequence &sequence) {
    const_basic_block exit = EXIT_BLOCK_PTR_FOR_FN(cfun);
    return n_basic_blocks_for_fn(cfun) == NUM_FIXED_BLOCKS + sequence.blocks &&
           single_pred_p(exit) && single_succ_p(single_pred(exit)) && !crtl->stack_realign_needed &&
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

void lift_part(const Frame &frame, Run &run) {
    Candidate &candidate = run.candidate;
    const Locals locals = frame.locals_at(run.start->insn);
    Lifter lifter(candidate.workspace.get(), locals, available_registers());
    Division none;
    run.cut_points = lift_steps(lifter, run.start, run.end, none);
    gcc_assert(run.start + run.cut_points.back().next == run.end);
    if (!is_of_interest(lifter))
        return;

    auto_bitmap live_in;
    auto_bitmap live_out;
    const RtlStep &last = run.end[-1];
    frame.live_before(run.start->insn, live_in);
    if (last.is_diamond())
        frame.live_before(BB_HEAD(last.diamond.join), live_out);
    else
        frame.live_after(last.insn, live_out);
    lifter.memory.write_back(live_out);
    candidate.slot_offsets = free_words(locals, live_in, live_out);
    candidate.request.target = {available_registers(),
                                0,
                                static_cast<int>(candidate.slot_offsets.size()),
                                false,
                                current_cpu(),
                                current_sets()};
    finish(run, lifter, 0);
}

} // namespace

bool lift_whole_body(const StepSequence &sequence, Run &run) {
    if (!frame_can_be_replaced(sequence))
        return false;
    Candidate &candidate = run.candidate;
    Lifter lifter(candidate.workspace.get(), all_locals(), unreserved_registers());
    Division notes;
    run.start = sequence.steps.begin();
    run.end = sequence.steps.end();
    run.cut_points = lift_steps(lifter, run.start, run.end, notes);
    if (!is_of_interest(lifter) || run.cut_points.empty() ||
        run.start + run.cut_points.back().next != run.end)
        return false;

    candidate.is_whole_body = true;
    candidate.request.target = {unreserved_registers(), callee_saved_registers(),
                                most_new_slots,         false,
                                current_cpu(),          current_sets()};
    finish(run, lifter, popcount_hwi(saved_registers()));
    return only_addresses_arguments(lifter.region);
}

Run lift_longest_run(const Frame &frame, RtlSteps::const_iterator start,
                     RtlSteps::const_iterator limit, Division &notes) {
    Run run = {start, start, {}, {}, {}};
    if (TEST_HARD_REG_BIT(start->live_before, FLAGS_REG))
        return run;
    const OwnedWorkspace scratch = make_workspace();
    Lifter scout(scratch.get(), frame.locals_at(start->insn), available_registers());
    const std::vector<CutPoint> cut_points = lift_steps(scout, start, limit, notes);
    if (cut_points.empty())
        return run;
    run.end = start + cut_points.back().next;
    if (is_of_interest(scout))
        lift_part(frame, run);
    return run;
}

} // namespace dualcarry
