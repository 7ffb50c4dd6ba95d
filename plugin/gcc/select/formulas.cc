// Counts the multiplies that always_inline brings into each function.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/formulas.h"

#include "gcc/dispatch/clone.h"
#include "gcc/select/names.h"

namespace dualcarry {
namespace {

// Each copy costs compile time, and the hot ones are in point formulas.
constexpr long fewest_multiplies = 5;

// Instructions around each multiply: additions, selects and copies.
constexpr long most_per_multiply = 400;

struct Content {
    long multiplies = 0;
    Nodes helpers;
};

} // namespace

std::vector<Formula> find_formulas(const Subjects &multiplies, Profiler &profiler) {
    std::map<cgraph_node *, Content> forced_inline;
    for (const Subject *multiply : multiplies)
        forced_inline[multiply->node] = {1, multiply->helpers};

    std::vector<Formula> formulas;
    for (cgraph_node *node : functions_callees_first()) {
        if (forced_inline.count(node) || is_skipped(node->decl) || node->parallelized_function)
            continue;
        Content content;
        for (const cgraph_edge *call = node->callees; call; call = call->next_callee) {
            if (const auto inner = forced_inline.find(callee_of(call));
                inner != forced_inline.end()) {
                content.multiplies += inner->second.multiplies;
                content.helpers.insert(inner->second.helpers.begin(), inner->second.helpers.end());
            }
        }
        if (content.multiplies == 0)
            continue;
        const Profile &profile = profiler.profile(node);
        content.helpers.insert(profile.parts.begin(), profile.parts.end());
        if (has_attribute(node->decl, "always_inline"))
            forced_inline[node] = content;
        else if (content.multiplies >= fewest_multiplies &&
                 profile.size <= most_per_multiply * content.multiplies)
            formulas.push_back({node, content.helpers});
    }
    return formulas;
}

} // namespace dualcarry
