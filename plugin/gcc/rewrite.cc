// Takes each region through the core and the commit, and hands the outcome to the report.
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
#include "gcc/report/report.h"
#include "gcc/select/judge.h"
#include "gcc/select/trial.h"

namespace dualcarry {
namespace {

void keep(tree fndecl, const std::string &reason, const std::string &page) {
    if (in_trial())
        note_refusal(reason, page);
    else
        report_kept(fndecl, reason, page);
}

void conclude(tree fndecl, const Tally &tally, Page &page) {
    if (in_trial())
        note_tally(tally);
    if (!tally.has_new_code())
        return keep(fndecl, tally.reason(), page.write_kept(tally.reason()));
    const std::string name =
        page.write_rewritten(forecast_text(fndecl) + tally.detail(), tally.reason());
    if (!in_trial())
        report_rewritten(fndecl, tally, name);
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
        keep(fndecl, fault, write_page_of_kept(fndecl, fault));
        return 0;
    }
    Exporter exporter(division);
    Tally tally(division);
    Page page(fndecl, division, tally.culprit);
    for (const LoopVerdict &loop : loops) {
        tally.add_loop(loop);
        if (loop.refusal.empty())
            exporter.offer_loop();
    }
    for (const Candidate &candidate : division.candidates) {
        const Outcome &outcome = candidate.outcome;
        const char *refusal = outcome.refusal ? outcome.refusal : bisection_refusal();
        if (!refusal)
            refusal = commit(candidate, *outcome.code);
        page.add_verdict(refusal, tally.is_for_overlap(candidate));
        tally.add_region(candidate, refusal);
        if (!refusal)
            exporter.offer(candidate);
    }
    conclude(fndecl, tally, page);
    return 0;
}

} // namespace

// Here registers are allocated and most double-word insns split, but the frame can still change.
void register_rewrite() {
    insert_step(RTL_PASS, "dualcarry_reserve", reserve_slots, PASS_POS_INSERT_BEFORE, "ira");
    insert_step(RTL_PASS, "dualcarry", rewrite_function, PASS_POS_INSERT_BEFORE,
                "pro_and_epilogue");
}

} // namespace dualcarry
