// Wraps GCC's function versioning.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/dispatch/clone.h"

#include "gcc/dispatch/inheritance.h"
#include "gcc/select/attribute.h"

namespace dualcarry {
namespace {

constexpr char clone_tag[] = "dualcarry clone";

// A label or a directive in an asm may define a symbol.
bool tells_copies_apart(const gimple *stmt) {
    if (const auto *assembly = dyn_cast<const gasm *>(stmt))
        return strpbrk(gimple_asm_string(assembly), ":.") != nullptr;
    return gimple_call_builtin_p(stmt, BUILT_IN_RETURN_ADDRESS) ||
           gimple_call_builtin_p(stmt, BUILT_IN_FRAME_ADDRESS) ||
           gimple_call_builtin_p(stmt, BUILT_IN_APPLY_ARGS);
}

// The address would lead from one copy into the other.
bool is_label_with_address(const gimple *stmt) {
    const auto *label = dyn_cast<const glabel *>(stmt);
    return label && FORCED_LABEL(gimple_label_label(label));
}

} // namespace

// To GCC, noclone and noipa forbid any copy. Users mean by them that the signature must stay.
bool can_clone(cgraph_node *node) {
    if (!node->has_gimple_body_p() || unknown_attribute(node->decl) ||
        copy_forbidden(DECL_STRUCT_FUNCTION(node->decl)))
        return false;
    const bool is_copied_anyway =
        DECL_DECLARED_INLINE_P(node->decl) && !DECL_UNINLINABLE(node->decl);
    basic_block block;
    FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node->decl))
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            if (is_label_with_address(gsi_stmt(at)) ||
                (!is_copied_anyway && tells_copies_apart(gsi_stmt(at))))
                return false;
    return true;
}

cgraph_node *clone_function(cgraph_node *node, const char *suffix) {
    tree inherited = inherited_attributes(node->decl);
    tree own = std::exchange(DECL_ATTRIBUTES(node->decl), inherited);
    drop_attribute(node->decl, "noclone");
    cgraph_node *clone =
        node->create_version_clone_with_body(vNULL, nullptr, nullptr, nullptr, nullptr, suffix);
    DECL_ATTRIBUTES(node->decl) = own;
    DECL_ATTRIBUTES(clone->decl) = inherited;
    add_attribute(clone->decl, clone_tag);
    DECL_NAME(clone->decl) = DECL_NAME(node->decl); // For diagnostics.
    DECL_PRESERVE_P(clone->decl) = false;
    DECL_STRUCT_FUNCTION(clone->decl)->after_inlining = true;
    return clone;
}

bool binds_here(cgraph_node *node) {
    return node->get_availability() > AVAIL_INTERPOSABLE;
}

bool is_emitted(const cgraph_node *node) {
    return node->definition && !node->thunk && !node->alias && !node->inlined_to &&
           !node->in_other_partition && !DECL_EXTERNAL(node->decl);
}

std::vector<symtab_node *> comdat_mates(cgraph_node *node) {
    std::vector<symtab_node *> mates;
    for (symtab_node *mate = node->same_comdat_group; mate && mate != node;
         mate = mate->same_comdat_group)
        mates.push_back(mate);
    return mates;
}

// No body names a clone of ours in its group: only the test at the entry does.
bool may_use_comdat_locals(cgraph_node *node) {
    for (symtab_node *mate : comdat_mates(node))
        if (mate->comdat_local_p() && !has_attribute(mate->decl, clone_tag))
            return true;
    return node->comdat_local_p();
}

std::vector<cgraph_node *> functions_callees_first() {
    std::vector<cgraph_node *> order(symtab->cgraph_count);
    order.resize(ipa_reverse_postorder(order.data()));

    std::vector<cgraph_node *> functions;
    std::copy_if(order.rbegin(), order.rend(), std::back_inserter(functions),
                 [](cgraph_node *node) { return node->has_gimple_body_p() && !node->inlined_to; });
    return functions;
}

} // namespace dualcarry
