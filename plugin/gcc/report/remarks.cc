// GCC keeps a remark open for more text, and records the current function as it closes it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/report/remarks.h"

namespace dualcarry {

bool are_remarks_wanted() {
    return dump_enabled_p();
}

void remark(tree fndecl, location_t location, bool is_optimised, const std::string &text) {
    if (!are_remarks_wanted())
        return;
    tree current = std::exchange(current_function_decl, fndecl);
    dump_printf_loc(is_optimised ? MSG_OPTIMIZED_LOCATIONS : MSG_MISSED_OPTIMIZATION,
                    dump_user_location_t::from_location_t(location), "%s\n", text.c_str());
    dump_context::get().end_any_optinfo();
    current_function_decl = current;
}

} // namespace dualcarry
