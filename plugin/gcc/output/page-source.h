// The source lines that a page shows: the function, and the helpers that were inlined into it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_PAGE_SOURCE_H
#define DUALCARRY_GCC_OUTPUT_PAGE_SOURCE_H

#include "gcc/core-api.h"

namespace dualcarry {

SourcePlace place_of(location_t location);

// A copy that lasts as long as the workspace.
PageLines lines_in(Workspace *ws, const std::vector<PageLine> &lines);

class Excerpts {
  public:
    void add_function(tree fndecl);

    // Adds the function that holds the location, and each that it was inlined through.
    // Returns the place in `fndecl` itself from which the location is reached.
    SourcePlace add_location(tree fndecl, location_t location);

    // File by file, in the order of first mention. A file that cannot be read is left out.
    PageLines read(Workspace *ws) const;

  private:
    struct File {
        const char *name;
        std::map<int, int> spans; // From a definition's line to the last that is needed of it.
    };

    void add_span(tree fndecl, location_t last);

    std::vector<File> files;
};

} // namespace dualcarry

#endif
