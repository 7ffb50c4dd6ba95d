// Nothing here may change the function's code: a dump shows the compilation that would have been.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/page.h"

#include "gcc/options.h"
#include "gcc/output/files.h"
#include "gcc/output/page-assembly.h"
#include "gcc/report/remedies.h"
#include "gcc/select/names.h"
#include "gcc/tuning.h"

namespace dualcarry {
namespace {

unsigned loops_owner; // A DECL_UID.

PageContents &loops() {
    static PageContents waiting;
    return waiting;
}

// The loop's own workspace ends with its rewrite.
void describe_main_block(Workspace *ws, const LoopOutcome &outcome, PageRegion &region) {
    const Block *block = loop_main_block(outcome.code);
    Code *code = NEW(ws, Code);
    *code = block->code;
    code->instructions.at = NEW_ARRAY(ws, Instruction, code->instructions.count);
    std::copy_n(block->code.instructions.at, code->instructions.count, code->instructions.at);

    region.recognised = workspace_format(ws, "%s loop", outcome.recognised);
    region.before = outcome.before;
    region.after = outcome.after;
    region.code = code;
    region.trips = block->trips;
    region.target.usable = loop_code_mentioned(outcome.code);
    region.results = gpr_bit(COUNTER);
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (loop_has_variable(&outcome.loop, variable))
            region.results |= gpr_bit(outcome.code->setting.home[variable]);
}

} // namespace

void add_loop_to_page(location_t location, const LoopOutcome *outcome, const std::string &refusal) {
    if (options.dump_dir.empty())
        return;
    if (loops_owner != DECL_UID(current_function_decl))
        loops() = {};
    loops_owner = DECL_UID(current_function_decl);
    Workspace *ws = loops().workspace.get();
    loops().excerpts.add_location(current_function_decl, location);

    PageRegion region = {};
    region.place = place_of(location);
    region.refusal = refusal.empty() ? nullptr : workspace_format(ws, "%s", refusal.c_str());
    region.target.cpu = current_cpu();
    if (outcome && outcome->code)
        describe_main_block(ws, *outcome, region);
    loops().regions.push_back(region);
}

Page::Page(tree function, const Division &parts, Culprit blamed)
    : fndecl(function), culprit(std::move(blamed)) {
    if (options.dump_dir.empty())
        return;
    if (loops_owner == DECL_UID(fndecl))
        contents = std::exchange(loops(), {});
    next_region = contents.regions.size();
    contents.excerpts.add_function(fndecl);
    contents.excerpts.add_location(fndecl, culprit.location);
    for (const Candidate &candidate : parts.candidates)
        contents.regions.push_back(describe(candidate));
}

PageRegion Page::describe(const Candidate &candidate) {
    PageRegion region = {};
    std::vector<PageLine> lines;
    location_t location = DECL_SOURCE_LOCATION(fndecl);
    for (rtx_insn *insn : candidate.insns) {
        if (!NONDEBUG_INSN_P(insn))
            continue;
        if (INSN_HAS_LOCATION(insn))
            location = INSN_LOCATION(insn);
        const SourcePlace outermost = contents.excerpts.add_location(fndecl, location);
        // Copies of the arguments come first, and have the line of the definition.
        if (!region.place.file || region.place.line == DECL_SOURCE_LINE(fndecl))
            region.place = outermost;
        for (const std::string &text : assembly_of(insn))
            lines.push_back({workspace_format(contents.workspace.get(), "%s", text.c_str()),
                             place_of(location)});
    }
    const Outcome &outcome = candidate.outcome;
    region.recognised = outcome.recognised;
    region.before = candidate.request.original;
    region.after = outcome.cost;
    region.code = outcome.draft;
    region.origins = outcome.sums ? outcome.sums->region : nullptr;
    region.target = candidate.request.target;
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (candidate.request.region->outputs[gpr] != NO_VALUE)
            region.results |= gpr_bit(gpr);
    region.gcc_code = lines_in(contents.workspace.get(), lines);
    return region;
}

void Page::add_verdict(const char *refusal, bool is_for_overlap) {
    if (options.dump_dir.empty())
        return;
    PageRegion &region = contents.regions.at(next_region++);
    region.refusal = refusal;
    region.is_for_overlap = is_for_overlap;
}

std::string Page::write_rewritten(const std::string &summary, const std::string &reason_for_rest) {
    return write(true, summary + (reason_for_rest.empty()
                                      ? ""
                                      : " Partly kept: " + miss_for(reason_for_rest).text() + "."));
}

std::string Page::write_kept(const std::string &reason) {
    return write(false, miss_for(reason).text());
}

std::string Page::write(bool is_rewritten, const std::string &verdict) {
    if (options.dump_dir.empty())
        return "";
    const std::string name = display_name(fndecl);
    FunctionPage page = {};
    page.name = name.c_str();
    page.definition = place_of(DECL_SOURCE_LOCATION(fndecl));
    page.is_rewritten = is_rewritten;
    page.verdict = verdict.c_str();
    page.obstacle = culprit.clause.c_str();
    page.obstacle_place = place_of(culprit.location);
    page.source = contents.excerpts.read(contents.workspace.get());
    page.regions = contents.regions.data();
    page.region_count = static_cast<int>(contents.regions.size());
    const std::string path = dump_stem_for(fndecl) + ".html";
    write_file(fndecl, path, [&](FILE *out) { print_page(contents.workspace.get(), &page, out); });
    return lbasename(path.c_str());
}

std::string write_page_of_kept(tree fndecl, const std::string &reason) {
    return Page(fndecl, {}, {}).write_kept(reason);
}

} // namespace dualcarry
