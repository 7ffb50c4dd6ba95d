// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/report/checks.h"

#include "gcc/dispatch/clone.h"
#include "gcc/report/brief.h"

namespace dualcarry {
namespace {

std::map<unsigned, Check> split_checks; // By the DECL_UID of the part.

bool never_returns(tree fndecl) {
    return TREE_THIS_VOLATILE(fndecl);
}

} // namespace

void note_split_checks() {
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node) {
        if (!is_emitted(node) || !never_returns(node->decl) ||
            never_returns(DECL_ORIGIN(node->decl)))
            continue;
        if (in_lto_p && !node->clone_of)
            node->get_untransformed_body();
        for (const cgraph_edge *call = node->callees; call; call = call->next_callee)
            if (never_returns(call->callee->decl) && call->call_stmt)
                split_checks[DECL_UID(node->decl)] = {
                    quoted_name(call->callee->decl),
                    LOCATION_LOCUS(gimple_location(call->call_stmt))};
    }
}

Check check_behind(tree callee, location_t location) {
    if (!callee)
        return {"", location};
    const auto split = split_checks.find(DECL_UID(callee));
    return split == split_checks.end() ? Check{quoted_name(callee), location} : split->second;
}

} // namespace dualcarry
