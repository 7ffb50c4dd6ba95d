// Keeps `flatten` from changing what a helper means.
//
// GCC's late inliner obeys the attribute without comparing the options of the two functions, so a
// helper compiled with -fwrapv would lose it. So a prepared function gives up the attribute after
// early inlining, and gets it back only if it can reach no helper with other options than its own.
// A link without the plugin never sees it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/passes.h"
#include "gcc/prepare/prepare.h"
#include "gcc/prepare/steps.h"

namespace dualcarry {
namespace {

constexpr char resting_tag[] = "dualcarry flatten";
constexpr char after_early_passes[] = "remove_symbols", late_inliner[] = "inline";

// Inlining makes calls through addresses direct, so references count too.
bool may_inline_other_options(cgraph_node *root) {
    std::vector<symtab_node *> pending = {root};
    std::set<symtab_node *> seen;
    while (!pending.empty()) {
        symtab_node *symbol = pending.back();
        pending.pop_back();
        if (!symbol->definition || !seen.insert(symbol).second)
            continue;
        if (auto *function = dyn_cast<cgraph_node *>(symbol); function && !function->alias) {
            if (function != root && DECL_UNINLINABLE(function->decl))
                continue;
            if (!have_same_options(function->decl, root->decl))
                return true;
            for (const cgraph_edge *call = function->callees; call; call = call->next_callee)
                pending.push_back(call->callee);
        }
        ipa_ref *reference = nullptr;
        for (unsigned i = 0; symbol->iterate_reference(i, reference); i++)
            pending.push_back(reference->referred);
    }
    return false;
}

void limit_flattening(void *pass, void *) {
    const auto *next = static_cast<const opt_pass *>(pass);
    const bool is_past_early =
        next->type == SIMPLE_IPA_PASS && strcmp(next->name, after_early_passes) == 0;
    const bool is_late = next->type == IPA_PASS && strcmp(next->name, late_inliner) == 0;
    if (!is_past_early && !is_late)
        return;
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node) {
        if (is_past_early && is_prepared(node->decl) && has_attribute(node->decl, "flatten")) {
            drop_attribute(node->decl, "flatten");
            add_attribute(node->decl, resting_tag);
        }
        if (is_late && has_attribute(node->decl, resting_tag) && !may_inline_other_options(node))
            add_attribute(node->decl, "flatten");
    }
}

} // namespace

bool have_same_options(tree a, tree b) {
    return opts_for_fn(a) == opts_for_fn(b);
}

void register_flattening(const char *plugin_name) {
    require_pass(after_early_passes);
    require_pass(late_inliner);
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, limit_flattening, nullptr);
}

} // namespace dualcarry
