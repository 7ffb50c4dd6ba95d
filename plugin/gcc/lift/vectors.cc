// Lifts the moving of whole words into, within and out of vector registers, where the register
// allocator may keep a double word. A vector's other words need not be known.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/lift.h"

namespace dualcarry {

bool is_word_shuffle(const_rtx x) {
    const rtx_code code = GET_CODE(x);
    return (code == VEC_DUPLICATE || code == VEC_CONCAT || code == VEC_MERGE ||
            code == VEC_SELECT) &&
           GET_MODE_INNER(GET_MODE(x)) == DImode;
}

// `x` is a word, or a vector of them.
Value Lifter::element(rtx x, int index) {
    if (REG_P(x))
        return register_word(x, index);
    if (!is_word_shuffle(x)) {
        const Words all = words(x, CONST_INT_P(x) ? DImode : GET_MODE(x));
        return index < static_cast<int>(all.size()) ? all[index] : give_up("vector code");
    }

    rtx first = XEXP(x, 0);
    const int first_count = CONST_INT_P(first) ? 1 : std::max(1, size_of(GET_MODE(first)) / 8);
    if (GET_CODE(x) == VEC_DUPLICATE)
        return element(first, index % first_count);
    if (GET_CODE(x) == VEC_CONCAT)
        return index < first_count ? element(first, index)
                                   : element(XEXP(x, 1), index - first_count);
    if (GET_CODE(x) == VEC_MERGE && CONST_INT_P(XEXP(x, 2)))
        return element(INTVAL(XEXP(x, 2)) >> index & 1 ? first : XEXP(x, 1), index);
    if (GET_CODE(x) == VEC_SELECT && GET_CODE(XEXP(x, 1)) == PARALLEL &&
        CONST_INT_P(XVECEXP(XEXP(x, 1), 0, index)))
        return element(first, static_cast<int>(INTVAL(XVECEXP(XEXP(x, 1), 0, index))));
    return give_up("vector code");
}

} // namespace dualcarry
