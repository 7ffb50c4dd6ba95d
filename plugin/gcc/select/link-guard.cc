// The guard is a .warning or .error directive. Unlike a call, it needs no symbol.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/link-guard.h"

#include "gcc/output/line-markers.h"
#include "gcc/report.h"
#include "gcc/select/names.h"

namespace dualcarry {
namespace {

constexpr char advice[] = " is not rewritten: with -flto, give -fplugin when linking too\"";

// The name goes into an assembler string within an asm template.
std::string quotable(std::string name) {
    std::replace_if(
        name.begin(), name.end(), [](char c) { return !ISPRINT(c) || strchr("\"\\%{|}", c); }, '?');
    return name;
}

} // namespace

void add_link_guard(cgraph_node *node) {
    const std::string text = std::string(is_required(node->decl) ? ".error" : ".warning") +
                             " \"dualcarry: '" + quotable(display_name(node->decl)) + "'" + advice;
    push_cfun(DECL_STRUCT_FUNCTION(node->decl));
    gasm *guard = gimple_build_asm_vec(text.c_str(), nullptr, nullptr, nullptr, nullptr);
    gimple_asm_set_volatile(guard, true);
    gimple_set_location(guard, location_for_asm(DECL_SOURCE_LOCATION(node->decl)));
    gsi_insert_on_edge_immediate(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), guard);
    pop_cfun();
}

unsigned remove_link_guard(function *fun) {
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        for (auto at = gsi_start_bb(block); !gsi_end_p(at);) {
            const auto *assembly = dyn_cast<gasm *>(gsi_stmt(at));
            if (assembly && strstr(gimple_asm_string(assembly), advice))
                gsi_remove(&at, true);
            else
                gsi_next(&at);
        }
    }
    return 0;
}

} // namespace dualcarry
