// Words the verdict on a marked function as GCC diagnostics at the function's definition.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/report.h"

#include "gcc/options.h"

namespace dualcarry {

std::string display_name(tree fndecl) {
    return identifier_to_locale(lang_hooks.decl_printable_name(fndecl, 1));
}

void report_rewritten(tree fndecl, const char *summary) {
    if (options.report)
        inform(DECL_SOURCE_LOCATION(fndecl), "dualcarry: %qs rewritten: %s",
               display_name(fndecl).c_str(), summary);
}

void report_kept(tree fndecl, const char *reason) {
    static constexpr char format[] = "dualcarry: %qs kept as GCC compiled it: %s";
    const location_t location = DECL_SOURCE_LOCATION(fndecl);
    const std::string name = display_name(fndecl);

    // Independent, so that asking for a report neither disarms -Werror nor loses a line to -w.
    if (!options.quiet)
        warning_at(location, 0, format, name.c_str(), reason);
    if (options.report)
        inform(location, format, name.c_str(), reason);
}

void report_not_exported(tree fndecl, const char *reason) {
    static constexpr char format[] = "dualcarry: %qs not exported: %s";
    if (!options.quiet)
        warning_at(DECL_SOURCE_LOCATION(fndecl), 0, format, display_name(fndecl).c_str(), reason);
    else if (options.report)
        inform(DECL_SOURCE_LOCATION(fndecl), format, display_name(fndecl).c_str(), reason);
}

} // namespace dualcarry
