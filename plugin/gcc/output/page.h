// Under dump=DIR, gathers what the current function's HTML page shows, and writes it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_PAGE_H
#define DUALCARRY_GCC_OUTPUT_PAGE_H

#include "gcc/lift/regions.h"
#include "gcc/loops/api.h"
#include "gcc/output/page-source.h"
#include "gcc/report/blame.h"

namespace dualcarry {

struct PageContents {
    OwnedWorkspace workspace = make_workspace();
    Excerpts excerpts;
    std::vector<PageRegion> regions;
};

// Loops are rewritten long before the current function's page is made. `outcome` is null for one
// that was not compiled, and `refusal` empty for one that is rewritten.
void add_loop_to_page(location_t location, const LoopOutcome *outcome, const std::string &refusal);

class Page {
  public:
    // Must precede the first commit, which deletes GCC's code. The division must outlive the page.
    Page(tree function, const Division &parts, Culprit blamed);

    // For each candidate in turn. `refusal` is null if it was committed.
    void add_verdict(const char *refusal, bool is_for_overlap);

    // These return the name of the page in its directory, or "" if none is wanted.
    std::string write_rewritten(const std::string &summary, const std::string &reason_for_rest);
    std::string write_kept(const std::string &reason);

  private:
    std::string write(bool is_rewritten, const std::string &verdict);
    PageRegion describe(const Candidate &candidate);

    tree fndecl;
    const Culprit culprit;
    PageContents contents;
    size_t next_region = 0;
};

// For a function that is turned down before it is optimised.
std::string write_page_of_kept(tree fndecl, const std::string &reason);

} // namespace dualcarry

#endif
