// Each is an asm at the entry. The guard is a .warning or .error directive, which needs no symbol.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/markers.h"

#include "gcc/dispatch/hook.h"
#include "gcc/output/line-markers.h"
#include "gcc/report/report.h"
#include "gcc/select/names.h"

namespace dualcarry {
namespace {

constexpr char advice[] = " is not rewritten: with -flto, give -fplugin when linking too\"";
constexpr char hook_read[] = "# reads the hook of dualcarry";

// The name goes into an assembler string within an asm template.
std::string quotable(std::string name) {
    std::replace_if(
        name.begin(), name.end(), [](char c) { return !ISPRINT(c) || strchr("\"\\%{|}", c); }, '?');
    return name;
}

void add_marker(cgraph_node *node, const std::string &text, vec<tree, va_gc> *inputs) {
    push_cfun(DECL_STRUCT_FUNCTION(node->decl));
    gasm *marker = gimple_build_asm_vec(text.c_str(), inputs, nullptr, nullptr, nullptr);
    gimple_asm_set_volatile(marker, true);
    gimple_set_location(marker, location_for_asm(DECL_SOURCE_LOCATION(node->decl)));
    gsi_insert_on_edge_immediate(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), marker);
    if (need_ssa_update_p(cfun))
        update_ssa(TODO_update_ssa_only_virtuals);
    free_dominance_info(CDI_DOMINATORS);
    cgraph_edge::rebuild_edges();
    pop_cfun();
}

bool is_marker(const gimple *stmt) {
    const auto *assembly = dyn_cast<const gasm *>(stmt);
    return assembly && (strstr(gimple_asm_string(assembly), advice) ||
                        strcmp(gimple_asm_string(assembly), hook_read) == 0);
}

} // namespace

void add_link_guard(cgraph_node *node) {
    add_marker(node,
               std::string(is_required(node->decl) ? ".error" : ".warning") + " \"dualcarry: '" +
                   quotable(display_name(node->decl)) + "'" + advice,
               nullptr);
}

// With its address taken, the hook stays a variable of its own and keeps its value.
void add_hook_read(cgraph_node *node) {
    tree hook = hook_variable();
    TREE_ADDRESSABLE(hook) = true;
    varpool_node::get_create(hook)->force_output |= !DECL_EXTERNAL(hook);
    vec<tree, va_gc> *inputs = nullptr;
    vec_safe_push(inputs,
                  build_tree_list(build_tree_list(NULL_TREE, build_string(sizeof "m", "m")), hook));
    add_marker(node, hook_read, inputs);
}

unsigned remove_markers(function *fun) {
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        for (auto at = gsi_start_bb(block); !gsi_end_p(at);) {
            if (is_marker(gsi_stmt(at)))
                gsi_remove(&at, true);
            else
                gsi_next(&at);
        }
    }
    return 0;
}

} // namespace dualcarry
