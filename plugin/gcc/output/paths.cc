// A path is given relative to the output directory, since the two move together with a checkout.
// GCC's own remapping does not serve: it keeps the three kinds of map apart, does not tell which
// map applied, and misses a prefix that is spelled through a symbolic link.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/paths.h"

namespace dualcarry {
namespace {

bool starts_with(const std::string &text, const std::string &prefix) {
    return text.rfind(prefix, 0) == 0;
}

// Absolute and without links, if the directory exists. It ends in a slash.
std::string real_directory(const std::string &directory) {
    char *resolved = lrealpath(directory.empty() ? "." : directory.c_str());
    std::string real = resolved;
    free(resolved);
    if (real[0] != '/')
        real = real_directory("") + real;
    return real.back() == '/' ? real : real + "/";
}

struct PrefixMap {
    std::string from, real_from, to;
};

// The last option comes first, as it wins.
std::vector<PrefixMap> read_prefix_maps() {
    std::vector<PrefixMap> maps;
    for (const std::string &option : driver_options()) {
        const size_t start = option.find('=') + 1;
        const size_t end = option.rfind('=');
        if (!is_prefix_map(option) || end <= start)
            continue;
        const std::string from = option.substr(start, end - start);
        std::string real = real_directory(from);
        if (from.back() != '/')
            real.pop_back();
        maps.insert(maps.begin(), {from, real, option.substr(end + 1)});
    }
    return maps;
}

const PrefixMap *map_for(const std::string &path, std::string PrefixMap::*prefix) {
    static const std::vector<PrefixMap> maps = read_prefix_maps();
    for (const PrefixMap &map : maps)
        if (starts_with(path, map.*prefix))
            return &map;
    return nullptr;
}

// Both are real. Paths that share only the root do not move together.
std::string relative_path(const std::string &directory, const std::string &path) {
    const auto ends = std::mismatch(directory.begin(), directory.end(), path.begin(), path.end());
    const size_t shared = directory.rfind('/', ends.first - directory.begin() - 1) + 1;
    if (shared == 1)
        return path;
    std::string relative;
    for (size_t at = shared; (at = directory.find('/', at)) != std::string::npos; at++)
        relative += "../";
    return relative + path.substr(shared);
}

// A map that does not move the directory along with the path gives the path its name.
const PrefixMap *naming_map(const std::string &directory, const std::string &path) {
    const PrefixMap *map = map_for(path, &PrefixMap::real_from);
    return map && !starts_with(directory, map->real_from) ? map : nullptr;
}

std::string mapped_path(const std::string &directory, const std::string &path) {
    if (const PrefixMap *map = naming_map(directory, path))
        return map->to + path.substr(map->real_from.size());
    const bool stays_behind =
        map_for(directory, &PrefixMap::real_from) && !map_for(path, &PrefixMap::real_from);
    return stays_behind ? path : relative_path(directory, path);
}

// GCC's base name for auxiliary outputs: the object without its suffix, or a partition of a link.
// The second run of -fcompare-debug adds to it.
std::string object_name() {
    const std::string name = aux_base_name;
    return flag_compare_debug ? name.substr(0, name.rfind(".gk")) : name;
}

} // namespace

std::string real_path(const std::string &path) {
    const char *name = lbasename(path.c_str());
    return real_directory(std::string(path.c_str(), name)) + name;
}

std::vector<std::string> driver_options() {
    std::vector<std::string> words;
    char **list = buildargv(getenv("COLLECT_GCC_OPTIONS"));
    for (char **word = list; word && *word; word++)
        words.emplace_back(*word);
    freeargv(list);
    return words;
}

bool is_prefix_map(const std::string &option) {
    return starts_with(option, "-ffile-prefix-map=") ||
           starts_with(option, "-fmacro-prefix-map=") || starts_with(option, "-fdebug-prefix-map=");
}

std::string remapped(const std::string &word) {
    for (const auto prefix : {&PrefixMap::from, &PrefixMap::real_from})
        if (const PrefixMap *map = word[0] == '-' ? nullptr : map_for(word, prefix))
            return map->to + word.substr((map->*prefix).size());
    const size_t separator = word.find_first_of("=,\"");
    if (separator == std::string::npos)
        return word;
    return word.substr(0, separator + 1) + remapped(word.substr(separator + 1));
}

Provenance provenance_of(const char *source, const std::string &directory, Maps maps) {
    const std::string base = real_directory(directory);
    const std::string real_source = real_path(source);
    const std::string real_object = real_path(object_name());
    const auto spell = maps == Maps::obeyed ? mapped_path : relative_path;
    return {percent_encoded(spell(base, real_source)), percent_encoded(spell(base, real_object)),
            maps == Maps::obeyed && naming_map(base, real_source) && naming_map(base, real_object)};
}

std::string percent_encoded(const std::string &text) {
    std::string encoded;
    for (const char c : text) {
        char escape[4];
        snprintf(escape, sizeof escape, "%%%02X", static_cast<unsigned char>(c));
        encoded += ISIDNUM(c) || strchr("/.+-~", c) ? std::string(1, c) : escape;
    }
    return encoded;
}

} // namespace dualcarry
