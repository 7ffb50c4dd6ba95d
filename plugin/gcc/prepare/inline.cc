// Decides, call by call, what is inlined into a chosen function.
//
// GCC decides by the callee alone. So where a callee is to be inlined here but not elsewhere, or
// the other way round, the call goes to a private copy, and so do the calls that lead to it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/steps.h"

#include "gcc/dispatch/clone.h"
#include "gcc/select/attribute.h"
#include "gcc/select/names.h"
#include "gcc/select/profile.h"

namespace dualcarry {
namespace {

class Inlining {
  public:
    Inlining(const Subject &owner, const Nodes &chosen, Profiler &source)
        : subject(owner), out_of_line(chosen), profiler(source) {}

    void redirect(cgraph_node *node, bool is_flattened) {
        redirect_calls(node, [&](const cgraph_edge *call) {
            cgraph_node *callee = callee_of(call);
            if (subject.choice == Choice::formula ||
                (!is_flattened && is_marked_inline(callee->decl)))
                hold_loops_around(call);
            return copy_of(callee, is_flattened);
        });
    }

  private:
    // Unrolling whole multiplies would only fill the instruction cache.
    void hold_loops_around(const cgraph_edge *call) {
        const Profile &profile = profiler.profile(callee_of(call));
        if (subject.helpers.count(callee_of(call)) || profile.has_run_time_rows ||
            !(profile.is_more_than_a_step() || profile.does_more))
            return;
        for (class loop *around = gimple_bb(call->call_stmt)->loop_father; loop_outer(around);
             around = loop_outer(around))
            if (!around->unroll)
                around->unroll = 1;
    }

    bool must_stay_out(cgraph_node *callee) {
        return is_skipped(callee->decl) && callee->has_gimple_body_p() &&
               !DECL_UNINLINABLE(callee->decl) && profiler.profile(callee).products() > 0;
    }

    bool must_come_in(cgraph_node *callee, bool is_flattened) const {
        if (subject.helpers.count(callee))
            return true;
        return subject.absorbed.count(callee) &&
               (is_marked_inline(callee->decl) || (is_flattened && out_of_line.count(callee)));
    }

    bool is_passed_through(cgraph_node *callee, bool is_flattened) const {
        return (is_flattened || has_attribute(callee->decl, "always_inline")) &&
               !out_of_line.count(callee) && !inlining_obstacle(subject.node, callee);
    }

    bool needs_copy(cgraph_node *callee, bool is_flattened) {
        const auto [entry, is_new] = needs.try_emplace({callee, is_flattened}, false);
        if (!is_new || callee == subject.node || !can_clone(callee) || !binds_here(callee))
            return entry->second;
        if (must_stay_out(callee) || must_come_in(callee, is_flattened))
            return entry->second = true;
        if (is_passed_through(callee, is_flattened))
            for (const cgraph_edge *call = callee->callees; call; call = call->next_callee)
                if (needs_copy(callee_of(call), is_flattened))
                    return entry->second = true;
        return false;
    }

    cgraph_node *copy_of(cgraph_node *callee, bool is_flattened) {
        if (!needs_copy(callee, is_flattened))
            return nullptr;
        cgraph_node *&copy = copies[{callee, is_flattened}];
        if (copy)
            return copy;
        copy = clone_function(callee, "copy");
        if (must_stay_out(callee)) {
            keep_out_of_line(copy->decl);
            return copy;
        }
        DECL_DISREGARD_INLINE_LIMITS(copy->decl) |= subject.helpers.count(callee) > 0;
        if (is_marked_inline(callee->decl)) {
            // GCC does not flatten a function that has the attribute.
            drop_attribute(copy->decl, "always_inline");
            DECL_DISREGARD_INLINE_LIMITS(copy->decl) = true;
            add_attribute(copy->decl, "flatten");
        }
        redirect(copy, is_flattened || is_marked_inline(callee->decl));
        return copy;
    }

    using Call = std::pair<cgraph_node *, bool>; // The callee, and whether the caller is flattened.

    const Subject &subject;
    const Nodes &out_of_line;
    Profiler &profiler;
    std::map<Call, bool> needs;
    std::map<Call, cgraph_node *> copies;
};

} // namespace

void arrange_inlining(const Subjects &subjects) {
    Nodes chosen;
    for (const Subject *subject : subjects)
        chosen.insert(subject->node);
    Profiler profiler;
    // Callers first, so that they copy their callees as the source has them.
    for (auto at = subjects.rbegin(); at != subjects.rend(); ++at) {
        const Subject &subject = **at;
        const bool is_flattened = subject.is_flattened();
        Inlining(subject, chosen, profiler).redirect(subject.body, is_flattened);
        if (is_flattened)
            add_attribute(subject.body->decl, "flatten");
    }
}

} // namespace dualcarry
