// Under dump=DIR, gathers what the current function's HTML page shows, and writes it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_PAGE_H
#define DUALCARRY_GCC_OUTPUT_PAGE_H

#include "gcc/lift/regions.h"
#include "gcc/loops/api.h"
#include "gcc/output/page-source.h"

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
    Page(tree function, const Division &parts);

    // For each candidate in turn: null if it was committed.
    void add_refusal(const char *refusal);

    void write(bool is_rewritten, const std::string &verdict);

  private:
    PageRegion describe(const Candidate &candidate);

    tree fndecl;
    const Division &division;
    PageContents contents;
    size_t next_region = 0;
};

// For a function that is turned down before it is optimised.
void write_page_of_kept(tree fndecl, const std::string &reason);

} // namespace dualcarry

#endif
