// Words the verdict on a function as GCC diagnostics at the function's definition.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/report.h"

#include "gcc/options.h"
#include "gcc/select/attribute.h"

namespace dualcarry {
namespace {

constexpr char expected_tag[] = "dualcarry expected";
constexpr char length_tag[] = "dualcarry common length";
constexpr char required_tag[] = "dualcarry required";

struct {
    int rewritten = 0, kept = 0, deferred = 0;
} counts;

void note_verdict(tree fndecl, const char *verdict) {
    if (options.report)
        inform(DECL_SOURCE_LOCATION(fndecl), "dualcarry: %qs %s", display_name(fndecl).c_str(),
               verdict);
}

// New code exists and would not pay, so the user has nothing to mend.
bool is_by_choice(const std::string &reason) {
    return reason.rfind("a whole call", 0) == 0;
}

void tell_not_exported(tree fndecl, const char *reason, bool warns) {
    static constexpr char format[] = "dualcarry: %qs not exported: %s";
    if (warns && !options.quiet)
        warning_at(DECL_SOURCE_LOCATION(fndecl), 0, format, display_name(fndecl).c_str(), reason);
    else if (options.report)
        inform(DECL_SOURCE_LOCATION(fndecl), format, display_name(fndecl).c_str(), reason);
}

void summarise(void *, void *) {
    if (!options.report)
        return;
    const std::string deferred =
        counts.deferred ? ", " + std::to_string(counts.deferred) + " left for link time" : "";
    inform(UNKNOWN_LOCATION, "dualcarry: summary of %s: %d rewritten, %d kept%s",
           in_lto_p ? "this part of the link" : main_input_filename, counts.rewritten, counts.kept,
           deferred.c_str());
}

} // namespace

void register_summary(const char *plugin_name) {
    register_callback(plugin_name, PLUGIN_FINISH_UNIT, summarise, nullptr);
}

void set_expectation(tree fndecl) {
    add_attribute(fndecl, expected_tag);
    if (options.require)
        add_attribute(fndecl, required_tag);
}

bool is_required(tree fndecl) {
    return has_attribute(fndecl, options.require ? expected_tag : required_tag);
}

void set_common_length(tree fndecl, long limbs) {
    add_attribute(fndecl, length_tag, build_tree_list(NULL_TREE, size_int(limbs)));
}

void report_rewritten(tree fndecl, const char *summary) {
    std::string verdict = "rewritten";
    if (tree tag = lookup_attribute(length_tag, DECL_ATTRIBUTES(fndecl)))
        verdict += " for length " + std::to_string(tree_to_uhwi(TREE_VALUE(TREE_VALUE(tag))));
    else
        counts.rewritten++;
    note_verdict(fndecl, (verdict + ": " + summary).c_str());
}

void report_inlined(tree fndecl) {
    note_verdict(fndecl, "is inlined into its callers, and rewritten there");
    if (in_lto_p && !options.export_dir.empty())
        report_not_exported(fndecl, "GCC has inlined it; give export when compiling, too");
}

void count_deferred() {
    counts.deferred++;
}

void report_kept(tree fndecl, const char *reason) {
    const bool is_expected = has_attribute(fndecl, expected_tag), is_error = is_required(fndecl);
    static constexpr char format[] = "dualcarry: %qs kept as GCC compiled it: %s";
    const location_t location = DECL_SOURCE_LOCATION(fndecl);
    const std::string name = display_name(fndecl);
    counts.kept++;

    // Independent, so that asking for a report neither disarms -Werror nor loses a line to -w.
    const bool is_fault = is_internal_error(reason);
    bool has_warned = is_error;
    if (is_error)
        error_at(location, format, name.c_str(), reason);
    else if (is_fault || (is_expected && !options.quiet && !is_by_choice(reason)))
        has_warned = warning_at(location, 0, format, name.c_str(), reason);
    if (options.report || (is_fault && !has_warned))
        inform(location, format, name.c_str(), reason);
}

bool is_internal_error(const std::string &reason) {
    return reason.rfind("internal error", 0) == 0;
}

void report_not_exported(tree fndecl, const char *reason) {
    tell_not_exported(fndecl, reason, has_attribute(fndecl, expected_tag));
}

void report_export_not_stored(tree fndecl, const char *reason) {
    tell_not_exported(fndecl, reason, true);
}

} // namespace dualcarry
