// Each length costs every call a comparison. So a lone row gets none, and neither does a wrapper or
// a formula, whose callees have their own.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/common-lengths.h"

#include "gcc/dispatch/dispatch.h"
#include "gcc/options.h"
#include "gcc/select/census.h"
#include "gcc/select/hold.h"

namespace dualcarry {
namespace {

constexpr size_t most_lengths = 2; // One for each factor.
constexpr int least_passes = 2, most_passes = 16;

// The version takes the whole argument for granted. A load's width is checked where it is replaced,
// and its pointer must come in a register. Bits that no loop depends on may be secret.
bool can_be_compared(const Length &length, tree fndecl) {
    if (length.divisor > 1)
        return false;
    tree type = TREE_TYPE(chain_index(length.parameter, DECL_ARGUMENTS(fndecl)));
    return length.is_loaded ? length.parameter < X86_64_REGPARM_MAX
                            : TYPE_PRECISION(type) == static_cast<unsigned>(length.bits);
}

// From a square to a Montgomery product that also has a way for squares; or additions alone.
bool is_one_operation(const Census &work, long length) {
    const long products = work.products();
    return !work.has_open_loop && !work.is_over_budget &&
           (products == 0 || IN_RANGE(products, std::max(length + 1, length * length / 3),
                                      7 * length * (length + 1) / 2));
}

} // namespace

std::vector<Version> versions_for_common_lengths(const Version &general) {
    cgraph_node *node = general.original;
    if (options.lengths.empty() || !options.export_dir.empty() || is_deciding_holds() ||
        !can_test_length(node))
        return {};
    const Census &work = *work_of(node, {}, false);
    if (!work.leads_to_open_row || !IN_RANGE(work.open_passes, least_passes, most_passes) ||
        !IN_RANGE(work.lengths.size(), 1, most_lengths))
        return {};
    for (const Length &length : work.lengths)
        if (!can_be_compared(length, node->decl))
            return {};

    std::vector<Version> versions;
    for (const int limbs : options.lengths) {
        Version version = {node, general.origin, Selection::found, {}, ""};
        for (const Length &length : work.lengths)
            version.constants.push_back(
                {static_cast<unsigned>(length.parameter), nullptr, limbs, length});
        std::sort(version.constants.begin(), version.constants.end());
        const Census &fixed = *work_of(node, version.constants, true);
        if (fixed.leads_to_open_row)
            break;
        if (is_one_operation(fixed, limbs))
            versions.push_back(version);
    }
    return versions;
}

} // namespace dualcarry
