// One pass follows products and carries forwards, and one follows the used results backwards.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/volatile-asm.h"

namespace dualcarry {
namespace {

bool multiplies(const Parts &parts) {
    return GET_CODE(parts[0]) == SET && GET_CODE(SET_SRC(parts[0])) == MULT;
}

bool takes_carry(const Footprint &footprint) {
    return TEST_HARD_REG_BIT(footprint.reads, FLAGS_REG);
}

// Whether there are products or carries, and each store is of one or adds to one.
bool stores_only_sums(const std::vector<Parts> &instructions, bool gives_carry) {
    HARD_REG_SET sums = {};
    bool has_sums = gives_carry;
    for (const Parts &parts : instructions) {
        const Footprint footprint = footprint_of(parts);
        const bool is_sum = multiplies(parts) || takes_carry(footprint) ||
                            hard_reg_set_intersect_p(footprint.reads, sums);
        const bool may_start_chain = footprint.loads && &parts != &instructions.back();
        if (footprint.stores && !is_sum && !may_start_chain)
            return false;
        sums = is_sum ? sums | footprint.writes : sums & ~footprint.writes;
        has_sums |= is_sum;
    }
    return has_sums;
}

} // namespace

bool is_only_arithmetic(const std::vector<Parts> &instructions, HARD_REG_SET used) {
    if (!stores_only_sums(instructions, TEST_HARD_REG_BIT(used, FLAGS_REG)))
        return false;
    for (auto parts = instructions.rbegin(); parts != instructions.rend(); ++parts) {
        const Footprint footprint = footprint_of(*parts);
        if (footprint.stores || hard_reg_set_intersect_p(footprint.writes, used))
            used = (used & ~footprint.writes) | footprint.reads;
        // The top word of a sum is often left over.
        else if (!takes_carry(footprint) || footprint.loads)
            return false;
    }
    return true;
}

} // namespace dualcarry
