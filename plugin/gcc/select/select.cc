// Puts functions forward, and tries them in rounds.
//
// A subject is tried only once it is needed out of line, so the helpers of a multiply get their
// turn only if the multiply fails. It also waits for the subjects that it calls, since those that
// fail will be inlined into it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/select.h"

#include "gcc/dispatch/clone.h"
#include "gcc/options.h"
#include "gcc/output/page.h"
#include "gcc/passes.h"
#include "gcc/prepare/prepare.h"
#include "gcc/prepare/steps.h"
#include "gcc/report.h"
#include "gcc/select/attribute.h"
#include "gcc/select/formulas.h"
#include "gcc/select/names.h"
#include "gcc/select/trial.h"

namespace dualcarry {
namespace {

bool is_rewritten_in_callers(tree fndecl) {
    return is_marked_inline(fndecl) && !is_skipped(fndecl);
}

bool calls_marked_inline(cgraph_node *node, Nodes &seen) {
    for (const cgraph_edge *call = node->callees; call; call = call->next_callee) {
        cgraph_node *callee = callee_of(call);
        if (is_rewritten_in_callers(callee->decl) ||
            (has_attribute(callee->decl, "always_inline") && seen.insert(callee).second &&
             calls_marked_inline(callee, seen)))
            return true;
    }
    return false;
}

// A function that the user singled out is simply prepared, unless it may not compile out of line.
bool needs_trial(const Subject &subject) {
    tree fndecl = subject.node->decl;
    return has_attribute(fndecl, "always_inline") ||
           (subject.choice != Choice::marked && naming_of(fndecl) != Naming::exact);
}

// Where a call is compiled: within which subject, if any, and whether all is inlined there.
struct Place {
    Subject *owner = nullptr;
    bool is_flattened = false;
    const Nodes *of_fixed_length = nullptr; // Helpers whose lengths are constants here.
};

class Selection {
  public:
    Selection() {
        const bool searches = options.automatic && file_may_multiply();
        for (cgraph_node *node : functions_callees_first()) {
            // An outlined OpenMP region inherits its parent's attributes.
            if (!node->parallelized_function && !is_skipped(node->decl))
                consider(node, searches);
        }
        for (Subject *subject : callees_first)
            for (const Subject *other : callees_first)
                if (subject != other && absorbs(*subject, *other))
                    subject->absorbed.insert(other->node);
    }

    void run() {
        if (subjects.empty())
            return;
        decide_all();
        if (!in_trial() && put_formulas_forward())
            decide_all();
        for (Subject *subject : subjects_on_trial())
            subject->state = Subject::accepted;
        if (!in_trial())
            report();

        Subjects chosen;
        std::copy_if(callees_first.begin(), callees_first.end(), std::back_inserter(chosen),
                     [](const Subject *subject) { return subject->state == Subject::accepted; });
        prepare_functions(chosen);
        if (in_trial())
            compile_only_those_on_trial();
    }

  private:
    void consider(cgraph_node *node, bool searches) {
        const Naming naming = naming_of(node->decl);
        has_marked_inline |= is_marked_inline(node->decl);
        Nodes seen;
        if (is_marked(node->decl))
            put_forward(node, Choice::marked);
        else if (naming == Naming::exact || (naming == Naming::by_wildcard && would_multiply(node)))
            put_forward(node, Choice::named);
        else if (searches &&
                 (profiler.profile(node).is_multiply() || profiler.profile(node).is_addition()))
            put_forward(node, Choice::found).helpers = profiler.profile(node).parts;
        else if (has_marked_inline && !has_attribute(node->decl, "always_inline") &&
                 !DECL_EXTERNAL(node->decl) && calls_marked_inline(node, seen))
            put_forward(node, Choice::caller);
    }

    Subject &put_forward(cgraph_node *node, Choice choice) {
        return *callees_first.emplace_back(&subjects.try_emplace(node, node, choice).first->second);
    }

    bool put_formulas_forward() {
        Subjects multiplies;
        for (Subject *subject : callees_first)
            if (subject->reason == saves_too_little &&
                has_attribute(subject->node->decl, "always_inline"))
                multiplies.push_back(subject);
        if (multiplies.empty())
            return false;
        for (const Formula &formula : find_formulas(multiplies, profiler)) {
            if (subjects.count(formula.node))
                continue;
            Subject &subject = put_forward(formula.node, Choice::formula);
            subject.absorbed = subject.helpers = formula.helpers;
        }
        return true;
    }

    // With all inlined that is not chosen itself. Callees have been considered already.
    bool would_multiply(cgraph_node *node) {
        const auto [entry, is_new] = multiplying.try_emplace(node, false);
        if (!is_new)
            return entry->second;
        entry->second = profiler.profile(node).products() > 0;
        for (const cgraph_edge *call = node->callees; call && !entry->second;
             call = call->next_callee) {
            cgraph_node *callee = callee_of(call);
            entry->second = !is_marked(callee->decl) && naming_of(callee->decl) == Naming::none &&
                            !is_skipped(callee->decl) && !inlining_obstacle(node, callee) &&
                            would_multiply(callee);
        }
        return entry->second;
    }

    bool absorbs(const Subject &outer, const Subject &inner) {
        if (inlining_obstacle(outer.node, inner.node))
            return false;
        if (inner.choice == Choice::marked)
            return is_marked_inline(inner.node->decl);
        // Whatever a marked inline function calls comes in with it.
        if (inner.choice != Choice::named)
            return outer.choice != Choice::found || outer.helpers.count(inner.node);
        return naming_of(inner.node->decl) != Naming::exact &&
               profiler.profile(outer.node).parts.count(inner.node);
    }

    // The subject that a call reaches out of line, or null.
    Subject *called_subject(cgraph_node *callee, const Place &place) {
        const auto entry = subjects.find(callee);
        if (entry == subjects.end() || entry->second.state == Subject::kept ||
            (place.owner && place.owner->absorbed.count(callee) &&
             (place.is_flattened || is_marked_inline(callee->decl) ||
              place.owner->helpers.count(callee))))
            return nullptr;
        // GCC inlines and unrolls a short row better than a call to a loop would do.
        if (entry->second.choice == Choice::found && place.of_fixed_length &&
            place.of_fixed_length->count(callee) &&
            (profiler.profile(callee).has_run_time_rows || profiler.profile(callee).has_carry_loop))
            return nullptr;
        return &entry->second;
    }

    // Follows a call to `node`, noting who calls which subject.
    void visit(cgraph_node *node, Place place) {
        if (Subject *subject = called_subject(node, place)) {
            calls[place.owner].insert(subject);
            needed.insert(subject);
            place = {subject, subject->is_flattened()};
        } else if (place.owner && is_marked_inline(node->decl)) {
            place.is_flattened = true;
        } else if (place.owner &&
                   (is_skipped(node->decl) || inlining_obstacle(place.owner->node, node) ||
                    !(place.is_flattened || place.owner->brings_in(node)))) {
            place = {};
        }
        if (options.automatic && !place.owner && !place.of_fixed_length) {
            const Profile &profile = profiler.profile(node);
            if (profile.products() > 0 && !profile.has_run_time_rows && !profile.does_more)
                place.of_fixed_length = &profile.parts;
        }
        if (!visited.insert({node, place.owner, place.is_flattened, place.of_fixed_length}).second)
            return;
        for (const cgraph_edge *call = node->callees; call; call = call->next_callee)
            visit(callee_of(call), place);
    }

    void find_needed() {
        needed.clear();
        calls.clear();
        visited.clear();
        cgraph_node *node = nullptr;
        FOR_EACH_DEFINED_FUNCTION (node)
            if (node->address_taken || !node->can_remove_if_no_direct_calls_and_refs_p())
                visit(node->ultimate_alias_target(), {});
    }

    Subjects next_round() {
        find_needed();
        Subjects round;
        std::set<Subject *> earlier; // Waiting only for these, recursion cannot deadlock.
        for (Subject *subject : callees_first) {
            if (subject->state != Subject::undecided || !needed.count(subject))
                continue;
            if (std::none_of(calls[subject].begin(), calls[subject].end(),
                             [&](Subject *callee) { return earlier.count(callee); }))
                round.push_back(subject);
            earlier.insert(subject);
        }
        return round;
    }

    void decide_all() {
        for (Subjects round; !in_trial() && !(round = next_round()).empty();)
            decide(round);
    }

    void decide(const Subjects &round) {
        Subjects plausible;
        for (Subject *subject : round) {
            Nodes out_of_line;
            for (const Subject *callee : calls[subject])
                out_of_line.insert(callee->node);
            if (const std::string reason = reason_to_keep(*subject, out_of_line); !reason.empty()) {
                subject->keep(reason);
                write_page_of_kept(subject->node->decl, reason);
            } else if (needs_trial(*subject)) {
                plausible.push_back(subject);
            } else {
                subject->state = Subject::accepted;
            }
        }
        if (!plausible.empty())
            try_subjects(plausible);
    }

    // The accepted subjects get their reports from the rewrite.
    void report() {
        Subjects in_source_order = callees_first;
        std::sort(in_source_order.begin(), in_source_order.end(),
                  [](Subject *a, Subject *b) { return a->node->order < b->node->order; });
        for (const Subject *subject : in_source_order) {
            if (subject->state == Subject::kept)
                report_kept(*subject);
            else if (subject->state == Subject::undecided && is_asked_for(subject->choice))
                report_inlined(subject->node->decl);
        }
    }

    Profiler profiler;
    std::map<cgraph_node *, bool> multiplying;
    bool has_marked_inline = false;
    std::map<cgraph_node *, Subject> subjects;
    Subjects callees_first;

    std::set<Subject *> needed;
    std::map<Subject *, std::set<Subject *>> calls;
    std::set<std::tuple<cgraph_node *, Subject *, bool, const Nodes *>> visited;
};

// It runs once every body is in SSA form, and before any is inlined or optimised.
class SelectionPass final : public simple_ipa_opt_pass {
  public:
    SelectionPass()
        : simple_ipa_opt_pass(
              {SIMPLE_IPA_PASS, "dualcarry_select", OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0},
              g) {}

    // At link time, the choice was made when each file was compiled.
    bool gate(function *) override {
        return !in_lto_p && !seen_error();
    }
    unsigned execute(function *) override {
        Selection().run();
        return 0;
    }
};

} // namespace

void register_selection() {
    insert_pass(new SelectionPass, PASS_POS_INSERT_AFTER, "build_ssa_passes");
}

} // namespace dualcarry
