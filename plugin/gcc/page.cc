// Nothing here may change the function's code: a dump shows the compilation that would have been.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/page.h"

#include "gcc/files.h"
#include "gcc/options.h"
#include "gcc/page-assembly.h"
#include "gcc/report.h"

namespace dualcarry {

Page::Page(tree function, const Division &parts) : fndecl(function), division(parts) {
    if (options.dump_dir.empty())
        return;
    excerpts.add_function(fndecl);
    excerpts.add_location(fndecl, division.obstacle_location);
    for (const Candidate &candidate : division.candidates)
        regions.push_back(describe(candidate));
}

PageRegion Page::describe(const Candidate &candidate) {
    PageRegion region = {};
    std::vector<PageLine> lines;
    location_t location = DECL_SOURCE_LOCATION(fndecl);
    for (rtx_insn *insn = candidate.first; insn != NEXT_INSN(candidate.last);
         insn = NEXT_INSN(insn)) {
        if (!NONDEBUG_INSN_P(insn))
            continue;
        if (INSN_HAS_LOCATION(insn))
            location = INSN_LOCATION(insn);
        const SourcePlace outermost = excerpts.add_location(fndecl, location);
        // Copies of the arguments come first, and have the line of the definition.
        if (!region.place.file || region.place.line == DECL_SOURCE_LINE(fndecl))
            region.place = outermost;
        for (const std::string &text : assembly_of(insn))
            lines.push_back(
                {workspace_format(workspace.get(), "%s", text.c_str()), place_of(location)});
    }
    region.request = candidate.request;
    region.gcc_code = lines_in(workspace.get(), lines);
    return region;
}

void Page::add_outcome(const Outcome &outcome, const char *refusal) {
    if (options.dump_dir.empty())
        return;
    regions.at(outcomes).outcome = outcome;
    regions.at(outcomes++).refusal = refusal;
}

void Page::write(bool is_rewritten, const std::string &verdict) {
    if (options.dump_dir.empty())
        return;
    const std::string name = display_name(fndecl);
    FunctionPage page = {};
    page.name = name.c_str();
    page.definition = place_of(DECL_SOURCE_LOCATION(fndecl));
    page.is_rewritten = is_rewritten;
    page.verdict = verdict.c_str();
    page.obstacle = division.obstacle.c_str();
    page.obstacle_place = place_of(division.obstacle_location);
    page.source = excerpts.read(workspace.get());
    page.regions = regions.data();
    page.region_count = static_cast<int>(regions.size());
    write_file(fndecl, dump_stem_for(fndecl) + ".html", [&](FILE *out) { print_page(&page, out); });
}

void write_page_of_kept(tree fndecl, const std::string &reason) {
    const Division none;
    Page(fndecl, none).write(false, reason);
}

} // namespace dualcarry
