// Takes one loop at a time through lifting, the core and the commit, and has GCC analyse the
// function afresh after each that changes.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/loops/loops.h"

#include "gcc/commit/bisect.h"
#include "gcc/loops/commit.h"
#include "gcc/nests/nests.h"
#include "gcc/options.h"
#include "gcc/output/files.h"
#include "gcc/output/page.h"
#include "gcc/passes.h"
#include "gcc/prepare/trips.h"
#include "gcc/prepare/written-rows.h"
#include "gcc/report/blame.h"
#include "gcc/select/length.h"
#include "gcc/select/multiplies.h"
#include "gcc/tuning.h"

namespace dualcarry {
namespace {

// GCC analyses the whole function again after each.
constexpr int most_loops = 256;

std::vector<LoopVerdict> verdicts;

// An innermost loop.
struct Prospect {
    int number;
    location_t place = UNKNOWN_LOCATION; // That a report gives for it.
    bool multiplies = false;             // Only then is the user told that it was kept,
    bool holds_row = false;              // unless its trip is for a region to serve.
};

// The last comes first. A remainder loop should follow its main loop, whose carry is then known.
std::vector<Prospect> find_prospects(function *fun) {
    std::vector<Prospect> found;
    std::map<int, size_t> indices;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        class loop *around = block->loop_father;
        if (!loop_outer(around) || around->inner)
            continue;
        if (indices.emplace(around->num, found.size()).second)
            found.push_back({around->num});
        Prospect &prospect = found[indices[around->num]];
        for (const gimple *stmt : statements_of(block)) {
            const bool leaves =
                gimple_code(stmt) == GIMPLE_COND && loop_exits_from_bb_p(around, block);
            if (gimple_has_location(stmt) && (leaves || prospect.place == UNKNOWN_LOCATION))
                prospect.place = gimple_location(stmt);
            prospect.multiplies |= may_multiply_words(stmt);
        }
        prospect.holds_row |= has_written_out_row(statements_of(block));
    }
    std::reverse(found.begin(), found.end());
    return found;
}

// The function may yet need rbp for its frame, and one more register to realign its stack.
int registers_for_an_asm() {
    int count = -1;
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        count += gpr != RBP && !fixed_regs[regno_of(gpr)];
    return count;
}

const char *obstacle_in_function() {
    if (sanitize_flags_p(SANITIZE_ADDRESS | SANITIZE_HWADDRESS | SANITIZE_THREAD))
        return "a sanitizer must see its accesses";
    if (fixed_regs[DX_REG] || fixed_regs[CX_REG])
        return "rdx or rcx is reserved";
    return cfun->calls_setjmp || cfun->has_nonlocal_label ? "of setjmp or a non-local jump"
                                                          : nullptr;
}

// That repay the new code's set-up.
uint64_t fewest_trips(const LoopOutcome &outcome) {
    const double gain = (outcome.before.cycles - outcome.after.cycles) / TYPICAL_PRODUCTS;
    int products = 1;
    while (products < PRODUCTS_OF_LONG_ROW && products * gain < CYCLES_TO_START_ROW)
        products++;
    return (products - 1) / outcome.products + 1;
}

class LoopRewriter {
  public:
    // Returns whether the function has changed.
    bool rewrite(class loop *innermost, const Prospect &prospect);

  private:
    void write_dumps(const LoopRequest &request, const LoopOutcome &outcome);

    int tried = 0, dumped = 0;
};

void LoopRewriter::write_dumps(const LoopRequest &request, const LoopOutcome &outcome) {
    tree fndecl = current_function_decl;
    const std::string stem = dump_stem_for(fndecl) + ".loop" + std::to_string(++dumped);
    write_file(fndecl, stem + ".lifted.ir", [&](FILE *out) { loop_print(&request.loop, out); });
    if (outcome.loop.body)
        write_file(fndecl, stem + ".simplified.ir",
                   [&](FILE *out) { loop_print(&outcome.loop, out); });
    if (outcome.code)
        write_file(fndecl, stem + ".listing",
                   [&](FILE *out) { print_loop_listing(&outcome, out); });
}

bool LoopRewriter::rewrite(class loop *innermost, const Prospect &prospect) {
    const location_t place = prospect.place;
    const auto keep = [&](const std::string &why, const LoopOutcome *unused = nullptr) {
        if (!prospect.multiplies || prospect.holds_row)
            return false;
        const std::string refusal = reason_for_loop(innermost, place, why);
        add_loop_to_page(place, unused, refusal);
        verdicts.push_back({refusal, "", {}, {}});
        return false;
    };
    if (!verdicts.empty() && verdicts.back().is_fault)
        return false;
    if (++tried > most_loops)
        return keep("the function has spent its budget of compile time");
    Shape shape;
    if (const char *obstacle = obstacle_in_function())
        return keep(obstacle);
    if (const char *obstacle = shape.analyse(innermost))
        return keep(obstacle);
    const OwnedWorkspace workspace = make_workspace();
    LoopLifter lifter(workspace.get(), shape);
    if (const char *obstacle = lifter.lift())
        return keep(std::string("it has ") + obstacle);

    const LoopRequest request = {lifter.lifted.loop, registers_for_an_asm(), current_cpu(),
                                 optimize_function_for_size_p(cfun) != 0, current_sets()};
    const LoopOutcome outcome = compile_loop(&request);
    if (!options.dump_dir.empty() && !outcome.is_for_regions)
        write_dumps(request, outcome);
    if (const char *fault = workspace_fault(workspace.get())) {
        verdicts.push_back({fault, "", {}, {}, true});
        return false;
    }
    if (outcome.refusal)
        return !outcome.is_for_regions && keep(outcome.refusal, &outcome);
    if (const char *refusal = bisection_refusal())
        return keep(refusal, &outcome);

    add_loop_to_page(place, &outcome, "");
    // Where short and long rows take turns, a second loop for the short costs more than it saves.
    if (!request.is_compact && !has_adopted_length(current_function_decl))
        shape.require_trips(shape.length_follows_outer_loop() ? 1 : fewest_trips(outcome));
    commit_loop(shape, lifter.lifted, outcome, request.is_compact);
    verdicts.push_back(
        {"", std::string(outcome.recognised) + " loop", outcome.before, outcome.after});
    return true;
}

// Goes on until one has changed.
void rewrite_next_loop(function *fun, LoopRewriter &rewriter, std::vector<Prospect> &waiting) {
    bool changed = false;
    for (const LoopAnalysis analysis; !changed && !waiting.empty(); waiting.pop_back()) {
        class loop *next = get_loop(fun, waiting.back().number);
        changed = next && !next->inner && rewriter.rewrite(next, waiting.back());
    }
    if (changed) {
        update_ssa(TODO_update_ssa_only_virtuals);
        cleanup_tree_cfg();
    }
}

unsigned rewrite_loops(function *fun) {
    verdicts.clear();
    LoopRewriter rewriter;
    std::vector<Prospect> waiting = find_prospects(fun);
    if (!obstacle_in_function() && current_sets() == SETS_ADX)
        verdicts = join_nests(fun);
    while (!waiting.empty())
        rewrite_next_loop(fun, rewriter, waiting);
    return TODO_cleanup_cfg | TODO_update_ssa;
}

} // namespace

// Invariant loads have left the loops by now. PRE has not yet turned loads into phis, and no loop
// has been peeled, unrolled or vectorised.
void register_loops() {
    insert_step(GIMPLE_PASS, "dualcarry_loops", rewrite_loops, PASS_POS_INSERT_BEFORE, "pre");
}

bool is_rewritten_loop(const rtx_insn *insn) {
    const_rtx statement = extract_asm_operands(PATTERN(insn));
    return statement && strstr(ASM_OPERANDS_TEMPLATE(statement), LOOP_COMMENT);
}

bool is_rewritten_loop(const gimple *stmt) {
    const auto *statement = dyn_cast<const gasm *>(stmt);
    return statement && strstr(gimple_asm_string(statement), LOOP_COMMENT);
}

std::vector<LoopVerdict> take_loop_verdicts() {
    return std::exchange(verdicts, {});
}

} // namespace dualcarry
