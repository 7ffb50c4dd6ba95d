// GCC gives the place of a stack argument from the argument pointer, just above the return address.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/dispatch/parameters.h"

namespace dualcarry {

std::vector<Parameter> word_parameters() {
    std::vector<Parameter> parameters;
    unsigned index = 0;
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter;
         parameter = DECL_CHAIN(parameter), index++) {
        rtx place = DECL_INCOMING_RTL(parameter);
        const bool is_integer = INTEGRAL_TYPE_P(TREE_TYPE(parameter));
        if (!place || (!is_integer && !POINTER_TYPE_P(TREE_TYPE(parameter))))
            continue;
        poly_int64 offset;
        if (REG_P(place))
            parameters.push_back({index, is_integer, gpr_of(REGNO(place)), 0});
        else if (MEM_P(place) && strip_offset(XEXP(place, 0), &offset))
            parameters.push_back(
                {index, is_integer, NO_GPR, offset.to_constant() + UNITS_PER_WORD});
    }
    return parameters;
}

} // namespace dualcarry
