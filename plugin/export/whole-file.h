// SPDX-License-Identifier: GPL-3.0-or-later
// The one way in which exports, dumps and pages reach the disk.
#ifndef DUALCARRY_EXPORT_WHOLE_FILE_H
#define DUALCARRY_EXPORT_WHOLE_FILE_H

#include <stdbool.h>
#include <stdio.h>

// The file appears whole, or else stays as it was and errno says why.
bool write_whole_file(const char *path, void (*print)(const void *subject, FILE *out),
                      const void *subject);

#endif
