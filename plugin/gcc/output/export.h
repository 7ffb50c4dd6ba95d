// Under export=DIR, writes a wholly rewritten function as NAME.S and NAME.h, or says why not.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_EXPORT_H
#define DUALCARRY_GCC_OUTPUT_EXPORT_H

#include "gcc/lift/regions.h"

namespace dualcarry {

// Has GCC compile the functions that are marked or named, even if nothing calls them.
void register_export(const char *plugin_name);

// Has GCC assume nothing about the arguments of a prepared function.
void keep_for_export(cgraph_node *node);

class Exporter {
  public:
    // Must precede the first commit, which may change the frame.
    explicit Exporter(const Division &division);

    // For each region or loop that has been committed. Only the first call has an effect.
    void offer(const Candidate &candidate);
    void offer_loop();

  private:
    bool is_pending;
    int64_t old_arguments_offset = 0;
    std::string why_not_whole;
};

} // namespace dualcarry

#endif
