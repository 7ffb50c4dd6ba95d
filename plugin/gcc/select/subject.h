// A function that selection has put forward, and what has become of it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_SELECT_SUBJECT_H
#define DUALCARRY_GCC_SELECT_SUBJECT_H

#include "gcc/select/attribute.h"

namespace dualcarry {

enum class Choice {
    marked,
    named,   // By functions=.
    found,   // By auto.
    formula, // Made of multiplies that auto found, and that are best left inline.
    caller,  // Of a marked inline function.
};

inline bool is_asked_for(Choice choice) {
    return choice == Choice::marked || choice == Choice::named;
}

using Nodes = std::set<cgraph_node *>;

struct Subject {
    Subject(cgraph_node *function, Choice chosen_by)
        : node(function), body(function), choice(chosen_by) {}

    cgraph_node *node;
    cgraph_node *body; // What is rewritten: the function itself, or its clone under dispatch.
    Choice choice;
    Nodes helpers;  // What is inlined into a function that auto chose.
    Nodes absorbed; // The other subjects that are inlined into this one, if it calls them.

    enum {
        undecided,
        accepted,
        kept
    } state = undecided;
    std::string reason; // Why it is kept.

    // Whether all that it calls is inlined, or only what brings_in names.
    bool is_flattened() const {
        return is_asked_for(choice);
    }
    bool brings_in(cgraph_node *callee) const {
        return helpers.count(callee) > 0 || is_marked_inline(callee->decl) ||
               has_attribute(callee->decl, "always_inline");
    }
    void keep(const std::string &why) {
        state = kept;
        reason = why;
    }
};

using Subjects = std::vector<Subject *>;

} // namespace dualcarry

#endif
