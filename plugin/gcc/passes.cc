// A pass that GCC has renamed would otherwise go unnoticed, and cost speed or safety.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/passes.h"

namespace dualcarry {
namespace {

bool has_pass(const opt_pass *list, const char *name) {
    for (const opt_pass *pass = list; pass; pass = pass->next)
        if ((pass->name && strcmp(pass->name, name) == 0) || has_pass(pass->sub, name))
            return true;
    return false;
}

bool has_pass(const char *name) {
    const gcc::pass_manager *passes = g->get_passes();
    return has_pass(passes->all_small_ipa_passes, name) ||
           has_pass(passes->all_regular_ipa_passes, name) || has_pass(passes->all_passes, name);
}

} // namespace

void require_pass(const char *name) {
    if (!has_pass(name))
        fatal_error(UNKNOWN_LOCATION, "dualcarry: this GCC has no pass %qs, and is not supported",
                    name);
}

void insert_pass(opt_pass *pass, pass_positioning_ops side, const char *anchor) {
    require_pass(anchor);
    register_pass(pass, side, anchor, 1);
}

} // namespace dualcarry
