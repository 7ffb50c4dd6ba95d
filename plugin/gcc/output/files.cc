// Files are named after symbols, which tell overloads and instances apart.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/files.h"

#include "gcc/options.h"

namespace dualcarry {

std::string symbol_of(tree decl) {
    return targetm.strip_name_encoding(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl)));
}

std::string file_name_for(const std::string &symbol) {
    constexpr size_t longest = 120;
    std::string name = symbol.substr(0, longest);
    std::replace_if(
        name.begin(), name.end(), [](char c) { return !ISIDNUM(c) && c != '.'; }, '_');
    return name == symbol ? name : name + "-" + std::to_string(htab_hash_string(symbol.c_str()));
}

std::string dump_stem_for(tree fndecl) {
    const char *source = in_lto_p ? DECL_SOURCE_FILE(fndecl) : main_input_filename;
    // Of a function's versions under dispatch, only one is rewritten.
    const std::string symbol = symbol_of(fndecl);
    return options.dump_dir + "/" + lbasename(source ? source : "unknown") + "." +
           file_name_for(symbol.substr(0, symbol.rfind(".adx.")));
}

void write_file(tree fndecl, const std::string &path, const std::function<void(FILE *)> &print) {
    const std::string unfinished = path + "." + std::to_string(getpid());
    FILE *out = fopen(unfinished.c_str(), "w");
    if (out)
        print(out);
    if (out && fclose(out) == 0 && rename(unfinished.c_str(), path.c_str()) == 0)
        return;
    error_at(DECL_SOURCE_LOCATION(fndecl), "dualcarry: cannot write %qs: %m", path.c_str());
    unlink(unfinished.c_str());
}

} // namespace dualcarry
