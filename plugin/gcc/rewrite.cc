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
#include "gcc/prepare/prepare.h"
#include "gcc/report.h"
#include "gcc/select/trial.h"

namespace dualcarry {
namespace {

class Verdict {
  public:
    void add_rewritten(const std::string &kind, Cost old_cost, Cost new_cost);
    void add_kept(const Request &request, const char *why);
    void add_loop(const LoopVerdict &loop);
    void report(tree fndecl, const std::string &obstacle, Page &page) const;

  private:
    std::string summary() const;

    std::vector<std::pair<std::string, int>> recognised; // Each kind of region, and how many.
    Cost before = {}, after = {};
    int rewritten = 0, kept = 0;
    std::string reason;    // That of the largest region kept.
    std::string loop_kept; // About the first such loop, with a separator in front.
    int largest_kept = -1, instructions_kept = 0;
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
    instructions_kept += request.original.instructions;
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
    text += figures;
    if (kept > 0)
        text += "; " + std::to_string(kept) + " of " + std::to_string(kept + rewritten) +
                " regions kept: " + reason;
    return text + loop_kept;
}

void Verdict::report(tree fndecl, const std::string &obstacle, Page &page) const {
    if (rewritten > 0) {
        const Gain gain = {before.instructions, instructions_kept, before.cycles, after.cycles, ""};
        const std::string objection = objection_to(gain);
        page.write(objection.empty(), objection.empty() ? summary() : objection);
        send_verdict(gain);
        report_rewritten(fndecl, summary().c_str());
        return;
    }
    std::string text = reason;
    if (kept == 0)
        text = obstacle.empty() ? "no 64x64-bit multiply is left after optimisation"
                                : "no 64x64-bit multiply could be lifted";
    if (!obstacle.empty())
        text += "; lifting stops at " + obstacle;
    text += loop_kept;
    page.write(false, text);
    send_verdict({0, instructions_kept, 0, 0, text});
    report_kept(fndecl, text.c_str());
}

void rewrite_function(tree fndecl) {
    const std::vector<LoopVerdict> loops = take_loop_verdicts();
    std::string fault = !loops.empty() && loops.back().is_fault ? loops.back().refusal : "";
    int number = 0;
    const Division division = divide_function([&](Request request) {
        const std::string dump_prefix = dump_stem_for(fndecl) + "." + std::to_string(++number);
        request.dump_prefix = options.dump_dir.empty() ? nullptr : dump_prefix.c_str();
        const Outcome outcome = rewrite_region(&request);
        if (outcome.dump_error)
            error_at(DECL_SOURCE_LOCATION(fndecl), "dualcarry: %s", outcome.dump_error);
        if (fault.empty() && workspace_fault(request.region->ws))
            fault = outcome.refusal;
        return outcome;
    });
    if (!fault.empty()) {
        write_page_of_kept(fndecl, fault);
        send_verdict({0, 0, 0, 0, fault});
        report_kept(fndecl, fault.c_str());
        return;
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
}

class RewritePass final : public rtl_opt_pass {
  public:
    explicit RewritePass(gcc::context *context)
        : rtl_opt_pass({RTL_PASS, "dualcarry", OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0},
                       context) {}

    bool gate(function *fun) override {
        return is_to_be_rewritten(fun->decl);
    }
    unsigned execute(function *fun) override {
        rewrite_function(fun->decl);
        return 0;
    }
};

} // namespace

opt_pass *make_rewrite_pass(gcc::context *context) {
    return new RewritePass(context);
}

} // namespace dualcarry
