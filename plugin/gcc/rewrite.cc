// Takes each region through the core and the commit, and sums up the function for its one report.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/rewrite.h"

#include "gcc/commit/bisect.h"
#include "gcc/commit/commit.h"
#include "gcc/loops/loops.h"
#include "gcc/options.h"
#include "gcc/output/export.h"
#include "gcc/output/files.h"
#include "gcc/output/page.h"
#include "gcc/passes.h"
#include "gcc/report.h"
#include "gcc/select/judge.h"
#include "gcc/select/trial.h"

namespace dualcarry {
namespace {

void keep(tree fndecl, const std::string &reason) {
    if (in_trial())
        note_refusal(reason);
    else
        report_kept(fndecl, reason.c_str());
}

class Verdict {
  public:
    void add_rewritten(const std::string &kind, Cost old_cost, Cost new_cost);
    void add_kept(const Request &request, const char *why);
    void add_loop(const LoopVerdict &loop);
    void report(tree fndecl, const std::string &obstacle, Page &page) const;

  private:
    std::string summary() const;
    std::string parts_kept() const;

    std::vector<std::pair<std::string, int>> recognised; // Each kind of region, and how many.
    Cost before = {}, after = {};
    int rewritten = 0, kept = 0;
    std::string reason;    // That of the largest region kept.
    std::string loop_kept; // About the first such loop, with a separator in front.
    int largest_kept = -1;
};

void Verdict::add_rewritten(const std::string &kind, Cost old_cost, Cost new_cost) {
    rewritten++;
    const auto same = std::find_if(recognised.begin(), recognised.end(),
                                   [&](const auto &earlier) { return earlier.first == kind; });
    if (same == recognised.end())
        recognised.emplace_back(kind, 1);
    else
        same->second++;
    before.instructions += old_cost.instructions;
    before.cycles += old_cost.cycles;
    after.instructions += new_cost.instructions;
    after.cycles += new_cost.cycles;
}

void Verdict::add_kept(const Request &request, const char *why) {
    kept++;
    if (request.original.instructions > largest_kept) {
        largest_kept = request.original.instructions;
        reason = why;
    }
}

void Verdict::add_loop(const LoopVerdict &loop) {
    if (loop.refusal.empty())
        add_rewritten(loop.recognised, loop.before, loop.after);
    else if (loop_kept.empty())
        loop_kept = "; " + loop.refusal;
}

std::string Verdict::summary() const {
    char figures[128];
    snprintf(figures, sizeof figures, "; %d -> %d instructions, %.0f -> %.0f cycles predicted",
             before.instructions, after.instructions, before.cycles, after.cycles);
    std::string text;
    for (const auto &[kind, count] : recognised)
        text += (text.empty() ? "" : ", then ") + kind +
                (count > 1 ? " (" + std::to_string(count) + " times)" : "");
    return text + figures + parts_kept();
}

std::string Verdict::parts_kept() const {
    if (kept == 0)
        return loop_kept;
    return "; " + std::to_string(kept) + " of " + std::to_string(kept + rewritten) +
           " regions kept: " + reason + loop_kept;
}

void Verdict::report(tree fndecl, const std::string &obstacle, Page &page) const {
    if (rewritten > 0) {
        page.write(true, summary());
        if (in_trial())
            note_parts_kept(parts_kept());
        else
            report_rewritten(fndecl, summary().c_str());
        return;
    }
    std::string text = reason;
    if (kept == 0)
        text = obstacle.empty() ? "no 64x64-bit multiply or carry chain is left after optimisation"
                                : "no 64x64-bit multiply or carry chain could be lifted";
    if (!obstacle.empty())
        text += "; lifting stops at " + obstacle;
    text += loop_kept;
    page.write(false, text);
    keep(fndecl, text);
}

unsigned rewrite_function(function *fun) {
    tree fndecl = fun->decl;
    const std::vector<LoopVerdict> loops = take_loop_verdicts();
    std::string fault = !loops.empty() && loops.back().is_fault ? loops.back().refusal : "";
    int number = 0;
    const Division division = divide_function([&](Request request) {
        const std::string dump_prefix = dump_stem_for(fndecl) + "." + std::to_string(++number);
        request.dump_prefix = options.dump_dir.empty() ? nullptr : dump_prefix.c_str();
        request.memo = shared_memo();
        const Outcome outcome = rewrite_region(&request);
        if (outcome.dump_error)
            error_at(DECL_SOURCE_LOCATION(fndecl), "dualcarry: %s", outcome.dump_error);
        if (fault.empty() && workspace_fault(request.region->ws))
            fault = outcome.refusal;
        return outcome;
    });
    if (!fault.empty()) {
        write_page_of_kept(fndecl, fault);
        keep(fndecl, fault);
        return 0;
    }
    Exporter exporter(division);
    Page page(fndecl, division);
    Verdict verdict;
    for (const LoopVerdict &loop : loops) {
        verdict.add_loop(loop);
        if (loop.refusal.empty())
            exporter.offer_loop();
    }
    for (const Candidate &candidate : division.candidates) {
        const Request &request = candidate.request;
        const Outcome &outcome = candidate.outcome;
        const char *refusal = outcome.refusal ? outcome.refusal : bisection_refusal();
        if (!refusal)
            refusal = commit(candidate, *outcome.code);
        page.add_refusal(refusal);
        if (refusal) {
            verdict.add_kept(request, refusal);
        } else {
            verdict.add_rewritten(outcome.recognised, request.original, outcome.cost);
            exporter.offer(candidate);
        }
    }
    verdict.report(fndecl, division.obstacle, page);
    return 0;
}

} // namespace

// Here registers are allocated and most double-word insns split, but the frame can still change.
void register_rewrite() {
    insert_step(RTL_PASS, "*dualcarry_reserve", reserve_slots, PASS_POS_INSERT_BEFORE, "ira");
    insert_step(RTL_PASS, "dualcarry", rewrite_function, PASS_POS_INSERT_BEFORE,
                "pro_and_epilogue");
}

} // namespace dualcarry
