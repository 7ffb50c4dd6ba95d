// SPDX-License-Identifier: GPL-3.0-or-later
// A file is written under another name, and renamed once every byte has been accepted.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "export/whole-file.h"

#include <errno.h>
#include <unistd.h>

// fclose knows nothing of the writes that failed before it.
static bool close_cleanly(FILE *out) {
    bool has_failed = ferror(out);
    return fclose(out) == 0 && !has_failed;
}

bool write_whole_file(const char *path, void (*print)(const void *subject, FILE *out),
                      const void *subject) {
    char unfinished[FILENAME_MAX + 16];
    snprintf(unfinished, sizeof unfinished, "%s.%d", path, (int)getpid());
    FILE *out = fopen(unfinished, "w");
    if (out)
        print(subject, out);
    if (out && close_cleanly(out) && rename(unfinished, path) == 0)
        return true;

    int error = errno;
    unlink(unfinished);
    errno = error;
    return false;
}
