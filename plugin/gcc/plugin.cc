// The plugin's entry point: checks the compiler's version, reads the options and places the passes.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/gcc-api.h"

#include "gcc/crash.h"
#include "gcc/dispatch/entry.h"
#include "gcc/loops/loops.h"
#include "gcc/options.h"
#include "gcc/output/export.h"
#include "gcc/output/files.h"
#include "gcc/output/line-markers.h"
#include "gcc/prepare/prepare.h"
#include "gcc/report/overlap-ways.h"
#include "gcc/report/report.h"
#include "gcc/rewrite.h"
#include "gcc/select/attribute.h"
#include "gcc/select/names.h"
#include "gcc/select/precompiled.h"
#include "gcc/select/select.h"
#include "support/version.h"

// It defines variables, so it cannot be in gcc-api.h.
#include "plugin-version.h"

int plugin_is_GPL_compatible;

// All that the plugin takes from GCC, as list-imports wrote it. A null name ends the table.
struct Import {
    const void *address;
    const char *name;
};
extern "C" const Import dualcarry_imports[];

namespace dualcarry {
namespace {

void register_help(const char *plugin_name) {
    static const std::string help = options_help(plugin_name);
    static plugin_info info = {DUALCARRY_VERSION, help.c_str()};
    register_callback(plugin_name, PLUGIN_INFO, nullptr, &info);
}

// Where one is missing, its weak reference is null.
const char *missing_import() {
    for (const Import *import = dualcarry_imports; import->name; import++)
        if (!import->address)
            return import->name;
    return nullptr;
}

} // namespace
} // namespace dualcarry

int plugin_init(plugin_name_args *plugin_info, plugin_gcc_version *version) {
    using namespace dualcarry;

    // GCC's default check also compares the configure line, which relocated installs rewrite.
    if (strcmp(version->basever, gcc_version.basever) != 0) {
        // Few other functions have one signature in every version.
        error("dualcarry: built for GCC %s but loaded into GCC %s; rebuild it with this compiler",
              gcc_version.basever, version->basever);
        return 1;
    }
    if (const char *name = missing_import()) {
        error("dualcarry: this build of GCC lacks %qs; rebuild the plugin with this compiler",
              name);
        return 1;
    }

    parse_options(*plugin_info);
    register_help(plugin_info->base_name);
    register_attributes(plugin_info->base_name);
    reject_foreign_precompiled_headers();
    register_naming(plugin_info->base_name);
    register_selection(plugin_info->base_name);
    register_report(plugin_info->base_name);
    register_preparation(plugin_info->base_name);
    register_overlap_ways();
    register_loops();
    register_export(plugin_info->base_name);
    register_dumps(plugin_info->base_name);
    register_line_markers();
    register_rewrite();
    register_entries(plugin_info->base_name);
    register_crash_note(plugin_info->base_name);
    return 0;
}
