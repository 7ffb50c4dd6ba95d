// A trial is not counted, so that the numbers and the choice of functions stay put as the range
// narrows.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/commit/bisect.h"

#include "gcc/options.h"
#include "gcc/select/names.h"

namespace dualcarry {

const char *bisection_refusal() {
    static unsigned count = 0;
    if (!options.bisect.is_given)
        return nullptr;
    count++;
    const bool is_inside = options.bisect.first <= count && count <= options.bisect.last;
    inform(DECL_SOURCE_LOCATION(current_function_decl), "dualcarry: rewrite %u, in %qs, is %s",
           count, display_name(current_function_decl).c_str(), is_inside ? "made" : "left out");
    return is_inside ? nullptr : "bisect= leaves it out";
}

} // namespace dualcarry
