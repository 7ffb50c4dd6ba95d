// The unit is a function that GCC emits, with all that it has inlined. So the rival of a version is
// exactly what the user would get, and its callers need not change.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/proposals.h"

#include "gcc/dispatch/clone.h"
#include "gcc/dispatch/dispatch.h"
#include "gcc/dispatch/hook.h"
#include "gcc/options.h"
#include "gcc/prepare/copy.h"
#include "gcc/prepare/steps.h"
#include "gcc/select/attribute.h"
#include "gcc/select/common-lengths.h"
#include "gcc/select/hold.h"
#include "gcc/select/multiplies.h"
#include "gcc/select/names.h"
#include "gcc/select/tags.h"
#include "gcc/select/trial.h"

namespace dualcarry {
namespace {

constexpr long fewest_products = 3;   // A two-limb square.
constexpr long most_per_product = 80; // Instructions.
constexpr long most_products_without_dispatch = 4;
constexpr long fewest_carries = 3, most_per_carry = 30;
constexpr long largest_with_rows = 3000, largest_addition = 400;
constexpr size_t most_sets_of_constants = 4;

// Bounds the time that a file's trial takes for what nobody asked for. A loop counts as 16.
constexpr long products_in_a_file = 8000, products_of_loop = 16, carries_per_product = 2;

struct CallSet {
    Constants constants;
    double heat;
};

std::string reason_in_options(tree fndecl) {
    if (!TARGET_64BIT || !TARGET_LP64)
        return "the target is not 64-bit x86 with 64-bit pointers; compile with -m64";
    if (!opt_for_fn(fndecl, optimize))
        return "optimisation is off (-O0); compile with -O2";
    if (opt_for_fn(fndecl, optimize_debug))
        return "-Og does not run the passes it needs; compile with -O2";
    return "";
}

// Why the function cannot have a version with the instruction sets that it lacks, or "".
std::string obstacle_to_sets(const Version &version) {
    cgraph_node *node = version.original;
    if (DECL_FUNCTION_VERSIONED(node->decl))
        return "it has target_clones, whose versions need not have BMI2 and ADX";
    if (version.choice != Selection::asked && !leaves_hook_alone(node))
        return "it may change the hook before it multiplies";
    return dispatch_obstacle(node);
}

// Whether new code has a use for BMI2 and ADX that is worth the test for them.
bool gains_by_sets(const Version &version, const Census &work) {
    if (work.has_open_rows)
        return true;
    // Whoever exports or sets a hook has chosen which code runs where.
    if (!options.export_dir.empty() || !options.hook.empty())
        return work.has_multiply && obstacle_to_sets(version).empty();
    return work.products() > most_products_without_dispatch && obstacle_to_sets(version).empty();
}

// A few products that were asked for get dispatch after all, if baseline code does not win.
bool may_need_sets(const Version &version, const Census &work) {
    return version.choice != Selection::found && version.refusal.empty() && work.quarters &&
           lacks_sets(version.original->decl) && !version.adds_sets &&
           obstacle_to_sets(version).empty();
}

std::string obstacle_to(const Version &version) {
    cgraph_node *node = version.original;
    if (failed_to_compile(node->decl))
        return "it does not compile once prepared";
    if (is_barred(node->decl))
        return "GCC has inlined a skipped multiply into it";
    if (version.adds_sets)
        return obstacle_to_sets(version);
    return copy_forbidden(DECL_STRUCT_FUNCTION(node->decl)) ||
                   (!version.constants.empty() && !can_clone(node))
               ? "it cannot be cloned"
               : "";
}

bool is_promising(const Census &work) {
    if (work.has_open_rows)
        return work.size <= largest_with_rows + most_per_product * work.products();
    if (work.quarters == 0)
        return (work.has_carry_loop && work.size <= largest_addition) ||
               (work.carries >= fewest_carries && work.size <= most_per_carry * work.carries);
    return fewest_products <= work.products() && work.products() <= most_products &&
           work.size <= most_per_product * work.products();
}

// A few products or carries, as in a hash, a checked sum or one step of a row, are no
// multiprecision code.
bool has_limb_work(const Census &work) {
    constexpr long most_carries_of_product = 6;
    return work.products() >= fewest_products || work.has_limb_loop ||
           work.limb_carries >= fewest_carries + most_carries_of_product * work.products();
}

std::string reason_to_pass_over(const Census &work) {
    if (work.products() > most_products)
        return "auto passes over more than " + std::to_string(most_products) + " products";
    if (work.has_open_rows || work.products() >= fewest_products)
        return "auto passes over code with so few products for its size";
    return work.quarters ? "auto passes over one or two products"
                         : "auto passes over carries that are spread thinly";
}

Constants only(const Constants &constants, const std::function<bool(const Constant &)> &keeps) {
    Constants kept;
    std::copy_if(constants.begin(), constants.end(), std::back_inserter(kept), keeps);
    return kept;
}

// The constants that settle the function's lengths, if the call has such.
Constants lengths_in(cgraph_node *node, const Constants &constants, bool takes_all) {
    const auto is_closed = [&](const Constants &given) {
        return !work_of(node, given, takes_all)->has_open_loop;
    };
    Constants lengths = only(constants, [](const Constant &constant) { return !constant.table; });
    if (is_closed({}) || !is_closed(lengths))
        return {};
    for (const Constant &spare : Constants(lengths))
        if (Constants fewer = only(lengths, [&](auto &other) { return !(other == spare); });
            is_closed(fewer))
            lengths = fewer;
    return lengths;
}

// Calls with the same lengths share a version. It also takes the arguments that are constants in
// all of those calls, or tables in most, as a modulus is; not an operand that is one now and then.
std::vector<CallSet> sets_of_constants(cgraph_node *node, const std::vector<CallSet> &uses,
                                       bool takes_all) {
    std::map<Constants, std::vector<const CallSet *>> by_lengths;
    for (const CallSet &use : uses)
        by_lengths[lengths_in(node, use.constants, takes_all)].push_back(&use);

    std::map<Constants, double> heats;
    for (const auto &group : by_lengths) {
        const bool is_closed = !work_of(node, group.first, takes_all)->has_open_loop;
        const auto is_usual = [&](const Constant &constant) {
            double with = 0, without = 0;
            for (const CallSet *use : group.second) {
                const bool passes =
                    std::any_of(use->constants.begin(), use->constants.end(),
                                [&](auto &other) { return other.index == constant.index; });
                (passes ? with : without) += use->heat;
            }
            return is_closed && (without == 0 || (constant.table && with > 2 * without));
        };
        std::map<Constants, double> split;
        for (const CallSet *use : group.second)
            split[only(use->constants, is_usual)] += use->heat;
        const bool are_too_many = split.size() > most_sets_of_constants / 2;
        for (const auto &[constants, heat] : split)
            heats[are_too_many ? group.first : constants] += heat;
    }

    std::vector<CallSet> sets;
    sets.reserve(heats.size());
    for (const auto &[constants, heat] : heats)
        sets.push_back({constants, heat});
    std::stable_sort(sets.begin(), sets.end(), [](auto &a, auto &b) { return a.heat > b.heat; });
    return sets;
}

class Proposer {
  public:
    std::vector<Entrant> run() {
        std::vector<cgraph_node *> functions;
        cgraph_node *node = nullptr;
        FOR_EACH_DEFINED_FUNCTION (node)
            if (is_emitted(node))
                functions.push_back(node);
        std::for_each(functions.begin(), functions.end(), build_final_body);

        arithmetic = functions_with_arithmetic();
        functions = functions_callees_first();
        // A caller hands its heat and its constants down.
        for (auto at = functions.rbegin(); at != functions.rend(); ++at)
            if (is_emitted(*at))
                consider(*at);
        std::reverse(entrants.begin(), entrants.end());
        keep_to_budget();
        return entrants;
    }

  private:
    void consider(cgraph_node *node) {
        const Selection choice = is_asked_for(node)               ? Selection::asked
                                 : !guests_of(node->decl).empty() ? Selection::host
                                                                  : Selection::found;
        const bool is_exposed = !node->only_called_directly_p() || !binds_here(node);
        double heat = is_exposed;
        for (const CallSet &use : uses[node])
            heat += use.heat;
        if (node->count.ipa().nonzero_p())
            heat = static_cast<double>(node->count.ipa().to_gcov_type());
        note_uses(node, heat);

        if (is_skipped(node->decl) || node->simdclone ||
            (choice == Selection::found && !is_searched(node->decl)) ||
            (is_deciding_holds() && options.export_dir.empty() && !is_held(node->decl)))
            return;
        Version general = {node, DECL_ORIGIN(node->decl),       choice,
                           {},   reason_in_options(node->decl), guests_of(node->decl)};
        if (choice == Selection::found && general.refusal.empty() && node->optimize_for_size_p())
            general.refusal = "auto passes over code that is cold or optimised for size";
        if (!general.refusal.empty()) {
            general.has_limb_work = shows_limb_work(node);
            if (choice == Selection::found)
                pass_over(general);
            else if (arithmetic.count(node) || !is_by_wildcard(general))
                entrants.push_back({general, {}, heat});
            return;
        }
        if (!propose_for_constants(general) && !is_exposed && !uses[node].empty())
            return;
        // The order is reversed in the end, and the general version must be judged first.
        for (const Version &version : versions_for_common_lengths(general))
            propose(version, heat / static_cast<double>(options.lengths.size()));
        propose(general, heat);
    }

    // Returns whether some call is left for the general version.
    bool propose_for_constants(const Version &general) {
        cgraph_node *node = general.original;
        if (!options.export_dir.empty() || !binds_here(node) || may_use_comdat_locals(node))
            return true;
        bool is_call_left = false;
        size_t count = 0;
        for (const CallSet &set :
             sets_of_constants(node, uses[node], general.choice == Selection::asked)) {
            Version version = general;
            version.constants = set.constants;
            is_call_left |= set.constants.empty() || ++count > most_sets_of_constants ||
                            !propose(version, set.heat);
        }
        return is_call_left;
    }

    static bool is_by_wildcard(const Version &version) {
        return version.choice == Selection::asked && is_named_by_wildcard(version.original->decl);
    }

    void pass_over(const Version &version) {
        if (version.has_limb_work)
            entrants.push_back({version, {}, 0, false, true});
    }

    // The census reads the calls once constants have been propagated.
    void note_uses(cgraph_node *node, double heat) {
        constexpr double hottest = 1e30;
        if (!arithmetic.count(node))
            return;
        const Census &work = *work_of(node, {}, false);
        for (const std::vector<Site> *sites : {&work.sites, &work.joined})
            for (const Site &site : *sites)
                if (site.is_hot)
                    uses[site.callee].push_back(
                        {site.constants, std::min(heat * site.runs, hottest)});
    }

    bool propose(Version version, double heat) {
        const Census &work = *work_of(version.original, version.constants, version.takes_all());
        version.has_limb_work = has_limb_work(work);
        if (version.choice == Selection::found && !is_promising(work)) {
            version.refusal = reason_to_pass_over(work);
            if (version.constants.empty())
                pass_over(version);
            return false;
        }
        if (is_by_wildcard(version) && work.quarters == 0)
            return false;
        version.adds_sets = lacks_sets(version.original->decl) && gains_by_sets(version, work);
        version.refusal = obstacle_to(version);
        if (version.choice != Selection::found && !work.has_multiply && !work.has_carry_loop &&
            work.carries < fewest_carries && !work.call_left.empty())
            version.refusal = "it has no carries of its own, and calls " + work.call_left;
        else if (version.choice == Selection::asked && work.is_over_budget)
            version.refusal = "with its helpers inlined it would exceed the budget of " +
                              std::to_string(instruction_budget) + " instructions";
        entrants.push_back({version, work, heat});
        if (may_need_sets(version, work)) {
            version.adds_sets = true;
            entrants.push_back({version, work, heat, true});
        }
        return true;
    }

    void keep_to_budget() {
        std::vector<Entrant *> hottest_first;
        for (Entrant &entrant : entrants)
            if (entrant.version.choice == Selection::found && entrant.version.refusal.empty())
                hottest_first.push_back(&entrant);
        const auto price = [](const Entrant *entrant) {
            return std::max({entrant->work.products(), entrant->work.carries / carries_per_product,
                             entrant->work.has_open_loop ? products_of_loop : 1});
        };
        // A small operation serves all its callers, and a formula only adds to that gain. A common
        // length may never occur, so it gets what is left.
        std::stable_sort(hottest_first.begin(), hottest_first.end(), [&](auto *a, auto *b) {
            if (a->version.is_for_common_length() != b->version.is_for_common_length())
                return b->version.is_for_common_length();
            return a->heat * static_cast<double>(price(b)) >
                   b->heat * static_cast<double>(price(a));
        });
        long room = products_in_a_file;
        for (Entrant *entrant : hottest_first) {
            const long products = price(entrant);
            if (products <= room)
                room -= products;
            else
                entrant->version.refusal = "the file has spent its budget of compile time";
        }
    }

    Nodes arithmetic;
    std::map<cgraph_node *, std::vector<CallSet>> uses;
    std::vector<Entrant> entrants;
};

} // namespace

std::vector<Entrant> propose_versions() {
    return Proposer().run();
}

bool may_have_proposals() {
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node)
        if (is_searched(node->decl) || !guests_of(node->decl).empty())
            return true;
    return false;
}

} // namespace dualcarry
