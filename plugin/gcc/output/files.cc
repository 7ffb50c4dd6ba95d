// Files are named after symbols, which tell overloads and instances apart.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/files.h"

#include <dirent.h>
#include <sys/file.h>

extern "C" {
#include "export/whole-file.h"
}

namespace dualcarry {

std::string symbol_of(tree decl) {
    return targetm.strip_name_encoding(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl)));
}

std::string undispatched_symbol_of(tree fndecl) {
    std::string symbol = symbol_of(fndecl);
    for (const char *suffix : {".adx.", ".base."})
        if (const size_t start = symbol.rfind(suffix); start != std::string::npos)
            symbol.erase(start, symbol.find('.', start + strlen(suffix)) - start);
    return symbol;
}

std::string file_name_for(const std::string &symbol) {
    constexpr size_t longest = 120;
    std::string name = symbol.substr(0, longest);
    std::replace_if(
        name.begin(), name.end(), [](char c) { return !ISIDNUM(c) && c != '.'; }, '_');
    return name == symbol ? name : name + "-" + std::to_string(htab_hash_string(symbol.c_str()));
}

bool write_file(tree fndecl, const std::string &path, const std::function<void(FILE *)> &print) {
    const auto call = [](const void *printer, FILE *out) {
        (*static_cast<const std::function<void(FILE *)> *>(printer))(out);
    };
    if (write_whole_file(path.c_str(), call, &print))
        return true;
    error_at(fndecl ? DECL_SOURCE_LOCATION(fndecl) : UNKNOWN_LOCATION,
             "dualcarry: cannot write %qs: %m", path.c_str());
    return false;
}

// A #line directive can name anything, even a device.
bool read_lines(const std::string &path, std::vector<std::string> &lines) {
    struct stat status;
    if (stat(path.c_str(), &status) != 0)
        return false;
    errno = EINVAL;
    FILE *in = S_ISREG(status.st_mode) ? fopen(path.c_str(), "r") : nullptr;
    if (!in)
        return false;
    char *line = nullptr;
    for (size_t room = 0; getline(&line, &room, in) >= 0;)
        lines.emplace_back(line, strcspn(line, "\r\n"));
    const bool is_complete = feof(in);
    free(line);
    fclose(in);
    return is_complete;
}

std::vector<std::string> names_in(const std::string &directory) {
    DIR *stream = opendir(directory.c_str());
    if (!stream)
        fatal_error(UNKNOWN_LOCATION, "dualcarry: cannot read %qs: %m", directory.c_str());
    std::vector<std::string> names;
    while (const dirent *entry = readdir(stream))
        names.emplace_back(entry->d_name);
    closedir(stream);
    std::sort(names.begin(), names.end());
    return names;
}

// The lock is on the directory itself, so it leaves no file and ends with its process.
DirectoryLock::DirectoryLock(const std::string &directory)
    : descriptor(open(directory.c_str(), O_RDONLY | O_DIRECTORY)) {
    if (descriptor < 0 || flock(descriptor, LOCK_EX) != 0)
        fatal_error(UNKNOWN_LOCATION, "dualcarry: cannot lock %qs: %m", directory.c_str());
}

DirectoryLock::~DirectoryLock() {
    close(descriptor);
}

} // namespace dualcarry
