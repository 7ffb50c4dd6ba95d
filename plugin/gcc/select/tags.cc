// Tags are attributes, so GCC copies them to its clones and streams them for LTO.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/tags.h"

#include "gcc/dispatch/clone.h"
#include "gcc/options.h"
#include "gcc/report/report.h"
#include "gcc/select/attribute.h"
#include "gcc/select/multiplies.h"
#include "gcc/select/names.h"

namespace dualcarry {
namespace {

constexpr char guest_tag[] = "dualcarry guest";
constexpr char searched_tag[] = "dualcarry searched";
constexpr char automatic_tag[] = "dualcarry automatic";
constexpr char passed_over_tag[] = "dualcarry passed over";
constexpr char barred_tag[] = "dualcarry barred";
constexpr char hook_tag[] = "dualcarry hook";
constexpr char no_dispatch_tag[] = "dualcarry no dispatch";

void add_guest(tree host, tree guest) {
    const std::vector<tree> known = guests_of(host);
    if (guest != DECL_ORIGIN(host) && !std::count(known.begin(), known.end(), guest))
        DECL_ATTRIBUTES(host) = tree_cons(get_identifier(guest_tag),
                                          build_tree_list(NULL_TREE, guest), DECL_ATTRIBUTES(host));
}

// The inliner removes the node that stood for a callee once it has copied the body.
void note_removal(cgraph_node *node, void *) {
    if (!node->inlined_to)
        return;
    tree host = node->inlined_to->decl;
    if (is_asked_for(node))
        add_guest(host, DECL_ORIGIN(node->decl));
    for (tree guest : guests_of(node->decl))
        add_guest(host, guest);
    if (is_barred(node->decl))
        add_attribute(host, barred_tag);
}

void search_from(cgraph_node *node) {
    if (!node->has_gimple_body_p() || is_searched(node->decl))
        return;
    add_attribute(node->decl, searched_tag);
    for (const cgraph_edge *call = node->callees; call; call = call->next_callee)
        search_from(callee_of(call));
}

void record_options(tree fndecl) {
    if (!options.hook.empty())
        add_attribute(fndecl, hook_tag,
                      build_tree_list(NULL_TREE, get_identifier(options.hook.c_str())));
    if (!options.dispatch)
        add_attribute(fndecl, no_dispatch_tag);
}

} // namespace

void follow_inlining() {
    symtab->add_cgraph_removal_hook(note_removal, nullptr);
}

void tag_functions() {
    cgraph_node *node = nullptr;
    bool is_needed = options.automatic;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        is_needed |= is_asked_for(node);
    if (!is_needed)
        return;

    const Nodes multiplying = functions_that_multiply();
    const Nodes arithmetic = functions_with_arithmetic();
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
        if (is_named_by_wildcard(node->decl) && !multiplying.count(node))
            add_attribute(node->decl, passed_over_tag);
        if (options.automatic && (!multiplying.empty() || arithmetic.count(node)))
            add_attribute(node->decl, automatic_tag);
        if (is_asked_for(node))
            set_expectation(node->decl);
        if (is_asked_for(node) || is_automatic(node->decl))
            search_from(node);
        if (is_skipped(node->decl) && multiplying.count(node))
            add_attribute(node->decl, barred_tag);
    }
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        if (flag_generate_lto && is_searched(node->decl))
            record_options(node->decl);
}

void adopt_compile_time_options() {
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node) {
        options.dispatch &= !has_attribute(node->decl, no_dispatch_tag);
        tree hook = lookup_attribute(hook_tag, DECL_ATTRIBUTES(node->decl));
        if (!hook)
            continue;
        const char *name = IDENTIFIER_POINTER(TREE_VALUE(TREE_VALUE(hook)));
        if (!options.hook.empty() && options.hook != name)
            fatal_error(DECL_SOURCE_LOCATION(node->decl),
                        "dualcarry: one link cannot have both the hooks %qs and %qs",
                        options.hook.c_str(), name);
        options.hook = name;
    }
}

void extend_auto_to_callers() {
    Nodes leading_there;
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node)
        if (is_automatic(node->decl))
            add_with_callers(node, leading_there);
    FOR_EACH_DEFINED_FUNCTION (node) {
        if (!leading_there.count(node))
            continue;
        add_attribute(node->decl, automatic_tag);
        add_attribute(node->decl, searched_tag);
    }
}

// GCC's copies for OpenMP inherit the attributes of the user's function.
bool is_asked_for(const cgraph_node *node) {
    return (is_marked(node->decl) || naming_of(node->decl) != Naming::none) &&
           !is_skipped(node->decl) && !has_attribute(node->decl, passed_over_tag) &&
           !node->parallelized_function && !node->simdclone;
}

bool is_named_by_wildcard(tree fndecl) {
    return !is_marked(fndecl) && naming_of(fndecl) == Naming::by_wildcard;
}

bool is_automatic(tree fndecl) {
    return has_attribute(fndecl, automatic_tag);
}

std::vector<tree> guests_of(tree fndecl) {
    std::vector<tree> guests;
    for (tree tag = DECL_ATTRIBUTES(fndecl); (tag = lookup_attribute(guest_tag, tag));
         tag = TREE_CHAIN(tag))
        guests.push_back(TREE_VALUE(TREE_VALUE(tag)));
    return guests;
}

bool is_searched(tree fndecl) {
    return has_attribute(fndecl, searched_tag);
}

bool is_barred(tree fndecl) {
    return has_attribute(fndecl, barred_tag);
}

} // namespace dualcarry
