// SPDX-License-Identifier: GPL-3.0-or-later
// A file is written under another name, and renamed once every byte has been accepted.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "export/whole-file.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

static WriteFailure *first_failure;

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
    if (first_failure && !first_failure->error) {
        first_failure->error = error;
        snprintf(first_failure->path, sizeof first_failure->path, "%s", path);
    }
    errno = error;
    return false;
}

const WriteFailure *watch_writes(void) {
    void *shared =
        mmap(NULL, sizeof(WriteFailure), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    first_failure = shared == MAP_FAILED ? NULL : shared;
    return first_failure;
}
