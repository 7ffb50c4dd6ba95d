// An index in the dump directory says whose each stem is: a line has the stem, the source and the
// object. The first to ask gets SOURCE.FUNCTION, and namesakes get ~2, ~3 and so on after it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/files.h"

#include "gcc/options.h"
#include "gcc/output/paths.h"

namespace dualcarry {
namespace {

// From each stem, percent-encoded, to its source and object.
using Index = std::map<std::string, std::string>;

std::string index_path() {
    return options.dump_dir + "/dualcarry.index";
}

Index read_index() {
    std::vector<std::string> lines;
    if (!read_lines(index_path(), lines) && errno != ENOENT)
        fatal_error(UNKNOWN_LOCATION, "dualcarry: cannot read %qs: %m", index_path().c_str());
    Index index;
    for (const std::string &line : lines)
        if (const size_t tab = line.find('\t'); tab != std::string::npos)
            index[line.substr(0, tab)] = line.substr(tab + 1);
    return index;
}

void write_index(const Index &index) {
    write_file(NULL_TREE, index_path(), [&](FILE *out) {
        for (const auto &[stem, owner] : index)
            fprintf(out, "%s\t%s\n", stem.c_str(), owner.c_str());
    });
}

std::string owner_for(const char *source) {
    const Provenance provenance = provenance_of(source, options.dump_dir, Maps::ignored);
    return provenance.source + "\t" + provenance.object;
}

std::string claim_stem(const std::string &wanted, const std::string &owner) {
    const DirectoryLock lock(options.dump_dir);
    Index index = read_index();
    for (int number = 1;; number++) {
        std::string stem = number == 1 ? wanted : wanted + "~" + std::to_string(number);
        const auto [entry, is_new] = index.emplace(percent_encoded(stem), owner);
        if (is_new)
            write_index(index);
        if (entry->second == owner)
            return stem;
    }
}

// Of STEM.html, STEM.json, STEM.N.SUFFIX or STEM.loopN.SUFFIX. Empty for any other name.
std::string stem_of_dump(const std::string &name) {
    const auto without = [](const std::string &text, const std::string &end) {
        const size_t length = text.size() - std::min(text.size(), end.size());
        return text.substr(length) == end ? text.substr(0, length) : "";
    };
    for (const char *suffix :
         {".lifted.ir", ".simplified.ir", ".sums", ".chains", ".plan", ".dot", ".listing"})
        if (const std::string region = without(name, suffix); !region.empty()) {
            const std::string stem = region.substr(0, region.find_last_not_of("0123456789") + 1);
            return stem == region ? "" : without(stem, ".") + without(stem, ".loop");
        }
    return without(name, ".html") + without(name, ".json");
}

// Those of a function or region that has gone would pass for this compilation's.
void remove_earlier_dumps(void *, void *) {
    if (flag_syntax_only)
        return;
    const DirectoryLock lock(options.dump_dir);
    Index index = read_index();
    // A link has many sources.
    const std::string owner = owner_for(main_input_filename);
    const auto key = [](const std::string &text) {
        return in_lto_p ? text.substr(text.find('\t') + 1) : text;
    };
    std::set<std::string> own;
    for (const auto &[stem, other] : index)
        if (key(other) == key(owner))
            own.insert(stem);
    if (own.empty())
        return;
    for (const std::string &name : names_in(options.dump_dir)) {
        const std::string path = options.dump_dir + "/" + name;
        if (own.count(percent_encoded(stem_of_dump(name))) > 0 && unlink(path.c_str()) != 0)
            error_at(UNKNOWN_LOCATION, "dualcarry: cannot replace %qs: %m", path.c_str());
    }
    // An object keeps its stems from run to run, but a function may move to another partition.
    if (in_lto_p) {
        for (const std::string &stem : own)
            index.erase(stem);
        write_index(index);
    }
}

} // namespace

std::string dump_stem_for(tree fndecl) {
    if (options.dump_dir.empty())
        return "";
    const char *source = in_lto_p ? DECL_SOURCE_FILE(fndecl) : main_input_filename;
    source = source ? source : "unknown";
    const std::string wanted =
        lbasename(source) + ("." + file_name_for(undispatched_symbol_of(fndecl)));
    return options.dump_dir + "/" + claim_stem(wanted, owner_for(source));
}

std::string dump_stem_for_verdicts() {
    const std::string source = in_lto_p ? "link" : lbasename(main_input_filename);
    return options.dump_dir + "/" +
           claim_stem(source + ".verdicts", owner_for(main_input_filename));
}

void register_dumps(const char *plugin_name) {
    if (!options.dump_dir.empty())
        register_callback(plugin_name, PLUGIN_START_UNIT, remove_earlier_dumps, nullptr);
}

} // namespace dualcarry
