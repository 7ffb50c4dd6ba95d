// Each compilation has a file of its own, which appears whole, so parallel ones cannot race.
// plugin/index/dualcarry-index.in has the types of what is written.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/verdicts.h"

#include "gcc/options.h"
#include "gcc/output/files.h"
#include "gcc/output/paths.h"
#include "gcc/report/brief.h"
#include "gcc/report/note.h"

extern "C" {
#include "page/json.h"
}

namespace dualcarry {
namespace {

void write_version(Json *json, const NewVersion &version) {
    json_open(json, nullptr, '{');
    json_string(json, "what", version.what.c_str());
    json_string(json, "page", version.page.c_str());
    json_open(json, "figures", '[');
    for (const Figures &figures : version.figures) {
        json_open(json, nullptr, '{');
        json_string(json, "condition", whole_condition(figures).c_str());
        json_number(json, "before", figures.before);
        json_number(json, "after", figures.after);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void write_entry(Json *json, const Entry &entry) {
    constexpr size_t widest_name = 64;
    const expanded_location place = expand_location(entry.location);
    json_open(json, nullptr, '{');
    json_string(json, "name", entry.name.c_str());
    json_string(json, "brief_name", abbreviated(entry.name, widest_name).c_str());
    json_string(json, "file", real_path(place.file ? place.file : "unknown").c_str());
    json_number(json, "line", place.line);
    json_open(json, "versions", '[');
    for (const NewVersion &version : entry.versions)
        write_version(json, version);
    json_close(json, ']');
    json_string(json, "cause", entry.miss.cause.c_str());
    json_string(json, "remedy", entry.miss.remedy.c_str());
    json_boolean(json, "misses_calls", entry.misses_calls);
    json_string(json, "page_of_miss", entry.page_of_miss.c_str());
    json_close(json, '}');
}

} // namespace

void write_verdicts(const std::vector<Entry> &entries) {
    if (options.dump_dir.empty() || entries.empty())
        return;
    write_file(NULL_TREE, dump_stem_for_verdicts() + ".json", [&](FILE *out) {
        Json json = {out, false};
        json_open(&json, nullptr, '[');
        for (const Entry &entry : entries)
            write_entry(&json, entry);
        json_close(&json, ']');
    });
}

} // namespace dualcarry
